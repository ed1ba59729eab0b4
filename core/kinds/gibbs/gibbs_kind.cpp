
#include "kinds/gibbs/gibbs_kind.h"

#include <fmt/format.h>

#include "kinds/gibbs/samplers/asynchronous_settings.h"
#include "kinds/gibbs/targets/target_type.h"
#include "kinds/gibbs/traced_chains.h"
#include "kinds/gibbs/transports/mpi.h"
#include "mcmc/diagnostics/analysis.h"
#include "record/run_keys.h"
#include "settings/seed.h"
#include "system/words.h"

namespace tempera {
namespace {

constexpr int kMostKeptWhole = 2000;

// What must stay the same for the target to be the same.
Settings liveTargetSettings(const Settings& settings) {
    Settings live;
    for (const Setting& setting : targetTypeOf(settings).keys) {
        if (setting.takes == Takes::Live && setting.appliesTo(settings))
            live.set(setting.key, settings.at(setting.key));
    }
    return live;
}

TracedChains chainsFor(const Settings& settings, const std::shared_ptr<const Problem>& problem) {
    return {problem,
            {.sampler = samplerOf(settings, problem->target().blocks()),
             .key = {settings[kSeed], Purpose::Workers},
             .chains = settings[kSamplerChains],
             .spacing = settings[kTraceSpacing],
             .judged = settings[kDrawsJudged],
             .burnIn = settings[kSamplerBurnIn]}};
}

// One Gibbs sampler on one target.
class GibbsSampling final : public Simulation {
public:
    GibbsSampling(const Settings& settings, TargetInput input)
        : input_(std::move(input)), chains_(chainsFor(settings, input_.problem(settings))) {
        startAfresh(settings);
    }

    Step step() const override { return chains_.round(); }

