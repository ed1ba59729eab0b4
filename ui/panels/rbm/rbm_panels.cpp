#include "figure/scale.h"
#include "kinds/gibbs/traced_chains.h"
#include "kinds/rbm/findings.h"
#include "kinds/rbm/likelihood/annealing.h"
#include "kinds/rbm/likelihood/scorer.h"
#include "kinds/rbm/methods/asynchronous.h"
#include "kinds/rbm/methods/ladder_settings.h"
#include "kinds/rbm/methods/tempered_transitions.h"
#include "kinds/rbm/recorders/chain_recorder.h"
#include "kinds/rbm/sampling/sampling_kind.h"
#include "kinds/rbm/training/trainer_settings.h"
#include "kinds/rbm/truth/couplings.h"
#include "kinds/rbm/truth/truth_settings.h"
#include "kinds/rbm/uses/probe.h"
#include "kinds/rbm/workers/monitor.h"
#include "panels/common/arm_view.h"
#include "panels/gibbs/worker_view.h"
#include "panels/kind_panels.h"
#include "system/listed.h"

namespace tempera {
namespace {

enum class RbmUse : std::uint8_t { Training, Sampling, Both };

bool anyArmUses(const Recording& recording, bool (*isUsed)(const Settings&)) {
    return std::ranges::any_of(recording.arms, [&](const ArmRecording& arm) {
        return isUsed(arm.settings) || isUsed(arm.settingsAfter(kLatest));
    });
}

bool hasSchedule(const Settings& settings) {
    return settings[kSchedule] != RateSchedule::Shape::Constant;
}

Page ladderPage() {
    return {"Ladder", {"barrier", "flow", "stays", "energy-overlap"}};
}

// In front of the others come pages for the exact measurements that were asked for.
std::vector<Page> withExactPages(const Recording& recording, std::vector<Page> others) {
    const bool trains = !isSampling(recording.arms.front().settings);
    const auto anyHas = [&](bool TruthOptions::* measurement) {
        return std::ranges::any_of(recording.arms, [&](const ArmRecording& arm) {
            return TruthOptions(arm.settings, arm.data).*measurement;
        });
    };
    Page truth{"Truth", {}};
    if (anyHas(&TruthOptions::modes)) {
        truth.panels.emplace_back("mode-map");
        if (!recording.arms.front().data.modeNames.empty()) truth.panels.emplace_back("mode-bars");
    }
    if (trains && anyHas(&TruthOptions::relaxation)) truth.panels.emplace_back("relaxation");
    std::vector<Page> pages;
    if (!truth.panels.empty()) pages.push_back(truth);
    if (anyHas(&TruthOptions::phaseError)) {
        pages.push_back({"Error", {"phase-error"}});
        if (trains) pages.back().panels.emplace_back("likelihood");
    }
    if (anyHas(&TruthOptions::burnIn))
        pages.insert(trains ? pages.end() : pages.begin(),
                     {"Burn-in", {"burn-in", "burn-in-distance"}});
    if (anyHas(&TruthOptions::slowMotion)) pages.push_back({"Slow motion", {"slow-motion"}});
    others.insert(others.begin(), pages.begin(), pages.end());
    return others;
}

std::vector<Page> trainingPages(const Recording& recording) {
    const bool tempered = anyArmUses(recording, isTempered);
    const bool travels = !tempered && anyArmUses(recording, makesTrips);
    const DataSummary& data = recording.arms.front().data;
    const bool areSequences = learnsSequences(data);
    const char* weights = areSequences ? "logos" : "filters";
    const char* third = travels ? "trip-acceptance" : weights;
    const bool watched =
        recording.arms.front().settings[kMonitorSweeps] > 0 && data.units.isBinary();
    const char* fourth = watched ? "traces" : "free-energy";
    if (isTabular(data)) fourth = areSequences ? "contacts" : "features";
    const bool compares = recording.arms.size() > 1 && !recording.isGrid();
    Page model{"Model", {weights, "likelihood", "reconstruction"}};
    if (compares || anyArmUses(recording, hasSchedule))
        model.panels.insert(model.panels.begin() + 2, compares ? "differences" : "rate");
    std::vector<Page> pages{
        {"Train", {"samples", "likelihood", tempered ? "swaps" : third, fourth}},
        {"Tempering", {"ladder", "acceptance", "trip-times", "round-trips"}},
        {"Modes", {"film", "modes", "free-energy", "mode-changes"}},
        {"Diagnostics", {"own-traces", "own-gap", "reference-traces", "rhat"}},
        model,
        ladderPage()};
    if (TruthOptions(recording.arms.front().settings, data).features)
        pages.insert(pages.begin() + 1, {"Fit", {"components", "features"}});
    if (anyArmUses(recording, [](const Settings& settings) { return settings[kProbe]; }))
        pages.insert(pages.begin() + 1,
                     {"Classes", {"probe", "likelihood", "likelihood-and-error"}});
    return withExactPages(recording, pages);
}

std::vector<Page> fixedModelPages(const Recording& recording) {
    const bool hasModes = !recording.arms.front().data.modeNames.empty();
    const char* fourth = anyArmUses(recording, makesTrips) ? "trip-acceptance" : "ladder";
    Page first{"Samples", {"film", hasModes ? "modes" : "free-energy"}};
    if (isTabular(recording.arms.front().data)) first.panels.emplace_back("features");
    return withExactPages(recording,
                          {first,
                           {"Compare",
                            {"samplers", hasModes ? "mode-changes" : "free-energy", "rhat",
                             recording.arms.size() > 1 ? "differences" : "ess"}},
                           {"Diagnostics", {"traces", "summary", "autocorrelation", "ranks"}},
                           {"Tempering", {"swaps", "round-trips", "trip-times", fourth}},
                           ladderPage()});
}

QString chainsInTraining(const Traced& traced) {
    if (traced.isOwn())
        return traced.isOnlyArm() ? "The negative chains"
                                  : "The negative chains of " + qText(traced.arm().name);
    return (traced.isReference() ? "Block Gibbs chains"
                                 : capitalised(qText(workersOf(traced).inWords()))) +
           " that train nothing";
}

ChainTraits trainingChains(const ArmRecording& arm) {
    static constexpr WorkerTraits kTraits{.sampler = workersOnModel};
    const Step sweeps = arm.settings[kMonitorSweeps];
    return {.subject = chainsInTraining,
            .title = "Workers on a copy",
            .mixingNote = "Each point is from " + qCounted(sweeps, "sweep") +
                          " of a frozen copy, less the first quarter.",
            .whyUntraced = sweeps == 0
                               ? "No workers watch this training, as \"Sweeps watched\" is zero."
                           : arm.data.units.isBinary()
                               ? ""
                               : "No workers watch this training, as they draw only binary units.",
            .frozenSweeps = sweeps,
            .workerTrace = &frames::kWorkerTrace,
            .workers = &kTraits};
}

QString fixedModelSampler(const Traced& traced) {
    if (!traced.isOnlyArm()) return qText(traced.arm().name);
    const Settings settings = settingsAt(traced.arm(), traced.now());
    return qText(methodTypeOf(settings).sampling->choice.label);
}

// Over the recorded intervals since the last change, and since the burn-in once that is over.
double modeChangesPerStep(const Traced& traced) {
    const Series* changes = traced.arm().findSeries(series::kModeChanges);
    const Step now = traced.now();
    const Step burnIn = traced.arm().settings[kSampleBurnIn];
    const Step since = std::max(traced.lastChange(), now > burnIn ? burnIn : 0);
    double sum = 0;
    double steps = 0;
    for (int index = 1; changes && index < changes->countUpTo(now); ++index) {
        const auto& [step, value] = (*changes)[index];
        if (step <= since) continue;
        const auto length = static_cast<double>(step - (*changes)[index - 1].step);
        sum += value * length;
        steps += length;
    }
    return sum / steps;
}

ChainTraits fixedModelChains(const ArmRecording& arm) {
    return {
        .subject = fixedModelSampler,
        .mixingNote =
            "From at most 1,000 draws a chain, evenly spread, less the burn-in once it is over.",
        .modeChanges = arm.data.modeNames.empty() ? nullptr : modeChangesPerStep};
}

QString wideGapWarning(const Recording& recording) {
    const auto wide = std::ranges::count_if(recording.arms, endsWithWideGap);
    if (wide == 0) return {};
    return "The band of AIS is over " + numberText(kWideAisGap) + " nats wide in " +
           qCounted(wide, "run") + '.';
}

}  // namespace

std::vector<Panel> rbmPanelsFor(RbmUse use) {
    using enum RbmUse;
    const std::vector<std::pair<RbmUse, Panel>> all{
        {Both, TEMPERA_LISTED(Panel, samplesPanel)},
        {Both, TEMPERA_LISTED(Panel, filmPanel)},
        {Both, TEMPERA_LISTED(Panel, examplesPanel)},
        {Both, TEMPERA_LISTED(Panel, featuresPanel)},
        {Both, TEMPERA_LISTED(Panel, componentsPanel)},
        {Training, TEMPERA_LISTED(Panel, logosPanel)},
        {Both, TEMPERA_LISTED(Panel, contactsPanel)},
        {Training, TEMPERA_LISTED(Panel, likelihoodPanel)},
        {Training, TEMPERA_LISTED(Panel, probePanel)},
        {Training, TEMPERA_LISTED(Panel, likelihoodAndErrorPanel)},
        {Training, TEMPERA_LISTED(Panel, reconstructionPanel)},
        {Training, TEMPERA_LISTED(Panel, parzenPanel)},
        {Sampling, TEMPERA_LISTED(Panel, samplersPanel)},
        {Both, TEMPERA_LISTED(Panel, differencesPanel)},
        {Both, TEMPERA_LISTED(Panel, swapsPanel)},
        {Both, TEMPERA_LISTED(Panel, modesPanel)},
        {Both, TEMPERA_LISTED(Panel, modeMapPanel)},
        {Both, TEMPERA_LISTED(Panel, modeBarsPanel)},
        {Both, TEMPERA_LISTED(Panel, burnInPanel)},
        {Both, TEMPERA_LISTED(Panel, burnInDistancePanel)},
        {Both, TEMPERA_LISTED(Panel, relaxationPanel)},
        {Both, TEMPERA_LISTED(Panel, phaseErrorPanel)},
        {Both, TEMPERA_LISTED(Panel, slowMotionPanel)},
        {Both, TEMPERA_LISTED(Panel, ladderPanel)},
        {Both, TEMPERA_LISTED(Panel, acceptancePanel)},
        {Both, TEMPERA_LISTED(Panel, roundTripsPanel)},
        {Both, TEMPERA_LISTED(Panel, barrierPanel)},
        {Both, TEMPERA_LISTED(Panel, flowPanel)},
        {Both, TEMPERA_LISTED(Panel, tripTimesPanel)},
        {Both, TEMPERA_LISTED(Panel, staysPanel)},
        {Both, TEMPERA_LISTED(Panel, energyOverlapPanel)},
        {Both, TEMPERA_LISTED(Panel, tripAcceptancePanel)},
        {Both, TEMPERA_LISTED(Panel, freeEnergyPanel)},
        {Both, TEMPERA_LISTED(Panel, modeChangesPanel)},
        {Training, TEMPERA_LISTED(Panel, filtersPanel)},
        {Training, TEMPERA_LISTED(Panel, ratePanel)},
        {Both, TEMPERA_LISTED(Panel, tracesPanel)},
        {Training, TEMPERA_LISTED(Panel, ownTracesPanel)},
        {Training, TEMPERA_LISTED(Panel, ownGapPanel)},
        {Training, TEMPERA_LISTED(Panel, referenceTracesPanel)},
        {Training, TEMPERA_LISTED(Panel, workerTimelinePanel)},
        {Training, TEMPERA_LISTED(Panel, mhAcceptancePanel)},
        {Training, TEMPERA_LISTED(Panel, acceptanceTrendPanel)},
        {Both, TEMPERA_LISTED(Panel, autocorrelationPanel)},
        {Both, TEMPERA_LISTED(Panel, ranksPanel)},
        {Both, TEMPERA_LISTED(Panel, rhatPanel)},
        {Both, TEMPERA_LISTED(Panel, essPanel)},
        {Both, TEMPERA_LISTED(Panel, summaryPanel)},
    };
    std::vector<Panel> chosen;
    for (const auto& [served, panel] : all) {
        if (served == Both || served == use) chosen.push_back(panel);
    }
    return chosen;
}

KindPanels trainingPanels() {
    return {.panels = rbmPanelsFor(RbmUse::Training),
            .pages = trainingPages,
            .chains = trainingChains,
            .method = [](const Settings& settings) { return choiceIn(settings, "train.method"); },
            .hasEpochs = true,
            .namesLoneArm = true,
            .trainingScore = series::kLogLikelihood,
            .gridWarning = wideGapWarning};
}

KindPanels fixedModelPanels() {
    return {.panels = rbmPanelsFor(RbmUse::Sampling),
            .pages = fixedModelPages,
            .chains = fixedModelChains,
            .method = [](const Settings& settings) { return choiceIn(settings, "sample.method"); }};
}

}  // namespace tempera
