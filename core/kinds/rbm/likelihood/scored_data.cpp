#include "kinds/rbm/likelihood/scored_data.h"

#include "data/encoding.h"
#include "data/guesses/column_units.h"
#include "data/sources.h"
#include "kinds/rbm/model/model_file.h"

namespace tempera {
namespace {

bool differsIn(const Setting& key, const Settings& settings, const Settings& trained) {
    const auto valueIn = [&](const Settings& given) {
        return given.has(key.key) ? given.at(key.key) : key.fallback;
    };
    return valueIn(settings) != valueIn(trained);
}

}  // namespace

TrainedModel::TrainedModel(const State& state, Settings dataKeys, DataSummary summary)
    : top(modelIn(state)),
      training{std::move(dataKeys), std::move(summary), layersBelowIn(state),
               hadDrawnPixels(state)} {
    if (!training.keys.empty()) return;
    // A file says only what the model and its encoding do.
    DataSummary& known = training.summary;
    const VisibleLayer& bottom = bottomLayer();
    known.shape = squareOrRow(bottom.width());
    known.units = bottom.layout();
    if (known.encoding.empty()) return;
    const Encoding encoding = parseEncoding(known.encoding[0]);
    if (VisibleLayer(encoding.unitCount(), encoding.layout()) != bottom)
        refuse("the model's encoding does not fit its arrays");
    known.shape = encoding.shape;
}

ScoredData dataForModel(Settings settings, const TrainingData& training,
                        const std::stop_token& stop) {
    const auto differs = [&](const Setting& key) {
        return differsIn(key, settings, training.keys);
    };
    const DataSummary& learned = training.summary;
    const bool isOther = differs(kDataSource);
    if (isOther) adoptEncoding(settings, learned.encoding, training.keys);
    ScoredData scored{settings, loadData(settings, stop)};

    if (!training.keys.empty() && std::ranges::none_of(dataSettings(), differs) &&
        checksumOver(scored.data->summary, training.below) != learned.checksum) {
        refuseSetting(kDataSource,
                      "the model learned the data \"{}\" with the checksum {:08x}, but {} has the "
                      "checksum {:08x}. Set data.source to where it is now",
                      learned.name, learned.checksum, settings[kDataSource],
                      checksumOver(scored.data->summary, training.below));
    }
    if (training.hadDrawnPixels && scored.data->train.grey.empty() && !isGenerated(settings)) {
        scored.warnings.emplace_back(
            "the model learned sampled pixels, and these are thresholded; data.binarize = sample "
            "draws them likewise");
    }
    if (isOther && isOwnFile(settings) && settings[kDataPerColumn] && learned.encoding.empty()) {
        scored.warnings.emplace_back(
            "the words and cuts are fitted to this file, and may not be those that the model "
            "learned");
    }
    for (const std::string& warning : scored.data->summary.warnings)
        scored.warnings.push_back(warning.substr(0, warning.size() - 1));
    return scored;
}

}  // namespace tempera
