

#include "engine/run.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "engine/grid/cell_memory.h"
#include "engine/grid/grid.h"
#include "engine/loader.h"
#include "numeric/kernels.h"
#include "record/run_keys.h"
#include "system/memory.h"
#include "system/words.h"

namespace tempera {
namespace {

constexpr Step kPointsPerRun = 200;
constexpr Step kDiagnosesPerRun = 100;
constexpr Step kPointsPerCheckpoint = 10;

// Names the arm in errors, where there is more than one.
template <class Work>
decltype(auto) inArm(std::size_t arms, const std::string& name, const Work& work) {
    return arms == 1 ? work() : within(fmt::format("arm \"{}\"", name), work);
}

void refuseInGrid(const Run& run) {
    if (run.grid) {
        refuse(
            "the runs of a grid cannot be changed or branched once it has started; run it "
            "again with the new settings");
    }
}

// Cells load their input when their turn comes. The few that most sweeps share stay loaded.
void keepIfFew(Run& run, const Input& input) {
    constexpr std::size_t kMostKept = 16;
    const auto checksum = [](const Input& each) { return each.summary.checksum; };
    if (run.inputs.size() < kMostKept &&
        std::ranges::count(run.inputs, checksum(input), checksum) == 0)
        run.inputs.push_back(input);
}

}  // namespace

Settings resolved(const Settings& given, const DataSummary& data) {
    Settings settings = given;
    for (const Setting& setting : experimentSchema().all()) {
        if (setting.belongsToKindOf(given) || !given.has(setting.key)) continue;
        settings.erase(setting.key);
        // It may have pushed out a key that does belong.
        const Setting* replaced = experimentSchema().find(setting.replaces);
        if (replaced && replaced->fallback) settings.set(replaced->key, *replaced->fallback);
    }
    const Kind& kind = kindOf(given);
    if (kind.resolve) kind.resolve(settings, data);
    settings.fill(kRecordEvery, std::max<Step>(1, settings[kSteps] / kPointsPerRun));
    settings.fill(kCheckpointEvery, kPointsPerCheckpoint * settings[kRecordEvery]);
    const Step every = settings[kRecordEvery];
    const Step points = settings.has(kDiagnoseEvery)
                            ? divideRoundingUp(settings[kDiagnoseEvery], every)
                            : std::max<Step>(1, settings[kSteps] / every / kDiagnosesPerRun);
    settings.set(kDiagnoseEvery, points * every);
    if (const Key<Step>* key = kind.estimateEvery)
        settings.set(*key, divideRoundingUp(settings[*key], every) * every);
    for (const auto& [key, value] : given) {
        if (isPresentation(key)) settings.erase(key);
    }
    return settings;
}

std::string thisBuild() {
    return fmt::format("Tempera {}, compiler {}, {}", TEMPERA_VERSION, __VERSION__,
                       kernels::instructionSet());
}

std::vector<std::string> warningsForContinuing(const Run& run) {
    std::vector<std::string> warnings;
    if (run.build != thisBuild() && !run.recording.hasEnded()) {
        warnings.push_back(
            fmt::format("this run comes from another build or processor ({}), so it goes on "
                        "correctly but not bit for bit",
                        run.build));
    }
    const auto warningsOf = kindOf(run.recording).warningsForContinuing;
    for (const ArmRecording& arm : run.recording.arms) {
        const std::vector<std::string> own =
            warningsOf ? warningsOf(arm) : std::vector<std::string>();
        warnings.insert(warnings.end(), own.begin(), own.end());
        // One cell speaks for all.
        if (run.grid && !own.empty()) break;
    }
    return warnings;
}

bool hasRealWorkers(const Recording& recording) {
    return std::ranges::any_of(recording.arms, [](const ArmRecording& arm) {
        return transportOf(arm.settings) != Transport::Simulated;
    });
}

std::string divergenceMessage(const ArmRecording& arm) {
    const Kind& kind = kindOf(arm.settings);
    return fmt::format("arm \"{}\" diverged after {} and {}", arm.name,
                       counted(arm.step, kind.stepNoun),
                       kind.afterDivergence ? kind.afterDivergence(arm) : "stops there");
}

double checkArms(const Recording& recording) {
    double total = 0;
    double largest = 0;
    Settings culprit;
    for (const ArmRecording& arm : recording.arms) {
        double most = 0;
        const auto check = [&](const Settings& settings) {
            most = std::max(most, inArm(recording.arms.size(), arm.name, [&] {
                                return kindOf(settings).memoryBytes(settings, arm.data);
                            }));
            if (most > largest) {
                largest = most;
                culprit = settings;
            }
        };
        Settings settings = arm.settings;
        check(settings);
        for (const Change& change : arm.changes) {
            settings.merge(change.settings);
            within(fmt::format("from step {}", withCommas(change.step)), [&] { check(settings); });
        }
        // The cells of a sweep can take turns.
        total = arm.cell ? largest : total + most;
    }
    if (total <= usableMemoryBytes()) return largest;
    const Keys& keys = kindOf(culprit).sizeKeys;
    const auto valueOf = [&](const Setting& size) { return culprit.at(size.key); };
    std::vector<std::string> sizes(keys.size());
    std::ranges::transform(keys, sizes.begin(), [&](const Setting& size) {
        return size.key + " = " + toText(valueOf(size));
    });
    refuseSetting(
        std::ranges::max_element(keys, {}, valueOf)->key,
        "too large for memory: with {} the run needs {}, and this machine has {}. Make it smaller, "
        "or use fewer arms",
        fmt::join(sizes, " and "), total > 1e18 ? "over 1,000 PB" : "about " + inBytes(total),
        inBytes(usableMemoryBytes()));
}

bool Run::isResumed() const {
    return std::ranges::any_of(recording.arms,
                               [](const ArmRecording& arm) { return !arm.checkpoints.empty(); });
}

void Run::change(std::size_t arm, const Settings& settings) {
    Run planned = *this;
    ArmRecording& target = planned.recording.arms.at(arm);
    const auto altersSamples = [](const auto& entry) {
        return experimentSchema().at(entry.first).takes == Takes::Live;
    };
    // Once the samples differ, what was to come later belongs to another run.
    for (Change& later : target.changes) {
        if (later.step <= target.step || std::ranges::none_of(settings, altersSamples)) continue;
        for (const auto& entry : Settings(later.settings)) {
            if (altersSamples(entry)) later.settings.erase(entry.first);
        }
    }
    planned.schedule(arm, {target.step, settings});
    *this = std::move(planned);
}

void Run::schedule(std::size_t arm, const Change& change) {
    refuseInGrid(*this);
    Recording planned = recording;
    ArmRecording& target = planned.arms.at(arm);
    if (target.secondsAllowed() > 0 && change.settings.has(kSteps))
        refuse("arm \"{}\" has a length in seconds, which steps cannot extend", target.name);
    if (change.step < target.step) {
        refuse("arm \"{}\" is past {}; a branch can change what came before", target.name,
               stepInWords(target.settings, change.step));
    }
    addChange(target.changes, change);

    // A value that is put back before the next update is no change.
    Settings& added = std::ranges::find(target.changes, change.step, &Change::step)->settings;
    for (const auto& [key, value] : target.settingsAfter(change.step - 1)) {
        if (added.has(key) && added.at(key) == value) added.erase(key);
    }
    std::erase_if(target.changes, [](const Change& each) { return each.settings.empty(); });

    // This fails in plainer words than the check of all arms.
    kindOf(target.settings).memoryBytes(target.settingsAfter(change.step), target.data);
    checkArms(planned);
    experiment.arms[arm].changes = target.changes;
    recording = std::move(planned);
}

void Run::branch(std::size_t parent, const std::string& name, const Change& change) {
    refuseInGrid(*this);
    const ArmRecording& trunk = recording.arms.at(parent);
    if (trunk.secondsAllowed() > 0)
        refuse("arm \"{}\" has a length in seconds, so a branch could not repeat it", trunk.name);
    if (change.step > trunk.step) {
        refuse("arm \"{}\" has only reached {}, so it cannot branch at {}", trunk.name,
               stepInWords(trunk.settings, trunk.step), withCommas(change.step));
    }
    // A diverged arm's last state is that of a failed update.
    const Step usable = trunk.diverged ? std::max<Step>(0, trunk.step - 1) : trunk.step;
    const Checkpoints::Entry* start = trunk.checkpoints.at(std::min(change.step, usable));
    if (!start) refuse("arm \"{}\" has no checkpoint that early", trunk.name);

    Run planned = *this;
    planned.experiment.addBranch(parent, name, change);
    ArmRecording& added = planned.recording.arms.emplace_back(trunk.upTo(start->step));
    added.name = name;
    added.changes = planned.experiment.arms.back().changes;
    checkArms(planned.recording);
    *this = std::move(planned);
}

void Run::relabel(const Experiment& labelled) {
    Experiment own = asWritten();
    copyPresentation(labelled.base, own.base);
    for (std::size_t arm = 0; arm < std::min(own.arms.size(), labelled.arms.size()); ++arm) {
        own.arms[arm].name = labelled.arms[arm].name;
        copyPresentation(labelled.arms[arm].overrides, own.arms[arm].overrides);
    }
    const std::vector<GridCell> cells = cellsOf(own);
    experiment = expanded(own);
    if (grid) grid = std::move(own);
    for (std::size_t index = 0; index < recording.arms.size(); ++index) {
        ArmRecording& arm = recording.arms[index];
        arm.name = experiment.arms[index].name;
        arm.colour = experiment.settingsOf(experiment.arms[index])[kColour];
        if (grid) arm.cell = cells[index];
    }
}

Experiment Run::asItStands() const {
    if (grid) return *grid;
    Experiment present = experiment;
    for (std::size_t index = 0; index < present.arms.size(); ++index) {
        Arm& arm = present.arms[index];
        for (const Change& change : std::exchange(arm.changes, {})) {
            if (change.step <= recording.arms[index].step) {
                arm.overrides = experimentSchema().overlaid(arm.overrides, change.settings);
            }
        }
    }
    return present;
}

Run emptyRun(Experiment experiment) {
    Run run{.experiment = expanded(experiment), .build = thisBuild()};
    if (!experiment.grid.empty()) run.grid = std::move(experiment);
    return run;
}

Run prepareRun(Experiment experiment, const std::stop_token& stop) {
    if (const auto complete = kindOf(experiment.baseSettings()).completeExperiment)
        complete(experiment, Loader(stop));
    Run run = emptyRun(std::move(experiment));
    for (const Arm& arm : run.experiment.arms) {
        if (stop.stop_requested()) throw Cancelled();
        Settings settings = run.experiment.settingsOf(arm);
        const Kind& kind = kindOf(settings);
        const std::size_t owners =
            arm.overrides.has(sourceKeyOf(settings)) ? run.experiment.arms.size() : 1;
        const Input input = inArm(owners, arm.name, [&] {
            const Loader loader(stop);
            if (kind.completeArm) kind.completeArm(settings, loader);
            return kind.load(settings, loader);
        });
        if (run.grid) {
            keepIfFew(run, input);
        } else {
            run.inputs.push_back(input);
        }

        const DataSummary& data = input.summary;
        run.recording.arms.push_back({.name = arm.name,
                                      .settings = inArm(run.experiment.arms.size(), arm.name,
                                                        [&] { return resolved(settings, data); }),
                                      .changes = arm.changes,
                                      .data = data});
    }
    run.relabel(run.asWritten());
    checkArms(run.recording);
    if (run.grid) makeRoomForCells(run, stop);
    return run;
}

}  // namespace tempera
