
#include "engine/combined.h"

#include <fmt/format.h>

#include "engine/kind.h"
#include "system/input_error.h"

namespace tempera {

Recording combined(const std::vector<LabelledRecording>& runs) {
    if (runs.size() == 1) return runs.front().recording;
    Recording all;
    for (const auto& [label, recording] : runs) {
        if (!all.arms.empty() && &kindOf(recording) != &kindOf(all)) {
            refuse(R"({} is a run of the kind "{}", and cannot be drawn with one of the kind "{}")",
                   label, kindOf(recording).label, kindOf(all).label);
        }
        for (ArmRecording arm : recording.arms) {
            std::string wanted = arm.name;
            if (!label.empty()) wanted = arm.name == "main" ? label : label + ": " + arm.name;
            arm.name = wanted;
            for (int copy = 2; std::ranges::count(all.arms, arm.name, &ArmRecording::name) > 0;
                 ++copy) {
                arm.name = fmt::format("{} ({})", wanted, copy);
            }
            all.arms.push_back(std::move(arm));
        }
    }
    return all;
}

}  // namespace tempera
