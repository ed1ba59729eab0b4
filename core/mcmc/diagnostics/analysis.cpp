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

// The draws that are worth one independent draw within a chain: 1 + 2 times the sum of the chains'
// mean autocorrelation until it dies away. Infinite if it does not within the lags at hand.
double correlationTime(const Draws& correlations) {
    constexpr double kDiedAway = 0.02;
    double time = 1;
    for (std::size_t lag = 1; lag < correlations.front().size(); ++lag) {
        double mean = 0;
        for (const auto& chain : correlations) {
            if (!std::isnan(chain[lag]))
                mean += chain[lag] / static_cast<double>(correlations.size());
        }
        if (mean < kDiedAway) return time;
        time += 2 * mean;
    }
    return std::numeric_limits<double>::infinity();
}

Draws autocorrelationsOf(const Draws& chains, int mostLag) {
    Draws correlations;
    for (const auto& chain : chains) correlations.push_back(autocorrelation(chain, mostLag));
    return correlations;
}

// That a chain never moves says little if the others hardly do.
bool mayRestByChance(const Draws& chains) {
    constexpr int kTellingMoves = 10;
    int moves = 0;
    int moving = 0;
    for (const auto& chain : chains) {
        const int before = moves;
        for (std::size_t draw = 1; draw < chain.size(); ++draw)
            moves += chain[draw] != chain[draw - 1] ? 1 : 0;
        moving += moves > before ? 1 : 0;
    }
    return moves < kTellingMoves * moving;
}

// A run that goes on is judged a hundred times, so it raises no alarm on what a healthy chain of
// its length often shows. For those, R-hat^2 - 1 is an F ratio over the ESS of half a chain.
void allowForChance(const Draws& chains, Diagnosis& found) {
    constexpr double kGrossRhat = 1.2;  // Brooks and Gelman 1998.
    if (found.verdict == ChainVerdict::NotFinite) return;
    const auto draws = static_cast<double>(found.draws);
    if (draws < MixingLimits().leastEssPerChain) found.verdict = ChainVerdict::TooFewDraws;
    if (found.verdict == ChainVerdict::Stuck && mayRestByChance(chains))
        found.verdict = ChainVerdict::NotMixed;
    if (found.verdict != ChainVerdict::NotMixed || !(found.rhat < kGrossRhat)) return;
    const double rareRatio = 3 + 8.0 / found.chains;
    const double time = correlationTime(autocorrelationsOf(chains, static_cast<int>(draws / 2)));
    if (found.rhat * found.rhat - 1 < rareRatio * time / (draws / 2))
        found.verdict = ChainVerdict::TooFewDraws;
}

// The bulk ESS of the slowest variable for each draw before thinning. Thinned draws that are nearly
// independent cap it, but they also rule out a slow mode, so that the newest draws can speak.
double essPerDraw(const TraceSample& sample, const Evidence& evidence,
                  const std::vector<Draws>& correlations) {
    constexpr double kNearlyIndependent = 0.85;
    double least = Evidence::kUnknown;
    for (std::size_t k = 0; k < correlations.size(); ++k) {
        const Diagnosis& found = evidence.diagnoses[k];
        const auto judged = static_cast<double>(found.draws);
        double share = found.essBulk / found.chains / sample.length;
        if (judged < sample.length && found.essBulk > kNearlyIndependent * found.chains * judged)
            share = std::max(share, 1 / correlationTime(correlations[k]));
        least = std::fmin(least, share);
    }
    return least;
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
        evidence.diagnoses[k] = diagnose(sample.spread[k]);
        if (evidence.goesOn) allowForChance(sample.spread[k], evidence.diagnoses[k]);
        ranks[k] = rankHistogram(sample.spread[k], kRankBins);
        correlations[k] = autocorrelationsOf(
            (sample.consecutive.empty() ? sample.spread : sample.consecutive)[k], kMostLag);
    });
    Report report;
    addSummary(evidence, report);
    report.set(frames::kRanks, floatFrameOf(ranks));
    report.set(frames::kAutocorrelation, floatFrameOf(correlations));

    std::ranges::copy(errorsFromLaws(evidence.variables, sample.spread),
                      std::back_inserter(evidence.errors));
    const auto [diagnostics, exact, verdict] = judge(evidence);
    report.set(frames::kVerdict, verdict.toFrame());
    report.set(frames::kDiagnosticFinding, diagnostics.toFrame());
    if (exact) report.set(frames::kExactFinding, exact->toFrame());
    if (std::isnan(evidence.sweepsPerDraw)) return report;
    const double worth = verdict.isAlarm() || evidence.sweepsPerDraw == 0
                             ? Evidence::kUnknown
                             : essPerDraw(sample, evidence, correlations);
    report.values[series::kEssPerSweep] = worth / evidence.sweepsPerDraw;
    report.values[series::kEssPerStep] = worth * evidence.drawsPerStep;
    return report;
}

FrameTypes analysisFrames() {
    return {frames::kAutocorrelation,   frames::kRanks,       frames::kSummary, frames::kVerdict,
            frames::kDiagnosticFinding, frames::kExactFinding};
}

std::string alarmOn(const ArmRecording& arm) {
    const auto frame = arm.frameAt(frames::kVerdict, kLatest);
    const Verdict verdict = frame ? Verdict::fromFrame(*frame) : Verdict();
    return std::string(verdict.isAlarm() ? verdict.words() : "");
}

double essPerSecond(const ArmRecording& arm, Step step) {
    const Series* series = arm.findSeries(series::kEssPerStep);
    const Series::Entry* entry = series ? series->at(step) : nullptr;
    if (!entry) return Evidence::kUnknown;
    Step since = 0;
    for (const Change& change : arm.changes) {
        if (change.step < entry->step) since = change.step;
    }
    return entry->value * static_cast<double>(entry->step - since) /
           (arm.clockAt(entry->step).seconds - arm.clockAt(since).seconds);
}

}  // namespace tempera
