#include "kinds/density/peaks_kind.h"

#include "engine/experiment/experiment.h"
#include "engine/kind.h"
#include "engine/loader.h"
#include "kinds/density/peak_settings.h"
#include "mcmc/diagnostics/analysis.h"
#include "mcmc/variable.h"
#include "numeric/random.h"
#include "record/history.h"
#include "record/run_keys.h"
#include "settings/seed.h"
#include "system/input_error.h"

// The simulation of kind "peaks": a density with two peaks on a line, and no RBM.
namespace tempera {
namespace {

constexpr int kPeakBins = 80;
constexpr int kPathSteps = 100;

std::vector<Variable> peakVariables() {
    return {{.name = "Position"}, {.name = "Peak", .isMode = true}};
}

std::vector<Variable> peakVariablesWithLaws(const TwoPeaks& target) {
    Law position{-target.reach(), 2 * target.reach() / kPeakBins, {}};
    double below = 0;
    for (int bin = 1; bin <= kPeakBins; ++bin) {
        const double next = target.shareBelow(position.low + bin * position.width);
        position.probabilities.push_back(next - std::exchange(below, next));
    }
    std::vector<Variable> variables = peakVariables();
    variables[0].law = position;
    variables[1].law.probabilities = {target.shareBelow(0), 1 - target.shareBelow(0)};
    return variables;
}

class PeakSampling final : public Simulation {
public:
    explicit PeakSampling(const Settings& settings)
        : seed_(settings[kSeed]),
          walkers_(peakWalkOptions(settings), key()),
          traces_(2, walkers_.options().chains, kMostJudged) {
        trace();
    }

    Step step() const override { return step_; }

    bool advanceTo(Step goal, ThreadPool& pool) override {
        for (; step_ < goal; ++step_) {
            pool.throwIfCancelled();
            const bool wasRight = walkers_.position(0) > 0;
            walkers_.advance();
            const double x = walkers_.position(0);
            if (x > 0) ++stepsOnRight_;
            if ((x > 0) != wasRight) ++changes_;
            if (const double bin = x / binWidth() + kPeakBins / 2.0; bin >= 0 && bin < kPeakBins)
                ++counts_[static_cast<int>(bin)];
            trace();
            for (int rung = 0; float& place : paths_.next())
                place = static_cast<float>(walkers_.position(0, rung++));
        }
        return true;
    }

    Report report(bool lasting) override {
        const auto steps = static_cast<double>(std::max<Step>(1, step_ - since_));
        Report report{.step = step_, .lasting = lasting, .clock = Clock()};
        report.values[series::kRightShare] = static_cast<double>(stepsOnRight_) / steps;
        report.values[series::kPeakChanges] = static_cast<double>(changes_);
        std::vector<double> histogram(std::size_t{2} * kPeakBins);
        for (int bin = 0; bin < kPeakBins; ++bin) {
            histogram[bin] = (bin + 0.5 - kPeakBins / 2.0) * binWidth();
            histogram[kPeakBins + bin] = counts_[bin] / (steps * binWidth());
        }
        report.set(frames::kPeakHistogram, {{2, kPeakBins}, std::move(histogram)});
        std::vector<double> walkers = walkers_.options().betas;
        const auto rungs = static_cast<int>(walkers.size());
        for (int rung = 0; rung < rungs; ++rung) walkers.push_back(walkers_.position(0, rung));
        report.set(frames::kPeakWalkers, {{2, rungs}, std::move(walkers)});
        report.set(frames::kPeakPaths, paths_.toTensor());
        traces_.addTo(report);
        return report;
    }

    Measurement diagnosis() const override {
        const PeakWalkOptions& options = walkers_.options();
        const Evidence evidence{
            .variables = peakVariablesWithLaws(options.target),
            .sweepsPerDraw = static_cast<double>(options.betas.size()),
            .drawsPerStep = 1.0 * options.chains,
            .remedies = {.slowMixing = "add temperatures, or try another step size"}};
        return [sample = traces_.sample(0), known = evidence](ThreadPool& pool) {
            return analyse(sample, known, pool);
        };
    }

