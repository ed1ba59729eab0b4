#pragma once

#include <QString>

namespace tempera {

// A Python string that matplotlib draws as this text of a figure, formulas included.
QString pythonText(const QString& text);

}  // namespace tempera
