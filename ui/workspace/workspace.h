#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/experiment/experiment.h"
#include "workspace/layout.h"

namespace tempera {

// What the user has set up in the window. Functions that alter it throw InputError.
struct Workspace {
    Experiment experiment;                 // As the form shows it.
    bool isDraft = false;                  // The run cannot come to that without a restart.
    std::optional<std::size_t> chosenArm;  // That the form edits; none means all.
    Layout layout;

    std::vector<std::size_t> chosenArms() const;
    Settings chosenSettings() const;  // Of the first of those.

    // For the chosen arms. No value means automatic.
    void set(const Setting& setting, const std::optional<Value>& value);
    void addArm();  // A copy of the chosen one.
    void removeArm();
};

// Gives a setting a value, or none, in one arm or in all.
void setOrErase(Experiment& experiment, std::optional<std::size_t> arm, const Setting& setting,
                const std::optional<Value>& value);

// With every seed moved by the same amount, so that arms and cells with their own stay apart.
Experiment withSeedsShifted(Experiment experiment, std::int64_t shift);

inline std::optional<Value> valueIn(const Settings& settings, std::string_view key) {
    return settings.has(key) ? std::optional(settings.at(key)) : std::nullopt;
}

inline void setOrErase(Settings& settings, std::string_view key,
                       const std::optional<Value>& value) {
    value ? settings.set(key, *value) : settings.erase(key);
}

}  // namespace tempera
