#include "figure/scale.h"
#include "panels/common/extent.h"
#include "panels/mcmc/trace_view.h"

// Where the draws of any chains lie.
namespace tempera {
namespace {

const TextKey kSecondVariableOption({.key = "second",
                                     .label = "Against",
                                     .automatic = "the next variable",
                                     .help = "The variable on the y axis, by name."});

constexpr int kMostChainsPlaced = 8;

std::vector<Choice> secondVariables(const Scene& scene, std::string_view /*key*/) {
    std::vector<Choice> choices{{"", "Against the next"}};
    for (const std::string& name : scene.arms()[scene.arm].data.variables)
        choices.push_back({name, name});
    return choices;
}

Figure drawPairs(const Scene& scene, const Settings& view) {
    const Traced traced(scene, scene.arm);
    const std::vector<std::string>& names = traced.arm().data.variables;
    const auto count = static_cast<int>(names.size());
    if (count < 2) return nothingToShow("A pair needs two variables, and these chains have one.");
    Figure figure;
    const int first = traced.variable(view, count);
    const std::string wanted = view.find(kSecondVariableOption).value_or("");
    auto second = static_cast<int>(std::ranges::find(names, wanted) - names.begin());
    if (second == count) {
        second = (first + 1) % count;
        if (!wanted.empty())
            figure.unmet = qText("no variable is named \"" + wanted + "\", so the next is shown");
    }
    Plot plot{.x = {traced.nameOf(first)}, .y = {traced.nameOf(second)}, .tellsCurves = false};
    Extent across;
    Extent up;
    for (int chain = 0; std::vector<QPointF> & points : traced.pairs(first, second)) {
        for (const QPointF& point : points) {
            across.include(point.x());
            up.include(point.y());
        }
        addChainCurve(figure, plot, "Chain", chain, Curve::Dots, std::move(points));
        if (++chain == kMostChainsPlaced) break;
    }
    if (plot.curves.empty()) return traced.nothing();
    enclose(plot.x, across.least, across.most);
    enclose(plot.y, up.least, up.most);
    const QString remark =
        qCounted(std::ssize(plot.curves[0].points), "evenly spaced draw") + " a chain";
    figure.blocks.push_back(traced.block(std::move(plot), remark));
    return figure;
}

Figure sampledBesideExact(const Traced& traced, const Marginal& marginal) {
    const auto& [name, low, high, sampled, exact] = marginal;
    const double width = (high - low) / static_cast<double>(exact.size());
    Plot plot{.x = {name, low, high},
              .y = {.title = "Density"},
              .curves = {{"exact", {Ink::Text}, Curve::Plain, {}}}};
    Extent extent{0, 0};
    for (std::size_t bin = 0; bin < exact.size(); ++bin) {
        const double left = low + static_cast<double>(bin) * width;
        const double height = sampled[bin] / width;
        plot.curves[0].points.emplace_back(left + width / 2, exact[bin] / width);
        extent.include(std::fmax(height, 1.15 * exact[bin] / width));
        if (std::isfinite(height))
            plot.boxes.push_back(
                {{left, 0, 0.92 * width, height}, traced.ink(), "sampled", height});
    }
    enclose(plot.y, 0, extent.most);
    return {.blocks = {traced.block(std::move(plot))},
            .legend = {{"all chains' draws", traced.ink(), LegendEntry::Patch},
                       {"exact", {Ink::Text}, LegendEntry::PlainLine}},
            .help = "The bars should come to follow the line."};
}

// A histogram of each chain, as a line.
Figure densitiesOfChains(const Traced& traced, const TensorView<double>& draws, int variable) {
    const int chains = std::min(kMostChainsPlaced, draws.extent(1));
    const auto seen = std::min<Step>(traced.now(), draws.extent(2));
    Extent range;
    for (int chain = 0; chain < chains; ++chain) {
        for (const double draw : draws.row(variable, chain).first(seen)) range.include(draw);
    }
    if (seen == 0) return nothingYet();
    if (!std::isfinite(range.most - range.least)) return nothingToShow("No draw is finite.");
    Figure figure;
    Plot plot{.x = {traced.nameOf(variable)}, .y = {.title = "Density"}};
    enclose(plot.x, range.least, range.most);
    const int bins = std::clamp(static_cast<int>(2.5 * std::cbrt(seen)), 5, 60);
    const double width = (plot.x.high - plot.x.low) / bins;
    Extent heights{0, 0};
    for (int chain = 0; chain < chains; ++chain) {
        std::vector<QPointF> points(bins);
        for (int bin = 0; bin < bins; ++bin) points[bin].setX(plot.x.low + (bin + 0.5) * width);
        for (const double draw : draws.row(variable, chain).first(seen)) {
            if (!std::isfinite(draw)) continue;
            const auto bin = static_cast<int>(std::fmin((draw - plot.x.low) / width, bins - 1));
            heights.include(points[std::max(0, bin)].ry() +=
                            1 / (static_cast<double>(seen) * width));
        }
        addChainCurve(figure, plot, "Chain", chain, Curve::Plain, std::move(points));
    }
    enclose(plot.y, 0, heights.most);
    figure.blocks.push_back(traced.block(std::move(plot), qCounted(seen, "draw") + " a chain"));
    return figure;
}

Figure drawDensities(const Scene& scene, const Settings& view) {
    const Traced traced(scene, scene.arm);
    const ChainTraits& traits = traced.traits();
    if (traits.marginal) {
        const std::optional<Marginal> marginal = traits.marginal(traced, view);
        return marginal ? sampledBesideExact(traced, *marginal) : nothingYet();
    }
    const auto draws = traits.everyDraw ? traced.frame(*traits.everyDraw) : std::nullopt;
    return draws ? densitiesOfChains(traced, *draws, traced.variable(view, draws->extent(0)))
                 : nothingYet();
}

}  // namespace

Panel pairsPanel() {
    return {.name = "pairs",
            .title = "Pair plot",
            .help = "Two variables, with a colour for each chain. The colours should be mixed.",
            .options = {kVariableOption, kSecondVariableOption},
            .draw = drawPairs,
            .offers = secondVariables};
}

Panel densitiesPanel() {
    return {.name = "densities",
            .title = "Marginal densities",
            .help = "A histogram of each chain, as a line. They should agree.",
            .options = {kVariableOption},
            .draw = drawDensities};
}

}  // namespace tempera
