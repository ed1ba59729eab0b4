#include "kinds/rbm/truth/mode_recorder.h"
#include "panels/common/arm_view.h"
#include "panels/common/extent.h"
#include "panels/rbm/rbm_view.h"
#include "panels/rbm/truth/truth_view.h"
#include "record/tensor.h"

namespace tempera {
namespace {

constexpr std::array kShareNames{"data", "model, exact", "chain"};

Plot barsOfModes(const ArmRecording& arm, const TensorView<double>& shares, Ink chain) {
    const int bars = std::isnan(shares.row(1)[0]) ? 2 : 3;
    const double pitch = 0.84 / bars;
    const std::array inks{Ink{Ink::Muted}, Ink{Ink::Category, 1}, chain};
    const int modes = shares.extent(1);
    Plot plot{.x = {.title = "Mode", .low = -0.5, .high = modes - 0.5, .namesCells = true}};
    for (int mode = 0; mode < modes; ++mode) {
        const QString name = qText(arm.data.modeNames[mode]);
        plot.x.ticks.push_back({1.0 * mode, name});
        double left = mode - 0.41;
        for (int bar = 0; bar < 3; ++bar) {
            const double share = shares.row(bar)[mode];
            if (std::isnan(share)) continue;
            plot.boxes.push_back({{std::exchange(left, left + pitch), 0, pitch - 0.02, share},
                                  inks[bar],
                                  name + ", " + kShareNames[bar],
                                  share,
                                  modes <= 5 ? decimals(100 * share, 0) + '%' : QString()});
        }
    }
    return plot;
}

Figure drawModeBars(const Scene& scene, const Settings& /*view*/) {
    if (scene.arms()[scene.arm].data.modeNames.empty())
        return nothingToShow("This data has no labels or known patterns, so it has no modes.");
    Figure figure{.legend = {{kShareNames[0], {Ink::Muted}, LegendEntry::Patch}}};
    Extent extent{0, 0};
    bool summed = false;
    for (int index = 0; index < scene.armCount(); ++index) {
        const ArmRecording& arm = scene.arms()[index];
        const auto frame = arm.frameAt(frames::kModeShares, scene.cursor);
        if (!frame || frame->extent(1) == 0) continue;
        for (const double share : frame->values) extent.include(share);
        summed |= !std::isnan(frame->row(1)[0]);
        figure.blocks.push_back(armBlock(scene, index, frameRemark(scene, index, frame->step),
                                         barsOfModes(arm, *frame, {Ink::Arm, index})));
        figure.legend.push_back({{}, {Ink::Arm, index}, LegendEntry::Patch});
    }
    if (figure.blocks.empty()) return unmeasured(scene, kModeMap);
    figure.legend.back().label = kShareNames[2];
    // In few steps, so that the bars and not the axis are seen to move.
    const double top = std::max(0.25, std::exp2(std::ceil(std::log2(extent.most))));
    for (Block& block : figure.blocks) {
        Plot& plot = std::get<Plot>(block.content);
        plot.y = {.title = "Share", .high = 1.18 * top, .labelled = figure.blocks.size() == 1};
        if (!plot.y.labelled && plot.x.ticks.size() > 5)
            plot.rules.push_back({Qt::Horizontal, top / 2, decimals(50 * top, 1) + '%'});
    }
    if (summed)
        figure.legend.insert(figure.legend.begin() + 1,
                             {kShareNames[1], {Ink::Category, 1}, LegendEntry::Patch});
    if (summed && !isSampling(scene))
        figure.help =
            "All three bars should match. Learning pushes down the mode where a chain stays.";
    const ArmRecording& chosen = scene.arms()[scene.arm];
    const Step counted = std::min<Step>(
        {TruthOptions(chosen.settings, chosen.data).modeSteps, chosen.step, scene.cursor});
    figure.note = "Chains over the last " + qCounted(counted, stepNoun(scene)) +
                  (summed ? "; the model as it is now." : ". This model is too large to sum.");
    return figure;
}

}  // namespace

Panel modeBarsPanel() {
    return {
        .name = "mode-bars",
        .title = "Shares of the modes",
        .help = "The share of each mode in the data and in the chains. A stuck chain has one bar.",
        .draw = drawModeBars};
}

}  // namespace tempera
