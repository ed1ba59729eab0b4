#pragma once

#include "engine/experiment/experiment.h"
#include "settings/schema.h"

namespace tempera {

struct SettingDifference {
    const Setting* setting = nullptr;
    std::vector<std::string> values;  // One for each experiment, in the form's words.
};

// The settings that change results, and in which these differ. Where the arms or cells of one
// differ, it has all their values.
std::vector<SettingDifference> differencesAmong(const std::vector<Experiment>& experiments);

// Each arm as an experiment of its own.
std::vector<Experiment> eachArmOf(const Experiment& experiment);

// "Learning rate 0.01 → 0.1; Seed 1 → 2"
std::string changesInWords(const Experiment& before, const Experiment& after);

// A choice by its label, and a flag as on or off.
std::string valueInWords(const Setting& setting, const Value& value);

}  // namespace tempera
