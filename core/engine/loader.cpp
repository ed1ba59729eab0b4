
#include "engine/loader.h"

#include <mutex>

#include "data/sources.h"
#include "engine/experiment/experiment_file.h"
#include "engine/experiment/presets.h"
#include "engine/run_data.h"
#include "engine/run_file/run_file.h"
#include "formats/file_format.h"
#include "numeric/thread_pool.h"
#include "settings/seed.h"
#include "system/files.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/process.h"
#include "system/reading_watch.h"
#include "system/words.h"

namespace tempera {
namespace {

class RecentModels {
public:
    using Model = std::shared_ptr<const FoundModel>;

    Model find(const ModelReference& reference) {
        const std::scoped_lock lock(mutex_);
        const auto found = std::ranges::find(models_, identityOf(reference), &Entry::first);
        return found == models_.end() ? nullptr : found->second;
    }

    Model add(const ModelReference& reference, FoundModel model) {
        constexpr std::size_t kKept = 8;
        const std::scoped_lock lock(mutex_);
        if (models_.size() == kKept) models_.pop_back();
        return models_
            .emplace_front(identityOf(reference),
                           std::make_shared<const FoundModel>(std::move(model)))
            .second;
    }

private:
    using Identity =
        std::tuple<std::string, std::optional<std::string>, Step, std::filesystem::file_time_type>;
    using Entry = std::pair<Identity, Model>;

    static Identity identityOf(const ModelReference& reference) {
        std::error_code ignored;
        return {reference.source + reference.experiment, reference.arm, reference.step,
                std::filesystem::last_write_time(asPath(reference.source), ignored)};
    }

    std::mutex mutex_;
    std::deque<Entry> models_;
};

RecentModels recentModels;

FoundModel modelOfState(State state, const ArmRecording& arm) {
    std::erase_if(state, [](const auto& entry) { return !entry.first.starts_with("model/"); });
    return {std::move(state), dataSettingsOf(arm.settings), arm.data.encoding};
}

std::size_t armIn(const Experiment& experiment, const ModelReference& reference) {
    return reference.arm ? experiment.indexOf(*reference.arm) : 0;
}

FoundModel trainedModel(Experiment experiment, const ModelReference& reference,
                        const std::stop_token& stop) {
    if (kindOf(experiment.baseSettings()).model != Kind::Model::Trained)
        refuse("this experiment trains no model");
    if (!experiment.grid.empty())
        refuse("this is a sweep; run it, and name the run file and one of its cells");
    // An arm may stand on another.
    if (const auto complete = kindOf(experiment.baseSettings()).completeExperiment;
        complete && experiment.arms.size() > 1)
        complete(experiment, Loader(stop));
    experiment.arms = {Arm(experiment.arms[armIn(experiment, reference)])};
    FoundModel model = modelOfArm(prepareRun(std::move(experiment), stop).recording.arms.front(),
                                  reference.step, stop);
    model.fingerprint = fingerprintOfData(model.data);
    return model;
}

FoundModel findModel(const ModelReference& reference,
                     FoundModel (*readFile)(const std::filesystem::path&),
                     const std::stop_token& stop) {
    if (!reference.experiment.empty())
        return trainedModel(parseExperiment(reference.experiment), reference, stop);
    const std::string& source = reference.source;
    const std::filesystem::path path = asPath(source);
    // The schema has taken a preset's name for a path, unless it lists that preset.
    const std::string name = fileNameOf(path);
    if (std::error_code ignored; !std::filesystem::exists(path, ignored) || source == name) {
        if (std::ranges::count(presets(), name, &Preset::name) == 0)
            refuse("there is no preset or file {}", source);
        return trainedModel(loadExperiment(name), reference, stop);
    }
    if (fileFormatOf(path) == FileFormat::Other)
        return trainedModel(readExperiment(path), reference, stop);
    if (!isRunFile(path)) return readFile(path);
    const Run run = readRun(path);
    return modelOfArm(run.recording.arms[armIn(run.experiment, reference)], reference.step, stop);
}

}  // namespace

std::shared_ptr<const DataSet> Loader::data(const Settings& settings) const {
    return data_ = loadData(settings, stop_);
}

std::shared_ptr<const FoundModel> Loader::model(
    const ModelReference& reference, FoundModel (*readFile)(const std::filesystem::path&)) const {
    auto known = recentModels.find(reference);
    if (known &&
        (known->fingerprint.empty() || known->fingerprint == fingerprintOfData(known->data)))
        return known;
    return recentModels.add(reference, findModel(reference, readFile, stop_));
}

void Loader::remember(const ModelReference& reference, const ArmRecording& holder) {
    if (std::error_code ignored; holder.checkpoints.empty() ||
                                 std::filesystem::exists(asPath(reference.source), ignored) ||
                                 recentModels.find(reference))
        return;
    recentModels.add(reference, modelOfState(*holder.checkpoints.back().value, holder));
}

FoundModel modelOfArm(const ArmRecording& arm, Step moment, const std::stop_token& stop) {
    const Kind::Model role = kindOf(arm.settings).model;
    if (role == Kind::Model::None) refuse("this run has no RBM");
    const Step last = std::min(moment, arm.checkpoints.empty() ? arm.lastStep() : arm.step);
    const Checkpoints::Entry* start = arm.checkpoints.at(last);
    if (start && (start->step == last || role == Kind::Model::Fixed))
        return modelOfState(*start->value, arm);
    if (arm.secondsAllowed() > 0) {
        refuse(
            "arm \"{}\" has a length in seconds, so its updates cannot be repeated; take the last "
            "model of a finished run",
            arm.name);
    }

    const Step from = start ? start->step : 0;
    const auto simulation = inputOf(arm, stop).simulate(arm.settingsAfter(from - 1),
                                                        start ? start->value.get() : nullptr);
    ThreadPool pool(availableCores(), stop);
    const auto advanceTo = [&](Step goal) {
        while (simulation->step() < goal) {
            ReadingWatch::report({simulation->step(), last, "update", "Training the model first:"});
            if (!simulation->advanceTo(std::min(goal, simulation->step() + last / 100 + 1), pool))
                refuse("its training diverged after {}", counted(simulation->step(), "update"));
        }
    };
    for (const Change& change : arm.changes) {
        if (change.step < from || change.step >= last) continue;
        advanceTo(change.step);
        simulation->reconfigure(arm.settingsAfter(change.step));
    }
    advanceTo(last);
    return modelOfState(stateOf(*simulation), arm);
}

Settings dataSettingsOf(const Settings& resolved) {
    Settings data;
    data.set(kDataSeed.key, resolved.at(kSeed));
    for (const auto& [key, value] : resolved) {
        if (isDataKey(key)) data.set(key, value);
    }
    return data;
}

}  // namespace tempera
