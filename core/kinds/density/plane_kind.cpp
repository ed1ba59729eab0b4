#include "engine/experiment/experiment.h"
#include "engine/kind.h"
#include "engine/loader.h"
#include "kinds/density/plane_recorder.h"
#include "mcmc/diagnostics/analysis.h"
#include "mcmc/total_variation.h"
#include "record/run_keys.h"
#include "settings/seed.h"
#include "system/words.h"

// The simulation of kind "density": samplers on the plane, beside the exact answer.
namespace tempera {
namespace {

constexpr int kMostDrawsJudged = 2000;

Settings keysStarting(const Settings& settings, std::string_view start) {
    Settings part;
    for (const auto& [key, value] : settings) {
        if (key.starts_with(start)) part.set(key, value);
    }
    return part;
}

// A mixture may gain modes as its peaks are moved.
std::vector<Variable> planeVariables(const Density& density, const Quadrature& exact,
                                     bool tracesMode) {
    const auto [low, high] = density.box;
    const Vec2 width = 1.0 / Quadrature::kMarginalBins * (high - low);
    std::vector<Variable> variables{{.name = "x", .law = {low.x, width.x, exact.marginalOfX()}},
                                    {.name = "y", .law = {low.y, width.y, exact.marginalOfY()}}};
    if (tracesMode) {
        variables.push_back({.name = "Mode",
                             .isMode = exact.modeWeights().size() > 1,
                             .law = {0.5, 1, exact.modeWeights()}});
    }
    return variables;
}

class PlaneSampling final : public Simulation {
public:
    PlaneSampling(const Settings& settings, bool tracesMode)
        : settings_(settings),
          variables_(tracesMode ? 3 : 2),
          walkers_(settings, key()),
          exact_(std::make_shared<const Quadrature>(walkers_.density())),
          recorder_(exact_) {
        begin();
    }

    Step step() const override { return step_; }

    bool advanceTo(Step goal, ThreadPool& pool) override {
        for (; step_ < goal; ++step_) {
            pool.throwIfCancelled();
            walkers_.advance();
            recorder_.observe(walkers_);
            trace();
        }
        return true;
    }

    Report report(bool lasting) override {
        Report report{.step = step_, .lasting = lasting, .clock = Clock()};
        recorder_.addTo(report, walkers_);
        traces_.addTo(report);
        return report;
    }

    Measurement diagnosis() const override {
        Evidence evidence{
            .variables = planeVariables(walkers_.density(), *exact_, variables_ > 2),
            .sweepsPerDraw = static_cast<double>(walkers_.evaluations()) /
                             static_cast<double>(std::max<std::int64_t>(1, recorder_.draws())),
            .drawsPerStep = 1.0 * walkers_.chains(),
            .remedies = {.slowMixing = exact_->modeWeights().size() > 1
                                           ? "add temperatures"
                                           : "run longer, or try another step size or sampler",
                         .bias = "take smaller steps, or reparametrise"}};
        if (recorder_.divergences() > 0)
            evidence.doubt = {Verdict::LikelyBiased,
                              counted(recorder_.divergences(), "divergence")};
        return [sample = traces_.sample(0), known = evidence](ThreadPool& pool) {
            Report report = analyse(sample, known, pool);
            auto cost = report.values.extract(series::kEssPerSweep);
            report.values[series::kEssPerEvaluation] = cost.mapped();
            return report;
        };
    }

    void reconfigure(const Settings& settings) override {
        const auto differs = [&](const char* table) {
            return keysStarting(settings, table) != keysStarting(settings_, table);
        };
        const bool isNewDensity = differs("density.");
        if (!isNewDensity && !differs("walk.")) return;
        settings_ = settings;
        since_ = step_;
        PlaneWalkers successor(settings, key());
        successor.takeOver(walkers_);
        walkers_ = std::move(successor);
        if (isNewDensity) exact_ = std::make_shared<const Quadrature>(walkers_.density());
        recorder_ = PlaneRecorder(exact_);
        // Before the first step there is nothing to hand over, and the run equals a fresh one.
        step_ > 0 ? traces_.startJudging() : begin();
    }

