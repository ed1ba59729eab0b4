#include "kinds/imported/imported_kind.h"
#include "panels/kind_panels.h"
#include "panels/mcmc/trace_view.h"
#include "system/listed.h"

namespace tempera {
namespace {

std::vector<Page> importedPages(const Recording& /*recording*/) {
    return {{"Chains", {"traces", "summary", "autocorrelation", "ranks"}},
            {"Draws", {"pairs", "densities"}},
            {"Over time", {"rhat", "ess"}}};
}

ChainTraits importedChains(const ArmRecording& /*arm*/) {
    return {.subject = [](const Traced& traced) { return qText(traced.arm().data.name); },
            .everyDraw = &frames::kDraws};
}

}  // namespace

KindPanels importedPanels() {
    const std::vector<Panel> listed{
        TEMPERA_LISTED(Panel, tracesPanel),    TEMPERA_LISTED(Panel, autocorrelationPanel),
        TEMPERA_LISTED(Panel, ranksPanel),     TEMPERA_LISTED(Panel, rhatPanel),
        TEMPERA_LISTED(Panel, essPanel),       TEMPERA_LISTED(Panel, summaryPanel),
        TEMPERA_LISTED(Panel, densitiesPanel), TEMPERA_LISTED(Panel, pairsPanel),
    };
    return {.panels = listed, .pages = importedPages, .chains = importedChains};
}

}  // namespace tempera
