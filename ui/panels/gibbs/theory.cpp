#include "figure/scale.h"
#include "kinds/gibbs/targets/coupling_trials.h"
#include "kinds/gibbs/targets/gaussian/dense_problem.h"
#include "kinds/gibbs/targets/two_bits.h"
#include "kinds/gibbs/transports/staleness.h"
#include "panels/gibbs/error_measures.h"
#include "panels/mcmc/trace_view.h"
#include "settings/settings.h"

namespace tempera {
namespace {

constexpr std::array kTheoryRows{
    Quantity{series::kDominanceRadius, "Dominance radius"},
    Quantity{series::kSpectralRadius, "Spectral radius, fixed sweep"},
    Quantity{series::kPredictedCovarianceError, "Covariance error, predicted"},
    Quantity{series::kCovarianceError, "Covariance error, measured"},
    Quantity{series::kPredictedVarianceRatio, "Variance ratio, predicted"},
    Quantity{series::kVarianceRatio, "Variance ratio, measured"},
    Quantity{series::kKlDivergence, "KL divergence (nats)"},
    Quantity{series::kMeanError, "RMS error of the mean (sd)"},
    Quantity{series::kExactBoundaryCorrelation, "Boundary correlation, exact"},
    Quantity{series::kBoundaryCorrelation, "Boundary correlation, measured"},
    Quantity{series::kGpMean, "Mean of the process"},
    Quantity{series::kSignalVariance, "Signal variance"},
    Quantity{series::kNoiseVariance, "Noise variance"},
    Quantity{series::kEnergyError, "Relative error of the energy"},
    Quantity{series::kMeanStaleness, "Mean staleness (worker steps)"},
    Quantity{series::kImpossibleShare, "Share on the impossible state"},
    Quantity{series::kTotalVariation, "Total variation"},
    Quantity{series::kMarginalError, "Worst error of one bit"},
    Quantity{series::kEffectiveDelay, "Effective delay τ (updates)"},
    Quantity{series::kPredictedMixingTime, "Mixing time, predicted"},
    Quantity{series::kMixingTime, "Mixing time, measured"},
    Quantity{series::kCouplingTrials, "Coupling trials"}};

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
    if (std::ranges::any_of(
            arms, [](const Traced& arm) { return arm.value(series::kDominanceRadius) >= 0; }))
        figure.help = "A radius below 1 means stability. Only some samplers have closed forms.";
    if (const double radius = arms[scene.arm].value(series::kDominanceRadius); radius < 1) {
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
            .help = "What the samples give, beside what is known exactly.",
            .draw = drawTheory};
}

}  // namespace tempera
