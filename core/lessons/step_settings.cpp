#include "lessons/step_settings.h"

#include "engine/experiment/experiment_file.h"
#include "engine/experiment/presets.h"
#include "engine/kind.h"
#include "lessons/trials.h"
#include "lessons/view_tables.h"
#include "record/run_keys.h"
#include "settings/toml_settings.h"
#include "system/paths.h"

namespace tempera {
namespace {

void checkPlayable(const Experiment& experiment) {
    if (!experiment.grid.empty()) refuse("a lesson cannot play a sweep; list its arms instead");
    for (const Arm& arm : experiment.arms) {
        if (experiment.settingsOf(arm)[kSeconds] > 0)
            refuse("a lesson needs a length in steps, so that it is the same on every computer");
    }
}

void readUntil(const toml::node& node, const ArmScope& arms, LessonStep& step) {
    static const Key<Step> kUntil({.key = "until", .most = 1e12});
    if (!node.is_string()) {
        step.untilStep = kUntil.decoded(kUntil.checked(valueOf(node, kUntil)));
        return;
    }
    step.until.emplace(node.value_or(std::string()), arms, node.source().begin.line);
    if (!step.until->isCondition())
        refuse(R"(until needs a condition, such as "log_likelihood < -4" or "end")");
}

void readChange(const toml::node& node, LessonStep& step) {
    if (!node.is_table()) atLineOf(node, [] { refuse("write it as change.train.rate = 0"); });
    step.change = settingsIn(*node.as_table(), experimentSchema());
    std::vector<Change> rehearsal;
    atLineOf(node, [&] { addChange(rehearsal, {0, step.change}); });
}

}  // namespace

Experiment readExperimentBlock(const SettingsBlock& block, const std::filesystem::path& folder) {
    Experiment experiment = parseExperiment(block.placed(), folder);
    within(fmt::format("line {}", block.line), [&] {
        if (!block.argument.empty()) {
            const Experiment preset = parseExperiment(presetNamed(block.argument).text);
            experiment.base = experimentSchema().overlaid(preset.base, experiment.base);
            if (experiment.grid.empty()) experiment.grid = preset.grid;
            if (!parseToml(block.toml).contains("arm")) {
                const std::vector<Change> changes = experiment.arms.front().changes;
                experiment.arms = preset.arms;
                for (Arm& arm : experiment.arms) {
                    for (const Change& change : changes) addChange(arm.changes, change);
                }
            }
        }
        checkPlayable(experiment);
    });
    return experiment;
}

Control controlNamed(const std::string& text, const Experiment& running) {
    const std::size_t bracket = text.ends_with(']') ? text.find('[') : std::string::npos;
    const Setting& setting = experimentSchema().at(text.substr(0, bracket));
    if (setting.key == kKind.key || setting.key == kSeconds.key ||
        !setting.belongsToKindOf(running.baseSettings()))
        refuse("{} cannot be a control of this experiment", setting.key);
    if (bracket == std::string::npos) return {setting.key, {}};
    if (setting.shared) refuse("{} is the same for all arms", setting.key);
    return {setting.key, running.indexOf(text.substr(bracket + 1, text.size() - bracket - 2))};
}

ArmScope scopeOf(const Experiment& experiment, std::size_t usualArm) {
    ArmScope scope{{}, usualArm};
    for (const Arm& arm : experiment.arms) scope.names.push_back(arm.name);
    return scope;
}

void readStepBlock(const SettingsBlock& block, const Experiment& running,
                   const ViewSchemas& schemas, LessonStep& step) {
    const toml::table root = parseToml(block.placed());
    refuseOtherKeys(root, {"panels", "view", "arm", "controls", "change", "until", "pace", "task",
                           "answer", "tries", "formerly"});
    const auto read = [&](std::string_view key,
                          const std::function<void(const toml::node&)>& take) {
        if (const toml::node* node = root.get(key)) atLineOf(*node, [&] { take(*node); });
    };
    read("panels", [&](const toml::node& node) { step.panels = panelsIn(node, schemas); });
    readViews(root, schemas, step.panels);
    read("arm",
         [&](const toml::node& node) { step.arm = running.indexOf(toText(valueOf(node, "arm"))); });
    read("controls", [&](const toml::node& node) {
        for (const std::string& text : namesIn(node, "controls"))
            step.controls.push_back(controlNamed(text, running));
    });
    read("until",
         [&](const toml::node& node) { readUntil(node, scopeOf(running, step.arm), step); });
    read("pace", [&](const toml::node& node) {
        step.pace = kPace.decoded(kPace.checked(valueOf(node, kPace)));
    });
    read("formerly",
         [&](const toml::node& node) { step.formerTitle = toText(valueOf(node, "formerly")); });
    read("task", [&](const toml::node& node) {
        step.task.emplace(node.value_or(std::string()), scopeOf(running, step.arm),
                          node.source().begin.line);
        if (!step.task->isCondition())
            refuse(R"(a task is a condition, such as "acceptance > 0.2")");
        if (step.controls.empty() || !step.runsToAMoment())
            refuse("a step with a task needs controls, and an until at which the task is judged");
    });
    read("answer", [&](const toml::node& node) {
        if (!step.task) refuse("an answer needs a task");
        step.answer = parseTrial(toText(valueOf(node, "answer")), step, running);
    });
    read("tries", [&](const toml::node& node) {
        constexpr std::size_t kMostTries = 12;
        for (const std::string& text : namesIn(node, "tries"))
            step.tries.push_back(parseTrial(text, step, running));
        if (step.tries.size() > kMostTries) refuse("a step can have at most {} tries", kMostTries);
    });
    if (const toml::node* change = root.get("change")) readChange(*change, step);
}

void movePaths(Experiment& experiment,
               const std::function<std::string(const std::filesystem::path&)>& moved) {
    const auto moveIn = [&](Settings& settings) {
        for (const auto& [key, value] : Settings(settings)) {
            const Setting& setting = experimentSchema().at(key);
            if (setting.type == SettingType::Source && !setting.choice(toText(value)))
                settings.set(key, moved(asPath(toText(value))));
        }
    };
    moveIn(experiment.base);
    for (Arm& arm : experiment.arms) moveIn(arm.overrides);
}

std::string stepAsText(const LessonStep& step, const ViewSchemas& schemas,
                       const std::filesystem::path& folder) {
    Experiment experiment = *step.experiment;
    checkPlayable(experiment);
    for (const Setting& setting : presentationKeys()) experiment.base.erase(setting.key);
    movePaths(experiment, [&](const std::filesystem::path& path) {
        return asText("." / path.lexically_proximate(folder));
    });
    std::string settings = panelsAsToml(step.panels) + viewsAsToml(step.panels, schemas);
    if (experiment.arms.size() > 1)
        settings += "arm = " + toToml(Value(experiment.arms.at(step.arm).name)) + '\n';
    if (step.untilStep) settings += fmt::format("until = {}\n", *step.untilStep);
    if (step.pace) settings += "pace = " + toToml(Value(*step.pace)) + '\n';
    return fmt::format(
        "\n## {}\n\n```experiment\n{}```\n\n```step\n{}```\n\nSay here what to watch for.\n\n"
        "### Predict\n\nWhat will happen?\n\n### Explain\n\nSay here what the panels show.\n",
        step.title, toToml(experiment), settings);
}

}  // namespace tempera
