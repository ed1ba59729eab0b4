#include "simulations/truth_watcher.h"

#include "simulations/truth_tracks.h"
#include "studies/analysis.h"

namespace tempera {

TruthWatcher::TruthWatcher(const Settings& settings, const DataSet& data)
    : data_(&data), options_(settings, data.summary) {
    if (options_.features) features_ = std::make_shared<const FeatureComparison>(data.train.pixels);
}

void TruthWatcher::addTo(Report& report) const {
    if (report.step == 0 && !data_->featureNames.empty() &&
        (features_ || isTabular(data_->summary)))
        report.frames[tracks::kFeatureNames] = namesFrame(data_->featureNames);
}

Measurement TruthWatcher::features(const Trainer& trainer) const {
    if (!features_) return {};
    return [compare = features_, parameters = trainer.model().parameters(),
            seed = trainer.options().seed](Workers& workers) {
        return (*compare)(Rbm(parameters), seed, workers);
    };
}

Measurement together(Measurement first, Measurement second) {
    if (!first || !second) return first ? std::move(first) : std::move(second);
    return [first = std::move(first), second = std::move(second)](Workers& workers) {
        Report report = first(workers);
        mergeInto(report, second(workers));
        return report;
    };
}

}  // namespace tempera
