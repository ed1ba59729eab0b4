#include "mcmc/diagnostics/analysis.h"

#include "mcmc/diagnostics/autocorrelation.h"

namespace tempera {
namespace {

Tensor<float> floatFrameOf(const std::vector<Draws>& table) {
    std::vector<float> values;
    for (const Draws& variable : table) {
        for (const auto& chain : variable) values.insert(values.end(), chain.begin(), chain.end());
    }
    return {{std::ssize(table), std::ssize(table[0]), std::ssize(table[0][0])}, std::move(values)};
}

// The draws that are worth one independent draw of the slowest variable: 1 + 2 times the sum of the
// chains' mean autocorrelation until it dies away. Infinite if it does not within the lags at hand.
double longestCorrelationTime(const std::vector<Draws>& correlations) {
    constexpr double kDiedAway = 0.02;
    double longest = 1;
    for (const Draws& chains : correlations) {
        double time = 1;
        for (int lag = 1;; ++lag) {
            if (lag > kMostLag) return std::numeric_limits<double>::infinity();
            double mean = 0;
            for (const auto& chain : chains)
                mean += chain[lag] / static_cast<double>(chains.size());
            if (mean < kDiedAway) break;
            time += 2 * mean;
        }
        longest = std::max(longest, time);
    }
    return longest;
}

void addSummary(const Evidence& evidence, Report& report) {
    const std::vector<Diagnosis>& diagnoses = evidence.diagnoses;
    double rhat = std::nan("");
    double bulk = rhat;
    double tail = rhat;
    std::vector<double> rows;
    for (const Diagnosis& each : diagnoses) {
        rows.insert(rows.end(),
                    {each.mean, each.sd, each.rhat, each.essBulk, each.essTail, each.mcseMean,
                     static_cast<double>(each.draws), static_cast<double>(each.verdict)});
        // Between two modes that chains barely leave, R-hat has no bound, and would swamp the
        // curve.
        if (evidence.variables[&each - diagnoses.data()].isMode) continue;
        rhat = std::fmax(rhat, each.rhat);
        bulk = std::fmin(bulk, each.essBulk);
        tail = std::fmin(tail, each.essTail);
    }
    report.values = {{series::kRhat, rhat}, {series::kEssBulk, bulk}, {series::kEssTail, tail}};
    report.set(frames::kSummary, {{std::ssize(diagnoses), SummaryColumn::Count}, std::move(rows)});
}

bool isValidSummary(const TensorView<double>& summary, const FrameSource& /*source*/) {
    constexpr int kVerdicts = static_cast<int>(ChainVerdict::NotFinite) + 1;
    for (int variable = 0; variable < summary.extent(0); ++variable) {
        if (!areBelow(summary.row(variable, SummaryColumn::Draws), 1e13) ||
            !areBelow(summary.row(variable, SummaryColumn::Verdict), kVerdicts))
            return false;
    }
    return true;
}

}  // namespace

const Frame<float> frames::kAutocorrelation("autocorrelation",
                                            {variableAxis(), {"chain"}, {"lag", kMostLag + 1}},
                                            "The autocorrelation of consecutive draws.");
const Frame<float> frames::kRanks(
    "ranks", {variableAxis(), {"chain"}, {"bin", kRankBins}},
    "The share of a chain's draws in each range of the pooled ranks.");
const Frame<double> frames::kSummary(
    "summary", {variableAxis(), {"column", SummaryColumn::Count}},
    "Mean, sd, R-hat, bulk ESS, tail ESS, MCSE, draws a chain, and a verdict: 0 ok, 1 not mixed, 2 "
    "too few draws, 3 stuck, 4 constant, 5 not finite.",
    isValidSummary);

Report analyse(const TraceSample& sample, Evidence evidence, ThreadPool& pool) {
    const auto variables = static_cast<int>(sample.spread.size());
    std::vector<Draws> ranks(variables);
    std::vector<Draws> correlations(variables);
    evidence.diagnoses.resize(variables);
    pool.forEach(variables, [&](int k) {
        pool.throwIfCancelled();
        evidence.diagnoses[k] = diagnose(sample.spread[k], evidence.limits);
        ranks[k] = rankHistogram(sample.spread[k], kRankBins);
        for (const auto& chain :
             (sample.consecutive.empty() ? sample.spread : sample.consecutive)[k])
            correlations[k].push_back(autocorrelation(chain, kMostLag));
    });
    // A short window cannot see a slow mode. Thinned draws that are nearly independent rule one
    // out.
    const auto isUnslowed = [](const Diagnosis& each) {
        return 2 * each.essBulk > static_cast<double>(each.chains * each.draws);
    };
    if (std::ranges::all_of(evidence.diagnoses, isUnslowed))
        evidence.independentDraws = sample.length / longestCorrelationTime(correlations);
    Report report;
    addSummary(evidence, report);
    report.set(frames::kRanks, floatFrameOf(ranks));
    report.set(frames::kAutocorrelation, floatFrameOf(correlations));
    report.set(frames::kVerdict, judge(evidence).toFrame());
    return report;
}

FrameTypes analysisFrames() {
    return {frames::kAutocorrelation, frames::kRanks, frames::kSummary, frames::kVerdict};
}

}  // namespace tempera
