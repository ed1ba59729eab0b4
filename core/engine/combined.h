#pragma once

#include "record/recording.h"

namespace tempera {

struct LabelledRecording {
    std::string label;
    Recording recording;
};

// Runs to be drawn together. An arm's name gains its run's label, if there are several runs. Throws
// InputError if they are of different kinds.
Recording combined(const std::vector<LabelledRecording>& runs);

}  // namespace tempera
