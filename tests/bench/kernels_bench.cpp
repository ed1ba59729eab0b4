#include <fmt/format.h>
#include <hwy/targets.h>

#include "data/sources.h"
#include "engine/experiment/experiment.h"
#include "kinds/rbm/likelihood/annealing.h"
#include "kinds/rbm/speed.h"
#include "kinds/rbm/training/trainer.h"
#include "system/clock.h"

// usage: kernels_bench THREADS [avx2]
// Prints as JSON what `tempera bench` measures, and the speeds of AIS and of the other units.
namespace tempera {
namespace {

constexpr int kHiddenUnits = 500;
constexpr int kRows = 100;

template <class Work>
double bestPerSecond(int repeats, const Work& work) {
    double best = HUGE_VAL;
    for (int timing = 0; timing < 5; ++timing) {
        const double started = secondsNow();
        for (int repeat = 0; repeat < repeats; ++repeat) work();
        best = std::min(best, secondsNow() - started);
    }
    return repeats / best;
}

Trainer pcdOn(const VisibleLayer& layer, const Examples& data) {
    return {randomParameters(layer, kHiddenUnits, 0.017, 1),
            data,
            {.seed = 1,
             .batch = kRows,
             .schedule = {.rate = layer.isBinary() ? 0.05 : 0.001},
             .method = pcd({.chains = kRows, .roundsWeights = true})}};
}

// On noise, as in units_peer.py.
double updatesPerSecond(const VisibleLayer& layer, ThreadPool& pool) {
    const Examples noise{
        Chains(Rbm(Parameters(layer, 1)), std::vector(10 * kRows, 1.F), {1}).visible};
    Trainer trainer = pcdOn(layer, noise);
    return bestPerSecond(30, [&] { trainer.update(pool); });
}

double annealingSweepsPerSecond(ThreadPool& pool) {
    constexpr int kSteps = 200;
    Experiment experiment;
    experiment.set(kDataSource, "mnist");
    const auto data = loadData(experiment.baseSettings());
    Trainer trainer = pcdOn(visibleLayerOf(data->summary), data->train);
    while (trainer.step() < 600) trainer.update(pool);
    const Parameters base = independentModel(trainer.model().layer(), data->train);
    WorkDone work;
    return kSteps * kRows * bestPerSecond(1, [&] {
               annealedLogPartition(trainer.model(), base, {kSteps, kRows}, pool, work);
           });
}

void printSpeeds(int threads) {
    const Speeds speeds = measureSpeeds({.threads = threads});
    ThreadPool pool(threads);
    fmt::print(
        R"({{"pcd_updates_per_s": {}, "tempered_updates_per_s": {}, "chain_sweeps_per_s": {}, )",
        speeds.pcdUpdates, speeds.temperedUpdates, speeds.chainSweeps);
    fmt::print(
        R"("categorical_updates_per_s": {}, "gaussian_updates_per_s": {}, "ais_sweeps_per_s": {}}})",
        updatesPerSecond({40 * 21, {std::vector(40, 21)}}, pool),
        updatesPerSecond({784, {{}, std::vector<UnitLayout::Standardisation>(784)}}, pool),
        annealingSweepsPerSecond(pool));
}

}  // namespace
}  // namespace tempera

int main(int argc, char** argv) {
    // Better targets have lower bits.
    if (argc > 2) hwy::DisableTargets(HWY_AVX2 - 1);
    tempera::printSpeeds(argc > 1 ? std::stoi(argv[1]) : 1);
}
