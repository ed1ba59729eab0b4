#include "lessons/trials.h"

#include "engine/experiment/experiment_file.h"
#include "engine/experiment/setting_differences.h"
#include "engine/kind.h"
#include "lessons/step_settings.h"
#include "system/text.h"

namespace tempera {
namespace {

std::vector<Value> valuesAround(const Setting& setting, const Value& present) {
    constexpr std::size_t kMostValues = 3;
    std::vector<Value> values;
    const auto offer = [&](const Value& value) {
        if (value != present && values.size() < kMostValues) values.push_back(value);
    };
    if (setting.type == SettingType::Flag) offer(!std::get<bool>(present));
    if (setting.type == SettingType::Choice) {
        for (const Choice& choice : setting.choices) offer(choice.value);
    }
    if (const auto* real = std::get_if<double>(&present)) {
        for (const double factor : {0.25, 4.0})
            offer(std::clamp(factor * *real, setting.least, setting.most));
    }
    if (const auto* whole = std::get_if<std::int64_t>(&present)) {
        for (const double factor : {0.5, 2.0})
            offer(std::int64_t{std::llround(
                std::clamp(factor * static_cast<double>(*whole), setting.least, setting.most))});
    }
    return values;
}

}  // namespace

Trial parseTrial(const std::string& text, const LessonStep& step, const Experiment& running) {
    Trial trial;
    for (const std::string& part : splitAt(text, ';')) {
        const std::size_t equals = part.find('=');
        if (equals == std::string::npos)
            refuse(R"("{:.80}" has no value; write it as "walk.step = 2")", part);
        const std::string name(withoutSpaceAround(part.substr(0, equals)));
        const Control control = controlNamed(name, running);
        if (std::ranges::count(step.controls, control) == 0)
            refuse("{} is not among this step's controls", name);
        const Setting& setting = experimentSchema().at(control.key);
        const Value value = parseValue(setting, part.substr(equals + 1));
        if (setting.type == SettingType::Source && !setting.choice(toText(value)))
            refuse("{} can be tried only with built-in names, not with a file", name);
        trial.emplace_back(control, value);
    }
    if (trial.empty()) refuse("this changes no control");
    return trial;
}

std::string trialInWords(const Trial& trial, const Experiment& running) {
    std::string words;
    for (const auto& [control, value] : trial) {
        const Setting& setting = experimentSchema().at(control.key);
        words += fmt::format("{}{}{}: {}", words.empty() ? "" : "; ", setting.label,
                             control.arm ? " of " + running.arms.at(*control.arm).name : "",
                             valueInWords(setting, value));
    }
    return words;
}

Trial controlsIn(const LessonStep& step, const Run& run) {
    Trial trial;
    for (const Control& control : step.controls) {
        const std::vector<std::size_t> arms = armsUnder(control, run);
        if (arms.empty()) continue;
        const ArmRecording& arm = run.recording.arms.at(arms.front());
        if (const Settings now = arm.settingsAfter(arm.step); now.has(control.key))
            trial.emplace_back(control, now.at(control.key));
    }
    return trial;
}

std::vector<Trial> trialsToOffer(const LessonStep& step, const Run& start) {
    std::vector<Trial> trials = step.tries;
    for (const auto& [control, present] : step.tries.empty() ? controlsIn(step, start) : Trial()) {
        for (const Value& value : valuesAround(experimentSchema().at(control.key), present))
            trials.push_back({{control, value}});
    }
    if (step.answer && std::ranges::count(trials, *step.answer) == 0)
        trials.push_back(*step.answer);
    // In order of value, so that its place does not give the answer away.
    std::ranges::sort(trials);
    return trials;
}

StepRun startedWith(const Trial& trial, StepRun start, const PlayOptions& options) {
    const auto isLive = [](const auto& entry) {
        return experimentSchema().at(entry.first.key).takes != Takes::Restart;
    };
    if (start.began > 0 && std::ranges::all_of(trial, isLive)) {
        for (const auto& [control, value] : trial) {
            for (const std::size_t arm : armsUnder(control, start.run))
                start.run.change(arm, {{control.key, value}});
        }
        return start;
    }
    Experiment experiment = start.run.experiment;
    for (const auto& [control, value] : trial) {
        if (control.arm) {
            experiment.setForArm(*control.arm, control.key, value);
        } else {
            experiment.set(control.key, value);
        }
        // An arm's own value, or what the step changed as it began, would undo this.
        for (std::size_t arm = 0; arm < experiment.arms.size(); ++arm) {
            if (control.arm.value_or(arm) != arm) continue;
            if (!control.arm) experiment.arms[arm].overrides.erase(control.key);
            for (Change& change : experiment.arms[arm].changes) {
                if (change.step == start.began) change.settings.erase(control.key);
            }
        }
    }
    Run run = playedTo(prepareRun(experiment, options.stop), {.step = start.began}, options);
    const Step reached = run.recording.step();
    return {std::move(run), reached};
}

}  // namespace tempera
