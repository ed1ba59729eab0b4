#include "kinds/rbm/sampling/fixed_model.h"

#include <deque>
#include <mutex>

#include "data/sources.h"
#include "engine/experiment/experiment_file.h"
#include "engine/experiment/presets.h"
#include "engine/run_file/run_file.h"
#include "formats/arrays/zip.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/model_at.h"
#include "kinds/rbm/rbm_settings.h"
#include "kinds/rbm/sampling/sampling_kind.h"
#include "system/input_error.h"

namespace tempera {
namespace {

struct FixedModel {
    Parameters parameters;
    Settings data;
};

Settings dataOfWidth(int pixels) {
    constexpr int kToyPixels = 16;
    constexpr int kDigitPixels = 784;
    if (pixels == kToyPixels) return {{"data.source", "four-modes"}};
    return {{"data.source", pixels == kDigitPixels ? "mnist" : "none"}};
}

std::size_t armOf(const Experiment& experiment, const Settings& settings) {
    return settings.has("sample.arm") ? experiment.indexOf(settings.text("sample.arm")) : 0;
}

Step momentOf(const Settings& settings) {
    return settings.has("sample.at") ? settings.integer("sample.at") : kLatest;
}

FixedModel modelOfArm(const ArmRecording& arm, const Settings& settings,
                      const std::stop_token& stop) {
    Parameters parameters = modelAt(arm, momentOf(settings), stop);
    return {std::move(parameters), dataSettingsOf(arm.settings)};
}

FixedModel trainedModel(Experiment experiment, const Settings& settings,
                        const std::stop_token& stop) {
    if (experiment.baseSettings().text("kind") != "rbm") refuse("this experiment trains no model");
    if (!experiment.grid.empty())
        refuse("this is a sweep; run it, and name the run file and one of its cells");
    experiment.arms = {Arm(experiment.arms[armOf(experiment, settings)])};
    return modelOfArm(prepareRun(std::move(experiment), stop).recording.arms.front(), settings,
                      stop);
}

FixedModel modelFromSource(const Settings& settings, const std::stop_token& stop) {
    const std::string& source = settings.text("sample.model");
    // The schema has taken a preset's name for a path, unless it lists that preset.
    const std::string name = std::filesystem::path(source).filename();
    if (std::error_code ignored; !std::filesystem::exists(source, ignored) || source == name) {
        if (std::ranges::count(presets(), name, &Preset::name) == 0)
            refuse("there is no preset or file {}", source);
        return trainedModel(loadExperiment(name), settings, stop);
    }
    if (!startsLikeZip(source)) return trainedModel(readExperiment(source), settings, stop);
    if (within(source, [&] { return ZipReader(source).has("run.toml"); })) {
        const Run run = readRun(source);
        return modelOfArm(run.recording.arms[armOf(run.experiment, settings)], settings, stop);
    }
    Parameters parameters = readModel(source);
    const int pixels = parameters.visible();
    return {std::move(parameters), dataOfWidth(pixels)};
}

// The last few models, as all arms want one and a restart should not train it again.
class RecentModels {
public:
    using Model = std::shared_ptr<const FixedModel>;

    static RecentModels& instance() {
        static RecentModels models;
        return models;
    }

    // It changes when the file does.
    static std::string keyOf(const Settings& settings) {
        const std::string& source = settings.text("sample.model");
        std::error_code ignored;
        return fmt::format(
            "{}\n{}\n{}\n{}", source, settings.has("sample.arm") ? settings.text("sample.arm") : "",
            momentOf(settings),
            std::filesystem::last_write_time(source, ignored).time_since_epoch().count());
    }

    Model find(const std::string& key) {
        const std::scoped_lock lock(mutex_);
        const auto found = std::ranges::find(models_, key, &Entry::first);
        return found == models_.end() ? nullptr : found->second;
    }

