#include "kinds/density/peak_settings.h"
#include "panels/common/arm_view.h"
#include "panels/kind_panels.h"
#include "panels/mcmc/trace_view.h"
#include "system/listed.h"

namespace tempera {
namespace {

std::vector<Page> densityPages(const Recording& recording) {
    std::vector<Page> pages{{"Peaks", {"peaks", "traces"}},
                            {"Diagnostics", {"rhat", "ess", "autocorrelation", "summary"}}};
    if (recording.arms.size() > 1) pages.push_back({"Compare", {"samplers", "differences"}});
    return pages;
}

QString walkersInWords(const Traced& traced) {
    if (!traced.isOnlyArm()) return qText(traced.arm().name);
    return settingsAt(traced.arm(), traced.now())[kPeakTemperatures] > 1 ? "Ladder" : "Random walk";
}

ChainTraits walkerChains(const ArmRecording& /*arm*/) {
    return {.subject = walkersInWords};
}

}  // namespace

KindPanels densityPanels() {
    const std::vector<Panel> listed{
        TEMPERA_LISTED(Panel, peaksPanel),
        TEMPERA_LISTED(Panel, tracesPanel),
        TEMPERA_LISTED(Panel, autocorrelationPanel),
        TEMPERA_LISTED(Panel, ranksPanel),
        TEMPERA_LISTED(Panel, rhatPanel),
        TEMPERA_LISTED(Panel, essPanel),
        TEMPERA_LISTED(Panel, summaryPanel),
        TEMPERA_LISTED(Panel, samplersPanel),
        TEMPERA_LISTED(Panel, differencesPanel),
    };
    return {.panels = listed,
            .pages = densityPages,
            .chains = walkerChains,
            .method = [](const Settings& settings) {
                return settings[kPeakTemperatures] > 1 ? Choice{"pt", "Ladder"}
                                                       : Choice{"gibbs", "Random walk"};
            }};
}

}  // namespace tempera
