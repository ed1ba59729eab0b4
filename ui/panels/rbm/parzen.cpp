#include <iterator>

#include "figure/scale.h"
#include "kinds/rbm/likelihood/estimator.h"
#include "panels/mcmc/trace_view.h"
#include "settings/settings.h"

namespace tempera {
namespace {

Figure drawParzen(const Scene& scene, const Settings& /*view*/) {
    Table table{.header = {{"Trained with"}, {"Tempering"}, {"Gibbs (random)"}, {"Gibbs (test)"}}};
    QString note;
    for (int index = 0; index < scene.armCount(); ++index) {
        const Traced arm(scene, index);
        const auto cellFor = [&](const char* source) {
            const std::string series = series::parzenSeries(source);
            Table::Cell cell = numberCell(arm.value(series.c_str()), 1);
            cell.text +=
                " ± " + numberCell(arm.value((series + series::kErrorSuffix).c_str()), 1).text;
            return cell;
        };
        const double sigma = arm.value(series::kParzenSigma);
        if (std::isnan(sigma)) continue;
        auto& row = table.rows.emplace_back(
            1, Table::Cell{.text = qText(arm.arm().name), .ink = arm.ink()});
        std::ranges::transform(kParzenSamplers, std::back_inserter(row), cellFor);
        note = "Log-density of held-out images, by sampler, with its standard error; σ = " +
               numberText(sigma) + ". Training images score " + cellFor("training-set").text + '.';
    }
    if (!table.rows.empty()) return {.blocks = {{.content = std::move(table)}}, .note = note};
    const auto isScored = [](const ArmRecording& arm) { return arm.settings[kParzen]; };
    return nothingToShow(std::ranges::any_of(scene.arms(), isScored)
                             ? "Each arm is scored once its training has ended."
                             : "Turn on \"Parzen at the end\" to score each arm's samples.");
}

}  // namespace

Panel parzenPanel() {
    return {.name = "parzen",
            .title = "Parzen scores",
            .help = "How well each model's samples cover the held-out images. Higher is better.",
            .draw = drawParzen};
}

}  // namespace tempera
