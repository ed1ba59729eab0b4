#include "kinds/rbm/model/model_settings.h"

#include "kinds/rbm/model/model_file.h"
#include "settings/seed.h"
#include "system/paths.h"

namespace tempera {

const TextKey kModelStart(
    {.key = "model.start",
     .label = "Starting model",
     .type = SettingType::Source,
     .fallback = "random",
     .choices = {{"random", "Random"}},
     .help = "Small random weights, or a model from an .npz file, which also sets the size."});

const Key<int> kHidden(
    {.key = "model.hidden",
     .label = "Hidden units",
     .fallback = 10,
     .least = 1,
     .most = 2e9,
     .help = "The size of the hidden layer. The likelihood is exact while one layer is small.",
     .common = true,
     .applies = startsAtRandom});

const Key<double> kWeightScale(
    {.key = "model.weight_scale",
     .label = "Starting weights",
     .fallback = 0.1,
     .most = 100,
     .help = "The weights start evenly spread between minus and plus this.",
     .applies = startsAtRandom});

const Key<StartingBiases> kStartingBiases(
    {.key = "model.visible_bias",
     .label = "Starting biases",
     .fallback = "zero",
     .choices = {{"zero", "Zero"}, {"data", "From the data"}},
     .help = "The visible biases start at zero, or at each pixel's log-odds in the data.",
     .applies = startsAtRandom});

Keys modelKeys() {
    return {kHidden, kModelStart, kWeightScale, kStartingBiases};
}

bool startsAtRandom(const Settings& settings) {
    return settings[kModelStart] == "random";
}

Parameters startingParameters(const Settings& settings, const DataSet& data) {
    const int pixels = data.summary.shape.pixels();
    if (startsAtRandom(settings)) {
        Parameters parameters =
            randomParameters(pixels, settings[kHidden], settings[kWeightScale], settings[kSeed]);
        if (settings[kStartingBiases] == StartingBiases::FromData)
            parameters.visibleBias = baseLogOdds(data.train.pixels);
        return parameters;
    }
    return blaming(kModelStart, [&] {
        Parameters parameters = readModel(asPath(settings[kModelStart]));
        if (parameters.visible() == pixels) return parameters;
        refuse(
            "{} has {} visible units, but the data \"{}\" has {} pixels; set data.source to data "
            "of the model's width",
            settings[kModelStart], parameters.visible(), data.summary.name, pixels);
    });
}

int smallerLayer(const Settings& settings, const DataSummary& data) {
    return std::min(settings[kHidden], data.shape.pixels());
}

LayerWidths::LayerWidths(const Settings& settings, const DataSummary& data)
    : visible(data.shape.pixels() + 2.0 * kLanes), hidden(settings[kHidden] + 2.0 * kLanes) {}

}  // namespace tempera
