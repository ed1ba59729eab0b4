#pragma once

#include <filesystem>

#include "engine/experiment/experiment.h"
#include "record/frame.h"
#include "settings/key.h"

namespace tempera {

extern const TextKey kMoreChains;

namespace frames {
extern const Frame<double> kDraws;
}  // namespace frames

// The experiment that shows the chains in these files.
Experiment showingChains(const std::vector<std::filesystem::path>& files);

}  // namespace tempera
