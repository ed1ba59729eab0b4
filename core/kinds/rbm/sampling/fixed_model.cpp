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

FoundModel modelInFile(const std::filesystem::path& file) {
    Parameters parameters = readModel(file);
    const int pixels = parameters.visible();
    return {stateOfModel(std::move(parameters)), dataOfWidth(pixels), readEncodingOfModel(file)};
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
    return {kSampleModel, kSampleArm, kSampleAt};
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

Settings dataOfWidth(int pixels) {
    constexpr int kToyPixels = 16;
    constexpr int kDigitPixels = 784;
    if (pixels == kToyPixels) return {{kDataSource, "four-modes"}};
    return {{kDataSource, pixels == kDigitPixels ? "mnist" : "none"}};
}

void readDataAsModelDid(Settings& settings, const Loader& loader) {
    const auto model = foundModel(settings, loader);
    if (settings[kDataSource] != model->data[kDataSource])
        adoptEncoding(settings, model->encoding, model->data);
    fitToModel(settings, loader);
}

void fitToModel(Settings& settings, const Loader& loader) {
    const Parameters model = modelIn(foundModel(settings, loader)->state);
    settings.set(kHidden, model.hidden());
    if (settings[kDataSource] == "none") settings.set(kDataPixels, model.visible());
    if (const auto data = loader.data(settings); data->summary.shape.pixels() != model.visible()) {
        refuseSetting(kDataSource,
                      "the model has {} visible units, but the data \"{}\" has {} pixels; set "
                      "data.source to data of the model's width, or to none",
                      model.visible(), data->summary.name, data->summary.shape.pixels());
    }
}

void rememberModelsOf(const Recording& recording) {
    for (const ArmRecording& arm : recording.arms) {
        if (isSampling(arm.settings)) Loader::remember(referenceIn(arm.settings), arm);
    }
}

}  // namespace tempera
