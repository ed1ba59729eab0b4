#include "kinds/rbm/training/trainer.h"

#include "numeric/kernels.h"

namespace tempera {

Trainer::Trainer(Parameters start, const Examples& data, TrainerOptions options,
                 UnitMatrix chainStarts)
    : options_(std::move(options)),
      data_(&data),
      chainStarts_(std::move(chainStarts)),
      model_(std::move(start)),
      batches_(data, options_.batch, options_.seed),
      gradient_(model_.layer(), model_.hidden()) {
    roundModel(Rbm::kMostFractionBits);
    sampler_ = newSampler();
    allocateExtras();
}

bool Trainer::update(ThreadPool& pool) {
    const UnitMatrix& batch = batches_.at(step_);
    const UnitMatrix& negatives = sampler_->sample(model_, batch, pool);

    estimator_.setStep(step_);
    if (stepsInPlace(batch.rows() + negatives.rows())) {
        estimator_.ascend(model_, batch, negatives, rate(),
                          static_cast<float>(options_.weightDecay), gradient_, pool);
    } else if (!options_.frozen || sampler_->learns()) {
        estimateGradient(batch, negatives, pool);
        sampler_->learn(gradient_, pool);
        if (!options_.frozen && !takeGradientStep(pool)) return false;
    }
    ++step_;
    return true;
}

float Trainer::rate() const {
    return static_cast<float>(
        std::min<double>(options_.schedule.after(step_), std::numeric_limits<float>::max()));
}

// If nothing else needs the gradient, and the step is too short to overflow.
bool Trainer::stepsInPlace(int examples) const {
    return GradientEstimator::sumsInWholes(model_, examples) && !options_.frozen &&
           !sampler_->learns() && !velocity_ && !centring_ &&
           rate() * (1 + options_.weightDecay) < 1000;
}

void Trainer::roundModel(int fractionBits) {
    ThreadPool alone;
    const bool rounds = options_.method.options.roundsWeights;
    model_.roundTo(rounds && !options_.frozen ? fractionBits : 0, alone);
    if (rounds && options_.frozen) model_.roundFixed();
}

void Trainer::estimateGradient(const UnitMatrix& batch, const UnitMatrix& negatives,
                               ThreadPool& pool) {
    if (const Parameters* exact = sampler_->exactStatistics()) {
        estimator_.estimate(model_, batch, model_, batch.blank(0), gradient_, pool);
        gradient_.assign(1, gradient_, -1, *exact, pool);
    } else {
        estimator_.estimate(model_, batch, sampler_->samplingModel(model_), negatives, gradient_,
                            pool);
    }
    model_.layer().finishGradient(model_, gradient_);
    if (centring_) {
        centring_->follow(batch, estimator_.hiddenMeansOfBatch());
        centring_->apply(gradient_);
    }
}

bool Trainer::takeGradientStep(ThreadPool& pool) {
    const Parameters& current = model_.parameters();
    if (options_.weightDecay > 0) {
        kernels::combine(1, gradient_.weights, static_cast<float>(-options_.weightDecay),
                         current.weights, gradient_.weights, current.weights.allRows());
    }
    if (velocity_) {
        velocity_->assign(static_cast<float>(options_.momentum), *velocity_, 1, gradient_, pool);
    }
    const Parameters& direction = velocity_ ? *velocity_ : gradient_;

    // The new parameters are written over the gradient, so a failure leaves the model whole.
    Parameters& next = gradient_;
    if (!next.assign(1, current, rate(), direction, pool)) return false;
    model_.layer().keepInRange(next);
    model_.exchange(next, pool, model_.fractionBits());
    return true;
}

bool Trainer::reconfigure(TrainerOptions options) {
    const bool samplerChanges = options.method != options_.method;
    const bool roundingChanges =
        options.method.options.roundsWeights != options_.method.options.roundsWeights;
    options_ = std::move(options);
    allocateExtras();
    if (roundingChanges) roundModel(Rbm::kMostFractionBits);
    if (samplerChanges) {
        samplerSince_ = step_;
        std::unique_ptr<NegativePhase> successor = newSampler();
        // Before the first update there is nothing to hand over, and the run equals a fresh one.
        if (step_ > 0) successor->takeOver(model_, *sampler_);
        sampler_ = std::move(successor);
    }
    return samplerChanges;
}

std::unique_ptr<NegativePhase> Trainer::newSampler() const {
    const auto generation = static_cast<std::uint64_t>(samplerSince_);
    auto sampler =
        options_.method.start(model_, *data_, {options_.seed, Purpose::Chain, 0, generation});
    if (chainStarts_.rows() > 0) sampler->startAt(model_, chainStarts_);
    return sampler;
}

void Trainer::allocateExtras() {
    if (options_.momentum == 0) {
        velocity_.reset();
    } else if (!velocity_) {
        velocity_.emplace(model_.layer(), model_.hidden());
    }
    if (!options_.centred) {
        centring_.reset();
    } else if (!centring_) {
        centring_.emplace(model_.visible(), model_.hidden());
    }
}

std::unique_ptr<Trainer> Trainer::frozenCopy() const {
    auto copy = std::make_unique<Trainer>(model_.parameters(), *data_,
                                          TrainerOptions{.seed = options_.seed,
                                                         .batch = options_.batch,
                                                         .method = options_.method,
                                                         .frozen = true});
    copy->step_ = step_;
    if (model_.rounded()) copy->model_ = model_;
    copy->sampler_->archive(Archive::restoring(stateOf(*sampler_)));
    return copy;
}

void Trainer::archive(const Archive& archive) {
    archive.counter("step", step_);
    model_.archive(archive.section("model"));
    std::int64_t fractionBits = model_.fractionBits();
    if (archive.isRestoring() ? !archive.lacks("fraction_bits") : fractionBits > 0)
        archive.counter("fraction_bits", fractionBits);
    archive.require("fraction_bits", fractionBits <= Rbm::kMostFractionBits);
    if (archive.isRestoring()) roundModel(static_cast<int>(fractionBits));
    if (velocity_) velocity_->archive(archive.section("velocity"));
    if (centring_) centring_->archive(archive.section("offsets"));
    archive.counter("sampler_since", samplerSince_);
    if (archive.isRestoring()) sampler_ = newSampler();
    sampler_->archive(archive.section("sampler"));
}

}  // namespace tempera
