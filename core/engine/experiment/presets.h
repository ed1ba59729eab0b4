#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/experiment/experiment.h"

namespace tempera {

inline constexpr const char* kOpeningPreset = "four-modes";

struct Preset {
    std::string name;
    std::string title;
    std::string description;
    std::string text;  // The experiment file.
    std::filesystem::path thumbnail;
    std::string shelf;
    double seconds = 0;  // That it takes in the window, on two cores.
};

struct Shelf {
    std::string name;
    std::string about;  // What is on it, and for whom.
};
std::vector<Shelf> shelves();

// In the gallery's order.
std::vector<Preset> presets();
Preset presetNamed(std::string_view name);

// A preset by its name, or else an experiment file by its path.
Experiment loadExperiment(const std::string& source);

}  // namespace tempera
