#include "kinds/rbm/truth/truth_recorder.h"

#include "kinds/rbm/recorders/slow_motion.h"
#include "kinds/rbm/truth/burn_in_measure.h"
#include "kinds/rbm/truth/truth_tracks.h"
#include "mcmc/diagnostics/analysis.h"

namespace tempera {

TruthRecorder::TruthRecorder(const Settings& settings, const DataSet& data, const Trainer& trainer)
    : data_(&data), options_(settings, data.summary) {
    if (options_.features) features_ = std::make_shared<const FeatureComparison>(data.train.pixels);
    if (options_.burnIn) burnIn_ = std::make_shared<BurnInMeasure>(settings, data.train.pixels);
    if (options_.modes) modes_.emplace(data, options_, trainer);
    forgetNegatives(trainer);
}

void TruthRecorder::forgetNegatives(const Trainer& trainer) {
    if (!options_.phaseError) return;
    constexpr std::int64_t kMostEach = 200;
    const SamplerOptions& sampler = trainer.options().sampler;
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
    const BitMatrix& samples = trainer.negatives();
    const std::span<std::uint16_t> kept = negatives_.next();
    for (std::size_t index = 0; index < kept.size(); ++index) {
        const auto row = static_cast<int>(index * samples.rows() / kept.size());
        kept[index] = static_cast<std::uint16_t>(samples.row(row)[0]);
    }
}

void TruthRecorder::addTo(Report& report, Trainer& trainer) const {
    if (modes_) modes_->addTo(report, trainer);
    if (!options_.slowMotion || !hasUpdateStory(trainer.options().sampler.method)) return;
    const State state = stateOf(trainer);
    Trainer copy(trainer.model().parameters(), data_->train.pixels, trainer.options());
    copy.archive(Archive::restoring(state));
    if (const std::optional<UpdateStages> story = storyOfNextUpdate(copy, data_->train.pixels))
        report.frames[tracks::kNextUpdate] = story->toFrame();
}

void TruthRecorder::archive(const Archive& archive) {
    if (modes_) modes_->archive(archive);
    if (!options_.phaseError) return;
    negatives_.archive(archive.section("negatives"));
    const Array samples = negatives_.toArray();
    archive.require("negatives", std::ranges::all_of(samples.as<std::uint16_t>(), [&](int state) {
                        return state < 1 << data_->summary.shape.pixels();
                    }));
}

Measurement TruthRecorder::phaseError(const Trainer& trainer) const {
    // The exact method's samples are only for looking at.
    if (!options_.phaseError || trainer.step() == 0 || trainer.sampler().exactStatistics())
        return {};
    return [model = trainer.model().parameters(),
            samples = negatives_.toArray()](ThreadPool& /*all*/) {
        return Report{.values = {{tracks::kPhaseError,
                                  negativePhaseError(model, samples.as<std::uint16_t>())}}};
    };
}

Measurement TruthRecorder::scores(const Trainer& trainer) const {
    Measurement always =
        together(modes_ ? modes_->measurement(trainer) : Measurement(), phaseError(trainer));
    if (!burnIn_ || !trainer.options().frozen) return always;
    return together(std::move(always), [burnIn = burnIn_, model = trainer.model().parameters(),
                                        sweeps = trainer.step()](ThreadPool& pool) {
        return burnIn->ofFixedModel(model, sweeps, pool);
    });
}

Measurement TruthRecorder::features(const Trainer& trainer) const {
    if (!features_) return {};
    return [compare = features_, parameters = trainer.model().parameters(),
            seed = trainer.options().seed](ThreadPool& pool) {
        return (*compare)(Rbm(parameters), seed, pool);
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
            report.values[tracks::kRelaxationTime] = relaxationTime(ExactSweep(model), pool);
        return report;
    };
}

Measurement together(Measurement first, Measurement second) {
    if (!first || !second) return first ? std::move(first) : std::move(second);
    return [first = std::move(first), second = std::move(second)](ThreadPool& pool) {
        Report report = first(pool);
        mergeInto(report, second(pool));
        return report;
    };
}

}  // namespace tempera
