#pragma once

#include "panels/panel.h"

// A method has one colour and marker in every run. Arms that share one take those that are left.
namespace tempera {

struct ArmIdentity {
    ArmIdentity(const Settings& settings, std::string chosenColour);
    explicit ArmIdentity(const ArmRecording& arm) : ArmIdentity(arm.settings, arm.colour) {}

    std::string method;
    std::string colour;
};

// An arm that nobody has named goes by its method.
std::string shownName(const std::string& name, const Settings& settings);

std::vector<ArmLook> armLooks(const std::vector<ArmIdentity>& arms);

// Of the scene's arms, and then those of its earlier runs.
std::vector<ArmLook> looksIn(const Scene& scene);

}  // namespace tempera
