#include <numeric>

#include "kinds/gibbs/samplers/gibbs_options.h"
#include "kinds/gibbs/samplers/worker_log.h"
#include "panels/common/curves.h"
#include "panels/gibbs/worker_view.h"

namespace tempera {
namespace {

const TextKey kAcceptanceMeasureOption(
    choiceOption("measure", "Measure",
                 {{series::kLowAcceptanceShare, "Low share"},
                  {series::kMeanAcceptance, "Mean"},
                  {series::kChangingShare, "Changing share"},
                  {series::kChangingAcceptance, "Changing mean"}},
                 "Which series of the acceptance probability to draw."));

Figure noMessages() {
    return nothingToShow("Synchronous workers exchange all values at once, with no MH test.");
}

Figure drawMhAcceptance(const Scene& scene, const Settings& /*view*/) {
    const Traced traced(scene, scene.arm);
    if (workersOf(traced).options.timing == GibbsOptions::Synchronous) return noMessages();
    const auto frame = traced.currentFrame(frames::kAcceptanceCounts);
    if (!frame) return traced.nothing();

    // On bits most messages change nothing, and those are always accepted.
    const double changing = traced.value(series::kChangingShare);
    const int tallies = std::isnan(changing) ? 1 : 2;
    const std::array<LegendEntry, 2> entries{
        {{"all updates", traced.ink(), LegendEntry::Patch},
         {QString("the %1 that would change a unit").arg(percent(changing)),
          {Ink::Muted},
          LegendEntry::Patch}}};
    Plot plot{.x = {.title = "MH acceptance probability α"},
              .y = {.title = "Share of updates"},
              .rules = {{Qt::Vertical, 0.1, {}}}};
    constexpr double kBin = 1.0 / AcceptanceSums::kBins;
    for (int tally = 0; tally < tallies; ++tally) {
        const auto counts = frame->row(tally);
        const double total = std::reduce(counts.begin(), counts.end());
        const double width = 0.9 * kBin / tallies;
        for (int bin = 0; bin < AcceptanceSums::kBins && total > 0; ++bin) {
            const double share = counts[bin] / total;
            plot.boxes.push_back({{(bin + 0.05) * kBin + tally * width, 0, width, share},
                                  entries[tally].ink,
                                  tally == 0 ? "all updates" : "changing updates",
                                  share});
        }
    }
    if (plot.boxes.empty()) return nothingToShow("No message has arrived yet.");
    const auto rounded = [&](const char* name) {
        return std::isnan(traced.value(name)) ? "–" : QString::number(traced.value(name), 'f', 3);
    };
    const QString remark = joinedRemarks(
        {"mean " + rounded(series::kMeanAcceptance),
         percent(traced.value(series::kLowAcceptanceShare)) + " below 0.1",
         tallies == 2 ? "mean of those that change " + rounded(series::kChangingAcceptance) : ""});
    Figure figure{.blocks = {traced.block(std::move(plot), remark)}};
    if (tallies == 2) figure.legend.assign(entries.begin(), entries.end());
    return figure;
}

Figure drawAcceptanceTrend(const Scene& scene, const Settings& view) {
    const std::string& series = view[kAcceptanceMeasureOption];
    const std::map<std::string, QString> titles{
        {series::kLowAcceptanceShare, "Share with α below 0.1"},
        {series::kMeanAcceptance, "Mean α"},
        {series::kChangingShare, "Share that would change a unit"},
        {series::kChangingAcceptance, "Mean α of those that change"}};
    Figure figure = curvesFigure(
        scene, view, {.series = series, .axisTitle = titles.at(series), .fromZero = true});
    if (figure.blocks.empty()) return nothingToShow("No arm has recorded this measure.");
    if (series == series::kLowAcceptanceShare) {
        Plot& plot = std::get<Plot>(figure.blocks[0].content);
        plot.y.high = std::max(plot.y.high, 1.5 * kMostLowShare);
        plot.rules.push_back({Qt::Horizontal, kMostLowShare, "rule of thumb"});
    }
    return figure;
}

}  // namespace

Panel mhAcceptancePanel() {
    return {.name = "mh-acceptance",
            .title = "MH acceptance",
            .help = "Without staleness α is 1. Over a tenth below 0.1 warns of bias or blow-up.",
            .draw = drawMhAcceptance};
}

Panel acceptanceTrendPanel() {
    return {.name = "acceptance-trend",
            .title = "MH acceptance over time",
            .help = "A rising low share is a warning. Good acceptance alone does not show mixing.",
            .options = {kAcceptanceMeasureOption},
            .draw = drawAcceptanceTrend};
}

}  // namespace tempera
