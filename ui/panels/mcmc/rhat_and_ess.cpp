#include "figure/scale.h"
#include "mcmc/diagnostics/analysis.h"
#include "panels/common/curves.h"
#include "panels/mcmc/trace_view.h"

// R-hat and ESS as the run goes on.
namespace tempera {
namespace {

enum class EssPart : std::uint8_t { Bulk, Tail };
const Key<EssPart> kEssPartOption(
    choiceOption("part", "Part", {{"bulk", "Bulk"}, {"tail", "Tail"}},
                 "For the centre of the distribution, or its 5% and 95% points."));

Figure mixingCurves(const Scene& scene, const Settings& view, CurveChoice choice) {
    const Traced traced(scene, scene.arm);
    choice.role.legend = "workers";
    choice.companions = {{kReferencePrefix + choice.series, {"block Gibbs", "block Gibbs"}}};
    Figure figure = curvesFigure(scene, view, choice);
    if (figure.blocks.empty()) return traced.nothing();
    if (!traced.traits().mixingNote.isEmpty()) figure.note = traced.traits().mixingNote;
    return figure;
}

Figure drawRhat(const Scene& scene, const Settings& view) {
    Figure figure =
        mixingCurves(scene, view, {.series = series::kRhat, .axisTitle = "Largest R-hat"});
    if (figure.blocks.empty()) return figure;
    Plot& plot = std::get<Plot>(figure.blocks[0].content);
    const double limit = MixingLimits().mostRhat;
    enclose(plot.y, 0.995, std::max(plot.y.high, 2 * limit - 1));
    plot.y.low = std::max(plot.y.low, 1 - (plot.y.high - 1) / 10);
    plot.rules.push_back({Qt::Horizontal, limit, "limit " + numberText(limit)});
    return figure;
}

Figure drawEss(const Scene& scene, const Settings& view) {
    const bool bulk = view[kEssPartOption] == EssPart::Bulk;
    Figure figure = mixingCurves(scene, view,
                                 {.series = bulk ? series::kEssBulk : series::kEssTail,
                                  .axisTitle = bulk ? "Least bulk ESS" : "Least tail ESS",
                                  .fromZero = true});
    const Traced traced(scene, scene.arm);
    const auto ranks = traced.frame(frames::kRanks);
    if (figure.blocks.empty() || !ranks) return figure;
    Plot& plot = std::get<Plot>(figure.blocks[0].content);
    const double limit = MixingLimits().leastEssPerChain * ranks->extent(1);
    enclose(plot.y, 0, std::max(plot.y.high, 1.2 * limit));
    plot.rules.push_back({Qt::Horizontal, limit, "limit " + numberText(limit)});
    return figure;
}

}  // namespace

Panel rhatPanel() {
    return {
        .name = "rhat",
        .title = "R-hat",
        .help = "The worst variable, leaving out the mode. Above the limit, the chains disagree.",
        .draw = drawRhat};
}

Panel essPanel() {
    return {.name = "ess",
            .title = "Effective sample size",
            .help = "How many independent draws the chains are worth, leaving out the mode.",
            .options = {kEssPartOption},
            .draw = drawEss};
}

}  // namespace tempera
