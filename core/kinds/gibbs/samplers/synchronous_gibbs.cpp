

#include "kinds/gibbs/samplers/synchronous_gibbs.h"

#include <utility>

#include "kinds/gibbs/samplers/sampler.h"
#include "kinds/gibbs/transports/mpi.h"
#include "numeric/together.h"

namespace tempera {

namespace {

const Key<int> kInnerSweeps(
    {.key = "sampler.inner_sweeps",
     .label = "Inner sweeps",
     .fallback = 1,
     .least = 1,
     .most = 1000,
     .help = "Sweeps of its own coordinates that a worker makes between two exchanges.",
     .takes = Takes::Live,
     .common = true});

// In a round, each worker sweeps its own blocks some times against frozen values of the others';
// then all exchange. With a worker for each coordinate this is Jacobi sampling.
class SynchronousGibbs final : public GibbsChain {
public:
    SynchronousGibbs(const Start& start, int innerSweeps)
        : GibbsChain(start), innerSweeps_(innerSweeps) {}

private:
    std::int64_t play(const Target& target, WorkerLog& log, std::int64_t most) override;
    void sweepOwn(const Target& target, int worker, BlockSampler& own, Point& working);

    int innerSweeps_;
    std::vector<Point> working_;  // One for each thread.
    Point next_;
};

std::int64_t SynchronousGibbs::play(const Target& target, WorkerLog& log, std::int64_t /*most*/) {
    const int workers = options().workers;
    next_.resize(state().size());
    if (options().isReal()) {
        working_.resize(workers);
        std::vector<WorkerLog::Summary> summaries(workers);
        runTogether(workers, [&, seed = random().bits()](int worker) {
            BlockSampler own(target, {seed, Purpose::Workers, static_cast<std::uint64_t>(worker)});
            sweepOwn(target, worker, own, working_[worker] = state());
            summaries[worker].diverged = own.hasDiverged();
        });
        merge(summaries, log);
    } else {
        working_.resize(1);
        working_[0] = state();
        for (int worker = 0; worker < workers; ++worker)
            sweepOwn(target, worker, blockSampler(), working_[0]);
    }
    std::swap(mutableCopy(), next_);
    if (log.keepsEvents()) noteExchange(*partition(), workers, round(), log);
    return 1;
}

// `working` is the frozen state, before and after.
void SynchronousGibbs::sweepOwn(const Target& target, int worker, BlockSampler& own,
                                Point& working) {
    sweepBlocks(target, blocksOf(worker), innerSweeps_, own, working);
    for (const int block : blocksOf(worker)) {
        const auto [first, end] = target.coordinates(block);
        for (int i = first; i < end; ++i) next_[i] = std::exchange(working[i], state()[i]);
    }
}

Sampler configureSynchronous(const Settings& settings, GibbsOptions options) {
    const int sweeps = settings[kInnerSweeps];
    const bool onRanks = options.transport == Transport::Mpi;
    options.keepsAll = !onRanks;
    return {.options = options,
            .factory = onRanks
                           ? GibbsFactory::of<RankGibbs>(RankGibbs::Options{.innerSweeps = sweeps})
                           : GibbsFactory::of<SynchronousGibbs>(sweeps),
            .sweepsPerRound = sweeps,
            .manner = "synchronous",
            .remedy = "use fewer workers, so that more coordinates see each other's draws",
            .memory = {.copies = 5.0 + (options.isReal() ? options.workers : 0)}};
}

}  // namespace

SamplerType synchronousGibbs() {
    return {.choice = {"synchronous", "Synchronous"},
            .timing = GibbsOptions::Synchronous,
            .keys = {kInnerSweeps, kTransport},
            .configure = configureSynchronous};
}

void sweepBlocks(const Target& target, const std::vector<int>& blocks, int sweeps,
                 BlockSampler& blockSampler, Point& state) {
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (const int block : blocks)
            put(target, block, blockSampler.propose(target, state, block).values, state);
    }
}

void noteExchange(const Partition& partition, int workers, std::int64_t round, WorkerLog& log) {
    const int shown = std::min(workers, 8);
    const auto start = static_cast<double>(round);
    const auto firstBlockOf = [&](int worker) {
        const Subdomain& subdomain = partition.subdomainOf(worker);
        return subdomain.numberInTarget(subdomain.own.front());
    };
    for (int worker = 0; worker < shown; ++worker)
        log.note({WorkerEvent::Update, start, worker, firstBlockOf(worker)});
    for (int receiver = 0; receiver < shown; ++receiver) {
        for (int sender = 0; sender < shown; ++sender) {
            if (sender == receiver) continue;
            log.note(
                {WorkerEvent::Taken, start + 1, receiver, firstBlockOf(sender), start, sender});
        }
    }
}

}  // namespace tempera
