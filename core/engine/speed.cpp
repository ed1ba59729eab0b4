#include "engine/speed.h"

#include "data/sources.h"
#include "engine/experiment.h"
#include "engine/pacer.h"
#include "rbm/trainer.h"

namespace tempera {
namespace {

constexpr int kBatch = 100;
constexpr int kHidden = 500;
constexpr int kReplicas = 50;

template <class Work>
double perSecond(const Work& work) {
    constexpr int kTimings = 5;
    constexpr int kRepeats = 60;
    double best = std::numeric_limits<double>::infinity();
    for (int timing = 0; timing < kTimings; ++timing) {
        const double started = secondsNow();
        for (int repeat = 0; repeat < kRepeats; ++repeat) work();
        best = std::min(best, secondsNow() - started);
    }
    return kRepeats / best;
}

}  // namespace

Speeds measureSpeeds(int threads) {
    Experiment experiment;
    experiment.set("data.source", "mnist");
    const auto data = loadData(experiment.baseSettings());
    const BitMatrix& digits = data->train.pixels;
    Workers workers(threads);

    TrainerOptions options{.seed = 1,
                           .batch = kBatch,
                           .schedule = {.rate = 0.05},
                           .sampler = {.method = "pcd", .chains = kBatch}};
    Trainer pcd(randomParameters(digits.columns(), kHidden, 0.017, 1), digits, options);
    while (pcd.step() < Batches::perEpoch(digits.rows(), kBatch)) pcd.update(workers);
    const Rbm trained = pcd.model();
    Chains chains = pcd.sampler().chains();

    options.sampler = {.method = "pt", .chains = 1, .betas = evenBetas(kReplicas, 0)};
    Trainer tempered(trained.parameters(), digits, options);

    return {
        .pcdUpdates = perSecond([&] { pcd.update(workers); }),
        .temperedUpdates = perSecond([&] { tempered.update(workers); }),
        .chainSweeps = kBatch * perSecond([&] { chains.sweep(trained, {0, kBatch}, workers); })};
}

}  // namespace tempera
