#include "kinds/rbm/likelihood/scored_data.h"

#include "data/encoding.h"
#include "data/guesses/column_units.h"
#include "data/sources.h"

namespace tempera {
namespace {

bool differsIn(const Setting& key, const Settings& settings, const Settings& trained) {
    const auto valueIn = [&](const Settings& given) {
        return given.has(key.key) ? given.at(key.key) : key.fallback;
    };
    return valueIn(settings) != valueIn(trained);
}

}  // namespace

ScoredData dataForModel(Settings settings, const TrainingData& training,
                        const std::stop_token& stop) {
    const auto differs = [&](const Setting& key) {
        return differsIn(key, settings, training.keys);
    };
    const DataSummary& learned = training.summary;
    const bool isOther = isOwnFile(settings) && differs(kDataSource);
    if (isOther) adoptEncoding(settings, learned.encoding, training.keys);
    ScoredData scored{settings, loadData(settings, stop)};

    if (!training.keys.empty() && std::ranges::none_of(dataSettings(), differs) &&
        scored.data->summary.checksum != learned.checksum) {
        refuseSetting(kDataSource,
                      "the model learned the data \"{}\" with the checksum {:08x}, but {} has the "
                      "checksum {:08x}. Set data.source to where it is now",
                      learned.name, learned.checksum, settings[kDataSource],
                      scored.data->summary.checksum);
    }
    if (isOther && settings[kDataPerColumn] && learned.encoding.empty()) {
        scored.warnings.emplace_back(
            "the words and cuts are fitted to this file, and may not be those that the model "
            "learned");
    }
    for (const std::string& warning : scored.data->summary.warnings)
        scored.warnings.push_back(warning.substr(0, warning.size() - 1));
    return scored;
}

}  // namespace tempera
