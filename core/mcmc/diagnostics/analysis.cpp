#include "mcmc/diagnostics/analysis.h"

#include "mcmc/diagnostics/autocorrelation.h"
#include "mcmc/trace_tracks.h"

namespace tempera {
namespace {

Array floatFrameOf(const std::vector<Draws>& table) {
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
    report.values = {{tracks::kRhat, rhat}, {tracks::kEssBulk, bulk}, {tracks::kEssTail, tail}};
    report.frames[tracks::kSummary] = {{std::ssize(diagnoses), tracks::Columns}, std::move(rows)};
}

}  // namespace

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
    report.frames[tracks::kRanks] = floatFrameOf(ranks);
    report.frames[tracks::kAutocorrelation] = floatFrameOf(correlations);
    report.frames[tracks::kVerdict] = judge(evidence).toFrame();
    return report;
}

void mergeInto(Report& report, const Report& part, const std::string& prefix) {
    for (const auto& [name, value] : part.values) report.values[prefix + name] = value;
    for (const auto& [name, frame] : part.frames) report.frames[prefix + name] = frame;
}

}  // namespace tempera
