#include "kinds/gibbs/targets/gaussian/dense_problem.h"
#include "kinds/gibbs/targets/gaussian/gp_problem.h"
#include "kinds/gibbs/targets/ising_problem.h"
#include "kinds/gibbs/targets/target_type.h"
#include "panels/gibbs/worker_view.h"
#include "panels/kind_panels.h"
#include "record/frame.h"
#include "system/listed.h"

namespace tempera {
namespace {

// The panels that compare with the truth, the most telling first.
std::vector<std::string> truthPanels(const ArmRecording& arm) {
    const Settings& settings = arm.settings;
    const TargetType& target = targetTypeOf(settings);
    const auto records = [&](const FrameType& frame) {
        return std::ranges::count(target.frames, frame.name, &FrameType::name) > 0;
    };
    if (records(frames::kBand)) return {"band", "error", "theory"};
    if (records(frames::kCovariance)) {
        if (arm.data.dimensions > kMostDenseDimensions) return {"error", "theory"};
        return {"contours", "marginals", "covariance", "error", "theory"};
    }
    if (!records(frames::kFrequencies)) return {"summary"};
    if (target.choice.value == "rbm") return {"states", "frequencies", "error", "acceptance-trend"};
    if (target.choice.value != "ising") return {"frequencies", "error", "theory"};
    if (runsCouplingTrials(settings)) return {"mixing-time", "theory"};
    if (settings[kIsingGraph] == IsingGraph::Random) return {"summary"};
    if (settings[kIsingSide] > 4) return {"states", "error"};
    return {"states", "frequencies", "error"};
}

std::vector<Page> gibbsPages(const Recording& recording) {
    const ArmRecording& arm = recording.arms.front();
    const Settings& settings = arm.settings;
    std::vector<std::string> truth = truthPanels(arm);
    const bool hasNoMessages = samplerTypeOf(settings).timing == GibbsOptions::Synchronous;
    std::vector<Page> pages{
        {"Sample",
         {"traces", truth.front(), "workers", hasNoMessages ? "theory" : "mh-acceptance"}},
        {"Diagnostics", {"rhat", "ess", "autocorrelation", "ranks"}},
        {"Summary", {"summary", "acceptance-trend"}}};
    if (timesItsReads(settings)) {
        pages.front().panels[2] = "staleness";
        pages.back().panels.emplace_back("workers");
    }
    if (recording.arms.size() > 1) pages.push_back({"Compare", {"samplers", "differences"}});
    if (truth.size() > Page::kMostPanels) truth.erase(truth.begin());
    if (truth.size() > 1) pages.insert(pages.begin() + 1, {"Truth", truth});
    return pages;
}

}  // namespace

KindPanels gibbsPanels() {
    const std::vector<Panel> listed{
        TEMPERA_LISTED(Panel, tracesPanel),
        TEMPERA_LISTED(Panel, workerTimelinePanel),
        TEMPERA_LISTED(Panel, mhAcceptancePanel),
        TEMPERA_LISTED(Panel, acceptanceTrendPanel),
        TEMPERA_LISTED(Panel, autocorrelationPanel),
        TEMPERA_LISTED(Panel, ranksPanel),
        TEMPERA_LISTED(Panel, rhatPanel),
        TEMPERA_LISTED(Panel, essPanel),
        TEMPERA_LISTED(Panel, summaryPanel),
        TEMPERA_LISTED(Panel, samplersPanel),
        TEMPERA_LISTED(Panel, differencesPanel),
        TEMPERA_LISTED(Panel, contoursPanel),
        TEMPERA_LISTED(Panel, marginalsPanel),
        TEMPERA_LISTED(Panel, covariancePanel),
        TEMPERA_LISTED(Panel, gpBandPanel),
        TEMPERA_LISTED(Panel, frequenciesPanel),
        TEMPERA_LISTED(Panel, statesPanel),
        TEMPERA_LISTED(Panel, errorPanel),
        TEMPERA_LISTED(Panel, theoryPanel),
        TEMPERA_LISTED(Panel, mixingTimePanel),
        TEMPERA_LISTED(Panel, stalenessPanel),
        TEMPERA_LISTED(Panel, tradePanel),
    };
    return {
        .panels = listed,
        .pages = gibbsPages,
        .chains = workerChains,
        .method = [](const Settings& settings) { return choiceIn(settings, "sampler.method"); }};
}

}  // namespace tempera
