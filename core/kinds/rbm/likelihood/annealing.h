#pragma once

#include "kinds/rbm/model/model.h"
#include "numeric/matrix.h"
#include "numeric/unit_matrix.h"
#include "numeric/work_done.h"

// Estimates of log Z for models too large to sum. Betas are evenly spaced, from independent units.
namespace tempera {

// AIS and reverse AIS that are further apart than this, in nats, are flagged.
inline constexpr double kWideAisGap = 3;

struct AnnealingOptions {
    int steps = 0;    // Betas after the first; for stepping stones, scans of the ladder.
    int repeats = 0;  // Independent chains or ladders; at least two.
    std::uint64_t seed = 0;
    std::uint64_t occasion = 0;  // Each gets random streams of its own.
};

// The standard error comes from the repeats, and so leaves out the bias that they share.
struct LogPartition {
    double value = 0;
    double standardError = 0;
    double effectiveRepeats = 0;  // Of importance weights: (sum of w)^2 / sum of w^2.
    std::int64_t roundTrips = 0;  // Of ladders.
};

// Annealed importance sampling (Neal 2001; Salakhutdinov and Murray 2008). It tends to be too low,
// which flatters the likelihood. Each sweep adds one to `work`, here and below.
LogPartition annealedLogPartition(const Rbm& model, const Parameters& independent,
                                  const AnnealingOptions& options, ThreadPool& pool,
                                  WorkDone& work);

// Reverse AIS (Burda, Grosse and Salakhutdinov 2015) melts each example, with one chain, and errs
// the other way. This is the mean of the log Z that their likelihoods imply; `repeats` is not used.
LogPartition reverseLogPartition(const Rbm& model, const Parameters& independent,
                                 const UnitMatrix& examples, const AnnealingOptions& options,
                                 ThreadPool& pool, WorkDone& work);

struct AnnealedBounds {
    LogPartition forward;
    LogPartition reverse;

    double width() const;  // Of the band that spans both, each with its standard error.
};

// Both of those, side by side. It sets the total of `work`.
AnnealedBounds annealedBothWays(const Rbm& model, const Parameters& independent,
                                const UnitMatrix& examples, const AnnealingOptions& options,
                                ThreadPool& pool, WorkDone& work);

// Stepping stones (Xie and others 2011): ratios of neighbouring Z from a tempered ladder, with
// alternating swaps. The first fifth of the scans is left out.
LogPartition steppingStoneLogPartition(const Rbm& model, const Parameters& independent, int rungs,
                                       const AnnealingOptions& options, ThreadPool& pool,
                                       WorkDone& work);

}  // namespace tempera
