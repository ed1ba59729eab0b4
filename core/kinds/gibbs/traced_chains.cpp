#include "kinds/gibbs/traced_chains.h"

#include "mcmc/diagnostics/analysis.h"
#include "mcmc/short_frames.h"

namespace tempera {
namespace {

constexpr int kWorkerDrawsShown = 100;

int workersTraced(const GibbsChain& chain) {
    return std::min(TracedChains::kMostWorkersTraced, static_cast<int>(chain.copies().size()));
}

}  // namespace

const Frame<float> frames::kWorkerTrace(
    "worker_trace", traceAxes("worker"),
    "Like `recent_trace`, for the copies of the first chain's workers.");
const Frame<std::uint8_t> frames::kStates("states", {{"chain"}, pixelAxis()},
                                          "Each chain's state, where that makes a picture.");

FrameTypes TracedChains::frameTypes() {
    return joined({{frames::kWholeTrace, frames::kRecentTrace},
                   analysisFrames(),
                   {frames::kWorkerTrace, frames::kEvents, frames::kAcceptanceCounts,
                    frames::kStaleness, frames::kStates}});
}

TracedChains::TracedChains(std::shared_ptr<const Problem> problem,
                           const TracedChainsOptions& options)
    : problem_(std::move(problem)),
      options_(options),
      variables_(problem_->variables()),
      traces_(static_cast<int>(variables_.size()), options.chains, options.judged),
      observation_(variables_.size() * options.chains) {
    QuickRandom random({options.key.seed, Purpose::Starts, 0, options.key.generation});
    std::vector<Point> starts(options.chains);
    for (int chain = 0; chain < options.chains; ++chain)
        starts[chain] = problem_->start(chain, random);
    for (int chain = 0; chain < options.chains && problem_->hyperprior(); ++chain)
        parameters_.push_back(problem_->hyperprior()->firstParameters(chain));
    startChains(starts);
    observe();
    startDeviation_ = largestDeviationIn(traces_.recentFrame(1, 0));
}

void TracedChains::startChains(const std::vector<Point>& starts) {
    chains_.clear();
    StreamKey key = options_.key;
    key.generation += switchedAt_;
    for (key.index = 0; key.index < starts.size(); ++key.index) {
        const auto shared = chains_.empty() ? nullptr : chains_.front()->partition();
        chains_.push_back(
            sampler().start(problem_->target(), {starts[key.index], key, round_, shared}));
    }
    targets_.resize(parameters_.size());
    for (std::size_t chain = 0; chain < parameters_.size(); ++chain) retarget(chain);
    workerTraces_ = {kWorkerDrawsShown, {std::ssize(variables_), workersTraced(*chains_.front())}};
    estimates_ = Estimates(problem_->statisticCount());
}

void TracedChains::switchTo(std::shared_ptr<const Problem> problem, const Sampler& sampler) {
    options_.sampler = sampler;
    if (round_ == 0) {
        // There is nothing to hand over, and the run equals a fresh one.
        *this = TracedChains(std::move(problem), options_);
        return;
    }
    problem_ = std::move(problem);
    variables_ = problem_->variables();
    switchedAt_ = round_;
    std::vector<Point> starts(chains_.size());
    std::ranges::transform(chains_, starts.begin(), &GibbsChain::state);
    // A chain that has run away would only do so again at once.
    for (std::size_t chain = 1; chain < chains_.size(); ++chain) {
        QuickRandom random(
            {options_.key.seed, Purpose::Starts, chain, 1U + static_cast<std::uint64_t>(round_)});
        if (chains_[chain]->hasDiverged())
            starts[chain] = problem_->start(static_cast<int>(chain), random);
    }
    startChains(starts);
    log_.forgetSampler();
    traces_.startJudging();
}

bool TracedChains::advance(const ThreadPool& pool, Step most) {
    const Step before = round_;
    round_ += sampler().options.isReal()
                  ? std::min(most, options_.spacing - round_ % options_.spacing)
                  : 1;
    const bool looks = round_ % options_.spacing == 0;
    if (!sampler().options.isReal()) {
        pool.throwIfCancelled();
        play(1);
    } else if (looks) {
        // They meet on the way only if a stop would otherwise take long.
        constexpr Step kMostDraws = 10'000'000;
        const Step drawsPerRound =
            sampler().sweepsPerRound > 0
                ? kMostDraws
                : Step{sampler().options.workers} * problem_->target().blockSize();
        const Step longest = divideRoundingUp(kMostDraws, drawsPerRound);
        for (Step owed = std::min(options_.spacing, round_ - switchedAt_); owed > 0;
             owed -= longest) {
            pool.throwIfCancelled();
            play(std::min(owed, longest));
        }
    }
    if (looks) {
        drawParameters();
        observe();
    }
    const Step burnInEnd = switchedAt_ + options_.burnIn;
    if (before < burnInEnd && burnInEnd <= round_) estimates_.endBurnIn();
    return !chains_.front()->hasDiverged();
}

void TracedChains::play(Step rounds) {
    for (std::size_t chain = 0; chain < chains_.size(); ++chain) {
        if (chains_[chain]->hasDiverged()) continue;
        chains_[chain]->advance(targets_.empty() ? problem_->target() : *targets_[chain],
                                chain == 0 ? log_ : discarded_, rounds);
    }
}

void TracedChains::drawParameters() {
    for (std::size_t chain = 0; chain < parameters_.size(); ++chain) {
        QuickRandom random({options_.key.seed, Purpose::Hyperparameters, chain,
                            static_cast<std::uint64_t>(round_)});
        problem_->hyperprior()->drawParameters(chains_[chain]->ownersState(problem_->target()),
                                               random, parameters_[chain]);
        retarget(chain);
    }
}

void TracedChains::retarget(std::size_t chain) {
    targets_[chain] = problem_->hyperprior()->targetGiven(parameters_[chain]);
    chains_[chain]->retarget(*targets_[chain]);
}

void TracedChains::observe() {
    const std::size_t parameters = parameters_.empty() ? 0 : parameters_.front().size();
    const auto trace = [&](std::span<float> into, int column, int columns, int chain, int worker) {
        traceInto(into, column, columns, *problem_, chains_[chain]->copyOf(worker));
        for (std::size_t k = 0; k < parameters; ++k)
            into[(variables_.size() - parameters + k) * columns + column] =
                static_cast<float>(parameters_[chain][k]);
    };
    for (int chain = 0; chain < options_.chains; ++chain)
        trace(observation_, chain, options_.chains, chain, 0);
    traces_.add(observation_);

    const GibbsChain& first = *chains_.front();
    const std::span<float> copies = workerTraces_.next();
    const int count = workersTraced(first);
    for (std::size_t k = 0; k < variables_.size(); ++k)
        copies[k * count] = observation_[k * options_.chains];
    for (int worker = 1; worker < count; ++worker) trace(copies, worker, count, 0, worker);
    problem_->addStatistics(first, estimates_.sums());
    const std::span<double> moments = estimates_.sums().last(2 * parameters);
    for (std::size_t k = 0; k < parameters; ++k) {
        moments[k] += parameters_[0][k];
        moments[parameters + k] += parameters_[0][k] * parameters_[0][k];
    }
    estimates_.count();
}

double TracedChains::largestDeviationIn(const Tensor<float>& trace) const {
    double largest = std::nan("");
    for (std::size_t k = 0; k < variables_.size(); ++k) {
        if (variables_[k].sd == 0) continue;
        for (const float value : trace.row(k))
            largest = std::fmax(largest, std::abs(value - variables_[k].mean) / variables_[k].sd);
    }
    return largest;
}

void TracedChains::addAcceptance(Report& report) const {
    if (sampler().options.timing == GibbsOptions::Synchronous) return;
    const auto& [all, changing] = log_.acceptance;
    report.values[series::kMeanAcceptance] = all.sum / all.count();
    report.values[series::kLowAcceptanceShare] = all.count(AcceptanceSums::kLowBins) / all.count();
    if (std::ranges::all_of(variables_, [](const Variable& each) { return each.sd == 0; })) {
        report.values[series::kChangingShare] = changing.count() / all.count();
        report.values[series::kChangingAcceptance] = changing.sum / changing.count();
    }
    std::vector<double> counts(all.counts.begin(), all.counts.end());
    counts.insert(counts.end(), changing.counts.begin(), changing.counts.end());
    report.set(frames::kAcceptanceCounts, {{2, AcceptanceSums::kBins}, std::move(counts)});
}

// The burn-in goes only once as much has come after it, so that an estimate is never empty.
bool TracedChains::dropsBurnIn() const {
    return round_ >= switchedAt_ + 2 * options_.burnIn && estimates_.hasPassedBurnIn();
}

void TracedChains::addEstimates(Report& report) const {
    if (estimates_.isEmpty()) return;
    report.values[series::kEstimatedFrom] =
        static_cast<double>(switchedAt_ + (dropsBurnIn() ? options_.burnIn : 0));
    problem_->estimate(estimates_.averages(dropsBurnIn()), chains_.front()->options(), report);
}

Report TracedChains::report(Step roundsPerUnit) const {
    const auto inUnits = [&](Step rounds) {
        return static_cast<double>(rounds) / static_cast<double>(roundsPerUnit);
    };
    const double spacing = inUnits(options_.spacing);
    const double age = inUnits(round_ % options_.spacing);
    Report report;
    const Tensor<float> recent = traces_.recentFrame(spacing, age);
    report.set(frames::kWholeTrace, shortenedTrace(traces_.wholeFrame(spacing, age), variables_));
    report.set(frames::kRecentTrace, shortenedTrace(recent, variables_));
    report.set(
        frames::kWorkerTrace,
        shortenedTrace(traceFrameOf(workerTraces_, kWorkerDrawsShown, spacing, age), variables_));
    report.set(frames::kEvents, log_.events());
    if (const double deviation = largestDeviationIn(recent); !std::isnan(deviation))
        report.values[series::kLargestDeviation] = deviation;
    addAcceptance(report);
    log_.staleness.addTo(report);
    addEstimates(report);

    if (const std::optional<ImageShape> shape = problem_->picture()) {
        std::vector<std::uint8_t> pixels;
        for (const auto& chain : chains_) {
            for (int pixel = 0; pixel < shape->pixels(); ++pixel)
                pixels.push_back(chain->state()[problem_->coordinateAt(pixel)] > 0 ? 1 : 0);
        }
        report.set(frames::kStates, {{options_.chains, shape->pixels()}, std::move(pixels)});
    }
    return report;
}

Measurement TracedChains::diagnosis(double warmUp, const Values& values, Remedies remedies) const {
    const auto valueOf = [&](const char* name) {
        return values.contains(name) ? values.at(name) : Evidence::kUnknown;
    };
    const GibbsOptions& options = chains_.front()->options();
    const auto spacing = static_cast<double>(options_.spacing);
    const double sweepsPerRound = sampler().sweepsPerRound > 0
                                      ? sampler().sweepsPerRound
                                      : 1.0 * options.workers / problem_->target().blocks();
    Evidence evidence{.variables = variables_,
                      .sweepsPerDraw = sweepsPerRound * spacing,
                      .drawsPerStep = options_.chains / spacing,
                      .diverged = chains_.front()->hasDiverged(),
                      .lowAcceptanceShare = valueOf(series::kLowAcceptanceShare),
                      .messages = log_.acceptance.all.count(),
                      .spectralRadius = valueOf(series::kSpectralRadius),
                      .largestDeviation = valueOf(series::kLargestDeviation),
                      .startDeviation = startDeviation_,
                      .isExactSampler = sampler().isExact() &&
                                        !(problem_->hyperprior() && sampler().isProvedExact),
                      .remedies = std::move(remedies)};
    // These two need no number of draws.
    const ExactErrors proofs{{"{} of the samples are in an impossible state",
                              valueOf(series::kImpossibleShare), 0, ExactError::Share},
                             errorOfCovariance(valueOf(series::kPredictedScaledError),
                                               "by theory, the covariance will stay {} off")};
    std::ranges::copy_if(proofs, std::back_inserter(evidence.errors),
                         [](const ExactError& error) { return error.size > error.limit; });

    return [known = std::move(evidence), sample = traces_.sample(warmUp), estimates = estimates_,
            problem = problem_, options, drops = dropsBurnIn()](ThreadPool& pool) {
        Evidence all = known;
        std::ranges::copy(estimates.errors(*problem, options, drops),
                          std::back_inserter(all.errors));
        Report report = analyse(sample, std::move(all), pool);
        shortenCorrelations(report);
        return report;
    };
}

void TracedChains::archive(const Archive& archive) {
    archive.counter("step", round_);
    archive.counter("switched_at", switchedAt_);
    for (std::size_t chain = 0; chain < chains_.size(); ++chain)
        chains_[chain]->archive(archive.section("chains/" + std::to_string(chain)));
    if (!parameters_.empty()) archive.rows("parameters", parameters_);
    for (std::size_t chain = 0; chain < parameters_.size() && archive.isRestoring(); ++chain)
        retarget(chain);
    log_.archive(archive.section("witness"));
    traces_.archive(archive.section("traces"));
    workerTraces_.archive(archive.section("worker_traces"));
    archive.field("start_deviation", startDeviation_);
    estimates_.archive(archive);
}

}  // namespace tempera
