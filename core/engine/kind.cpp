
#include "engine/kind.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "record/run_keys.h"
#include "system/words.h"

namespace tempera {
namespace {

bool isOfKind(const Kind& kind, const Settings& settings) {
    return settings[kKind] == kind.name && (!kind.takesOver || kind.takesOver(settings));
}

Keys keysOfAllKinds() {
    std::vector<Choice> names;
    std::vector<Alternative> alternatives;
    const Keys recording{kDiagnoseEvery, kRecordEvery, kCheckpointEvery, kMemoryBudget};
    for (const Kind& kind : kinds()) {
        if (!kind.takesOver) names.push_back({kind.name, kind.label});
        alternatives.push_back(
            {[&kind](const Settings& settings) { return &kindOf(settings) == &kind; },
             joined({kind.keys, without(recording, kind.keys)})});
    }

    // Kinds that share a name record the same keys.
    Keys keys = merged(alternatives);
    for (Setting& setting : keys) {
        std::set<std::string> owners;
        for (std::size_t index = 0; index < alternatives.size(); ++index) {
            if (std::ranges::count(alternatives[index].keys, setting.key, &Setting::key) > 0)
                owners.insert(kinds()[index].name);
        }
        setting.belongs = [owners](const Settings& settings) {
            return owners.contains(settings[kKind]);
        };
    }
    return joined({{withChoices(kKind, names)}, presentationKeys(), keys});
}

}  // namespace

const TextKey kKind({.key = "kind",
                     .label = "Kind",
                     .fallback = "rbm",
                     .help = "Whether an RBM is trained or sampled, a target, density or small "
                             "chain is sampled, or other "
                             "programs' chains are shown.",
                     .shared = true});

std::unique_ptr<Simulation> Input::simulate(const Settings& settings, const State* state) const {
    std::unique_ptr<Simulation> simulation = make(settings, state);
    if (state) simulation->archive(Archive::restoring(*state));
    return simulation;
}

const Kind& kindOf(const Settings& settings) {
    const auto lastFirst = kinds() | std::views::reverse;
    return *std::ranges::find_if(lastFirst,
                                 [&](const Kind& kind) { return isOfKind(kind, settings); });
}

const Schema& experimentSchema() {
    static const Schema kSchema{keysOfAllKinds()};
    return kSchema;
}

std::string stepInWords(const Settings& settings, Step step) {
    return kindOf(settings).stepNoun + ' ' + withCommas(step);
}

const TextKey& sourceKeyOf(const Settings& settings) {
    const Kind& kind = kindOf(settings);
    const TextKey* key = kind.sourceKey ? kind.sourceKey(settings) : nullptr;
    return key ? *key : kKind;
}

Transport transportOf(const Settings& settings) {
    const Kind& kind = kindOf(settings);
    return kind.transport ? kind.transport(settings) : Transport::Simulated;
}

std::vector<std::string> warningsAbout(const ArmRecording& arm) {
    const Kind& kind = kindOf(arm.settings);
    return kind.warningsAtEnd ? kind.warningsAtEnd(arm) : std::vector<std::string>();
}

std::vector<std::string> warningsOnInput(const Recording& recording) {
    std::vector<std::string> warnings;
    for (const ArmRecording& arm : recording.arms) {
        for (const std::string& warning : arm.data.warnings) {
            if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
        }
    }
    return warnings;
}

void checkRecording(const ArmRecording& arm) {
    const Kind& kind = kindOf(arm.settings);
    if (kind.check) kind.check(arm);

    // The settings that make the steps after each key.
    std::map<Step, Settings> settings{{-1, arm.settings}};
    for (Settings present = arm.settings; const Change& change : arm.changes) {
        present.merge(change.settings);
        settings[change.step] = present;
    }
    for (const auto& [name, frames] : arm.frames) {
        const auto type = std::ranges::find(kind.frames, name, &FrameType::name);
        for (int index = 0; index < frames.size(); ++index) {
            const auto& [step, frame] = frames[index];
            if (type == kind.frames.end() ||
                !type->isValid(*frame, {arm.data, std::prev(settings.lower_bound(step))->second}))
                refuse("it is damaged: the frame {} of step {} does not fit the settings", name,
                       step);
        }
    }
}

}  // namespace tempera
