#include "kinds/markov/markov_kind.h"
#include "kinds/markov/transition_matrix.h"
#include "panels/common/arm_view.h"
#include "panels/common/grouped_bars.h"
#include "panels/kind_panels.h"
#include "panels/mcmc/trace_view.h"
#include "system/listed.h"

namespace tempera {
namespace {

enum class ArrowNumbers : std::uint8_t { Chances, Flows };
const Key<ArrowNumbers> kArrowsOption(choiceOption(
    "arrows", "Arrows", {{"chances", "Chances"}, {"flows", "Flows"}},
    "The chance of each move, or the share of all steps that make it in the long run."));

const Key<bool> kStationaryOption(
    {.key = "stationary",
     .label = "Stationary distribution",
     .fallback = true,
     .help = "Whether it is shown. A lesson may want it to be guessed."});

Diagram graphOf(const Traced& traced, const FrameView<double>& laws, bool showsFlows) {
    const TransitionMatrix matrix(settingsAt(traced.arm(), laws.step)[kTransitions]);
    const auto stationary = laws.row(StateLawRow::Stationary);
    Diagram diagram;
    QStringList shares;
    for (int from = 0; from < matrix.states(); ++from) {
        diagram.nodes.push_back(
            {QString::number(from + 1), traced.ink(), laws.row(StateLawRow::Walker)[from] > 0});
        shares << decimals(stationary[from], 2);
        for (int to = 0; to < matrix.states(); ++to) {
            const double number = matrix(from, to) * (showsFlows ? stationary[from] : 1);
            if (matrix(from, to) == 0) continue;
            diagram.figures.emplace_back(QString("%1 to %2").arg(from + 1).arg(to + 1), number);
            if (from != to)
                diagram.edges.push_back({from, to, number, decimals(number, showsFlows ? 3 : 2)});
        }
    }
    diagram.formula = "stationary: " + shares.join(", ");
    diagram.numbers =
        showsFlows
            ? (matrix.netFlow(stationary) < 1e-9 ? "detailed balance holds" : "no detailed balance")
            : "second eigenvalue: " + decimals(matrix.secondEigenvalue(stationary), 3);
    return diagram;
}

Figure drawStateGraph(const Scene& scene, const Settings& view) {
    const bool showsFlows = view[kArrowsOption] == ArrowNumbers::Flows;
    Figure figure;
    for (int index = 0; index < scene.armCount(); ++index) {
        const Traced traced(scene, index);
        const auto laws = traced.frame(frames::kStateLaws);
        if (!laws || (scene.armCount() > 2 && index != scene.arm)) continue;
        Diagram diagram = graphOf(traced, *laws, showsFlows);
        if (!view[kStationaryOption]) diagram.formula = diagram.numbers = "";
        figure.blocks.push_back(traced.block(std::move(diagram)));
    }
    if (figure.blocks.empty()) return nothingYet();
    if (showsFlows) figure.help = "Each number is the share of all steps that take its arrow.";
    return figure;
}

Figure drawStateLaws(const Scene& scene, const Settings& view) {
    const Traced traced(scene, scene.arm);
    const auto laws = traced.frame(frames::kStateLaws);
    if (!laws) return nothingYet();
    std::vector<BarSeries> bars{
        {"chance of being there now", {Ink::Category, 3}, laws->row(StateLawRow::Now)},
        {"share of visits", traced.ink(), laws->row(StateLawRow::Visits)},
        {"stationary", {Ink::Muted}, laws->row(StateLawRow::Stationary)}};
    if (!view[kStationaryOption]) bars.pop_back();
    Figure figure = groupedBars("State", bars);
    figure.blocks[0] = traced.block(std::move(figure.blocks[0].content));
    return figure;
}

Panel stateGraphPanel() {
    return {.name = "state-graph",
            .title = "The chain",
            .help = "The walker is in the filled state. If it takes no arrow, it stays there.",
            .options = {kArrowsOption, kStationaryOption},
            .draw = drawStateGraph,
            .isSquare = true};
}

Panel stateLawsPanel() {
    return {.name = "state-laws",
            .title = "Where the walker is",
            .help = "The chances are exact, and the visits are counted.",
            .options = {kStationaryOption},
            .draw = drawStateLaws};
}

std::vector<Page> markovPages(const Recording& /*recording*/) {
    return {{"Chain", {"state-graph", "state-laws", "total-variation", "traces"}},
            {"Diagnostics", {"autocorrelation", "summary"}}};
}

ChainTraits markovChains(const ArmRecording& /*arm*/) {
    return {.subject = [](const Traced& traced) { return qText(traced.arm().name); },
            .distanceHelp = "How far the exact chances at each step are from the stationary ones."};
}

}  // namespace

KindPanels markovPanels() {
    const std::vector<Panel> listed{
        stateGraphPanel(),
        stateLawsPanel(),
        TEMPERA_LISTED(Panel, totalVariationPanel),
        TEMPERA_LISTED(Panel, tracesPanel),
        TEMPERA_LISTED(Panel, autocorrelationPanel),
        TEMPERA_LISTED(Panel, summaryPanel),
        TEMPERA_LISTED(Panel, samplersPanel),
        TEMPERA_LISTED(Panel, differencesPanel),
    };
    return {.panels = listed,
            .pages = markovPages,
            .chains = markovChains,
            .method = [](const Settings& /*settings*/) { return Choice{"markov", "The chain"}; }};
}

}  // namespace tempera
