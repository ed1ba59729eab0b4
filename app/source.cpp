#include "source.h"

#include "engine/comparison.h"
#include "engine/experiment_file.h"
#include "output.h"
#include "settings/input_error.h"

namespace tempera {

Experiment withArguments(Experiment experiment, const SourceArguments& arguments) {
    const auto parsed = [](const char* option, const std::string& text) {
        return within(option, [&] { return parseAssignment(text, experimentSchema()); });
    };
    for (const std::string& text : arguments.sets) {
        const auto [key, value] = parsed("--set", text);
        experiment.set(key, value);
        for (const Arm& arm : experiment.arms) {
            if (arm.overrides.has(key) || arm.overrides.has(experimentSchema().at(key).replaces)) {
                warn(
                    fmt::format("arm \"{}\" has its own {}, which hides this --set; --arm-set "
                                "changes one arm",
                                arm.name, key));
            }
        }
    }
    if (arguments.compare) experiment = comparingMethods(experiment);
    for (const auto& [name, text] : arguments.armSets) {
        const auto [key, value] = parsed("--arm-set", text);
        experiment.setForArm(experiment.indexOf(name), key, value);
    }
    for (const auto& [step, text] : arguments.changes) {
        const auto [key, value] = parsed("--change", text);
        for (Arm& arm : experiment.arms) {
            addChange(arm.changes, {parseStep("--change", step), {{key, value}}});
        }
    }
    return experiment;
}

Step parseStep(const std::string& option, const std::string& text) {
    const Setting step{.key = "the step of " + option, .type = SettingType::Integer, .most = 1e12};
    return std::get<Step>(parseValue(step, text));
}

}  // namespace tempera
