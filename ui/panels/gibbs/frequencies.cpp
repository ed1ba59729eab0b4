#include <numeric>

#include "figure/scale.h"
#include "kinds/gibbs/targets/counted_problem.h"
#include "kinds/gibbs/targets/target_type.h"
#include "panels/common/extent.h"
#include "panels/mcmc/trace_view.h"
#include "settings/settings.h"

namespace tempera {
namespace {

constexpr int kMostBarPairs = 17;

// All cells, or else those with the most probability under either law, in their order.
std::vector<int> cellsWorthShowing(std::span<const double> sampled, std::span<const double> exact) {
    std::vector<int> cells(exact.size());
    std::iota(cells.begin(), cells.end(), 0);
    if (cells.size() <= kMostBarPairs) return cells;
    std::ranges::sort(cells, std::greater(), [&](int cell) {
        return std::pair(std::fmax(0, sampled[cell] + exact[cell]), cell);
    });
    cells.resize(8);
    std::ranges::sort(cells);
    return cells;
}

Figure drawFrequencies(const Scene& scene, const Settings& /*view*/) {
    const Traced traced(scene, scene.arm);
    const auto frame = traced.frame(frames::kFrequencies);
    if (!frame) {
        return nothingToShow(
            "This panel needs a target that can be enumerated: two bits, an Ising model of up to "
            "16 spins, or a small RBM.");
    }
    const auto sampled = frame->row(0);
    const auto exact = frame->row(1);
    const int columns = frame->extent(2);
    const bool isRbm = traced.arm().settings[kTargetName] == "rbm";
    const std::vector<int> cells = cellsWorthShowing(sampled, exact);
    const QString pairs = isRbm ? "Pixels on in the left and right half" : "State";

    Plot plot{
        .x = {columns == 1 ? "Spins up" : pairs, -0.5, static_cast<double>(cells.size()) - 0.5},
        .y = {.title = "Probability"}};
    Extent extent{0, 0};
    for (const int cell : cells) {
        const auto place = static_cast<double>(plot.x.ticks.size());
        QString name = QString::number(cell / columns);
        if (columns > 1) name += (isRbm ? ", " : "") + QString::number(cell % columns);
        plot.x.ticks.push_back({place, name});
        plot.boxes.push_back(
            {{place - 0.4, 0, 0.38, exact[cell]}, {Ink::Muted}, "true " + name, exact[cell]});
        plot.boxes.push_back({{place + 0.02, 0, 0.38, sampled[cell]},
                              traced.ink(),
                              "sampled " + name,
                              sampled[cell]});
        extent.include(std::max(sampled[cell], exact[cell]));
    }
    enclose(plot.y, 0, extent.most);
    const QString distance = QString::number(traced.value(series::kTotalVariation), 'f', 4);
    return {
        .blocks = {traced.block(std::move(plot), joinedRemarks({"total variation " + distance,
                                                                traced.estimatedRounds()}))},
        .legend = {{"true", {Ink::Muted}, LegendEntry::Patch},
                   {"sampled", traced.ink(), LegendEntry::Patch}},
        .note = cells.size() < exact.size()
                    ? QString("The %1 likeliest of %2 states.").arg(cells.size()).arg(exact.size())
                    : QString()};
}

}  // namespace

Panel frequenciesPanel() {
    return {.name = "frequencies",
            .title = "State frequencies",
            .help = "Each state should be visited as often as its true probability says.",
            .draw = drawFrequencies};
}

}  // namespace tempera
