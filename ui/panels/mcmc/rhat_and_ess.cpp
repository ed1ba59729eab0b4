#include "figure/scale.h"
#include "panels/catalogue.h"
#include "panels/common/curves.h"
#include "panels/mcmc/trace_view.h"

// R-hat and ESS as the run goes on.
namespace tempera {
namespace {

MixingLimits limitsFor(const Scene& scene) {
    return scene.kind() == "chains" ? MixingLimits() : kLiveLimits;
}

Figure mixingCurves(const Scene& scene, const Settings& view, CurveChoice choice) {
    choice.withReference = true;
    Figure figure = curvesFigure(scene, view, choice);
    if (figure.blocks.empty()) return Traced(scene, scene.arm).nothing();
    const Settings& settings = scene.arms()[scene.arm].settings;
    if (scene.kind() == "rbm") {
        figure.note = "Each point is from " +
                      qCounted(settings.integer("diagnostics.sweeps"), "sweep") +
                      " of a frozen copy, less the first quarter.";
    } else if (scene.kind() == "async") {
        figure.note = "From at most " + qCounted(settings.integer("diagnostics.draws"), "draw") +
                      " a chain, evenly spread, less the first tenth.";
    } else if (scene.kind() == "sample") {
        figure.note =
            "From at most 1,000 draws a chain, evenly spread, less the burn-in once it is over.";
    }
    return figure;
}

Figure drawRhat(const Scene& scene, const Settings& view) {
    Figure figure =
        mixingCurves(scene, view, {.series = tracks::kRhat, .axisTitle = "Largest R-hat"});
    if (figure.blocks.empty()) return figure;
    Plot& plot = std::get<Plot>(figure.blocks[0].content);
    const double limit = limitsFor(scene).mostRhat;
    enclose(plot.y, 0.995, std::max(plot.y.high, 2 * limit - 1));
    plot.y.low = std::max(plot.y.low, 1 - (plot.y.high - 1) / 10);
    plot.rules.push_back({Qt::Horizontal, limit, "limit " + numberText(limit)});
    return figure;
}

Figure drawEss(const Scene& scene, const Settings& view) {
    const bool bulk = view.text("part") == "bulk";
    Figure figure = mixingCurves(scene, view,
                                 {.series = bulk ? tracks::kEssBulk : tracks::kEssTail,
                                  .axisTitle = bulk ? "Least bulk ESS" : "Least tail ESS",
                                  .fromZero = true});
    const Frames::Entry* ranks = Traced(scene, scene.arm).frame(tracks::kRanks);
    if (figure.blocks.empty() || !ranks) return figure;
    Plot& plot = std::get<Plot>(figure.blocks[0].content);
    const double limit = limitsFor(scene).leastEssPerChain * ranks->value->extent(1);
    enclose(plot.y, 0, std::max(plot.y.high, 1.2 * limit));
    plot.rules.push_back({Qt::Horizontal, limit, "limit " + numberText(limit)});
    return figure;
}

}  // namespace

Panel rhatPanel() {
    return {.name = "rhat",
            .title = "R-hat",
            .help = "Compares the chains with each other. Above the limit, they have not mixed.",
            .draw = drawRhat,
            .kinds = kTracedKinds};
}

Panel essPanel() {
    return {
        .name = "ess",
        .title = "Effective sample size",
        .help = "How many independent draws the chains are worth, for the slowest variable.",
        .options = {choiceOption("part", "Part", {{"bulk", "Bulk"}, {"tail", "Tail"}},
                                 "For the centre of the distribution, or its 5% and 95% points.")},
        .draw = drawEss,
        .kinds = kTracedKinds};
}

}  // namespace tempera
