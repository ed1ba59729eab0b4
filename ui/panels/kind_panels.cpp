#include "panels/kind_panels.h"

#include "engine/grid/grid_results.h"
#include "engine/kind.h"
#include "kinds/gibbs/targets/target_type.h"
#include "system/listed.h"

namespace tempera {

// Each kind, by settings that are of it.
const std::vector<std::pair<const Kind*, KindPanels>>& panelsByKind() {
    const auto kind = [](const char* name, const char* target = "") {
        return &kindOf(Settings{{kKind, name}, {kTargetName, target}});
    };
    static const std::vector<std::pair<const Kind*, KindPanels>> kList{
        {kind("rbm"), TEMPERA_LISTED(KindPanels, trainingPanels)},
        {kind("sample"), TEMPERA_LISTED(KindPanels, fixedModelPanels)},
        {kind("async"), TEMPERA_LISTED(KindPanels, gibbsPanels)},
        {kind("async", "lda"), TEMPERA_LISTED(KindPanels, topicPanels)},
        {kind("peaks"), TEMPERA_LISTED(KindPanels, densityPanels)},
        {kind("density"), TEMPERA_LISTED(KindPanels, planePanels)},
        {kind("markov"), TEMPERA_LISTED(KindPanels, markovPanels)},
        {kind("chains"), TEMPERA_LISTED(KindPanels, importedPanels)},
    };
    return kList;
}

Choice choiceIn(const Settings& settings, std::string_view key) {
    return *experimentSchema().at(key).choice(toText(settings.at(key)));
}

const KindPanels& panelsOf(const Settings& settings) {
    return std::ranges::find(panelsByKind(), &kindOf(settings),
                             [](const auto& entry) { return entry.first; })
        ->second;
}

std::span<const Panel> panels() {
    static const std::vector<Panel> kPanels = [] {
        std::vector<Panel> all;
        for (const auto& entry : panelsByKind()) {
            // A panel that no earlier kind has goes after the one that it follows in its own list.
            auto place = all.end();
            for (const Panel& panel : entry.second.panels) {
                const auto known = std::ranges::find(all, panel.name, &Panel::name);
                place = std::next(known != all.end() ? known : all.insert(place, panel));
            }
        }
        const std::vector<Panel> ofGrids{
            TEMPERA_LISTED(Panel, gridCurvesPanel),
            TEMPERA_LISTED(Panel, gridMapPanel),
            TEMPERA_LISTED(Panel, gridTablePanel),
        };
        all.insert(all.end(), ofGrids.begin(), ofGrids.end());
        return all;
    }();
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

Schema viewSchemaOf(const std::string& panel) {
    return panelNamed(panel).viewSchema();
}

std::vector<Page> defaultPages(const Recording& recording) {
    std::vector<Page> pages = panelsOf(recording).pages(recording);
    if (!recording.isGrid()) return pages;
    Page sweep{"Grid", {"sweep-curves", "sweep-map", "sweep-table"}};
    if (!kindOf(recording).rankingScores.empty() && gridResults(recording).groups.size() > 1)
        sweep.panels.emplace_back("differences");
    pages.insert(pages.begin(), sweep);
    return pages;
}

}  // namespace tempera
