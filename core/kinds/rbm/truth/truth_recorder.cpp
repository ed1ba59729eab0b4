#include "kinds/rbm/truth/truth_recorder.h"

#include "kinds/rbm/truth/burn_in_measure.h"

namespace tempera {

TruthRecorder::TruthRecorder(const Settings& settings, const DataSet& data, const Trainer& trainer)
    : data_(&data), options_(settings, data.summary) {
    if (options_.features) {
        features_ = std::make_shared<const FeatureComparison>(
            data.train.weights.empty() ? data.train.pixels : data.train.typical(data.train.size()));
        if (learnsSequences(data.summary) &&
            data.summary.units.siteSizes().size() <= Couplings::kMostSites)
            couplings_ = std::make_shared<const Couplings>(data);
    }
    if (options_.burnIn) burnIn_ = std::make_shared<BurnInMeasure>(settings, data.train.pixels);
    if (options_.modes) modes_.emplace(data, options_, trainer);
    forgetNegatives(trainer);
}

void TruthRecorder::forgetNegatives(const Trainer& trainer) {
    if (!options_.phaseError) return;
    constexpr std::int64_t kMostEach = 200;
    const ChainOptions& sampler = trainer.sampler().options();
    const std::int64_t each =
        std::int64_t{sampler.chains} * (sampler.averageSteps ? sampler.sweeps : 1);
    negatives_ = {kUpdatesCompared, {std::min(each, kMostEach)}};
}

void TruthRecorder::startAfresh(const Trainer& trainer) {
    if (modes_) modes_->startAfresh(trainer);
    forgetNegatives(trainer);
}

void TruthRecorder::observe(const Trainer& trainer) {
    if (modes_) modes_->observe(trainer);
    if (!options_.phaseError) return;
    const UnitMatrix& samples = trainer.sampler().samples();
    const std::span<std::uint16_t> kept = negatives_.next();
    for (std::size_t index = 0; index < kept.size(); ++index) {
        const auto row = static_cast<int>(index * samples.rows() / kept.size());
        kept[index] = static_cast<std::uint16_t>(samples.row(row)[0]);
    }
}

void TruthRecorder::addTo(Report& report, const Trainer& trainer) const {
    if (modes_) modes_->addTo(report, trainer);
}

FrameTypes TruthRecorder::frameTypes() {
    return {frames::kFeatureMeans,   frames::kFeaturePairs,     frames::kMapData,
            frames::kMapTrails,      frames::kMapModel,         frames::kLandscapes,
            frames::kModeShares,     frames::kBurnIn,           frames::kBurnInNow,
            frames::kDataComponents, frames::kSampleComponents, frames::kCouplings};
}

void TruthRecorder::archive(const Archive& archive) {
    if (modes_) modes_->archive(archive);
    if (!options_.phaseError) return;
    negatives_.archive(archive.section("negatives"));
    const auto samples = negatives_.toTensor();
    archive.require("negatives", std::ranges::all_of(samples.values, [&](int state) {
                        return state < 1 << data_->summary.shape.pixels();
                    }));
}

Measurement TruthRecorder::phaseError(const Trainer& trainer) const {
    // The exact method's samples are only for looking at.
    if (!options_.phaseError || trainer.step() == 0 || trainer.sampler().exactStatistics())
        return {};
    return [model = trainer.model().parameters(),
            samples = negatives_.toTensor()](ThreadPool& /*all*/) {
        return Report{.values = {{series::kPhaseError, negativePhaseError(model, samples.values)}}};
    };
}

Measurement TruthRecorder::scores(const Trainer& trainer) const {
    Measurement always = combinedMeasurement(modes_ ? modes_->measurement(trainer) : Measurement(),
                                             phaseError(trainer));
    if (!burnIn_ || !trainer.options().frozen) return always;
    return combinedMeasurement(
        std::move(always),
        [burnIn = burnIn_, model = trainer.model().parameters(), sweeps = trainer.step()](
            ThreadPool& pool) { return burnIn->ofFixedModel(model, sweeps, pool); });
}

Measurement TruthRecorder::features(const Trainer& trainer) const {
    if (!features_) return {};
    return [compare = features_, couplings = couplings_, parameters = trainer.model().parameters(),
            seed = trainer.options().seed](ThreadPool& pool) {
        const Rbm model(parameters);
        Report report = (*compare)(model, seed, pool);
        if (couplings) report.merge((*couplings)(model, pool));
        return report;
    };
}

Measurement TruthRecorder::mixing(const Trainer& trainer) const {
    const std::shared_ptr<const BurnInMeasure> burnIn =
        trainer.options().frozen ? nullptr : burnIn_;
    if (!burnIn && !options_.relaxation) return {};
    return [burnIn, relaxes = options_.relaxation,
            model = trainer.model().parameters()](ThreadPool& pool) {
        Report report = burnIn ? burnIn->ofModel(model, pool) : Report();
        if (relaxes)
            report.values[series::kRelaxationTime] = relaxationTime(ExactSweep(model), pool);
        return report;
    };
}

}  // namespace tempera
