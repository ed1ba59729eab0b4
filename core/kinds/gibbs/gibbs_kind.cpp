#include "engine/kind.h"
#include "kinds/gibbs/samplers/sampler_settings.h"
#include "kinds/gibbs/targets/coupling_trials.h"
#include "kinds/gibbs/targets/target_settings.h"
#include "kinds/gibbs/traced_chains.h"
#include "mcmc/diagnostics/analysis.h"

// The simulation of kind "async": one Gibbs sampler on one target.
namespace tempera {
namespace {

constexpr Step kRoundsPerTrial = 100;
constexpr double kAsyncWarmUp = 0.1;
constexpr int kMostKeptWhole = 2000;
constexpr const char* kUnsolved =
    "The matrix is too ill-conditioned to solve with in a few seconds, so it has no exact "
    "variances, "
    "and may not be positive definite.";

// What must stay the same for the target to be the same.
Settings targetKeysOf(const Settings& settings) {
    Settings keys;
    for (const Setting& setting : targetSettings()) {
        if (setting.takes == Takes::Live && setting.appliesTo(settings))
            keys.set(setting.key, settings.at(setting.key));
    }
    return keys;
}

TracedChains chainsFor(const Settings& settings, const TargetFile& file) {
    const std::shared_ptr<const Problem> problem = makeProblem(settings, file);
    return {problem,
            {.gibbs = gibbsOptions(settings, problem->target().blocks()),
             .key = {static_cast<std::uint64_t>(settings.integer("seed")), Purpose::Workers},
             .chains = settings.count("sampler.chains"),
             .spacing = settings.integer("diagnostics.spacing"),
             .judged = settings.count("diagnostics.draws"),
             .burnIn = settings.integer("sampler.burn_in")}};
}

class AsyncSampling final : public Simulation {
public:
    AsyncSampling(const Settings& settings, std::shared_ptr<const TargetFile> file)
        : file_(std::move(file)), chains_(chainsFor(settings, *file_)) {
        startAfresh(settings);
    }

    Step step() const override { return chains_.round(); }

    bool advanceTo(Step goal, ThreadPool& pool) override {
        while (step() < goal) {
            if (!chains_.advance(pool, goal - step())) return false;
            if (trials_ && step() % kRoundsPerTrial == 0) trials_->runNext(ising(), pool);
        }
        return true;
    }

    Report report(bool lasting) override {
        Report report = present();
        report.step = step();
        report.lasting = lasting;
        report.clock = Clock();
        return report;
    }

    Measurement diagnosis() const override {
        return [sample = chains_.traces().sample(kAsyncWarmUp),
                evidence = chains_.evidence(present().values)](ThreadPool& pool) {
            return analyse(sample, evidence, pool);
        };
    }

    void reconfigure(const Settings& settings) override {
        const GibbsOptions gibbs = gibbsOptions(settings, chains_.problem().target().blocks());
        if (gibbs == chains_.sampler() && targetKeysOf(settings) == targetKeys_) return;
        chains_.switchTo(makeProblem(settings, *file_), gibbs);
        startAfresh(settings);
    }

    void archive(const Archive& archive) override {
        chains_.archive(archive);
        if (trials_) trials_->archive(archive.section("coupling"));
    }

private:
    const Ising& ising() const { return dynamic_cast<const Ising&>(chains_.problem().target()); }

    void startAfresh(const Settings& settings) {
        const GibbsOptions& gibbs = chains_.sampler();
        targetKeys_ = targetKeysOf(settings);
        predictions_ = chains_.problem().predict(gibbs);
        trials_.reset();
        if (!runsCouplingTrials(settings)) return;
        trials_.emplace(settings.count("target.trials"),
                        DelayRange{gibbs.leastDelay, gibbs.mostDelay}, settings.integer("seed"));
    }

    Report present() const {
        Report report = chains_.report();
        mergeInto(report, predictions_);
        if (trials_) trials_->addTo(report, ising());
        return report;
    }

