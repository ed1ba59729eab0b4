#include "figure/scale.h"
#include "panels/common/text.h"
#include "panels/gibbs/error_measures.h"
#include "panels/mcmc/trace_view.h"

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

}  // namespace

Panel theoryPanel() {
    return {.name = "theory",
            .title = "Theory and measurement",
            .help = "A radius below 1 means stability. Only some samplers have closed forms.",
            .draw = drawTheory};
}

}  // namespace tempera
