#include "kinds/rbm/model/model_settings.h"

#include "data/sources.h"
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
     .help = "The visible biases start at zero, or where they give each unit its mean in the data.",
     .applies = startsAtRandom});

Keys modelKeys() {
    return {kHidden, kModelStart, kWeightScale, kStartingBiases};
}

bool startsAtRandom(const Settings& settings) {
    return settings[kModelStart] == "random";
}

Parameters startingParameters(const Settings& settings, const DataSet& data) {
    const VisibleLayer layer = visibleLayerOf(data.summary);
    if (startsAtRandom(settings)) {
        Parameters parameters =
            randomParameters(layer, settings[kHidden], settings[kWeightScale], settings[kSeed]);
        if (settings[kStartingBiases] == StartingBiases::FromData) {
            const Parameters independent = independentModel(layer, data.train);
            parameters.visibleBias = independent.visibleBias;
            parameters.logVariance = independent.logVariance;
        }
        return parameters;
    }
    return blaming(kModelStart, [&] {
        Parameters parameters = readModel(asPath(settings[kModelStart]));
        within(settings[kModelStart], [&] {
            requireFit(parameters.layer, data.summary,
                       "; set data.source to data of the model's width");
        });
        return parameters;
    });
}

void requireFit(const VisibleLayer& model, const DataSummary& data, std::string_view advice) {
    const int width = data.shape.pixels();
    if (model == visibleLayerOf(data)) return;
    if (model.isBinary() && data.units.isBinary()) {
        refuseSetting(kDataSource,
                      "the model has {} visible units, but the data \"{}\" has {} pixels{}",
                      model.width(), data.name, width, advice);
    }
    const std::string own = typesInWords(model.width(), model.layout());
    const std::string other = typesInWords(width, data.units);
    refuseSetting(kDataSource, "the model has {}, but the data \"{}\" has {}{}", own, data.name,
                  own == other ? "other values or scales in them" : other, advice);
}

int summedUnits(const Settings& settings, const DataSummary& data) {
    return summedUnits(visibleLayerOf(data), settings[kHidden]);
}

LayerWidths::LayerWidths(const Settings& settings, const DataSummary& data)
    : visible(data.shape.pixels() + 2.0 * kLanes), hidden(settings[kHidden] + 2.0 * kLanes) {}

}  // namespace tempera
