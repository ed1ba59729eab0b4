#pragma once

#include <QByteArray>

#include <stop_token>

#include "lessons/marking.h"

namespace tempera {

// A row for each student.
QByteArray marksAsCsv(const Marking& marking);

// All answers, question by question. On any thread, as drawSheet() is.
QByteArray marksAsPdf(const Marking& marking, const std::stop_token& stop = {});

}  // namespace tempera
