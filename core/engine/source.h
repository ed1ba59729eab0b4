#pragma once

#include <filesystem>
#include <string>
#include <variant>

#include "engine/run.h"

namespace tempera {

// What a preset's name or a path stands for, told by content: a saved run, or else an experiment.
// A model file gives one that samples it, data one that learns it, and chains one that shows
// them. Throws InputError.
using Source = std::variant<Experiment, Run>;
Source loadSource(const std::string& source, const std::stop_token& stop = {});

Experiment showingChains(const std::vector<std::filesystem::path>& files);

// Runs to be drawn together. An arm's name gains its run's label, if there are several runs. Throws
// InputError if they are of different kinds.
struct LabelledRecording {
    std::string label;
    Recording recording;
};
Recording combined(const std::vector<LabelledRecording>& runs);

}  // namespace tempera
