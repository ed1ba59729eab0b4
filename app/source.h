#pragma once

#include "commands.h"
#include "engine/experiment.h"

namespace tempera {

// The experiment with the command line's changes. Warns where an arm hides a --set.
Experiment withArguments(Experiment experiment, const SourceArguments& arguments);

Step parseStep(const std::string& option, const std::string& text);

}  // namespace tempera
