#pragma once

#include <stop_token>

#include "commands.h"
#include "engine/outputs.h"
#include "engine/run.h"

namespace tempera {

// A new run of an experiment, or a saved one, with the command line's changes. Warnings go to
// standard error.
Run runFrom(const SourceArguments& arguments, const std::stop_token& stop = {});

OutputGate gateFor(bool isForced);

Step parseStep(const std::string& option, const std::string& text);

// The checkpoint at or before this step. It warns if that is earlier, or if the arm is a guess.
const Checkpoints::Entry& modelCheckpoint(const ArmRecording& arm, Step step, bool isGuessed);

}  // namespace tempera
