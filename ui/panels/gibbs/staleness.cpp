
#include "kinds/gibbs/transports/staleness.h"
#include "figure/scale.h"
#include "kinds/gibbs/samplers/gibbs_options.h"
#include "panels/common/extent.h"
#include "panels/gibbs/worker_view.h"

namespace tempera {
namespace {

constexpr int kLeastStalenessBins = 4;

QString stalenessBinName(int bin) {
    const QString least = numberText(Staleness::leastOf(bin));
    if (bin == Staleness::kBins - 1) return least + '+';
    return bin < 2 ? least : least + "–" + numberText(Staleness::mostOf(bin));
}

Figure drawStaleness(const Scene& scene, const Settings& /*view*/) {
    std::vector<Traced> timed;
    for (int index = 0; index < scene.armCount(); ++index) {
        if (const Traced traced(scene, index); traced.currentFrame(frames::kStaleness))
            timed.push_back(traced);
    }
    if (timed.empty()) {
        const GibbsOptions sampler = workersOf(Traced(scene, scene.arm)).options;
        if (sampler.isReal() && sampler.isAsynchronous()) return nothingYet();
        return nothingToShow(
            "Asynchronous workers time their reads when their transport is threads or MPI.");
    }
    Figure figure;
    Plot plot{.x = {timed.front().traits().workers->stalenessTitle, -0.5, 0},
              .y = {.title = "Share of reads"}};
    Extent shares{0, 0};
    QStringList means;
    int lastBin = 0;
    const double width = 0.8 / static_cast<double>(timed.size());
    for (double offset = -0.4; const Traced& traced : timed) {
        const auto counts = traced.frame(frames::kStaleness)->values;
        const double total = std::reduce(counts.begin(), counts.end());
        const QString name =
            scene.armCount() > 1 ? qText(traced.arm().name) : qText(workersOf(traced).inWords());
        for (int bin = 0; bin < Staleness::kBins; ++bin) {
            if (bin >= kLeastStalenessBins && !(counts[bin] > 0)) continue;
            const double share = counts[bin] / total;
            plot.boxes.push_back({{bin + offset, 0, 0.95 * width, share},
                                  traced.ink(),
                                  name + ", " + stalenessBinName(bin),
                                  share});
            lastBin = std::max(lastBin, bin);
            shares.include(share);
        }
        figure.legend.push_back({name, traced.ink(), LegendEntry::Patch});
        means << QString::number(traced.value(series::kMeanStaleness), 'f', 2);
        offset += width;
    }
    plot.x.high = lastBin + 0.5;
    for (int bin = 0; bin <= lastBin; ++bin)
        plot.x.ticks.push_back({1.0 * bin, stalenessBinName(bin)});
    enclose(plot.y, 0, shares.most);
    figure.blocks.push_back({.content = std::move(plot)});
    figure.note = (means.size() > 1 ? "The means are, in that order, " : "The mean is ") +
                  means.join(", ") + '.';
    if (lastBin >= kLeastStalenessBins)
        figure.note += " The stalest reads missed " + stalenessBinName(lastBin) + '.';
    if (std::ranges::any_of(
            timed, [](const Traced& traced) { return workersOf(traced).options.isReal(); }))
        figure.note += " Real workers differ from run to run.";
    return figure;
}

}  // namespace

Panel stalenessPanel() {
    return {.name = "staleness",
            .title = "Staleness of reads",
            .help = "How far behind the others a worker's view was when it drew.",
            .draw = drawStaleness,
            .command = "Simulate"};
}

}  // namespace tempera