    std::shared_ptr<const TargetFile> file_;
    TracedChains chains_;
    Settings targetKeys_;
    Report predictions_;
    std::optional<CouplingTrials> trials_;
};

Input loadTarget(const Settings& settings, const std::stop_token& stop) {
    const auto file = std::make_shared<const TargetFile>(readTargetFile(settings, stop));
    const std::shared_ptr<const Problem> problem = makeProblem(settings, *file);
    return {.summary = {.name = file->name,
                        .shape = problem->picture().value_or(ImageShape()),
                        .trainingExamples = 1,
                        .checksum = file->checksum,
                        .variables = namesOf(problem->variables()),
                        .dimensions = problem->target().size(),
                        .notes = file->sparse && file->sparse->variances.empty() ? kUnsolved : ""},
            .simulate =
                [file](const Settings& resolved, const State* state) {
                    auto sampling = std::make_unique<AsyncSampling>(resolved, file);
                    if (state) sampling->archive(Archive::restoring(*state));
                    return sampling;
                },
            .complete = takeWorkersFromRanks};
}

Settings resolvedForAsync(Settings settings, const DataSummary& target) {
    const auto fill = [&](const char* key, Step value) {
        if (!settings.has(key)) settings.set(key, value);
    };
    const int blocks = blocksIn(settings, target);
    const int workers = std::min(blocks, settings.count("sampler.workers"));
    settings.set("sampler.workers", workers);
    fill("target.block", blockSizeOf(settings));
    const bool isSmall = target.dimensions <= kMostKeptWhole;
    // Each unit of an RBM reads half of the others.
    if (!settings.has("sampler.keeps"))
        settings.set("sampler.keeps",
                     isSmall || settings.text("target.name") == "rbm" ? "all" : "needed");

    const bool sweepsEachRound = settings.text("sampler.method") == "synchronous";
    const double roundsPerSweep = sweepsEachRound ? 1.0 / settings.count("sampler.inner_sweeps")
                                                  : static_cast<double>(blocks) / workers;
    if (settings.has("epochs"))
        fill("steps", static_cast<Step>(std::ceil(settings.real("epochs") * roundsPerSweep)));
    settings.erase("epochs");
    const Step steps = settings.integer("steps");
    fill("sampler.burn_in", steps / 10);

    // Looking costs about a sweep, so looking more often than twice a sweep would waste time. Real
    // workers must meet for it, and would hardly overlap if they met every few draws.
    Step spacing = std::max<Step>(1, static_cast<Step>(roundsPerSweep / 2));
    if (transportOf(settings) != GibbsOptions::Simulated && !sweepsEachRound) {
        const Step freeRun = std::min<Step>(steps / 1000, 1000 / blockSizeOf(settings));
        spacing = std::max({Step{1}, static_cast<Step>(roundsPerSweep), freeRun});
    }
    fill("diagnostics.spacing", spacing);
    // Twenty checkpoints of a large state would dwarf the sampler itself.
    if (target.dimensions > 10 * kMostKeptWhole) fill("record.checkpoint_every", steps);
    return settings;
}

double asyncMemoryBytes(const Settings& settings, const DataSummary& target) {
    const double block = blockSizeOf(settings);
    const double chain = gibbsMemoryBytes(gibbsOptions(settings, blocksIn(settings, target)),
                                          target.dimensions, block);
    const double traces = 40.0 * static_cast<double>(target.variables.size()) *
                          static_cast<double>(2000 + settings.integer("diagnostics.draws"));
    // The chains, a checkpoint of them, and the target.
    return settings.count("sampler.chains") * (3 * chain + traces) +
           target.dimensions * (400 + (settings.text("target.name") == "gp" ? 0 : 16 * block)) +
           10e6;
}

}  // namespace

Kind asyncKind() {
    return {.name = "async",
            .label = "Asynchronous Gibbs",
            .stepNoun = "round",
            .sizeKeys = {"sampler.workers", "sampler.chains"},
            .afterDivergence = "stops there; lose or delay fewer messages, or try async-mh",
            .load = loadTarget,
            .sourceKey = targetFileKey,
            .resolved = resolvedForAsync,
            .memoryBytes = asyncMemoryBytes,
            .check = checkTraceFrames};
}

}  // namespace tempera
