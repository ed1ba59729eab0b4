#include "engine/run.h"

#include <utility>

#include "data/sources.h"
#include "engine/memory.h"
#include "settings/input_error.h"
#include "settings/words.h"
#include "simulations/rbm_settings.h"

namespace tempera {
namespace {

constexpr Step kPointsPerRun = 200;

Settings resolved(const Settings& given, const DataSummary& data) {
    Settings settings = resolvedForRbm(given, data);
    if (!settings.has("record.every")) {
        settings.set("record.every", std::max<Step>(1, settings.integer("steps") / kPointsPerRun));
    }
    for (const char* presentation : {"title", "description", "pace"}) settings.erase(presentation);
    return settings;
}

// Names the arm in errors, where there is more than one.
template <class Work>
decltype(auto) inArm(std::size_t arms, const std::string& name, const Work& work) {
    return arms == 1 ? work() : within(fmt::format("arm \"{}\"", name), work);
}

}  // namespace

std::string divergenceMessage(const ArmRecording& arm) {
    return fmt::format(
        "arm \"{}\" diverged after {} and keeps its last good model; lower train.rate "
        "or train.weight_decay",
        arm.name, counted(arm.step, "update"));
}

void checkArms(const Recording& recording) {
    double total = 0;
    double largest = 0;
    Settings culprit;
    for (const ArmRecording& arm : recording.arms) {
        double most = 0;
        const auto check = [&](const Settings& settings) {
            most = std::max(most, inArm(recording.arms.size(), arm.name,
                                        [&] { return rbmMemoryBytes(settings, arm.data); }));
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
        total += most;
    }
    if (total <= usableMemoryBytes()) return;
    const bool manyChains = culprit.integer("train.chains") > culprit.integer("model.hidden");
    refuseSetting(
        manyChains ? "train.chains" : "model.hidden",
        "too large for memory: with model.hidden = {} and train.chains = {} the run needs "
        "{}, and this machine has {}. Use fewer hidden units, chains, sweeps or arms",
        culprit.integer("model.hidden"), culprit.integer("train.chains"),
        total > 1e18 ? "over 1,000 PB" : "about " + inBytes(total), inBytes(usableMemoryBytes()));
}

void Run::change(std::size_t arm, const Settings& settings) {
    Recording planned = recording;
    ArmRecording& target = planned.arms.at(arm);
    std::erase_if(target.changes, [&](const Change& later) { return later.step > target.step; });
    addChange(target.changes, {target.step, settings});

    // A value that is put back before the next update is no change.
    Settings& newest = target.changes.back().settings;
    const Settings before = target.settingsAfter(target.step - 1);
    for (const auto& [key, value] : before) {
        if (newest.has(key) && newest.at(key) == value) newest.erase(key);
    }
    if (newest.empty()) target.changes.pop_back();

    rbmMemoryBytes(target.settingsAfter(target.step), target.data);  // Fails in plainer words.
    checkArms(planned);
    experiment.arms[arm].changes = target.changes;
    recording = std::move(planned);
}

Experiment Run::asItStands() const {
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

Run prepareRun(Experiment experiment, const std::stop_token& stop) {
    Run run{std::move(experiment), {}, {}};
    for (const Arm& arm : run.experiment.arms) {
        const Settings settings = run.experiment.settingsOf(arm);
        const std::size_t owners =
            arm.overrides.has("data.source") ? run.experiment.arms.size() : 1;
        run.data.push_back(inArm(owners, arm.name, [&] { return loadData(settings, stop); }));
        const DataSummary& data = run.data.back()->summary;
        run.recording.arms.push_back({.name = arm.name,
                                      .settings = resolved(settings, data),
                                      .changes = arm.changes,
                                      .data = data});
    }
    checkArms(run.recording);
    return run;
}

}  // namespace tempera
