#include "kinds/topics/corpus_settings.h"
#include "kinds/topics/topic_kind.h"
#include "panels/gibbs/worker_view.h"
#include "panels/kind_panels.h"
#include "system/listed.h"

namespace tempera {
namespace {

std::vector<Page> topicPages(const Recording& recording) {
    Page first{"Topics", {"top-words", "perplexity"}};
    if (hasBuiltInCorpus(recording.arms.front().settings))
        first.panels = {"topics", "perplexity", "top-words"};
    if (std::ranges::any_of(recording.arms, [](const ArmRecording& arm) {
            return arm.settings[kTargetName] == "hdp";
        }))
        first.panels.insert(first.panels.begin() + 1, "topic-count");
    if (first.panels.size() < Page::kMostPanels &&
        std::ranges::any_of(recording.arms, timesItsReads, &ArmRecording::settings))
        first.panels.emplace_back("staleness");
    return {first, {"Diagnostics", {"traces", "autocorrelation", "summary"}}};
}

ChainTraits topicChains(const ArmRecording& arm) {
    static constexpr WorkerTraits kTraits{.sampler = workersOnTarget,
                                          .stalenessTitle = "Quarter-sweeps of others not seen",
                                          .stepIsOneDraw = true};
    ChainTraits traits = workerChains(arm);
    traits.stepsTitle = "Sweeps";
    traits.workerTrace = nullptr;
    traits.workers = &kTraits;
    return traits;
}

}  // namespace

KindPanels topicPanels() {
    const std::vector<Panel> listed{
        TEMPERA_LISTED(Panel, tracesPanel),     TEMPERA_LISTED(Panel, autocorrelationPanel),
        TEMPERA_LISTED(Panel, ranksPanel),      TEMPERA_LISTED(Panel, rhatPanel),
        TEMPERA_LISTED(Panel, essPanel),        TEMPERA_LISTED(Panel, summaryPanel),
        TEMPERA_LISTED(Panel, errorPanel),      TEMPERA_LISTED(Panel, stalenessPanel),
        TEMPERA_LISTED(Panel, tradePanel),      TEMPERA_LISTED(Panel, topicsPanel),
        TEMPERA_LISTED(Panel, topWordsPanel),   TEMPERA_LISTED(Panel, perplexityPanel),
        TEMPERA_LISTED(Panel, topicCountPanel),
    };
    return {
        .panels = listed,
        .pages = topicPages,
        .chains = topicChains,
        .method = [](const Settings& settings) { return choiceIn(settings, "sampler.method"); }};
}

}  // namespace tempera
