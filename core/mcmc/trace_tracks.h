#pragma once

// What is recorded of traced chains. The names are part of the JSON output and of run files.
namespace tempera::tracks {

// In front of the names for the block Gibbs chains that run beside the workers during training.
inline constexpr const char* kReferencePrefix = "reference_";

// Series of diagnostics: the worst over the traced variables.
inline constexpr const char* kRhat = "rhat";
inline constexpr const char* kEssBulk = "ess_bulk";
inline constexpr const char* kEssTail = "ess_tail";
inline constexpr const char* kLargestDeviation = "largest_deviation";

// Series of the MH acceptance probability. The last two are of messages that would change a value.
inline constexpr const char* kMeanAcceptance = "mean_acceptance";
inline constexpr const char* kLowAcceptanceShare = "low_acceptance_share";
inline constexpr const char* kChangingShare = "changing_share";
inline constexpr const char* kChangingAcceptance = "changing_acceptance";

// Series that compare the first chain with the exact answer.
inline constexpr const char* kEstimatedFrom = "estimated_from";
inline constexpr const char* kCovarianceError = "covariance_error";
inline constexpr const char* kScaledError = "scaled_covariance_error";
inline constexpr const char* kVarianceRatio = "variance_ratio";
inline constexpr const char* kKlDivergence = "kl_divergence";
inline constexpr const char* kMeanError = "mean_error";
inline constexpr const char* kLeastSdRatio = "least_sd_ratio";
inline constexpr const char* kGreatestSdRatio = "greatest_sd_ratio";
inline constexpr const char* kBoundaryCorrelation = "boundary_correlation";
inline constexpr const char* kExactBoundaryCorrelation = "exact_boundary_correlation";
inline constexpr const char* kEnergyError = "energy_error";
inline constexpr const char* kTotalVariation = "total_variation";
inline constexpr const char* kMarginalError = "marginal_error";
inline constexpr const char* kImpossibleShare = "impossible_share";

// Posterior means of a Gaussian process's parameters. Each has another series, ending in _sd.
inline constexpr const char* kGpMean = "gp_mean";
inline constexpr const char* kSignalVariance = "signal_variance";
inline constexpr const char* kNoiseVariance = "noise_variance";

// Of real workers, and of a replay of their delays.
inline constexpr const char* kMeanStaleness = "mean_staleness";
inline constexpr const char* kStaleness = "staleness";  // Frames: double [Staleness bin]

// Of topic models.
inline constexpr const char* kPerplexity = "perplexity";
inline constexpr const char* kSamplePerplexity = "sample_perplexity";
inline constexpr const char* kTopWords = "top_words";  // Frames: bytes, a line a topic, with tabs.
inline constexpr const char* kTopicShares = "topic_shares";      // double [topic]
inline constexpr const char* kTopicPictures = "topic_pictures";  // float [topic][word]

// Series of theory, and of the mixing time that it predicts.
inline constexpr const char* kSpectralRadius = "spectral_radius";
inline constexpr const char* kDominanceRadius = "dominance_radius";
inline constexpr const char* kPredictedCovarianceError = "predicted_covariance_error";
inline constexpr const char* kPredictedScaledError = "predicted_scaled_covariance_error";
inline constexpr const char* kPredictedVarianceRatio = "predicted_variance_ratio";
inline constexpr const char* kMixingTime = "mixing_time";
inline constexpr const char* kSequentialMixingTime = "sequential_mixing_time";
inline constexpr const char* kPredictedMixingTime = "predicted_mixing_time";
inline constexpr const char* kEffectiveDelay = "effective_delay";
inline constexpr const char* kSlowingPerDelay = "slowing_per_delay";
inline constexpr const char* kCouplingTrials = "coupling_trials";

// Frames of traces: float [variable][chain or worker][draw]. One more variable, the last, says how
// long before the end each draw was made.
inline constexpr const char* kWholeTrace = "whole_trace";    // Evenly thinned.
inline constexpr const char* kRecentTrace = "recent_trace";  // Consecutive.
inline constexpr const char* kWorkerTrace = "worker_trace";  // Likewise, of the first chain.
inline constexpr const char* kDraws = "draws";  // double, with no ages: chains from a file, whole.

// Frames of diagnostics.
inline constexpr const char* kAutocorrelation = "autocorrelation";  // float [variable][chain][lag]
inline constexpr const char* kRanks = "ranks";                      // float [variable][chain][bin]
inline constexpr const char* kSummary = "summary";  // double [variable][SummaryColumn]
inline constexpr const char* kVerdict = "verdict";  // bytes: the level, then the reason
enum SummaryColumn : unsigned char { Mean, Sd, Rhat, EssBulk, EssTail, Mcse, Count, Code, Columns };

// Frames of the first chain: double unless noted.
inline constexpr const char* kEvents = "events";  // [event][WorkerEvent column]
inline constexpr const char* kAcceptanceCounts = "acceptance_counts";  // [all, changing][bin]
inline constexpr const char* kCovariance = "covariance";  // [measured, true][row][column]
inline constexpr const char* kPredictedCovariance = "predicted_covariance";  // [row][column]
inline constexpr const char* kMarginals = "marginals";      // [variable][x, measured, true][bin]
inline constexpr const char* kBand = "band";                // [BandRow][point]
inline constexpr const char* kFrequencies = "frequencies";  // [measured, true][row][column]
inline constexpr const char* kStates = "states";            // bytes [chain][pixel]; of every chain
enum BandRow : unsigned char { X, Observed, ExactMean, ExactSd, SampledMean, SampledSd, Rows };

}  // namespace tempera::tracks
