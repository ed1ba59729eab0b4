#include "figure/scale.h"
#include "mcmc/diagnostics/analysis.h"
#include "panels/common/extent.h"
#include "panels/mcmc/trace_view.h"
#include "settings/settings.h"

namespace tempera {
namespace {

constexpr int kMostChainsDrawn = 8;

Figure drawAutocorrelation(const Scene& scene, const Settings& view) {
    const Traced traced(scene, view);
    const auto frame = traced.frame(frames::kAutocorrelation);
    if (!frame) return traced.nothing();
    const auto& table = *frame;
    const int variable = traced.variable(view, table.extent(0));
    const ChainTraits& traits = traced.traits();
    const auto spacing = static_cast<double>(traits.spacing);

    Figure figure;
    Plot plot{.x = {.title = "Lag (" + traced.timeUnit() + "s)",
                    .high = kMostLag * spacing,
                    .whole = true},
              .y = {.title = "Autocorrelation"}};
    Extent extent{-0.2, 1};
    int undefined = 0;
    for (int chain = 0; chain < std::min(kMostChainsDrawn, table.extent(1)); ++chain) {
        std::vector<QPointF> points;
        for (const float value :
             table.row(variable).subspan(chain * (kMostLag + 1), kMostLag + 1)) {
            points.emplace_back(static_cast<double>(points.size()) * spacing, value);
            extent.include(value);
        }
        if (std::isnan(points[1].y())) ++undefined;
        addChainCurve(figure, plot, "Chain", chain, Curve::Plain, std::move(points));
    }
    enclose(plot.y, extent.least, extent.most);
    if (undefined > 0)
        figure.note =
            "Left out: " + qCounted(undefined, "chain") + " too short, constant or not finite.";
    const QString draws =
        traits.frozenSweeps || traits.everyDraw ? traced.judgedDraws() : "up to 1,000 newest draws";
    figure.blocks.push_back(
        traced.block(std::move(plot), joinedRemarks({traced.nameOf(variable), draws})));
    return figure;
}

Figure drawRanks(const Scene& scene, const Settings& view) {
    const Traced traced(scene, view);
    const auto frame = traced.frame(frames::kRanks);
    if (!frame) return traced.nothing();
    const auto& table = *frame;
    if (table.extent(1) < 2) return nothingToShow("Ranks compare chains, and there is only one.");
    const int variable = traced.variable(view, table.extent(0));
    const auto shares = table.row(variable);
    Extent extent{0, 1.5 / kRankBins};
    for (const float share : shares) extent.include(share);
    if (std::isnan(shares[0])) return nothingToShow("Draws that are not finite have no ranks.");

    Figure figure{.note = joinedRemarks({scene.armCount() > 1 ? qText(traced.arm().name) : "",
                                         traced.nameOf(variable), traced.judgedDraws()})};
    for (int chain = 0; chain < std::min(kMostChainsDrawn, table.extent(1)); ++chain) {
        Plot plot{.x = {.title = "Rank among all chains' draws (%)", .high = 100},
                  .y = {.title = "Share of draws", .high = 1.1 * extent.most, .labelled = false},
                  .rules = {{Qt::Horizontal, 1.0 / kRankBins, {}, {Ink::Text}}}};
        constexpr double kWidth = 100.0 / kRankBins;
        for (int bin = 0; bin < kRankBins; ++bin) {
            const double share = shares[chain * kRankBins + bin];
            plot.boxes.push_back({{(bin + 0.05) * kWidth, 0, 0.9 * kWidth, share},
                                  {Ink::Chain, chain},
                                  "share",
                                  share});
        }
        figure.blocks.push_back(
            {QString("Chain %1").arg(chain + 1), {Ink::Chain, chain}, {}, std::move(plot)});
    }
    return figure;
}

}  // namespace

Panel autocorrelationPanel() {
    return {.name = "autocorrelation",
            .title = "Autocorrelation",
            .help = "How much a draw still tells of a later one. A quick fall to zero is good.",
            .options = {kVariableOption, kSamplerOption},
            .draw = drawAutocorrelation,
            .withholds = withholdsSampler};
}

Panel ranksPanel() {
    return {.name = "ranks",
            .title = "Rank plots",
            .help = "If the chains sample the same distribution, every histogram is flat.",
            .options = {kVariableOption, kSamplerOption},
            .draw = drawRanks,
            .withholds = withholdsSampler};
}

}  // namespace tempera
