#pragma once

#include <memory>

#include "kinds/gibbs/samplers/gibbs_chain.h"
#include "kinds/gibbs/samplers/gibbs_options.h"
#include "kinds/gibbs/targets/target.h"
#include "mcmc/factory.h"
#include "numeric/random.h"
#include "record/report.h"
#include "settings/key.h"

namespace tempera {

using GibbsFactory = Factory<GibbsChain, GibbsChain::Start>;

// A Gibbs sampler with all its options, as a value.
struct Sampler {
    // What one chain allocates, in doubles.
    struct Memory {
        double copies = 5;    // Of the state.
        double messages = 0;  // Or old values, that are kept at one time.
        double perMessage = 1;
        double blocksPerMessage = 1;

        bool operator==(const Memory&) const = default;
    };

    GibbsOptions options;
    GibbsFactory factory;
    int sweepsPerRound = 0;  // Zero if each worker draws one block in a round.
    std::string manner;      // An adjective for its workers.
    std::string remedy;      // For a bias or a blow-up.
    Memory memory;
    bool isProvedExact = false;  // Although it has several workers.

    std::unique_ptr<GibbsChain> start(const Target& target, GibbsChain::Origin origin) const;
    // Rounds in which the workers draw at least as many blocks as a sweep does.
    int roundsPerSweep(const Target& target) const;
    double memoryBytes(double coordinates, double blockSize) const;
    // Whether its stationary law is the target, whatever that is.
    bool isExact() const {
        return isProvedExact || options.timing == GibbsOptions::Sequential || options.workers == 1;
    }
    std::string inWords() const;  // "4 asynchronous workers"

    bool operator==(const Sampler&) const = default;
};

// One choice of sampler.method.
struct SamplerType {
    Choice choice;
    GibbsOptions::Timing timing = GibbsOptions::Asynchronous;
    bool testsMessages = false;  // By Metropolis-Hastings.
    bool drawsAfresh = false;    // For each receiver.
    Keys keys;
    // Reads only the keys that apply, so that changing another does not disturb the chains. Throws
    // InputError.
    Sampler (*configure)(const Settings&, GibbsOptions) = nullptr;
};

std::span<const SamplerType> samplerTypes();
const SamplerType& samplerTypeOf(const Settings& settings);

// The value of `kind` under which workers can be real.
inline constexpr const char* kGibbsKindName = "async";

enum class Scan : std::uint8_t { Random, Fixed };

extern const TextKey kSamplerMethod;
extern const Key<int> kWorkers;
extern const Key<Scan> kScan;
extern const Key<int> kSamplerChains;
extern const Key<Step> kSamplerBurnIn;
extern const Key<Transport> kTransport;

// All keys under [sampler].
Keys samplerKeys();

// For a target of this many blocks.
GibbsOptions gibbsOptions(const Settings& settings, int blocks);
Sampler samplerOf(const Settings& settings, int blocks);

Transport workersTransport(const Settings& settings);
// Under MPI there is a worker for each rank. Throws InputError if mpirun has started none.
void takeWorkersFromRanks(Settings& settings);

}  // namespace tempera
