#include "kinds/gibbs/samplers/sampler.h"

#include "settings/choices.h"
#include "system/listed.h"
#include "system/words.h"

namespace tempera {
namespace {

constexpr int kMostWorkers = 1024;

}  // namespace

std::span<const SamplerType> samplerTypes() {
    static const std::array kTypes{
        TEMPERA_LISTED(SamplerType, sequentialGibbs),
        TEMPERA_LISTED(SamplerType, synchronousGibbs),
        TEMPERA_LISTED(SamplerType, asynchronousGibbs),
        TEMPERA_LISTED(SamplerType, correctedAsynchronousGibbs),
        TEMPERA_LISTED(SamplerType, exactAsynchronousGibbs),
    };
    return kTypes;
}

const TextKey kSamplerMethod(
    {.key = "sampler.method",
     .label = "Sampler",
     .fallback = "async",
     .help = "One draw at a time; workers that exchange after every round; workers that never "
             "wait; those, with a Metropolis-Hastings test of each message; or those, with a fresh "
             "draw for each receiver too.",
     .takes = Takes::Live,
     .common = true});

const Key<int> kWorkers(
    {.key = "sampler.workers",
     .label = "Workers",
     .fallback = 4,
     .least = 1,
     .most = kMostWorkers,
     .help = "They share out the coordinates or documents; any beyond one for each are left out. A "
             "round is this many draws.",
     .takes = Takes::Live,
     .common = true,
     .applies = [](const Settings& all) { return workersTransport(all) != Transport::Mpi; }});

const Key<Scan> kScan(
    {.key = "sampler.scan",
     .label = "Scan",
     .fallback = "random",
     .choices = {{"random", "Random"}, {"fixed", "Fixed"}},
     .help = "The sequential sampler, and real workers, pick coordinates at random or take "
             "them in order.",
     .takes = Takes::Live,
     .common = true});

const Key<int> kSamplerChains(
    {.key = "sampler.chains",
     .label = "Chains compared",
     .fallback = 4,
     .least = 1,
     .most = 16,
     .help = "Independent runs of the sampler, started apart. A good verdict needs four."});

const Key<Step> kSamplerBurnIn(
    {.key = "sampler.burn_in",
     .label = "Burn-in",
     .automatic = "a tenth of the run; for topic models, half",
     .most = 1e12,
     .unit = "rounds",
     .help = "Estimates leave out this much after the start or a change, once as much again "
             "has followed."});

const Key<Transport> kTransport(
    {.key = "sampler.transport",
     .label = "Transport",
     .fallback = "simulated",
     .choices = {{"simulated", "Simulated"}, {"threads", "Threads"}, {"mpi", "MPI ranks"}},
     .help = "The workers are simulated from the seed; or are threads on shared memory; or are "
             "the ranks that mpirun has started. Real ones that never wait differ from run to run.",
     .common = true});

Keys samplerKeys() {
    const auto [method, own] = choicesAndKeys(kSamplerMethod, samplerTypes());
    Keys keys = joined({{method, kWorkers}, own});
    keys.insert(std::ranges::find(keys, kTransport.key, &Setting::key),
                {kSamplerChains, kSamplerBurnIn});
    return keys;
}

const SamplerType& samplerTypeOf(const Settings& settings) {
    return chosenType(settings[kSamplerMethod], samplerTypes());
}

Transport workersTransport(const Settings& settings) {
    const bool canBeReal = settings[kKind] == kGibbsKindName &&
                           samplerTypeOf(settings).timing != GibbsOptions::Sequential;
    return canBeReal ? settings[kTransport] : Transport::Simulated;
}

void takeWorkersFromRanks(Settings& settings) {
    if (workersTransport(settings) != Transport::Mpi) return;
    const Ranks& ranks = Ranks::needed(Ranks::joined() ? 1 : settings[kWorkers]);
    settings.set(kWorkers, std::min(ranks.size(), kMostWorkers));
}

GibbsOptions gibbsOptions(const Settings& settings, int blocks) {
    return {samplerTypeOf(settings).timing, std::min(blocks, settings[kWorkers]),
            workersTransport(settings)};
}

Sampler samplerOf(const Settings& settings, int blocks) {
    return samplerTypeOf(settings).configure(settings, gibbsOptions(settings, blocks));
}

std::unique_ptr<GibbsChain> Sampler::start(const Target& target, GibbsChain::Origin origin) const {
    GibbsOptions fitted = options;
    fitted.workers = std::min(options.workers, target.blocks());
    return factory({target, fitted, std::move(origin)});
}

int Sampler::roundsPerSweep(const Target& target) const {
    return sweepsPerRound > 0 ? 1 : divideRoundingUp(target.blocks(), options.workers);
}

double Sampler::memoryBytes(double coordinates, double blockSize) const {
    return sizeof(double) *
           (memory.copies * coordinates +
            memory.messages * (memory.perMessage + memory.blocksPerMessage * blockSize));
}

std::string Sampler::inWords() const {
    constexpr std::array kNouns{" worker", " thread", " rank"};
    if (options.timing == GibbsOptions::Sequential) return manner + " Gibbs";
    return counted(options.workers, manner + kNouns[static_cast<int>(options.transport)]);
}

}  // namespace tempera
