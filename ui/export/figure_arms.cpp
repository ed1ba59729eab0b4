#include "export/figure_arms.h"

#include <QColor>

#include "export/layout_keys.h"
#include "figure/markup.h"
#include "panels/common/text.h"
#include "system/input_error.h"

namespace tempera {
namespace {

// Among several runs, it has its run's label in front.
std::string armNameOf(const ArmRecording& arm) {
    if (!arm.cell) return arm.name;
    const std::size_t place = arm.name.rfind(arm.cell->name());
    return (place == std::string::npos ? "" : arm.name.substr(0, place)) + arm.cell->arm;
}

void dress(ArmRecording& arm, const Settings& choice) {
    if (choice.has(kArmColour)) {
        arm.colour = choice[kArmColour];
        if (!QColor::isValidColorName(qText(arm.colour))) {
            refuseSetting(kArmColour,
                          "\"{:.40}\" is no colour; give a name such as crimson, or #rrggbb",
                          arm.colour);
        }
    }
    if (!choice.has(kArmLabel)) return;
    arm.name = typeset(qText(choice[kArmLabel])).toStdString();
    if (!arm.cell) return;
    arm.cell->arm = arm.name;
    arm.name = arm.cell->name();
}

}  // namespace

std::vector<std::string> armNamesIn(const Recording& recording) {
    std::vector<std::string> names;
    for (const ArmRecording& arm : recording.arms) {
        if (std::ranges::count(names, armNameOf(arm)) == 0) names.push_back(armNameOf(arm));
    }
    return names;
}

Scene withArmChoices(Scene scene, const ArmChoices& choices, Recording& chosen) {
    if (choices.empty()) return scene;
    const std::vector<std::string> names = armNamesIn(*scene.recording);
    for (const auto& [name, choice] : choices) {
        if (std::ranges::count(names, name) == 0)
            refuse("there is no arm \"{}\".{}", name, suggestion(name, names));
    }
    int followed = 0;
    std::map<std::string, std::string> owners;  // Of the labels.
    for (int index = 0; index < scene.armCount(); ++index) {
        const std::string name = armNameOf(scene.arms()[index]);
        const Settings choice = choices.contains(name) ? choices.at(name) : Settings();
        if (!choice.find(kArmShown).value_or(true)) continue;
        // A sweep would take two arms of one name for seeds of each other.
        const std::string label = choice.find(kArmLabel).value_or(name);
        if (owners.try_emplace(label, name).first->second != name)
            refuse("two arms are called \"{}\"; give each its own name", label);
        if (index == scene.arm) followed = static_cast<int>(chosen.arms.size());
        dress(chosen.arms.emplace_back(scene.arms()[index]), choice);
    }
    if (chosen.arms.empty()) refuse("no arm is shown");
    scene.recording = &chosen;
    scene.arm = followed;
    return scene;
}

}  // namespace tempera
