#include "figure/scale.h"
#include "panels/catalogue.h"
#include "panels/common/curves.h"
#include "panels/mcmc/trace_view.h"

// What theory predicts, beside what was measured.
namespace tempera {
namespace {

constexpr std::array kTheoryRows{
    Quantity{tracks::kDominanceRadius, "Dominance radius"},
    Quantity{tracks::kSpectralRadius, "Spectral radius, fixed sweep"},
    Quantity{tracks::kPredictedCovarianceError, "Covariance error, predicted"},
    Quantity{tracks::kCovarianceError, "Covariance error, measured"},
    Quantity{tracks::kPredictedVarianceRatio, "Variance ratio, predicted"},
    Quantity{tracks::kVarianceRatio, "Variance ratio, measured"},
    Quantity{tracks::kKlDivergence, "KL divergence (nats)"},
    Quantity{tracks::kMeanError, "RMS error of the mean (sd)"},
    Quantity{tracks::kExactBoundaryCorrelation, "Boundary correlation, exact"},
    Quantity{tracks::kBoundaryCorrelation, "Boundary correlation, measured"},
    Quantity{tracks::kGpMean, "Mean of the process"},
    Quantity{tracks::kSignalVariance, "Signal variance"},
    Quantity{tracks::kNoiseVariance, "Noise variance"},
    Quantity{tracks::kEnergyError, "Relative error of the energy"},
    Quantity{tracks::kMeanStaleness, "Mean staleness (worker steps)"},
    Quantity{tracks::kImpossibleShare, "Share on the impossible state"},
    Quantity{tracks::kTotalVariation, "Total variation"},
    Quantity{tracks::kMarginalError, "Worst error of one bit"},
    Quantity{tracks::kEffectiveDelay, "Effective delay τ (updates)"},
    Quantity{tracks::kPredictedMixingTime, "Mixing time, predicted"},
    Quantity{tracks::kMixingTime, "Mixing time, measured"},
    Quantity{tracks::kCouplingTrials, "Coupling trials"}};

Figure drawTheory(const Scene& scene, const Settings& /*view*/) {
    Table table{.header = {{"Quantity"}}, .rows = {{{"Verdict"}}}};
    std::vector<Traced> arms;
    for (int index = 0; index < scene.armCount(); ++index) {
        const Traced& traced = arms.emplace_back(scene, index);
        const Verdict verdict = traced.verdict().value_or(Verdict());
        table.header.push_back(scene.armCount() > 1 ? Table::Cell{.text = qText(traced.arm().name),
                                                                  .ink = traced.ink()}
                                                    : Table::Cell{"Value"});
        table.rows[0].push_back({.text = qText(verdict.words()), .ink = inkOf(verdict.level)});
    }
    for (const auto& [series, label] : kTheoryRows) {
        std::vector<Table::Cell> row{{label}};
        bool any = false;
        for (const Traced& traced : arms) {
            const double value = traced.value(series);
            row.push_back(
                {std::isnan(value) ? "–" : numberText(std::abs(value) < 1e-9 ? 0 : value), value});
            if (const double sd = traced.value((std::string(series) + "_sd").c_str()); sd > 0)
                row.back().text += " ± " + QString::number(sd, 'g', 2);
            any |= !std::isnan(value);
        }
        if (any) table.rows.push_back(std::move(row));
    }
    if (table.rows.size() == 1) return nothingToShow("No exact answer is known for this target.");
    Figure figure{.blocks = {{.content = std::move(table)}}};
    if (const double radius = arms[scene.arm].value(tracks::kDominanceRadius); radius < 1) {
        figure.note = "Diagonally dominant: stable, with the right mean, under any schedule.";
    } else if (radius >= 1) {
        figure.note = "Not diagonally dominant, so nothing guarantees that workers stay stable.";
    }
    return figure;
}

Figure drawErrorTrend(const Scene& scene, const Settings& view) {
    std::vector measures(kUsualErrors.begin(), kUsualErrors.end());
    measures.insert(measures.end(), {{tracks::kKlDivergence, "KL divergence (nats)"},
                                     {tracks::kVarianceRatio, "Sampled over true variance"},
                                     {tracks::kLargestDeviation, "Largest deviation (sd)"}});
    for (const auto& [series, title] : measures) {
        if (view.text("measure") != "error" && view.text("measure") != series) continue;
        Figure figure =
            curvesFigure(scene, view, {.series = series, .axisTitle = title, .fromZero = true});
        if (figure.blocks.empty()) continue;
        Plot& plot = std::get<Plot>(figure.blocks[0].content);
        Extent positive;
        for (const Curve& curve : plot.curves) {
            for (const QPointF& point : curve.points)
                positive.include(point.y() > 0 ? point.y() : NAN);
        }
        if (positive.most > 30 * positive.least) {
            plot.y.log = true;
            plot.y.low = std::pow(10.0, std::floor(std::log10(positive.least)));
        }
        return figure;
    }
    return nothingToShow("This measure needs an exact answer that the target does not have.");
}

Figure drawMixingTime(const Scene& scene, const Settings& /*view*/) {
    Figure figure;
    Plot plot{.x = {.title = "Effective delay τ (updates)"},
              .y = {.title = "Mixing time (updates)"}};
    Extent delays{0, 10};
    Extent times;
    std::optional<Traced> base;
    for (int index = 0; index < scene.armCount(); ++index) {
        const Traced traced(scene, index);
        const QPointF measured(traced.value(tracks::kEffectiveDelay),
                               traced.value(tracks::kMixingTime));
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
            "trial "
            "in every hundredth round. A cold model may never couple.");
    }
    plot.x.low = -0.04 * delays.most;
    plot.x.high = 1.06 * delays.most;
    Curve predicted{"predicted", {Ink::Muted}, Curve::Plain, {}};
    for (const double tau : {0.0, plot.x.high}) {
        predicted.points.emplace_back(tau, (1 + base->value(tracks::kSlowingPerDelay) * tau) *
                                               base->value(tracks::kSequentialMixingTime));
        times.include(predicted.points.back().y());
    }
    plot.curves.insert(plot.curves.begin(), predicted);
    enclose(plot.y, 0.97 * times.least, 1.03 * times.most);
    figure.legend.push_back({"predicted", {Ink::Muted}});
    figure.note = "The 75th percentile of " + numberText(base->value(tracks::kCouplingTrials)) +
                  " coupling times.";
    figure.blocks.push_back({.content = std::move(plot)});
    return figure;
}

}  // namespace

Panel theoryPanel() {
    return {.name = "theory",
            .title = "Theory and measurement",
            .help = "A radius below 1 means stability. Only some samplers have closed forms.",
            .draw = drawTheory,
            .kinds = {"async"}};
}

Panel errorPanel() {
    return {.name = "error",
            .title = "Error over time",
            .help = "Noise dies away as the run goes on. What levels off is bias.",
            .options = {choiceOption("measure", "Measure",
                                     {{"error", "Error"},
                                      {tracks::kKlDivergence, "KL divergence"},
                                      {tracks::kVarianceRatio, "Variance ratio"},
                                      {tracks::kLargestDeviation, "Largest deviation"}},
                                     "The target's usual error, or another. KL also sees narrow "
                                     "directions.")},
            .draw = drawErrorTrend,
            .kinds = {"async"}};
}

Panel mixingTimePanel() {
    return {.name = "mixing-time",
            .title = "Mixing time against delay",
            .help = "A dot for each arm. Theory says that stale reads cost only a little.",
            .draw = drawMixingTime,
            .kinds = {"async"}};
}

}  // namespace tempera
