#include "kinds/gibbs/targets/gaussian/gp_problem.h"
#include "panels/mcmc/trace_view.h"
#include "settings/settings.h"

namespace tempera {
namespace {

Figure drawGpBand(const Scene& scene, const Settings& /*view*/) {
    using enum BandRow::Index;
    const Traced traced(scene, scene.arm);
    const auto frame = traced.frame(frames::kBand);
    if (!frame) return nothingToShow("This panel is for the target \"GP regression\".");
    const auto& table = *frame;
    const auto line = [&](int centre, int spread, double sds) {
        std::vector<QPointF> points(table.extent(1));
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i] = {table.row(X)[i], table.row(centre)[i] + sds * table.row(spread)[i]};
        }
        return points;
    };
    Plot plot{
        .x = {.title = "x", .low = table.row(X).front(), .high = table.row(X).back()},
        .y = {.title = "f(x)", .low = -2, .high = 2},
        .curves = {{"observed", {Ink::Text}, Curve::Dots, line(Observed, ExactSd, 0)},
                   {"sampled mean", traced.ink(), Curve::Plain, line(SampledMean, SampledSd, 0)},
                   {"sampled −2 sd", traced.ink(), Curve::Dense, line(SampledMean, SampledSd, -2)},
                   {"sampled +2 sd", traced.ink(), Curve::Dense, line(SampledMean, SampledSd, 2)}},
        .bands = {
            {"exact", {Ink::Muted}, line(ExactMean, ExactSd, -2), line(ExactMean, ExactSd, 2)}}};
    const auto rounded = [&](const char* name, int digits) {
        return QString::number(traced.value(name), 'f', digits);
    };
    Figure figure{.blocks = {traced.block(std::move(plot))},
                  .legend = {{"exact ±2 sd", {Ink::Muted}, LegendEntry::Patch},
                             {"sampled mean and ±2 sd", traced.ink(), LegendEntry::PlainLine}},
                  .note = "The mean is " + rounded(series::kMeanError, 3) + " sd off."};
    if (std::ranges::any_of(table.row(Observed), [](double value) { return std::abs(value) <= 2; }))
        figure.legend.push_back({"data", {Ink::Text}, LegendEntry::Dot});
    if (!std::isnan(traced.value(series::kBoundaryCorrelation))) {
        figure.note += " Correlation across workers is " +
                       rounded(series::kBoundaryCorrelation, 2) + "; the exact one is " +
                       rounded(series::kExactBoundaryCorrelation, 2) + '.';
    }
    return figure;
}

}  // namespace

Panel gpBandPanel() {
    return {.name = "band",
            .title = "Posterior band",
            .help = "The sampled lines should hug the exact band.",
            .draw = drawGpBand};
}

}  // namespace tempera