    Model add(const std::string& key, FixedModel model) {
        constexpr std::size_t kKept = 8;
        const std::scoped_lock lock(mutex_);
        if (models_.size() == kKept) models_.pop_back();
        return models_.emplace_front(key, std::make_shared<const FixedModel>(std::move(model)))
            .second;
    }

private:
    using Entry = std::pair<std::string, Model>;
    std::mutex mutex_;
    std::deque<Entry> models_;
};

RecentModels::Model fixedModelOf(const Settings& settings, const std::stop_token& stop) {
    const std::string key = RecentModels::keyOf(settings);
    if (auto known = RecentModels::instance().find(key)) return known;
    try {
        return RecentModels::instance().add(key, modelFromSource(settings, stop));
    } catch (const InputError& error) {
        refuseSetting("sample.model", "sample.model: {}", error.what());
    }
}

}  // namespace

Input loadInput(const Settings& settings, const std::stop_token& stop) {
    if (!isSampling(settings)) return kindOf(settings).load(settings, stop);
    return samplingInput(
        settings,
        [settings, stop] {
            Settings checked = settings;
            fitToModel(checked, stop);
            if (checked != settings)
                refuseSetting("sample.model", "{} has changed since the run began",
                              settings.text("sample.model"));
            return fixedModelOf(settings, stop)->parameters;
        },
        stop);
}

void rememberModelsOf(const Recording& recording) {
    for (const ArmRecording& arm : recording.arms) {
        if (!isSampling(arm.settings) || arm.checkpoints.empty()) continue;
        const std::string key = RecentModels::keyOf(arm.settings);
        if (std::error_code ignored;
            std::filesystem::exists(arm.settings.text("sample.model"), ignored) ||
            RecentModels::instance().find(key))
            continue;
        RecentModels::instance().add(
            key, {modelIn(*arm.checkpoints.back().value), dataSettingsOf(arm.settings)});
    }
}

void adoptModelData(Experiment& experiment, const std::stop_token& stop) {
    if (!isSampling(experiment.baseSettings()) || experiment.base.has("data.source")) return;
    const Settings given = experiment.base;
    for (Arm& arm : experiment.arms) {
        if (arm.overrides.has("data.source")) continue;
        const bool isOwn = arm.overrides.has("sample.model") || arm.overrides.has("sample.arm");
        Settings& target = isOwn ? arm.overrides : experiment.base;
        const auto model = fixedModelOf(experiment.settingsOf(arm), stop);
        for (const auto& [key, value] : model->data) {
            if (!given.has(key) && !target.has(key)) target.set(key, value);
        }
    }
}

void fitToModel(Settings& settings, const std::stop_token& stop) {
    if (!isSampling(settings)) return;
    const auto model = fixedModelOf(settings, stop);
    const int visible = model->parameters.visible();
    settings.set("model.hidden", model->parameters.hidden());
    if (settings.text("data.source") == "none") settings.set("data.pixels", visible);
    if (const auto data = loadData(settings, stop); data->summary.shape.pixels() != visible) {
        refuseSetting("data.source",
                      "the model has {} visible units, but the data \"{}\" has {} pixels; set "
                      "data.source to data of the model's width, or to none",
                      visible, data->summary.name, data->summary.shape.pixels());
    }
}

Settings dataSettingsOf(const Settings& resolved) {
    Settings data{{"data.seed", resolved.at("seed")}};
    for (const auto& [key, value] : resolved) {
        if (key.starts_with("data.")) data.set(key, value);
    }
    return data;
}

void addSamplerArms(Experiment& experiment) {
    const bool hasData = experiment.baseSettings().text("data.source") != "none";
    experiment.addArm(
        {"Gibbs from noise", {{"sample.method", "gibbs"}, {"sample.start", "random"}}, {}});
    if (hasData) {
        experiment.addArm(
            {"Gibbs from test images", {{"sample.method", "gibbs"}, {"sample.start", "test"}}, {}});
        experiment.addArm({"Fast weights", {{"sample.method", "fast-weights"}}, {}});
    }
    experiment.addArm({"Tempering", {{"sample.method", "pt"}, {"tempering.spacing", "tuned"}}, {}});
    experiment.addArm({"Tempered transitions",
                       {{"sample.method", "tempered-transitions"}, {"tempering.spacing", "even"}},
                       {}});
    experiment.addArm({"Asynchronous", {{"sample.method", "async"}}, {}});
}

Experiment samplingModelFile(const std::filesystem::path& file, const Settings& data) {
    constexpr int kFewUnits = 100;
    const Parameters model = readModel(file);
    const bool isSmall = model.visible() + model.hidden() <= kFewUnits;
    Experiment experiment{.arms = {}};
    experiment.base =
        experimentSchema().overlaid(data.empty() ? dataOfWidth(model.visible()) : data,
                                    {{"kind", "sample"},
                                     {"title", file.stem().string()},
                                     {"description",
                                      "Every sampler on the same fixed model. See which of them "
                                      "leave the mode that they start in."},
                                     {"sample.model", file.string()},
                                     {"steps", isSmall ? 20'000 : 3000},
                                     {"pace", isSmall ? 1000 : 0},
                                     {"record.film_sweeps", 50}});
    addSamplerArms(experiment);
    if (isSmall) {
        experiment.set("record.budget", 25);
    } else {
        // A large model's energies vary so much that an affordable ladder cannot reach far.
        experiment.set("tempering.replicas", 20);
        experiment.set("tempering.beta_min", 0.7);
        experiment.setForArm(experiment.indexOf("Tempered transitions"), "tempering.beta_min",
                             0.95);
    }
    return experiment;
}

}  // namespace tempera
