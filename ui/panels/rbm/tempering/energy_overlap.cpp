#include "figure/scale.h"
#include "kinds/rbm/recorders/swap_recorder.h"
#include "panels/common/arm_view.h"
#include "panels/common/extent.h"
#include "panels/common/text.h"
#include "panels/rbm/tempering/ladder_view.h"

namespace tempera {
namespace {

enum class ShownRungs : std::uint8_t { Weakest, Cold, Hot };
const Key<ShownRungs> kRungsOption(choiceOption(
    "rungs", "Rungs", {{"weakest", "Weakest pair"}, {"cold", "Cold end"}, {"hot", "Hot end"}},
    "Which six neighbouring rungs are shown."));

Figure drawEnergyOverlap(const Scene& scene, const Settings& view) {
    constexpr int kShown = 6;
    const auto frame = ladderFrame(scene, frames::kEnergyHistograms);
    if (!frame) return noTemperedArm();
    const int rungs = frame->extent(0);
    const std::vector<double> shares =
        recentAcceptance(scene.arms()[frame->arm], frame->step).ofPair;
    const auto weakest = static_cast<int>(std::ranges::min_element(shares) - shares.begin());
    const ShownRungs part = view[kRungsOption];
    const int wanted = part == ShownRungs::Weakest
                           ? weakest + 1 - kShown / 2
                           : rungs * static_cast<int>(part == ShownRungs::Hot);
    const int first = std::clamp(wanted, 0, std::max(0, rungs - kShown));

    Figure figure;
    Plot plot{.x = {.title = "Energy (nats)"}, .y = {.title = "Density"}};
    Extent energies;
    Extent densities;
    for (int rung = first; rung < std::min(rungs, first + kShown); ++rung) {
        const auto row = frame->row(rung);
        const double width = (row[1] - row[0]) / double{kEnergyBins};
        if (!(width > 0)) continue;
        const Ink ink{Ink::Category, rung - first};
        Band band{"β " + betaText(frame->betas[rung]), ink, {}, {}};
        for (int bin = -1; bin <= kEnergyBins; ++bin) {
            const double energy = row[0] + (bin + 0.5) * width;
            const double density = bin >= 0 && bin < kEnergyBins ? row[2 + bin] / width : 0;
            band.lower.emplace_back(energy, 0);
            band.upper.emplace_back(energy, density);
            energies.include(energy);
            densities.include(density);
        }
        figure.legend.push_back({band.name, ink, LegendEntry::Patch});
        plot.curves.push_back({band.name, ink, Curve::Plain, band.upper});
        plot.bands.push_back(std::move(band));
    }
    if (plot.curves.empty()) return nothingYet();
    enclose(plot.x, energies.least, energies.most);
    enclose(plot.y, 0, densities.most);
    figure.blocks.push_back(armBlock(
        scene, frame->arm,
        joinedRemarks({"up to 400 newest scans", frameRemark(scene, frame->arm, frame->step)}),
        std::move(plot)));
    return figure;
}

}  // namespace

Panel energyOverlapPanel() {
    return {.name = "energy-overlap",
            .title = "Overlap of energies",
            .help = "Neighbours swap about as often as their histograms overlap.",
            .options = {kRungsOption},
            .draw = drawEnergyOverlap};
}

}  // namespace tempera
