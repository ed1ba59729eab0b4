#include "kinds/rbm/sampling/fixed_model.h"

#include "data/encoding.h"
#include "data/sources.h"
#include "kinds/rbm/methods/method.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/model/model_settings.h"

namespace tempera {
namespace {

const TextKey kSampleArm({.key = "sample.arm",
                          .label = "Of arm",
                          .automatic = "the first",
                          .help = "The arm of the run or experiment whose model it is.",
                          .common = true});

const Key<Step> kSampleAt({.key = "sample.at",
                           .label = "At update",
                           .automatic = "the last",
                           .most = 1e12,
                           .help = "The model of the run or experiment after so many updates."});

ModelReference referenceIn(const Settings& settings) {
    return {settings[kSampleModel], settings.find(kSampleArm),
            settings.find(kSampleAt).value_or(kLatest)};
}

const Key<bool> kIsStack({.key = "sample.is_stack",
                          .label = "Is a stack",
                          .fallback = false,
                          .help = "Whether the model stands on other layers. It is filled in.",
                          .applies = [](const Settings& /*settings*/) { return false; }});

VisibleLayer bottomLayerIn(const State& state) {
    const Layers below = layersBelowIn(state);
    return below.empty() ? modelIn(state).layer : below[0].layer();
}

std::shared_ptr<const FoundModel> foundModel(const Settings& settings, const Loader& loader) {
    return blaming(kSampleModel, [&] { return loader.model(referenceIn(settings), modelInFile); });
}

}  // namespace

const TextKey kSampleModel(
    {.key = "sample.model",
     .label = "Model",
     .type = SettingType::Source,
     .fallback = "four-modes",
     .choices = {{"four-modes", "Four modes"},
                 {"bars-and-stripes", "Bars and stripes"},
                 {"paper-table-1", "MNIST digits"}},
     .help = "A model file, a run file, or an experiment file or one of these presets, which "
             "is trained first.",
     .common = true});

Keys fixedModelKeys() {
    return {kSampleModel, kSampleArm, kSampleAt, kIsStack};
}

FoundModel modelInFile(const std::filesystem::path& file) {
    const State state = readModelState(file);
    Settings data = dataOfWidth(state);
    if (hadDrawnPixels(state)) data.set(kDataBinarize, Binarize::Resample);
    return {state, data, readEncodingOfModel(file)};
}

Footing fixedFootingOf(const Settings& settings, const Loader& loader) {
    ThreadPool pool(1, loader.stop());
    return footingOn(
        loader.data(settings),
        settings[kIsStack] ? layersBelowIn(foundModel(settings, loader)->state) : Layers(), pool);
}

Parameters fixedModelOf(const Settings& settings, const Loader& loader) {
    Settings fitted = settings;
    fitToModel(fitted, loader);
    if (fitted != settings)
        refuseSetting(kSampleModel, "{} has changed since the run began", settings[kSampleModel]);
    return modelIn(foundModel(settings, loader)->state);
}

void adoptModelData(Experiment& experiment, const Loader& loader) {
    if (experiment.base.has(kDataSource)) return;
    const Settings given = experiment.base;
    for (Arm& arm : experiment.arms) {
        if (arm.overrides.has(kDataSource)) continue;
        const bool isOwn = arm.overrides.has(kSampleModel) || arm.overrides.has(kSampleArm);
        Settings& target = isOwn ? arm.overrides : experiment.base;
        const auto model = foundModel(experiment.settingsOf(arm), loader);
        for (const auto& [key, value] : model->data) {
            if (!given.has(key) && !target.has(key)) target.set(key, value);
        }
    }
}

Settings dataOfWidth(const State& model) {
    const VisibleLayer layer = bottomLayerIn(model);
    const int pixels = layer.isBinary() ? layer.width() : 0;
    constexpr int kToyPixels = 16;
    constexpr int kDigitPixels = 784;
    if (pixels == kToyPixels) return {{kDataSource, "four-modes"}};
    return {{kDataSource, pixels == kDigitPixels ? "mnist" : "none"}};
}

void readDataAsModelDid(Settings& settings, const Loader& loader) {
    const auto model = foundModel(settings, loader);
    if (settings[kDataSource] != model->data[kDataSource] || settings[kDataSource] == "none")
        adoptEncoding(settings, model->encoding, model->data);
    fitToModel(settings, loader);
}

void fitToModel(Settings& settings, const Loader& loader) {
    const auto found = foundModel(settings, loader);
    const VisibleLayer bottom = bottomLayerIn(found->state);
    settings.set(kHidden, modelIn(found->state).hidden());
    settings.set(kIsStack, !layersBelowIn(found->state).empty());
    if (settings[kDataSource] == "none") settings.set(kDataPixels, bottom.width());
    requireFit(bottom, loader.data(settings)->summary,
               "; set data.source to data of the model's width, or to none");
}

void rememberModelsOf(const Recording& recording) {
    for (const ArmRecording& arm : recording.arms) {
        if (isSampling(arm.settings)) Loader::remember(referenceIn(arm.settings), arm);
    }
}

}  // namespace tempera
