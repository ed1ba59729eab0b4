#include "kinds/rbm/methods/fast_pcd.h"

#include "kinds/rbm/model/model_settings.h"

namespace tempera {
namespace {

// Fast PCD (Tieleman and Hinton 2009): persistent chains run under the model plus fast parameters,
// which learn quickly and soon forget. They raise the energy wherever a chain lingers.
class FastPcd final : public NegativePhase {
public:
    FastPcd(const Start& start, FastWeights options)
        : NegativePhase(start),
          own_(options),
          fast_(start.model.layer(), start.model.hidden()),
          sum_(fast_),
          overlaid_(fast_) {}

    const Rbm& samplingModel(const Rbm& /*model*/) const override { return overlaid_; }

    bool learns() const override { return true; }
    void learn(const Parameters& gradient, ThreadPool& pool) override {
        fast_.assign(static_cast<float>(own_.decay), fast_, static_cast<float>(own_.rate), gradient,
                     pool);
    }

    void archive(const Archive& archive) override {
        NegativePhase::archive(archive);
        fast_.archive(archive.section("fast"));
    }

private:
    void run(const Rbm& model, const UnitMatrix& /*batch*/, ThreadPool& pool) override {
        sum_.assign(1, model.parameters(), 1, fast_, pool);
        model.layer().keepInRange(sum_);
        overlaid_.exchange(sum_, pool, model.fractionBits());
        for (int sweep = 0; sweep < k(); ++sweep) {
            chains_.sweep(overlaid_, chains_.all(), pool);
            keepSamples(sweep, chains_.all());
        }
    }

    FastWeights own_;
    Parameters fast_;
    Parameters sum_;
    Rbm overlaid_;
};

const Key<double> kTrainFastRate({.key = "train.fast_rate",
                                  .label = "Fast rate",
                                  .fallback = 0.01,
                                  .most = 1000,
                                  .help = "The constant learning rate of the fast parameters.",
                                  .takes = Takes::Live,
                                  .common = true});

const Key<double> kTrainFastDecay(
    {.key = "train.fast_decay",
     .label = "Fast decay",
     .fallback = 0.95,
     .most = 1,
     .help = "The fast parameters are multiplied by this in each update.",
     .takes = Takes::Live});

const Key<double> kSampleFastRate(
    {.key = "sample.fast_rate",
     .label = "Fast rate",
     .fallback = 0.01,
     .most = 1000,
     .help = "The learning rate of the fast parameters, which see as many training examples in "
             "a step as there are chains.",
     .takes = Takes::Live,
     .common = true});

const Key<double> kSampleFastDecay(
    {.key = "sample.fast_decay",
     .label = "Fast decay",
     .fallback = 0.95,
     .most = 1,
     .help = "The fast parameters are multiplied by this in each step.",
     .takes = Takes::Live});

Method configureFastPcd(const Settings& settings, const DataSummary& data, ChainOptions options) {
    if (isSampling(settings)) requireData(settings, data, kSampleMethod);
    Method method = fastPcd(std::move(options),
                            isSampling(settings)
                                ? FastWeights{settings[kSampleFastRate], settings[kSampleFastDecay]}
                                : FastWeights{settings[kTrainFastRate], settings[kTrainFastDecay]});
    method.extraBytes = 5 * sizeof(float) * LayerWidths(settings, data).weights();
    return method;
}

}  // namespace

Method fastPcd(ChainOptions options, FastWeights fast) {
    Method method{std::move(options), PhaseFactory::of<FastPcd>(fast)};
    if (fast.rate > 0)
        method.doubt = {Verdict::LikelyBiased,
                        "fast weights change the distribution that is sampled"};
    return method;
}

bool hasFastWeights(const Settings& settings) {
    return methodTypeOf(settings).configure == configureFastPcd;
}

MethodType fastPcdMethod() {
    return {
        .training = {{"fpcd", "Fast PCD"},
                     joined({chainKeys(), {kTrainFastRate, kTrainFastDecay, kTrainRoundsWeights}})},
        .sampling = {{{"fast-weights", "Fast weights"}, {kSampleFastRate, kSampleFastDecay}}},
        .configure = configureFastPcd,
        .isBlockGibbs = true};
}

}  // namespace tempera
