#include "kinds/rbm/stack/stack_settings.h"

#include "data/encoding.h"
#include "data/sources.h"
#include "engine/experiment/experiment_file.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/sampling/fixed_model.h"
#include "settings/seed.h"
#include "system/files.h"
#include "system/paths.h"
#include "system/process.h"

namespace tempera {

const TextKey kModelBelow(
    {.key = "model.below",
     .label = "Stands on",
     .type = SettingType::Source,
     .fallback = "none",
     .choices = {{"none", "The data"}},
     .help =
         "A model file, a run file, a preset, or the name of another arm. This model then learns "
         "that one's hidden units, as the next layer of a deep belief net."});

namespace {

const TextKey kArmBelow({.key = "model.below_arm",
                         .label = "On its arm",
                         .automatic = "the first",
                         .help = "The arm of that run or preset.",
                         .applies = isStacked});

const TextKey kExperimentBelow(
    {.key = "model.below_experiment",
     .label = "Experiment below",
     .fallback = "",
     .help = "The settings of the other arm that this one stands on. They are filled in.",
     .applies = [](const Settings& /*settings*/) { return false; }});

// The schema has taken an arm's name for a path.
const Arm* armBelow(const Experiment& experiment, const Settings& settings) {
    const auto arm =
        std::ranges::find(experiment.arms, fileNameOf(asPath(settings[kModelBelow])), &Arm::name);
    const bool isArm = isStacked(settings) && arm != experiment.arms.end() &&
                       !isFile(asPath(settings[kModelBelow]));
    return isArm ? &*arm : nullptr;
}

// The arm below this one as an experiment of its own, or nothing if it stands on no arm.
std::string experimentBelow(const Experiment& experiment, const Arm& upper, std::size_t depth = 0) {
    const Arm* lower = armBelow(experiment, experiment.settingsOf(upper));
    if (!lower) return {};
    if (depth == experiment.arms.size())
        refuseSetting(
            kModelBelow,
            "model.below: arm \"{}\" would stand on itself; set the key for the upper arm alone",
            upper.name);
    for (const GridAxis& axis : experiment.grid) {
        if (axis.key != kSeed.key && !isDataKey(axis.key)) {
            refuseSetting(kModelBelow,
                          "model.below: where one arm stands on another, a sweep can vary only the "
                          "seed and the "
                          "data, and this one varies {}; stand on a saved run",
                          axis.key);
        }
    }
    Experiment alone{experiment.base, {*lower}};
    alone.arms[0].overrides.erase(kExperimentBelow);
    if (const std::string next = experimentBelow(experiment, *lower, depth + 1); !next.empty())
        alone.arms[0].overrides.set(kExperimentBelow, next);
    return toToml(alone);
}

std::shared_ptr<const FoundModel> modelBelow(const Settings& settings, const Loader& loader) {
    ModelReference reference{settings[kModelBelow], settings.find(kArmBelow)};
    if (!settings[kExperimentBelow].empty()) {
        // Both arms have the same seed and data, also in a sweep.
        Experiment lower = parseExperiment(settings[kExperimentBelow]);
        for (const auto& [key, value] : settings) {
            if (isDataKey(key) || key == kSeed.key) lower.arms[0].overrides.set(key, value);
        }
        reference = {.experiment = toToml(lower)};
    }
    return blaming(kModelBelow, [&] { return loader.model(reference, modelInFile); });
}

}  // namespace

Keys stackKeys() {
    return {kModelBelow, kArmBelow, kExperimentBelow};
}

bool isStacked(const Settings& settings) {
    return settings[kModelBelow] != "none";
}

void completeStacks(Experiment& experiment, const Loader& loader) {
    const Experiment given = experiment;
    for (std::size_t index = 0; index < given.arms.size(); ++index) {
        const Arm& arm = given.arms[index];
        Settings& own = experiment.arms[index].overrides;
        // An arm that was taken out of its experiment keeps what it stood on.
        if (given.arms.size() == 1 && own.has(kExperimentBelow) &&
            isStacked(given.settingsOf(arm)) && !isFile(asPath(given.settingsOf(arm)[kModelBelow])))
            continue;
        own.erase(kExperimentBelow);
        if (const std::string lower = experimentBelow(given, arm); !lower.empty()) {
            const Settings settings = given.settingsOf(arm);
            const Settings beneath = given.settingsOf(*armBelow(given, settings));
            if (dataSettingsOf(settings) != dataSettingsOf(beneath) ||
                settings[kSeed] != beneath[kSeed])
                refuseSetting(
                    kModelBelow,
                    "model.below: arm \"{}\" needs the seed and the data of the arm below it",
                    arm.name);
            own.set(kExperimentBelow, lower);
        } else if (isStacked(given.settingsOf(arm)) && !given.base.has(kDataSource) &&
                   !own.has(kDataSource)) {
            const auto model = modelBelow(experiment.settingsOf(experiment.arms[index]), loader);
            for (const auto& [key, value] : model->data) {
                if (!given.base.has(key) && !own.has(key)) own.set(key, value);
            }
        }
    }
}

void readDataAsLayerBelow(Settings& settings, const Loader& loader) {
    if (!isStacked(settings) || !settings[kExperimentBelow].empty()) return;
    const auto model = modelBelow(settings, loader);
    if (settings[kDataSource] != model->data[kDataSource] || !model->data.has(kDataSeed))
        adoptEncoding(settings, model->encoding, model->data);
}

Footing footingOf(const Settings& settings, const Loader& loader) {
    const std::shared_ptr<const DataSet> data = loader.data(settings);
    Layers layers;
    if (isStacked(settings)) {
        const auto model = modelBelow(settings, loader);
        layers = layersBelowIn(model->state);
        layers.emplace_back(modelIn(model->state));
    }
    ThreadPool pool(layers.empty() ? 1 : availableCores(), loader.stop());
    return footingOn(data, std::move(layers), pool);
}

}  // namespace tempera
