#include "figure/scale.h"
#include "kinds/gibbs/targets/coupling_trials.h"
#include "panels/common/extent.h"
#include "panels/mcmc/trace_view.h"
#include "settings/settings.h"

namespace tempera {
namespace {

Figure drawMixingTime(const Scene& scene, const Settings& /*view*/) {
    Figure figure;
    Plot plot{.x = {.title = "Effective delay τ (updates)"},
              .y = {.title = "Mixing time (updates)"}};
    Extent delays{0, 10};
    Extent times;
    std::optional<Traced> base;
    for (int index = 0; index < scene.armCount(); ++index) {
        const Traced traced(scene, index);
        const QPointF measured(traced.value(series::kEffectiveDelay),
                               traced.value(series::kMixingTime));
        if (std::isnan(measured.y())) continue;
        if (!base || index == scene.arm) base = traced;
        plot.curves.push_back({qText(traced.arm().name), traced.ink(), Curve::Beads, {measured}});
        figure.legend.push_back({qText(traced.arm().name), traced.ink(), LegendEntry::Patch});
        delays.include(measured.x());
        times.include(measured.y());
    }
    if (!base) {
        return nothingToShow(
            "Mixing times come from the Ising model on a random graph, with shared memory: one "
            "trial in every hundredth round. A cold model may never couple.");
    }
    plot.x.low = -0.04 * delays.most;
    plot.x.high = 1.06 * delays.most;
    Curve predicted{"predicted", {Ink::Muted}, Curve::Plain, {}};
    for (const double tau : {0.0, plot.x.high}) {
        predicted.points.emplace_back(tau, (1 + base->value(series::kSlowingPerDelay) * tau) *
                                               base->value(series::kSequentialMixingTime));
        times.include(predicted.points.back().y());
    }
    plot.curves.insert(plot.curves.begin(), predicted);
    enclose(plot.y, 0.97 * times.least, 1.03 * times.most);
    figure.legend.push_back({"predicted", {Ink::Muted}});
    figure.note = "The 75th percentile of " + numberText(base->value(series::kCouplingTrials)) +
                  " coupling times.";
    figure.blocks.push_back({.content = std::move(plot)});
    return figure;
}

}  // namespace

Panel mixingTimePanel() {
    return {.name = "mixing-time",
            .title = "Mixing time against delay",
            .help = "A dot for each arm. Theory says that stale reads cost only a little.",
            .draw = drawMixingTime};
}

}  // namespace tempera
