#pragma once

#include <string>
#include <vector>

#include "record/recording.h"
#include "settings/settings.h"

namespace tempera {

struct Arm {
    std::string name;
    Settings overrides;
    std::vector<Change> changes;

    bool operator==(const Arm&) const = default;
};

struct GridAxis {
    std::string key;
    std::vector<Value> values;

    bool operator==(const GridAxis&) const = default;
};

// Plain settings: a base, and arms that override it and run side by side. The functions that alter
// it throw InputError, and then leave it as it was.
struct Experiment {
    static constexpr std::size_t kMostArms = 64;
    static constexpr std::size_t kMostCells = 1000;

    Settings base;
    std::vector<Arm> arms{{"main", {}, {}}};
    std::vector<GridAxis> grid;  // Every arm runs at every combination: see grid.h.

    Settings baseSettings() const;              // With the defaults.
    Settings settingsOf(const Arm& arm) const;  // Defaults, then the base, then the arm.
    std::size_t indexOf(std::string_view armName) const;

    void set(std::string_view key, const Value& value);
    void setForArm(std::size_t arm, std::string_view key, const Value& value);
    // Adds a key to the sweep, or gives it new values. With no values it leaves the sweep.
    void vary(std::string_view key, std::vector<Value> values);
    void addArm(Arm arm);
    // Adds an arm that is its parent up to the change's step, and from there has these settings.
    void addBranch(std::size_t parent, const std::string& name, const Change& change);
    void rename(std::size_t arm, const std::string& name);
    std::string unusedName(const std::string& wanted) const;

    bool operator==(const Experiment&) const = default;
};

// Adds live settings to a list of changes, which stays in order with one entry a step.
void addChange(std::vector<Change>& changes, const Change& change);

// The experiment with an arm for each method in place of its own, built on the settings of the
// given arm.
Experiment comparingMethods(const Experiment& experiment, std::size_t arm = 0);

}  // namespace tempera
