#pragma once

#include "commands.h"
#include "engine/run.h"

namespace tempera {

// Plays the run to its end, to --until, or to Ctrl-C, with a progress bar and saves on the way.
Run played(Run run, const RunArguments& arguments);

}  // namespace tempera
