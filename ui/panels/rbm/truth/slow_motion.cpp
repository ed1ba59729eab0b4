#include "engine/kind.h"
#include "kinds/rbm/methods/fast_pcd.h"
#include "kinds/rbm/methods/ladder_settings.h"
#include "kinds/rbm/model/model_settings.h"
#include "kinds/rbm/training/trainer_settings.h"
#include "kinds/rbm/truth/truth_settings.h"
#include "panels/common/arm_view.h"
#include "panels/common/text.h"
#include "panels/rbm/truth/truth_view.h"
#include "panels/rbm/truth/update_stages.h"

namespace tempera {
namespace {

enum class ShownStage : std::uint8_t { All, Hidden, Visible, Swaps, Weights };
const Key<ShownStage> kStageOption(choiceOption("stage", "Stage",
                                                {{"all", "All stages"},
                                                 {"hidden", "Visible to hidden"},
                                                 {"visible", "Hidden to visible"},
                                                 {"swaps", "Proposed swaps"},
                                                 {"weights", "Weight change"}},
                                                "All stages of the update, or one in full."));

const Key<int> kFocusOption(
    {.key = "focus",
     .label = "Focus",
     .automatic = "the most telling",
     .least = 1,
     .most = UpdateStages::kMostUnits,
     .help = "The hidden unit, and the swap, whose numbers are in the formula."});

const Key<int> kPixelOption({.key = "pixel",
                             .label = "Pixel",
                             .automatic = "the one that changes most",
                             .least = 1,
                             .most = 1e6,
                             .help = "The pixel whose numbers are in the formula."});

constexpr std::array kStageDiagrams{
    std::pair(ShownStage::Hidden, &hiddenStage), std::pair(ShownStage::Visible, &visibleStage),
    std::pair(ShownStage::Swaps, &swapsStage), std::pair(ShownStage::Weights, &weightsStage)};

// Why an update has no such stage; nothing if it has.
QString whyAbsent(ShownStage stage, const UpdateStages& update, const Settings& settings) {
    if (stage == ShownStage::Weights && isSampling(settings))
        return "The model is fixed, so its weights do not change.";
    if (stage != ShownStage::Swaps || !update.swaps.empty()) return {};
    return isTempered(settings) ? "No pair has its turn in this scan. Step once more."
                                : "Only parallel tempering proposes swaps.";
}

QString caveatsOf(const UpdateStages& update, const Settings& settings, bool plainGradient) {
    const Step sweeps = sweepsPerStep(settings);
    const bool hasMoreUnits = settings[kHidden] > std::ssize(update.units);
    const bool hasMorePairs = update.swaps.size() == UpdateStages::kMostSwaps;
    return joinedRemarks(
        {sweeps > 1 ? "the last of " + qCounted(sweeps, "sweep") : QString(),
         hasMoreUnits ? "the first " + qCounted(std::ssize(update.units), "hidden unit")
                      : QString(),
         hasMorePairs ? "the coldest " + qCounted(UpdateStages::kMostSwaps, "pair") : QString(),
         hasFastWeights(settings) ? "fast weights included" : "",
         plainGradient ? "" : "adjusted by momentum, decay or centring"});
}

Figure drawSlowMotion(const Scene& scene, const Settings& view) {
    const ArmRecording& arm = scene.arms()[scene.arm];
    if (!methodTypeOf(settingsAt(arm, scene.cursor)).isBlockGibbs)
        return nothingToShow(
            "Slow motion is for block Gibbs sweeps: CD, PCD, fast PCD and parallel tempering.");
    const auto frame = arm.frameAt(frames::kNextUpdate, scene.cursor);
    const std::optional<UpdateStages> update =
        frame ? UpdateStages::fromFrame(*frame, arm.data.shape.pixels()) : std::nullopt;
    if (!frame || !update) return unmeasured(scene, kSlowMotion);
    const Settings settings = settingsAt(arm, frame->step);
    StageView drawn{.update = &*update,
                    .pixels = {arm.data.shape.columns, arm.data.shape.rows},
                    .ink = {Ink::Arm, scene.arm},
                    .brief = view[kStageOption] == ShownStage::All,
                    .plainGradient = isSampling(settings) ||
                                     (settings[kMomentum] == 0 && settings[kWeightDecay] == 0 &&
                                      !settings[kCentred])};
    if (view.has(kFocusOption)) drawn.focus = view[kFocusOption] - 1;
    if (view.has(kPixelOption)) drawn.pixel = view[kPixelOption] - 1;

    Figure figure;
    int number = 0;
    for (const auto& [stage, draw] : kStageDiagrams) {
        const QString lack = whyAbsent(stage, *update, settings);
        if (lack.isEmpty()) ++number;
        if (!drawn.brief && view[kStageOption] != stage) continue;
        if (!drawn.brief && !lack.isEmpty()) return nothingToShow(lack);
        if (!lack.isEmpty()) continue;
        const Choice& choice = kStageOption.choices[static_cast<std::size_t>(stage)];
        figure.blocks.push_back(
            {QString("%1. %2").arg(number).arg(qText(choice.label)), drawn.ink,
             drawn.brief && stage == ShownStage::Swaps ? "energies, chance, outcome" : "",
             draw(drawn)});
    }
    figure.note = joinedRemarks({qText(arm.name), qText(stepInWords(settings, frame->step + 1)),
                                 caveatsOf(*update, settings, drawn.plainGradient)});
    return figure;
}

}  // namespace

Panel slowMotionPanel() {
    return {.name = "slow-motion",
            .title = "One update in slow motion",
            .help = "What the next step will do, with its own numbers. Click a unit or a swap.",
            .options = {kStageOption, kFocusOption, kPixelOption},
            .draw = drawSlowMotion,
            .clickSets = kFocusOption.key};
}

}  // namespace tempera
