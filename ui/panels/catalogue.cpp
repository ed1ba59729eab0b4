#include "panels/catalogue.h"

#include "engine/kind.h"
#include "kinds/gibbs/samplers/sampler_settings.h"
#include "kinds/gibbs/targets/gaussian/dense_problem.h"
#include "kinds/gibbs/targets/target_settings.h"
#include "kinds/rbm/rbm_settings.h"
#include "kinds/rbm/truth/truth_settings.h"
#include "system/input_error.h"

namespace tempera {
namespace {

bool anyArmUses(const Recording& recording, const char* method) {
    return std::ranges::any_of(recording.arms, [&](const ArmRecording& arm) {
        return methodOf(arm.settings) == method || methodOf(arm.settingsAfter(kLatest)) == method;
    });
}

Page ladderPage() {
    return {"Ladder", {"barrier", "flow", "stays", "energy-overlap"}};
}

std::vector<Page> trainingPages(const Recording& recording) {
    const bool tempered = anyArmUses(recording, "pt");
    const bool travels = !tempered && anyArmUses(recording, "tempered-transitions");
    const char* third = travels ? "trip-acceptance" : "filters";
    const bool watched = recording.arms.front().settings.integer("diagnostics.sweeps") > 0;
    const char* fourth = watched ? "traces" : "free-energy";
    if (isTabular(recording.arms.front().data)) fourth = "features";
    return {{"Train", {"samples", "likelihood", tempered ? "swaps" : third, fourth}},
            {"Tempering", {"ladder", "acceptance", "trip-times", "round-trips"}},
            {"Modes", {"film", "modes", "free-energy", "mode-changes"}},
            {"Diagnostics", {"reference-traces", "mh-acceptance", "rhat", "ess"}},
            {"Model", {"filters", "likelihood", "rate", "reconstruction"}},
            ladderPage()};
}

std::vector<Page> fixedModelPages(const Recording& recording) {
    const bool hasModes = !recording.arms.front().data.modeNames.empty();
    const char* fourth =
        anyArmUses(recording, "tempered-transitions") ? "trip-acceptance" : "ladder";
    Page first{"Samples", {"film", hasModes ? "modes" : "free-energy"}};
    if (isTabular(recording.arms.front().data)) first.panels.emplace_back("features");
    return {first,
            {"Compare", {"samplers", hasModes ? "mode-changes" : "free-energy", "rhat", "ess"}},
            {"Diagnostics", {"traces", "summary", "autocorrelation", "ranks"}},
            {"Tempering", {"swaps", "round-trips", "trip-times", fourth}},
            ladderPage()};
}

// The panels that compare with the truth, the most telling first.
std::vector<std::string> truthPanels(const ArmRecording& arm) {
    const Settings& settings = arm.settings;
    const std::string& target = settings.text("target.name");
    if (target == "gp") return {"band", "error", "theory"};
    if (target == "two-bits") return {"frequencies", "error", "theory"};
    if (target == "rbm") return {"states", "frequencies", "error", "acceptance-trend"};
    if (target == "gaussian" && arm.data.dimensions > kMostDenseDimensions)
        return {"error", "theory"};
    if (target != "ising") return {"contours", "marginals", "covariance", "error", "theory"};
    if (settings.text("target.graph") == "random") {
        if (runsCouplingTrials(settings)) return {"mixing-time", "theory"};
        return {"summary"};
    }
    if (settings.integer("target.side") > 4) return {"states", "error"};
    return {"states", "frequencies", "error"};
}

bool timesItsReads(const Settings& settings) {
    return settings.text("sampler.method").starts_with("async") &&
           (transportOf(settings) != GibbsOptions::Simulated ||
            settings.has("sampler.delay_shares"));
}

std::vector<Page> topicPages(const Recording& recording) {
    Page first{"Topics", {"top-words", "perplexity"}};
    if (hasBuiltInCorpus(recording.arms.front().settings))
        first.panels = {"topics", "perplexity", "top-words"};
    if (std::ranges::any_of(recording.arms, timesItsReads, &ArmRecording::settings))
        first.panels.emplace_back("staleness");
    return {first, {"Diagnostics", {"traces", "autocorrelation", "summary"}}};
}

std::vector<Page> samplingPages(const ArmRecording& arm) {
    const Settings& settings = arm.settings;
    std::vector<std::string> truth = truthPanels(arm);
    const bool hasNoMessages = settings.text("sampler.method") == "synchronous";
    std::vector<Page> pages{
        {"Sample",
         {"traces", truth.front(), "workers", hasNoMessages ? "theory" : "mh-acceptance"}},
        {"Diagnostics", {"rhat", "ess", "autocorrelation", "ranks"}},
        {"Summary", {"summary", "acceptance-trend"}}};
    if (timesItsReads(settings)) {
        pages.front().panels[2] = "staleness";
        pages.back().panels.emplace_back("workers");
    }
    if (truth.size() > Page::kMostPanels) truth.erase(truth.begin());
    if (truth.size() > 1) pages.insert(pages.begin() + 1, {"Truth", truth});
    return pages;
}

// In front of the others come pages for the exact measurements that were asked for.
std::vector<Page> withExactPages(const Recording& recording, std::vector<Page> others) {
    const bool trains = recording.arms.front().settings.text("kind") == "rbm";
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
    if (anyHas(&TruthOptions::phaseError)) truth.panels.emplace_back("phase-error");
    std::vector<Page> pages;
    if (!truth.panels.empty()) pages.push_back(truth);
    if (anyHas(&TruthOptions::burnIn))
        pages.insert(trains ? pages.end() : pages.begin(),
                     {"Burn-in", {"burn-in", "burn-in-distance"}});
    if (anyHas(&TruthOptions::slowMotion)) pages.push_back({"Slow motion", {"slow-motion"}});
    others.insert(others.begin(), pages.begin(), pages.end());
    return others;
}

std::vector<Page> pagesOfKind(const Recording& recording) {
    const Settings& first = recording.arms.front().settings;
    if (first.text("kind") == "rbm") return withExactPages(recording, trainingPages(recording));
    if (isSampling(first)) return withExactPages(recording, fixedModelPages(recording));
    if (first.text("kind") == "peaks") {
        return {{"Peaks", {"peaks", "traces"}},
                {"Diagnostics", {"rhat", "ess", "autocorrelation", "summary"}}};
    }
    if (isTopicModel(first)) return topicPages(recording);
    if (first.text("kind") == "async") return samplingPages(recording.arms.front());
    return {{"Chains", {"traces", "summary", "autocorrelation", "ranks"}},
            {"Over time", {"rhat", "ess"}}};
}

}  // namespace

std::span<const Panel> panels() {
    static const std::vector<Panel> kPanels{samplesPanel(),
                                            filmPanel(),
                                            examplesPanel(),
                                            featuresPanel(),
                                            likelihoodPanel(),
                                            reconstructionPanel(),
                                            parzenPanel(),
                                            samplersPanel(),
                                            swapsPanel(),
                                            modesPanel(),
                                            modeMapPanel(),
                                            modeBarsPanel(),
                                            burnInPanel(),
                                            burnInDistancePanel(),
                                            relaxationPanel(),
                                            phaseErrorPanel(),
                                            slowMotionPanel(),
                                            peaksPanel(),
                                            ladderPanel(),
                                            acceptancePanel(),
                                            roundTripsPanel(),
                                            barrierPanel(),
                                            flowPanel(),
                                            tripTimesPanel(),
                                            staysPanel(),
                                            energyOverlapPanel(),
                                            tripAcceptancePanel(),
                                            freeEnergyPanel(),
                                            modeChangesPanel(),
                                            filtersPanel(),
                                            ratePanel(),
                                            tracesPanel(),
                                            referenceTracesPanel(),
                                            workerTimelinePanel(),
                                            mhAcceptancePanel(),
                                            acceptanceTrendPanel(),
                                            autocorrelationPanel(),
                                            ranksPanel(),
                                            rhatPanel(),
                                            essPanel(),
                                            summaryPanel(),
                                            contoursPanel(),
                                            marginalsPanel(),
                                            covariancePanel(),
                                            gpBandPanel(),
                                            frequenciesPanel(),
                                            statesPanel(),
                                            errorPanel(),
                                            theoryPanel(),
                                            mixingTimePanel(),
                                            stalenessPanel(),
                                            tradePanel(),
                                            topicsPanel(),
                                            topWordsPanel(),
                                            perplexityPanel(),
                                            gridCurvesPanel(),
                                            gridMapPanel(),
                                            gridTablePanel()};
    return kPanels;
}

const Panel& panelNamed(std::string_view name) {
    std::vector<std::string> names;
    for (const Panel& panel : panels()) {
        if (panel.name == name) return panel;
        names.push_back(panel.name);
    }
    refuse("there is no figure \"{}\".{}", name, suggestion(name, names));
}

std::vector<Page> defaultPages(const Recording& recording) {
    std::vector<Page> pages = pagesOfKind(recording);
    if (recording.isGrid())
        pages.insert(pages.begin(), {"Sweep", {"sweep-curves", "sweep-map", "sweep-table"}});
    return pages;
}

}  // namespace tempera