    void reconfigure(const Settings& settings) override {
        PeakWalkOptions options = peakWalkOptions(settings);
        if (options == walkers_.options()) return;
        since_ = step_;
        PeakWalkers successor(std::move(options), key());
        // Before the first step there is nothing to hand over, and the run equals a fresh one.
        if (step_ > 0) successor.takeOver(walkers_);
        walkers_ = std::move(successor);
        paths_ = noPaths();
        stepsOnRight_ = changes_ = 0;
        std::ranges::fill(counts_, 0);
        if (step_ > 0) {
            traces_.startJudging();
        } else {
            traces_ = Traces(2, walkers_.options().chains, kMostJudged);
            trace();
        }
    }

    void archive(const Archive& archive) override {
        archive.counter("step", step_);
        archive.counter("since", since_);
        archive.counter("steps_on_right", stepsOnRight_);
        archive.counter("changes", changes_);
        archive.field("counts", counts_);
        if (archive.isRestoring()) walkers_ = PeakWalkers(walkers_.options(), key());
        walkers_.archive(archive.section("walkers"));
        traces_.archive(archive.section("traces"));
        if (!archive.lacks("paths/added")) paths_.archive(archive.section("paths"));
    }

private:
    static constexpr int kMostJudged = 1000;

    StreamKey key() const { return {seed_, Purpose::Chain, 0, static_cast<std::uint64_t>(since_)}; }
    History<float> noPaths() const { return {kPathSteps, {std::ssize(walkers_.options().betas)}}; }
    double binWidth() const { return 2 * walkers_.options().target.reach() / kPeakBins; }

    void trace() {
        const int chains = walkers_.options().chains;
        observation_.resize(std::size_t{2} * chains);
        for (int chain = 0; chain < chains; ++chain) {
            observation_[chain] = static_cast<float>(walkers_.position(chain));
            observation_[chains + chain] = walkers_.position(chain) > 0 ? 1 : 0;
        }
        traces_.add(observation_);
    }

    std::uint64_t seed_;
    Step step_ = 0;
    Step since_ = 0;  // The last change of settings, where the counts start.
    PeakWalkers walkers_;
    Traces traces_;
    History<float> paths_ = noPaths();
    std::vector<float> observation_;
    std::vector<double> counts_ = std::vector<double>(kPeakBins);
    std::int64_t stepsOnRight_ = 0;
    std::int64_t changes_ = 0;
};

Input loadPeaks(const Settings& /*settings*/, const Loader& /*loader*/) {
    return {.summary = {.name = "two peaks",
                        .trainingExamples = 1,
                        .variables = namesOf(peakVariables()),
                        .dimensions = 1},
            .make = [](const Settings& resolved, const State* /*state*/) {
                return std::make_unique<PeakSampling>(resolved);
            }};
}

}  // namespace

const Frame<double> frames::kPeakHistogram("peak_histogram",
                                           {{"x, density", 2}, {"bin", kPeakBins}},
                                           "Where the first chain has been since the last change.");
const Frame<double> frames::kPeakWalkers("peak_walkers", {{"β, x", 2}, {"rung"}},
                                         "Where its walkers are.");
const Frame<float> frames::kPeakPaths("peak_paths", {{"step", FrameAxis::kAny}, {"rung"}},
                                      "Where they were after each of the last 100 steps.");

Kind peaksKind() {
    return {.name = "peaks",
            .label = "Two peaks on a line",
            .stepNoun = "step",
            .keys = joined({{kSteps, kSeconds, kSeed}, peakKeys()}),
            .frames = joined({{frames::kWholeTrace, frames::kRecentTrace},
                              analysisFrames(),
                              {frames::kPeakHistogram, frames::kPeakWalkers, frames::kPeakPaths}}),
            .load = loadPeaks,
            .memoryBytes = [](const Settings& /*settings*/,
                              const DataSummary& /*data*/) { return 10e6; },
            .sizeKeys = {kPeakChains},
            .compare =
                [](Experiment& /*compared*/, const Settings& /*settings*/) {
                    refuse("two peaks have one method; add an arm with other peaks.temperatures");
                },
            .rankingScores = {kEssScore},
            .tellingSeries = {series::kEssBulk},
            .targetKeys = {"peaks.gap", "peaks.right_weight"}};
}

}  // namespace tempera
