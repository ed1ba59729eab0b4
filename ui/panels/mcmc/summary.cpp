#include "figure/scale.h"
#include "mcmc/diagnostics/analysis.h"
#include "panels/mcmc/trace_view.h"
#include "settings/settings.h"

#include <fmt/ranges.h>

namespace tempera {
namespace {

std::vector<Table::Cell> summaryRow(const QString& name, std::span<const double> row) {
    using enum SummaryColumn::Index;
    const auto cell = [](double value, const QString& text) {
        return Table::Cell{std::isnan(value) ? "–" : text, value};
    };
    const auto whole = [&](double value) { return cell(value, numberText(std::floor(value))); };
    const auto verdict = static_cast<ChainVerdict>(row[Verdict]);
    return {{name},
            cell(row[Mean], numberText(row[Mean])),
            cell(row[Sd], numberText(row[Sd])),
            cell(row[Mcse], numberText(QString::number(row[Mcse], 'g', 2).toDouble())),
            cell(row[Rhat], QString::number(row[Rhat], 'f', 3)),
            whole(row[EssBulk]),
            whole(row[EssTail]),
            {.text = qText(nameOf(verdict)).replace('-', ' '),
             .ink = {hasWarning(row) ? Ink::Warning : Ink::Muted}}};
}

Figure drawSummary(const Scene& scene, const Settings& view) {
    const Traced traced(scene, view);
    const auto frame = traced.frame(frames::kSummary);
    if (!frame) return traced.nothing();
    Table table{.header = {{"Variable"},
                           {"Mean"},
                           {"SD"},
                           {"MCSE"},
                           {"R-hat"},
                           {"Bulk ESS"},
                           {"Tail ESS"},
                           {"Verdict"}}};
    table.losesFirstColumns = true;
    // If not all rows fit, those with warnings should.
    for (const int variable : worstFirst(*frame))
        table.rows.push_back(summaryRow(traced.nameOf(variable), frame->row(variable)));
    return {.blocks = {traced.block(std::move(table), traced.judgedDraws())},
            .note = qText(fmt::format("{} {}", fmt::join(traced.arm().data.warnings, " "),
                                      traced.arm().data.notes))
                        .trimmed()};
}

}  // namespace

Panel summaryPanel() {
    return {.name = "summary",
            .title = "Diagnostics by variable",
            .help = "Variables with a warning come first. MCSE is the standard error of the mean.",
            .options = {kSamplerOption},
            .draw = drawSummary,
            .withholds = withholdsSampler};
}

}  // namespace tempera
