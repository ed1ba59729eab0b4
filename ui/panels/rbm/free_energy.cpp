#include "figure/scale.h"
#include "kinds/rbm/recorders/chain_recorder.h"
#include "panels/common/arm_view.h"
#include "panels/common/extent.h"
#include "panels/rbm/rbm_view.h"

namespace tempera {
namespace {

enum class ShownArms : std::uint8_t { All, Chosen };
const Key<ShownArms> kArmsOption(
    choiceOption("arms", "Arms", {{"all", "All arms"}, {"chosen", "Chosen arm"}},
                 "The first chain of every arm, or four chains of one."));

Figure drawFreeEnergy(const Scene& scene, const Settings& view) {
    const bool allArms = view[kArmsOption] == ShownArms::All;
    Figure figure;
    Plot plot{.x = {.title = stepsBeforeNow(scene), .low = -10, .high = 0, .whole = true},
              .y = {.title = "Free energy (nats)"}};
    Extent extent;
    for (int index = 0; index < scene.armCount(); ++index) {
        const ArmRecording& arm = scene.arms()[index];
        const auto trace = arm.frameAt(frames::kEnergyTrace, scene.cursor);
        if (!trace || trace->extent(0) == 0 || (!allArms && index != scene.arm)) continue;
        const int steps = trace->extent(0);
        const int chains = trace->extent(1);
        const bool byChain = chains > 1 && (!allArms || scene.armCount() == 1);
        for (int chain = 0; chain < (byChain ? chains : 1); ++chain) {
            Curve curve{
                chains > 1
                    ? QString("%1, chain %2").arg(qText(arm.name), QString::number(chain + 1))
                    : qText(arm.name),
                byChain ? Ink{Ink::Category, chain} : Ink{Ink::Arm, index},
                Curve::Dense,
                {}};
            for (int step = 0; step < steps; ++step) {
                const double energy = trace->row(step)[chain];
                curve.points.emplace_back(step + 1 - steps, energy);
                extent.include(energy);
            }
            figure.legend.push_back({curve.name, curve.ink, LegendEntry::Patch});
            plot.curves.push_back(std::move(curve));
        }
        plot.x.low = std::min(plot.x.low, -roundUp(steps));
        if (figure.note.isEmpty()) figure.note = frameRemark(scene, index, trace->step);
    }
    if (plot.curves.empty()) return nothingYet();
    enclose(plot.y, extent.least, extent.most);
    figure.blocks.push_back({.content = std::move(plot)});
    return figure;
}

}  // namespace

Panel freeEnergyPanel() {
    return {.name = "free-energy",
            .title = "Free energy of the chains",
            .help = "Lower is more probable. A steady trace can hide a chain stuck in one mode.",
            .options = {kArmsOption},
            .draw = drawFreeEnergy};
}

}  // namespace tempera
