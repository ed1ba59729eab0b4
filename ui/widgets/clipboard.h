#pragma once

#include "export/sheet.h"
#include "jobs/jobs.h"
#include "workspace/messages.h"

namespace tempera {

// As text in the formats csv and tex, and otherwise as an image and SVG. It tells how it went.
void copyToClipboard(const Sheet& sheet, const std::string& format, double dotsPerInch, Jobs& jobs,
                     Messages& messages);

}  // namespace tempera
