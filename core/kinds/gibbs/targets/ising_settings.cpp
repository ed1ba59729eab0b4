#include "kinds/gibbs/samplers/asynchronous_settings.h"
#include "kinds/gibbs/targets/coupling_trials.h"
#include "kinds/gibbs/targets/ising_problem.h"
#include "settings/seed.h"

namespace tempera {
namespace {

const Key<int> kIsingSites({.key = "target.sites",
                            .label = "Spins",
                            .fallback = 1000,
                            .least = 4,
                            .most = 1e6,
                            .help = "Of the random graph; an even number.",
                            .common = true,
                            .applies = whenIs(kIsingGraph, IsingGraph::Random)});

const Key<double> kIsingBeta(
    {.key = "target.beta",
     .label = "Coupling β",
     .fallback = 0.2,
     .most = 1,
     .help = "The inverse temperature. The grid orders above 0.44, and the graph above 0.55.",
     .takes = Takes::Live,
     .common = true,
     .slider = true});

const Key<int> kTrials(
    {.key = "target.trials",
     .label = "Coupling trials",
     .fallback = 1000,
     .least = 1,
     .most = 100'000,
     .help = "On a random graph of up to 10,000 spins, with simulated shared memory or the "
             "sequential sampler: runs that "
             "measure the mixing time, one in every hundredth round.",
     .applies = runsCouplingTrials});

std::shared_ptr<const Problem> isingProblem(const Settings& settings) {
    if (settings[kIsingGraph] == IsingGraph::Grid)
        return std::make_shared<IsingProblem>(periodicGrid(settings[kIsingSide]),
                                              settings[kIsingBeta], settings[kIsingSide]);
    if (settings[kIsingSites] % 2 != 0)
        refuseSetting(kIsingSites, "target.sites must be even, as each spin has three neighbours");
    return std::make_shared<IsingProblem>(randomCubicGraph(settings[kIsingSites], settings[kSeed]),
                                          settings[kIsingBeta], 0);
}

std::unique_ptr<SideMeasurement> couplingTrials(const Settings& settings, const Problem& problem) {
    if (!runsCouplingTrials(settings)) return nullptr;
    return std::make_unique<CouplingTrials>(dynamic_cast<const Ising&>(problem.target()),
                                            settings[kTrials], delaysOf(settings), settings[kSeed]);
}

}  // namespace

const Key<IsingGraph> kIsingGraph(
    {.key = "target.graph",
     .label = "Graph",
     .fallback = "grid",
     .choices = {{"grid", "Grid"}, {"random", "Random"}},
     .help = "The Ising model lives on a periodic square grid, or a random graph of degree 3.",
     .common = true});

const Key<int> kIsingSide({.key = "target.side",
                           .label = "Side",
                           .fallback = 32,
                           .least = 3,
                           .most = 1024,
                           .unit = "spins",
                           .help = "Of the grid.",
                           .common = true,
                           .applies = whenIs(kIsingGraph, IsingGraph::Grid)});

bool runsCouplingTrials(const Settings& settings) {
    const SamplerType& sampler = samplerTypeOf(settings);
    const bool hasStaleReads = sampler.timing == GibbsOptions::Asynchronous &&
                               !sampler.testsMessages &&
                               settings[kWorkerMemory] == WorkerMemory::Shared;
    return settings[kIsingGraph] == IsingGraph::Random && settings[kIsingSites] <= 10'000 &&
           workersTransport(settings) == Transport::Simulated && !settings.has(kDelayShares) &&
           (sampler.timing == GibbsOptions::Sequential || hasStaleReads);
}

TargetType isingTarget() {
    return {.choice = {"ising", "Ising model"},
            .keys = {kIsingGraph, kIsingSide, kIsingSites, kIsingBeta, kTrials},
            .frames = {frames::kFrequencies},
            .load = builtIn<isingProblem>,
            .sideMeasurement = couplingTrials};
}

}  // namespace tempera
