#include "kinds/rbm/speed.h"

#include "data/sources.h"
#include "engine/experiment/experiment.h"
#include "engine/runner/pacer.h"
#include "kinds/rbm/methods/parallel_tempering.h"
#include "kinds/rbm/model/chains.h"
#include "kinds/rbm/training/trainer.h"
#include "mcmc/tempering/ladder.h"
#include "system/clock.h"

namespace tempera {
namespace {

constexpr int kTimedBatch = 100;
constexpr int kTimedReplicas = 50;
constexpr int kWarmUpUpdates = 600;  // An epoch of MNIST.

template <class Work>
double perSecond(int repeats, const Work& work) {
    constexpr int kTimings = 5;
    double best = std::numeric_limits<double>::infinity();
    for (int timing = 0; timing < kTimings; ++timing) {
        const double started = secondsNow();
        for (int repeat = 0; repeat < repeats; ++repeat) work();
        best = std::min(best, secondsNow() - started);
    }
    return repeats / best;
}

std::shared_ptr<const DataSet> dataNamed(const std::string& source) {
    Experiment experiment;
    experiment.set(kDataSource, source);
    return loadData(experiment.baseSettings());
}

// The opening experiment's tempered arm, once it has learned its modes.
double toyUpdatesPerSecond(ThreadPool& pool) {
    constexpr int kUpdates = 100'000;
    const auto data = dataNamed("four-modes");
    Trainer toy(randomParameters(visibleLayerOf(data->summary), 10, 0.1, 1), data->train,
                {.seed = 1,
                 .schedule = {.rate = 0.001},
                 .method = parallelTempering({.betas = evenBetas(10, 0)})});
    while (toy.step() < kUpdates) toy.update(pool);
    return perSecond(kUpdates, [&] { toy.update(pool); });
}

}  // namespace

Speeds measureSpeeds(const SpeedOptions& wanted) {
    constexpr int kRepeats = 60;
    const auto data = dataNamed(wanted.data);
    const Examples& examples = data->train;
    ThreadPool pool(wanted.threads);

    TrainerOptions options{.seed = 1,
                           .batch = kTimedBatch,
                           .schedule = {.rate = 0.05},
                           .method = pcd({.chains = wanted.chains, .roundsWeights = true})};
    Trainer persistent(randomParameters(visibleLayerOf(data->summary), wanted.hidden, 0.017, 1),
                       examples, options);
    while (persistent.step() < kWarmUpUpdates) persistent.update(pool);
    Rbm trained(persistent.model().parameters());
    Chains chains = persistent.sampler().chains();
    const auto sweepsPerSecond = [&] {
        return chains.size() *
               perSecond(kRepeats, [&] { chains.sweep(trained, {0, chains.size()}, pool); });
    };

    options.method =
        parallelTempering({.betas = evenBetas(kTimedReplicas, 0), .roundsWeights = true});
    Trainer tempered(trained.parameters(), examples, options);

    Speeds speeds{.visible = trained.visible(),
                  .pcdUpdates = perSecond(kRepeats, [&] { persistent.update(pool); }),
                  .temperedUpdates = perSecond(kRepeats, [&] { tempered.update(pool); }),
                  .unroundedSweeps = sweepsPerSecond(),
                  .toyUpdates = toyUpdatesPerSecond(pool)};
    trained.roundFixed();
    speeds.chainSweeps = sweepsPerSecond();
    return speeds;
}

}  // namespace tempera