    bool advanceTo(Step goal, ThreadPool& pool) override {
        while (step() < goal) {
            if (!chains_.advance(pool, goal - step())) return false;
            if (beside_) beside_->afterRound(step(), pool);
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
        constexpr double kWarmUp = 0.1;
        return chains_.diagnosis(
            kWarmUp, present().values,
            {.slowMixing = "run much longer", .bias = chains_.sampler().remedy});
    }

    void reconfigure(const Settings& settings) override {
        const Sampler sampler = samplerOf(settings, chains_.problem().target().blocks());
        if (sampler == chains_.sampler() && liveTargetSettings(settings) == liveTarget_) return;
        chains_.switchTo(input_.problem(settings), sampler);
        startAfresh(settings);
    }

    void archive(const Archive& archive) override {
        chains_.archive(archive);
        if (beside_) beside_->archive(archive);
    }

private:
    void startAfresh(const Settings& settings) {
        liveTarget_ = liveTargetSettings(settings);
        predictions_ = chains_.problem().predict(chains_.sampler());
        if (const auto make = targetTypeOf(settings).sideMeasurement)
            beside_ = make(settings, chains_.problem());
    }

    Report present() const {
        Report report = chains_.report();
        report.merge(predictions_);
        if (beside_) beside_->addTo(report);
        return report;
    }

    TargetInput input_;
    TracedChains chains_;
    Settings liveTarget_;
    Report predictions_;
    std::unique_ptr<SideMeasurement> beside_;
};

Input loadTarget(const Settings& settings, const Loader& loader) {
    const TargetInput input = targetTypeOf(settings).load(settings, loader);
    const std::shared_ptr<const Problem> problem = input.problem(settings);
    return {.summary = {.name = input.name.empty() ? settings[kTargetName] : input.name,
                        .shape = problem->picture().value_or(ImageShape()),
                        .trainingExamples = 1,
                        .checksum = input.checksum,
                        .variables = namesOf(problem->variables()),
                        .dimensions = problem->target().size(),
                        .notes = input.notes},
            .make = [input](const Settings& resolved, const State* /*state*/) {
                return std::make_unique<GibbsSampling>(resolved, input);
            }};
}

void resolveGibbs(Settings& settings, const DataSummary& target) {
    const int blocks = blocksIn(settings, target);
    const Sampler sampler = samplerOf(settings, blocks);
    settings.set(kWorkers, sampler.options.workers);
    settings.fill(kBlockSize, blockSizeOf(settings));
    const bool isSmall = target.dimensions <= kMostKeptWhole;
    settings.fill(kKeeps,
                  isSmall || targetTypeOf(settings).isFullyLinked ? Keeps::All : Keeps::Needed);

    const double roundsPerSweep = sampler.sweepsPerRound > 0
                                      ? 1.0 / sampler.sweepsPerRound
                                      : static_cast<double>(blocks) / sampler.options.workers;
    if (settings.has(kEpochs))
        settings.fill(kSteps, static_cast<Step>(std::ceil(settings[kEpochs] * roundsPerSweep)));
    settings.erase(kEpochs);
    const Step steps = settings[kSteps];
    settings.fill(kSamplerBurnIn, steps / 10);

    // Looking costs about a sweep, so looking more often than twice a sweep would waste time. Real
    // workers must meet for it, and would hardly overlap if they met every few draws.
    Step spacing = std::max<Step>(1, static_cast<Step>(roundsPerSweep / 2));
    if (sampler.options.isReal() && sampler.options.isAsynchronous()) {
        const Step freeRun = std::min<Step>(steps / 1000, 1000 / blockSizeOf(settings));
        spacing = std::max({Step{1}, static_cast<Step>(roundsPerSweep), freeRun});
    }
    settings.fill(kTraceSpacing, spacing);
    // Twenty checkpoints of a large state would dwarf the sampler itself, and a short simulation is
    // played again in a few seconds.
    const bool isShort =
        !sampler.options.isReal() &&
        static_cast<double>(steps) / roundsPerSweep * target.dimensions * settings[kSamplerChains] <
            1e8;
    if (isShort || target.dimensions > 10 * kMostKeptWhole) settings.fill(kCheckpointEvery, steps);
}

double gibbsMemoryBytes(const Settings& settings, const DataSummary& target) {
    const double block = blockSizeOf(settings);
    const double chain =
        samplerOf(settings, blocksIn(settings, target)).memoryBytes(target.dimensions, block);
    const double traces =
        40.0 * static_cast<double>(target.variables.size()) * (2000 + settings[kDrawsJudged]);
    // The chains, a checkpoint of them, the target and the estimates.
    return settings[kSamplerChains] * (3 * chain + traces) +
           target.dimensions * (1200 + (targetTypeOf(settings).hasBandedBlocks ? 0 : 16 * block)) +
           10e6;
}

void compareSamplers(Experiment& compared, const Settings& /*settings*/) {
    compared.vary(kSamplerMethod, {});
    compared.set(kTitle, "The Gibbs samplers, side by side");
    compared.set(kDescription,
                 "The same target and workers for each. A synchronous round draws every "
                 "coordinate; the others draw one block for each worker.");
    for (const SamplerType& type : samplerTypes())
        compared.addArm({type.choice.label, {{kSamplerMethod, type.choice.value}}, {}});
}

std::string adviceOnBlowUp(const ArmRecording& arm) {
    const Settings settings = arm.settingsAfter(arm.step - 1);
    const std::string remedy = samplerOf(settings, blocksIn(settings, arm.data)).remedy;
    return "stops there" + (remedy.empty() ? "" : "; " + remedy);
}

FrameTypes gibbsFrames() {
    FrameTypes all = TracedChains::frameTypes();
    for (const TargetType& type : targetTypes()) all = joined({all, type.frames});
    return all;
}

}  // namespace

const Key<int> kDrawsJudged(
    {.key = "diagnostics.draws",
     .label = "Draws judged",
     .fallback = 1000,
     .least = 100,
     .most = 1e5,
     .help = "R-hat and ESS use at most this many evenly spaced draws of each chain, which "
             "caps the ESS."});

const Key<Step> kTraceSpacing(
    {.key = "diagnostics.spacing",
     .label = "Trace spacing",
     .automatic = "half a sweep; more for real workers",
     .least = 1,
     .most = 1e9,
     .unit = "rounds",
     .help = "The distance between the states that traces and estimates see. Real workers meet "
             "there, and nowhere else."});

std::vector<std::string> notesOnWorkers(const Run& run, std::string_view share) {
    std::vector<std::string> notes;
    if (const std::string& ofInput = run.recording.arms.front().data.notes; !ofInput.empty())
        notes.push_back(ofInput);
    if (run.grid) return notes;
    for (std::size_t index = 0; const Arm& arm : run.experiment.arms) {
        const Settings& resolved = run.recording.arms[index++].settings;
        const bool wasChosen = run.experiment.base.has(kWorkers) || arm.overrides.has(kWorkers);
        if (!wasChosen || resolved[kWorkers] == run.experiment.settingsOf(arm)[kWorkers]) continue;
        notes.push_back(fmt::format("\"{}\" has {}, one for each {}.", arm.name,
                                    counted(resolved[kWorkers], "worker"),
                                    workersTransport(resolved) == Transport::Mpi ? "rank" : share));
    }
    return notes;
}

Kind gibbsKind() {
    return {.name = kGibbsKindName,
            .label = "Asynchronous Gibbs",
            .stepNoun = "round",
            .keys = joined({{kSteps, kEpochs, kSeconds, kSeed},
                            targetKeys(),
                            samplerKeys(),
                            {kDiagnoseEvery, kDrawsJudged, kTraceSpacing}}),
            .frames = gibbsFrames(),
            .load = loadTarget,
            .memoryBytes = gibbsMemoryBytes,
            .sizeKeys = {kWorkers, kSamplerChains},
            .compare = compareSamplers,
            .sourceKey =
                [](const Settings& settings) {
                    const auto key = targetTypeOf(settings).sourceKey;
                    return key ? key(settings) : nullptr;
                },
            .completeArm = [](Settings& settings,
                              const Loader& /*loader*/) { takeWorkersFromRanks(settings); },
            .resolve = resolveGibbs,
            .transport = workersTransport,
            .rankTask = gibbsRankTask(),
            .rankingScores = {kEssScore},
            .tellingSeries = {series::kCovarianceError, series::kEssBulk},
            .afterDivergence = adviceOnBlowUp,
            .notesOnStart = [](const Run& run) { return notesOnWorkers(run, "block"); }};
}

}  // namespace tempera
