#include "engine/kind.h"

#include "mcmc/trace_check.h"
#include "system/input_error.h"
#include "system/words.h"

namespace tempera {

std::span<const Kind> kinds() {
    static const std::array kKinds{rbmKind(), sampleKind(), asyncKind(), chainsKind(), peaksKind()};
    return kKinds;
}

bool isTopicModel(const Settings& settings) {
    return settings.text("kind") == "async" && settings.text("target.name") == "lda";
}

const Kind& kindOf(const Settings& settings) {
    static const Kind kTopics = topicKind();
    if (isTopicModel(settings)) return kTopics;
    return *std::ranges::find(kinds(), settings.text("kind"), &Kind::name);
}

std::string stepInWords(const Settings& settings, Step step) {
    return kindOf(settings).stepNoun + ' ' + withCommas(step);
}

std::vector<Setting> onlyFor(const std::vector<std::string>& kindNames,
                             std::vector<Setting> settings) {
    for (Setting& setting : settings) {
        if (setting.kinds.empty()) setting.kinds = kindNames;
    }
    return settings;
}

void checkTraceFrames(const ArmRecording& arm) {
    checkFrames(arm, isValidTraceFrame);
}

void checkFrames(const ArmRecording& arm,
                 bool (*isValid)(std::string_view, const Array&, const DataSummary&)) {
    for (const auto& [name, frames] : arm.frames) {
        for (int index = 0; index < frames.size(); ++index) {
            if (isValid(name, *frames[index].value, arm.data)) continue;
            refuse("it is damaged: the frame {} of step {} does not fit the settings", name,
                   frames[index].step);
        }
    }
}

}  // namespace tempera
