#include "kinds/rbm/methods/asynchronous.h"

#include "kinds/gibbs/samplers/asynchronous_settings.h"
#include "kinds/gibbs/transports/delays.h"
#include "kinds/rbm/model/model_settings.h"
#include "kinds/rbm/workers/rbm_target.h"

namespace tempera {
namespace {

// Persistent chains whose units are shared out among asynchronous workers. A sweep is as many
// rounds as draw each unit once on average, and a chain's sample is its first worker's copy.
class AsynchronousPhase final : public NegativePhase {
public:
    AsynchronousPhase(const Start& start, Sampler workers)
        : NegativePhase(start),
          workers_(std::move(workers)),
          key_{start.key.seed, Purpose::Workers, 0, start.key.generation} {
        startFromChains(start.model);
    }

    void startAt(const Rbm& model, const UnitMatrix& states) override {
        NegativePhase::startAt(model, states);
        startFromChains(model);
    }

    void takeOver(const Rbm& model, const NegativePhase& previous) override {
        NegativePhase::takeOver(model, previous);
        startFromChains(model);
    }

    void archive(const Archive& archive) override {
        NegativePhase::archive(archive);
        for (std::size_t row = 0; row < teams_.size(); ++row)
            teams_[row]->archive(archive.section("workers/" + std::to_string(row)));
    }

private:
    void run(const Rbm& model, const UnitMatrix& /*batch*/, ThreadPool& pool) override {
        const RbmTarget target(model);
        const int rounds = workers_.roundsPerSweep(target);
        for (int sweep = 0; sweep < k(); ++sweep) {
            // A unit drawn alone costs about ten times its share of a vectorised sweep.
            pool.forRows(chains_.all(), 20 * model.weightCount(), [&](Range part) {
                WorkerLog discarded;
                for (int row = part.begin; row < part.end; ++row) {
                    teams_[row]->advance(target, discarded, rounds);
                    splitState(teams_[row]->state(), chains_.visible, chains_.hidden, row);
                }
            });
            keepSamples(sweep, chains_.all());
        }
    }

    void startFromChains(const Rbm& model) {
        const RbmTarget target(model);
        teams_.clear();
        StreamKey key = key_;
        for (int row = 0; row < chains_.size(); ++row, ++key.index)
            teams_.push_back(
                workers_.start(target, {jointState(chains_.visible, chains_.hidden, row), key}));
    }

    Sampler workers_;
    StreamKey key_;
    std::vector<std::unique_ptr<GibbsChain>> teams_;
};

Method configureWorkers(const Settings& settings, const DataSummary& data, ChainOptions options) {
    requireBinary(data, isSampling(settings) ? kSampleMethod : kTrainMethod,
                  "asynchronous workers draw only binary units");
    const Sampler workers = workersOnModel(settings, data);
    Method method = asynchronous(std::move(options), workers);
    method.extraBytes =
        3 * workers.memoryBytes(LayerWidths(settings, data).units(), 1) * method.options.chains;
    return method;
}

}  // namespace

Method asynchronous(ChainOptions options, const Sampler& workers) {
    Method method{std::move(options), PhaseFactory::of<AsynchronousPhase>(workers)};
    if (!workers.isExact()) {
        method.doubt = {Verdict::CannotTell,
                        "the chains agree, but workers with stale values may all be off"};
    }
    return method;
}

bool workersDrawSamples(const Settings& settings) {
    return methodTypeOf(settings).configure == configureWorkers;
}

Keys workerKeys() {
    return without(samplerKeys(), {kSamplerBurnIn, kTransport, kKeeps, kDelayShares});
}

Sampler workersOnModel(const Settings& settings, const DataSummary& data) {
    const std::int64_t units = std::int64_t{data.shape.pixels()} + settings[kHidden];
    return samplerOf(settings, static_cast<int>(std::min<std::int64_t>(units, 1'000'000)));
}

// In training the workers' keys are the kind's, as they also watch every other method.
MethodType asynchronousMethod() {
    const Choice choice{"async", "Asynchronous"};
    return {.training = {choice, chainKeys()},
            .sampling = {{choice, without(workerKeys(), {kSamplerChains})}},
            .configure = configureWorkers};
}

}  // namespace tempera
