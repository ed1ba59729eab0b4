#include "engine/fixed_model.h"

#include <deque>
#include <mutex>

#include "data/sources.h"
#include "engine/experiment_file.h"
#include "engine/presets.h"
#include "engine/run_file.h"
#include "formats/zip.h"
#include "rbm/model_file.h"
#include "settings/input_error.h"
#include "simulations/rbm_sampling.h"
#include "simulations/rbm_settings.h"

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

FixedModel modelOfRun(const Run& run, const Settings& settings) {
    const ArmRecording& arm = run.recording.arms[armOf(run.experiment, settings)];
    const Checkpoints::Entry* checkpoint = arm.checkpoints.at(momentOf(settings));
    if (!checkpoint || !arm.settings.has("model.hidden")) refuse("this run holds no model");
    return {modelIn(*checkpoint->value), dataSettingsOf(arm.settings)};
}

FixedModel trainedModel(Experiment experiment, const Settings& settings,
                        const std::stop_token& stop) {
    if (experiment.baseSettings().text("kind") != "rbm") refuse("this experiment trains no model");
    experiment.arms = {Arm(experiment.arms[armOf(experiment, settings)])};
    const Run run = prepareRun(std::move(experiment), stop);
    if (run.recording.arms.size() > 1)
        refuse("this is a sweep; run it, and name the run file and one of its cells");
    const ArmRecording& arm = run.recording.arms.front();
    const Step last = std::min(arm.lastStep(), momentOf(settings));
    const auto training = run.inputs.front().simulate(arm.settings, nullptr);
    Workers workers(Workers::availableCores(), stop);
    const auto advanceTo = [&](Step goal) {
        if (!training->advanceTo(std::min(goal, last), workers)) refuse("its training diverged");
    };
    for (const Change& change : arm.changes) {
        advanceTo(change.step);
        training->reconfigure(arm.settingsAfter(change.step));
    }
    advanceTo(last);
    return {modelIn(stateOf(*training)), dataSettingsOf(arm.settings)};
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
    if (within(source, [&] { return ZipReader(source).has("run.toml"); }))
        return modelOfRun(readRun(source), settings);
    Parameters parameters = readModel(source);
    const int pixels = parameters.visible();
    return {std::move(parameters), dataOfWidth(pixels)};
}

// The last few are kept, as all arms want one and a restart should not train it again.
std::shared_ptr<const FixedModel> fixedModelOf(const Settings& settings,
                                               const std::stop_token& stop) {
    constexpr std::size_t kKept = 4;
    static std::mutex mutex;
    static std::deque<std::pair<std::string, std::shared_ptr<const FixedModel>>> recent;
    const std::string& source = settings.text("sample.model");
    std::error_code ignored;
    const std::string key = fmt::format(
        "{}\n{}\n{}\n{}", source, settings.has("sample.arm") ? settings.text("sample.arm") : "",
        momentOf(settings),
        std::filesystem::last_write_time(source, ignored).time_since_epoch().count());
    {
        const std::scoped_lock lock(mutex);
        for (const auto& [known, model] : recent) {
            if (known == key) return model;
        }
    }
    try {
        const auto model = std::make_shared<const FixedModel>(modelFromSource(settings, stop));
        const std::scoped_lock lock(mutex);
        if (recent.size() == kKept) recent.pop_front();
        return recent.emplace_back(key, model).second;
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
    // A large model's energies vary so much that an affordable ladder cannot reach far.
    if (!isSmall) {
        experiment.set("tempering.replicas", 20);
        experiment.set("tempering.beta_min", 0.7);
        experiment.setForArm(experiment.indexOf("Tempered transitions"), "tempering.beta_min",
                             0.95);
    }
    return experiment;
}

}  // namespace tempera
