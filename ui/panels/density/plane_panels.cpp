#include "kinds/density/plane_recorder.h"
#include "panels/common/arm_view.h"
#include "panels/kind_panels.h"
#include "panels/mcmc/trace_view.h"
#include "system/listed.h"

namespace tempera {
namespace {

std::vector<Page> planePages(const Recording& recording) {
    const bool isMixture = densityChoiceOf(recording.arms[0].settings).value == "mixture";
    const char* usual = recording.arms.size() == 1 ? "densities" : "samplers";
    std::vector<std::string> truth{"total-variation", "densities", "samplers", "mode-weights"};
    const std::string third = isMixture ? "mode-weights" : usual;
    std::ranges::replace(truth, third, std::string("pairs"));
    return {{"Plane", {"plane", "last-step", third}},
            {"Truth", truth},
            {"Diagnostics", {"traces", "rhat", "autocorrelation", "summary"}}};
}

Choice walkChoiceOf(const Settings& settings) {
    const Choice& method = walkMethodOf(settings).choice;
    return settings[kWalkTemperatures] > 1 ? Choice{"pt", method.label + " ladder"} : method;
}

std::optional<Marginal> planeMarginal(const Traced& traced, const Settings& view) {
    const auto frame = traced.frame(frames::kPlaneMarginals);
    if (!frame) return std::nullopt;
    const int axis = traced.variable(view, 2);
    const auto [low, high] = densityOf(settingsAt(traced.arm(), frame->step)).box;
    return Marginal{axis == 0 ? "x" : "y", axis == 0 ? low.x : low.y, axis == 0 ? high.x : high.y,
                    frame->row(axis, 0), frame->row(axis, 1)};
}

ChainTraits planeChains(const ArmRecording& /*arm*/) {
    return {.subject = [](const Traced& traced) { return qText(traced.arm().name); },
            .marginal = planeMarginal,
            .distanceHelp = "The share of draws that are in the wrong cell of a 16 by 16 grid.",
            .cost = {series::kEssPerEvaluation, "evaluation",
                     "An evaluation is of the density at one point, with its gradient or not."}};
}

}  // namespace

KindPanels planePanels() {
    const std::vector<Panel> listed{
        TEMPERA_LISTED(Panel, planePanel),       TEMPERA_LISTED(Panel, lastStepPanel),
        TEMPERA_LISTED(Panel, modeWeightsPanel), TEMPERA_LISTED(Panel, totalVariationPanel),
        TEMPERA_LISTED(Panel, densitiesPanel),   TEMPERA_LISTED(Panel, pairsPanel),
        TEMPERA_LISTED(Panel, tracesPanel),      TEMPERA_LISTED(Panel, autocorrelationPanel),
        TEMPERA_LISTED(Panel, ranksPanel),       TEMPERA_LISTED(Panel, rhatPanel),
        TEMPERA_LISTED(Panel, essPanel),         TEMPERA_LISTED(Panel, summaryPanel),
        TEMPERA_LISTED(Panel, samplersPanel),    TEMPERA_LISTED(Panel, differencesPanel),
    };
    return {.panels = listed, .pages = planePages, .chains = planeChains, .method = walkChoiceOf};
}

}  // namespace tempera