    void archive(const Archive& archive) override {
        archive.counter("step", step_);
        archive.counter("since", since_);
        if (archive.isRestoring()) walkers_ = PlaneWalkers(settings_, key());
        walkers_.archive(archive.section("walkers"));
        recorder_.archive(archive.section("counts"));
        traces_.archive(archive.section("traces"));
    }

private:
    StreamKey key() const {
        return {static_cast<std::uint64_t>(settings_[kSeed]), Purpose::Chain, 0,
                static_cast<std::uint64_t>(since_)};
    }

    void begin() {
        walkers_.start(settings_, *exact_);
        traces_ = Traces(variables_, walkers_.chains(), kMostDrawsJudged);
        trace();
    }

    void trace() {
        const int chains = walkers_.chains();
        observation_.resize(std::size_t{3} * chains);
        for (int chain = 0; chain < chains; ++chain) {
            const Vec2 at = walkers_.position(chain);
            observation_[chain] = static_cast<float>(at.x);
            observation_[chains + chain] = static_cast<float>(at.y);
            observation_[2 * chains + chain] = static_cast<float>(exact_->modeOf(at) + 1);
        }
        traces_.add(std::span(observation_).first(variables_ * chains));
    }

    Settings settings_;
    int variables_;
    Step step_ = 0;
    Step since_ = 0;  // The last change of settings, where the counts start.
    PlaneWalkers walkers_;
    std::shared_ptr<const Quadrature> exact_;
    PlaneRecorder recorder_;
    Traces traces_{1, 1, 1};
    std::vector<float> observation_;
};

Input loadPlane(const Settings& settings, const Loader& /*loader*/) {
    const Density density = densityOf(settings);
    const Quadrature exact(density);
    const std::string& name = densityChoiceOf(settings).value;
    const bool tracesMode =
        name == "mixture" || name == "two-peaks" || exact.modeWeights().size() > 1;
    DataSummary summary{.name = name,
                        .trainingExamples = 1,
                        .variables = namesOf(planeVariables(density, exact, tracesMode)),
                        .dimensions = 2};
    if (name == "formula" && exact.shareAtEdge() > 0.005) {
        summary.warnings.emplace_back(
            "the density is still high at the edge of its box, and only the part inside is "
            "sampled");
    }
    return {summary, [tracesMode](const Settings& resolved, const State* /*state*/) {
                return std::make_unique<PlaneSampling>(resolved, tracesMode);
            }};
}

double planeMemoryBytes(const Settings& settings, const DataSummary& /*data*/) {
    checkStart(settings, densityOf(settings));
    return 20e6;
}

void compareWalkMethods(Experiment& compared, const Settings& /*settings*/) {
    compared.vary(kWalkMethod, {});
    compared.set(kTitle, "Five samplers side by side");
    compared.set(kDescription,
                 "Their steps differ in cost, so compare them by the independent "
                 "draws that each gives for an evaluation of the density.");
    for (const WalkMethod& method : walkMethods()) {
        compared.addArm({method.choice.label,
                         {{kWalkMethod, method.choice.value}, {kStepSize, method.usualStep}},
                         {}});
    }
}

}  // namespace

Kind planeKind() {
    return {.name = "density",
            .label = "A density on the plane",
            .stepNoun = "step",
            .keys = joined({{kSteps, kSeconds, kSeed}, densityKeys(), walkKeys()}),
            .frames = joined(
                {{frames::kWholeTrace, frames::kRecentTrace}, analysisFrames(), planeFrames()}),
            .load = loadPlane,
            .memoryBytes = planeMemoryBytes,
            .sizeKeys = {kWalkChains},
            .compare = compareWalkMethods,
            .resolve =
                [](Settings& settings, const DataSummary& /*data*/) {
                    settings.fill(kDensityName, densityChoiceOf(settings).value);
                },
            .usualSteps = 20'000,
            .rankingScores = {{series::kEssPerEvaluation, "ESS for each evaluation", {}, alarmOn}},
            .tellingSeries = {series::kTotalVariation, series::kEssBulk},
            .targetKeys = {"density."},
            .usuallySwept = &kStepSize};
}

}  // namespace tempera
