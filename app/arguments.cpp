#include "arguments.h"

#include "data/sources.h"
#include "engine/experiment/experiment_file.h"
#include "engine/grid/grid.h"
#include "engine/run_data.h"
#include "export/figure_spec.h"
#include "kinds/gibbs/replay.h"
#include "kinds/source.h"
#include "output.h"
#include "record/run_keys.h"
#include "settings/seed.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/words.h"

namespace tempera {
namespace {

std::pair<std::string, Value> assignmentOf(const char* option, const std::string& text) {
    return within(option, [&] { return parseAssignment(text, experimentSchema()); });
}

// Nothing unless the text is sweep.KEY=VALUES.
std::optional<GridAxis> sweptBy(std::string_view text) {
    constexpr std::string_view kPrefix = "sweep.";
    if (!text.starts_with(kPrefix)) return std::nullopt;
    const auto equals = text.find('=');
    if (equals == std::string_view::npos)
        refuse("--set: \"{}\" has no values; write it as sweep.KEY=[A, B]", text);
    return within("--set", [&] {
        const std::string_view key =
            text.substr(kPrefix.size(), text.find_first_of(" =") - kPrefix.size());
        const Setting& setting = experimentSchema().at(key);
        return GridAxis{setting.key, parseValues(setting, text.substr(equals + 1))};
    });
}

// What --set says about how a data file is read.
Settings dataKeysIn(const SourceArguments& arguments) {
    Settings keys;
    for (const std::string& text : arguments.sets) {
        if (sweptBy(text)) continue;
        const auto [key, value] = assignmentOf("--set", text);
        if (isDataKey(key) || key == kSeed.key) keys.set(key, value);
    }
    return keys;
}

// Where the branch leaves its parent, and what --arm-set gives it from there on.
Change branchChange(const SourceArguments& arguments) {
    Change change{parseStep("--at", arguments.branchAt), {}};
    for (const auto& [name, text] : arguments.armSets) {
        const auto [key, value] = assignmentOf("--arm-set", text);
        if (name == arguments.branch) change.settings.set(key, value);
    }
    return change;
}

std::size_t branchParent(const Experiment& experiment, const SourceArguments& arguments) {
    if (!arguments.branchFrom.empty()) return experiment.indexOf(arguments.branchFrom);
    if (experiment.arms.size() > 1)
        refuse("there are several arms; name the one to branch with --from");
    return 0;
}

void warnIfUnused(const Experiment& experiment, const std::string& key) {
    const auto uses = [&](const Arm& arm) {
        const Settings settings = experiment.settingsOf(arm);
        const Setting& setting = experimentSchema().at(key);
        // A later change may bring it into use.
        return arm.changes.empty() ? setting.appliesTo(settings)
                                   : setting.belongsToKindOf(settings);
    };
    if (std::ranges::none_of(experiment.arms, uses))
        warn(fmt::format("{} has no effect with the other settings of this experiment", key));
}

void warnIfSwept(const Experiment& experiment, const std::string& key) {
    if (std::ranges::count(experiment.grid, key, &GridAxis::key) > 0)
        warn(fmt::format(
            "the sweep hides the value given for {0}; --set sweep.{0}=[] stops varying it", key));
}

Experiment withArguments(Experiment experiment, const SourceArguments& arguments) {
    std::vector<std::string> keys;
    std::vector<GridAxis> axes;
    for (const std::string& text : arguments.sets) {
        if (const std::optional<GridAxis> axis = sweptBy(text)) {
            axes.push_back(*axis);
            continue;
        }
        const auto [key, value] = assignmentOf("--set", text);
        experiment.set(key, value);
        keys.push_back(key);
        for (const Arm& arm : experiment.arms) {
            if (arm.overrides.has(key) || arm.overrides.has(experimentSchema().at(key).replaces)) {
                warn(fmt::format(
                    "arm \"{}\" has its own {}, which hides this --set; --arm-set changes one arm",
                    arm.name, key));
            }
        }
    }
    if (arguments.compare) experiment = comparingMethods(experiment);
    for (const GridAxis& axis : axes) experiment.vary(axis.key, axis.values);
    for (const auto& [name, text] : arguments.armSets) {
        const auto [key, value] = assignmentOf("--arm-set", text);
        if (name != arguments.branch) experiment.setForArm(experiment.indexOf(name), key, value);
        warnIfSwept(experiment, key);
    }
    for (const auto& [step, text] : arguments.changes) {
        const auto [key, value] = assignmentOf("--change", text);
        for (Arm& arm : experiment.arms)
            addChange(arm.changes, {parseStep("--change", step), {{key, value}}});
    }
    if (!arguments.branch.empty()) {
        experiment.addBranch(branchParent(experiment, arguments), arguments.branch,
                             branchChange(arguments));
    }
    const Experiment cells = expanded(experiment);
    for (const std::string& key : keys) {
        warnIfSwept(experiment, key);
        warnIfUnused(cells, key);
    }
    for (const GridAxis& axis : experiment.grid) warnIfUnused(cells, axis.key);
    // A misspelt panel is better found before the run than after it.
    figureOf(experiment);
    return experiment;
}

// On a saved run, setting a key is a live change at the step where it stopped.
void setOnSavedArm(Run& run, std::size_t index, const std::string& key, const Value& value) {
    const ArmRecording& arm = run.recording.arms[index];
    Settings given{{key, value}};
    if (!experimentSchema().at(key).belongsToKindOf(arm.settings)) return;
    if (key == kEpochs.key) {
        const Settings longer = experimentSchema().overlaid(arm.settingsAfter(arm.step), given);
        given = {{kSteps, resolved(longer, arm.data)[kSteps]}};
    }
    if (given.has(kSteps) && given[kSteps] < arm.step) {
        refuse("arm \"{}\" is already at {}, so it cannot end at {}", arm.name,
               stepInWords(arm.settings, arm.step), withCommas(given[kSteps]));
    }
    const Settings present = arm.settingsAfter(arm.step);
    if (!present.has(key) || present.at(key) != value) run.change(index, given);
}

Run withArguments(Run run, const SourceArguments& arguments, const std::stop_token& stop) {
    if (arguments.compare) refuse("--compare needs an experiment, not a saved run");
    for (const std::string& text : arguments.sets) {
        if (sweptBy(text)) refuse("a sweep is set on an experiment, not on a saved run");
        const auto [key, value] = assignmentOf("--set", text);
        if (key == sourceKeyOf(run.recording.arms.front().settings).key &&
            !experimentSchema().at(key).choice(toText(value))) {
            relocateData(run, asPath(toText(value)), stop);
        } else if (isPresentation(key)) {
            Experiment labelled = run.asWritten();
            labelled.set(key, value);
            run.relabel(labelled);
        } else {
            for (std::size_t arm = 0; arm < run.experiment.arms.size(); ++arm)
                setOnSavedArm(run, arm, key, value);
        }
    }
    for (const auto& [name, text] : arguments.armSets) {
        const auto [key, value] = assignmentOf("--arm-set", text);
        if (name != arguments.branch) setOnSavedArm(run, run.experiment.indexOf(name), key, value);
    }
    for (const auto& [step, text] : arguments.changes) {
        const auto [key, value] = assignmentOf("--change", text);
        for (std::size_t arm = 0; arm < run.experiment.arms.size(); ++arm) {
            run.schedule(arm, {parseStep("--change", step), {{key, value}}});
        }
    }
    if (!arguments.branch.empty()) {
        run.branch(branchParent(run.experiment, arguments), arguments.branch,
                   branchChange(arguments));
    }
    for (const std::string& warning : warningsForContinuing(run)) warn(warning);
    return run;
}

SourceKind kindOfSource(const SourceArguments& arguments) {
    for (const SourceKindName& each : kSourceKinds) {
        if (arguments.readAs == each.name) return each.kind;
    }
    const auto [kind, why, rival] = identify(arguments.source);
    const std::string taken =
        fmt::format("{} is read as {}, because {}", arguments.source, namesOf(kind).inWords, why);
    if (rival) {
        warn(fmt::format("{}. It may as well be {}: settle it with --as {} or --as {}", taken,
                         namesOf(*rival).inWords, namesOf(kind).name, namesOf(*rival).name));
    } else if (!why.empty()) {
        note(taken + "; --as overrules that.");
    }
    return kind;
}

}  // namespace

OutputGate gateFor(bool isForced) {
    return OutputGate(isForced ? OutputGate::Others::Replaced : OutputGate::Others::Kept);
}

Run runFrom(const SourceArguments& arguments, const std::stop_token& stop) {
    const Source source = loadSource(arguments.source, kindOfSource(arguments));
    const auto* saved = std::get_if<Run>(&source);
    if (arguments.replaysDelays) {
        if (!saved) refuse("--replay-delays needs a saved run of real workers");
        return prepareRun(withArguments(replayingDelays(*saved), arguments), stop);
    }
    if (saved) return withArguments(*saved, arguments, stop);
    if (const auto* file = std::get_if<DataFile>(&source)) {
        const Proposal proposal = proposalFor(*file, dataKeysIn(arguments), stop);
        return prepareRun(withArguments(proposal.experiment, arguments), stop);
    }
    return prepareRun(withArguments(std::get<Experiment>(source), arguments), stop);
}

Step parseStep(const std::string& option, const std::string& text) {
    const Setting step{
        .key = "the step of " + option, .type = SettingType::Integer, .most = kMostSteps};
    return std::get<Step>(parseValue(step, text));
}

const Checkpoints::Entry& modelCheckpoint(const ArmRecording& arm, Step step, bool isGuessed) {
    if (kindOf(arm.settings).model == Kind::Model::None) refuse("this run trains no model");
    const Checkpoints::Entry* checkpoint = arm.checkpoints.at(step);
    if (arm.checkpoints.empty())
        refuse("arm \"{}\" has not begun; continue the run first", arm.name);
    if (!checkpoint) refuse("arm \"{}\" has no checkpoint that early", arm.name);
    if (step != kLatest && checkpoint->step != step)
        warn(fmt::format("the nearest earlier checkpoint is at update {}",
                         withCommas(checkpoint->step)));
    if (isGuessed)
        warn(fmt::format("this is the model of arm \"{}\"; --arm chooses another", arm.name));
    return *checkpoint;
}

}  // namespace tempera
