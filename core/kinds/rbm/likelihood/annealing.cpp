

#include "kinds/rbm/likelihood/annealing.h"

#include <numeric>

#include "kinds/rbm/model/annealed_chains.h"
#include "mcmc/tempering/round_trips.h"
#include "numeric/log_space.h"
#include "numeric/moments.h"

namespace tempera {
namespace {

enum AnnealingStream : std::uint8_t { Forward, Reverse, Stones, Streams };

float betaAt(int step, int steps) {
    return static_cast<float>(static_cast<double>(step) / steps);
}

// For each chain, log Z_0 plus the sum of log f_k(v) - log f_k-1(v). Forwards, v is the state
// before the sweep at beta k; from `examples` backwards, it is the state after that sweep.
std::vector<double> pathSums(const Rbm& unrounded, const Parameters& base,
                             const UnitMatrix* examples, const AnnealingOptions& options,
                             ThreadPool& pool, WorkDone& work) {
    Rbm model = unrounded;
    model.roundTo(Rbm::kMostFractionBits, pool);
    const int count = examples ? examples->rows() : options.repeats;
    // The more rows share a pass over the weights, the less each pays for it.
    const int rowsPerTask = std::clamp(divideRoundingUp(count, pool.threads()), 25, 100);
    std::vector<double> sums(count);
    pool.forEach(divideRoundingUp(count, rowsPerTask), [&](int task) {
        const Range rows{task * rowsPerTask, std::min(count, (task + 1) * rowsPerTask)};
        AnnealedChains chains(
            model, base, rows.size(),
            {options.seed, Purpose::Annealing, static_cast<std::uint64_t>(rows.begin),
             options.occasion * Streams + (examples ? Reverse : Forward)});
        if (examples) chains.startAt(model, examples->slice(rows));
        std::fill_n(&sums[rows.begin], rows.size(), chains.baseLogPartition());
        const auto addLastStep = [&] {
            for (int row = 0; row < rows.size(); ++row)
                sums[rows.begin + row] += chains.logRatioToUnrounded(row);
        };
        if (examples) addLastStep();
        for (int taken = 0; taken < options.steps; ++taken) {
            pool.throwIfCancelled();
            const int k = examples ? options.steps - taken : taken + 1;
            const float beta = betaAt(k, options.steps);
            std::ranges::fill(chains.betas, beta);
            if (examples) chains.sweep();
            for (int row = 0; row < rows.size(); ++row) {
                sums[rows.begin + row] += chains.logRatio(row, betaAt(k - 1, options.steps), beta);
            }
            if (!examples) chains.sweep();
            work.done += rows.size();
        }
        if (!examples) addLastStep();
    });
    return sums;
}

LogPartition oneLadder(const Rbm& model, const Parameters& base, int rungs, int scans,
                       StreamKey key, const ThreadPool& pool, WorkDone& work) {
    AnnealedChains chains(model, base, rungs, key);
    Random coins({key.seed, Purpose::Swaps, key.index, Stones});
    // States stay in their rows, and exchange their betas.
    std::vector<int> rowAt(rungs);
    std::iota(rowAt.begin(), rowAt.end(), 0);
    const auto logRatioOnward = [&](int row, int rung) {
        return chains.logRatio(row, betaAt(rung, rungs - 1), betaAt(rung + 1, rungs - 1));
    };
    RoundTrips trips(rungs);
    const int warmUp = scans / 5;
    std::vector logSums(rungs - 1, -std::numeric_limits<double>::infinity());
    for (int scan = 0; scan < scans; ++scan) {
        pool.throwIfCancelled();
        // The ladder cools gradually, so that its cold rungs do not start in a poor mode.
        const double cooled = std::min(1.0, 2.0 * (scan + 1) / (warmUp + 1));
        for (int rung = 0; rung < rungs; ++rung)
            chains.betas[rowAt[rung]] = static_cast<float>(cooled * betaAt(rung, rungs - 1));
        chains.sweep();
        work.done += rungs;
        if (cooled < 1) continue;
        for (int rung = 0; rung + 1 < rungs && scan >= warmUp; ++rung)
            logSums[rung] = logSumExp(std::array{logSums[rung], logRatioOnward(rowAt[rung], rung)});
        for (int rung = scan % 2; rung + 1 < rungs; rung += 2) {
            if (std::log(coins.uniform()) <
                logRatioOnward(rowAt[rung], rung) - logRatioOnward(rowAt[rung + 1], rung))
                std::swap(rowAt[rung], rowAt[rung + 1]);
        }
        trips.seenAtColdEnd(rowAt.back());
        trips.seenAtHotEnd(rowAt.front());
    }
    return {.value = chains.baseLogPartition() + std::reduce(logSums.begin(), logSums.end()) -
                     (rungs - 1) * std::log(scans - warmUp),
            .roundTrips = trips.completed};
}

}  // namespace

LogPartition annealedLogPartition(const Rbm& model, const Parameters& independent,
                                  const AnnealingOptions& options, ThreadPool& pool,
                                  WorkDone& work) {
    std::vector<double> weights = pathSums(model, independent, nullptr, options, pool, work);
    const double logMean = logSumExp(weights) - std::log(options.repeats);
    for (double& weight : weights) weight = std::exp(weight - logMean);
    // With the mean weight at 1, its standard error is that of its log.
    const double squares = std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0);
    return {logMean, meanOf(weights).standardError, std::pow(options.repeats, 2) / squares};
}

LogPartition reverseLogPartition(const Rbm& model, const Parameters& independent,
                                 const UnitMatrix& examples, const AnnealingOptions& options,
                                 ThreadPool& pool, WorkDone& work) {
    const Mean mean = meanOf(pathSums(model, independent, &examples, options, pool, work));
    return {mean.value, mean.standardError};
}

double AnnealedBounds::width() const {
    return std::fmax(forward.value + forward.standardError, reverse.value + reverse.standardError) -
           std::fmin(forward.value - forward.standardError, reverse.value - reverse.standardError);
}

AnnealedBounds annealedBothWays(const Rbm& model, const Parameters& independent,
                                const UnitMatrix& examples, const AnnealingOptions& options,
                                ThreadPool& pool, WorkDone& work) {
    work.total = std::int64_t{options.steps} * (options.repeats + examples.rows());
    AnnealedBounds bounds;
    pool.forEach(2, [&](int way) {
        if (way == Forward) {
            bounds.forward = annealedLogPartition(model, independent, options, pool, work);
        } else {
            bounds.reverse = reverseLogPartition(model, independent, examples, options, pool, work);
        }
    });
    return bounds;
}

LogPartition steppingStoneLogPartition(const Rbm& model, const Parameters& independent, int rungs,
                                       const AnnealingOptions& options, ThreadPool& pool,
                                       WorkDone& work) {
    std::vector<double> values(options.repeats);
    std::atomic<std::int64_t> roundTrips = 0;
    pool.forEach(options.repeats, [&](int ladder) {
        const StreamKey key{options.seed, Purpose::Annealing,
                            static_cast<std::uint64_t>(ladder) * rungs, Stones};
        const LogPartition one =
            oneLadder(model, independent, rungs, options.steps, key, pool, work);
        values[ladder] = one.value;
        roundTrips += one.roundTrips;
    });
    const Mean mean = meanOf(values);
    return {.value = mean.value, .standardError = mean.standardError, .roundTrips = roundTrips};
}

}  // namespace tempera
