#include "figure/scale.h"
#include "mcmc/diagnostics/analysis.h"
#include "panels/mcmc/trace_view.h"

namespace tempera {
namespace {

Table::Cell twoDigits(double value) {
    if (!std::isfinite(value)) return {"–"};
    return {numberText(QString::number(value, 'g', 2).toDouble()), value};
}

Figure drawSamplers(const Scene& scene, const Settings& /*view*/) {
    const ChainTraits::Cost cost = Traced(scene, scene.arm).traits().cost;
    Table table{.header = {{"Sampler"}, {"R-hat"}, {"ESS/" + cost.noun}, {"ESS/s"}, {"Verdict"}}};
    const auto modeChanges = Traced(scene, scene.arm).traits().modeChanges;
    if (modeChanges) table.header.insert(table.header.begin() + 1, {"Changes"});
    for (int index = 0; index < scene.armCount(); ++index) {
        const Traced traced(scene, index);
        const std::optional<Verdict> verdict = traced.verdict();
        if (!verdict) continue;
        const double perSweep = traced.value(cost.essSeries);
        std::vector<Table::Cell> row{
            {.text = qText(traced.arm().name), .ink = traced.ink()},
            numberCell(traced.value(series::kRhat), 3),
            twoDigits(perSweep),
            twoDigits(std::isnan(perSweep) ? perSweep : essPerSecond(traced.arm(), traced.now())),
            {.text = qText(verdict->words()), .ink = inkOf(verdict->level)}};
        if (modeChanges) row.insert(row.begin() + 1, numberCell(1000 * modeChanges(traced), 1));
        table.rows.push_back(std::move(row));
    }
    if (table.rows.empty()) return nothingYet();
    return {.blocks = {{.content = std::move(table)}},
            .note = cost.meaning + QString(" Draws under an alarm get no ESS.") +
                    (modeChanges ? " Changes are of mode, in 1,000 steps of a chain." : "")};
}

}  // namespace

Panel samplersPanel() {
    return {.name = "samplers",
            .title = "The samplers compared",
            .help = "The independent draws that each gives for its work, and for a second.",
            .draw = drawSamplers};
}

}  // namespace tempera
