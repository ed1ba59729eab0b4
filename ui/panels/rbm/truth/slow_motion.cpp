#include "kinds/rbm/rbm_settings.h"
#include "panels/catalogue.h"
#include "panels/rbm/truth/truth_view.h"
#include "panels/rbm/truth/update_stages.h"

namespace tempera {
namespace {

struct UpdateStage {
    const char* name;
    const char* label;
    Diagram (*draw)(const StageView&);
};

constexpr std::array kUpdateStages{UpdateStage{"hidden", "Visible to hidden", hiddenStage},
                                   UpdateStage{"visible", "Hidden to visible", visibleStage},
                                   UpdateStage{"swaps", "Proposed swaps", swapsStage},
                                   UpdateStage{"weights", "Weight change", weightsStage}};

// Why an update has no such stage; nothing if it has.
QString lackOf(const UpdateStage& stage, const UpdateStages& story, const Settings& settings) {
    if (stage.draw == weightsStage && isSampling(settings))
        return "The model is fixed, so its weights do not change.";
    if (stage.draw != swapsStage || !story.swaps.empty()) return {};
    return isTempered(settings) ? "No pair has its turn in this scan. Step once more."
                                : "Only parallel tempering proposes swaps.";
}

QString caveatsOf(const UpdateStages& story, const Settings& settings, bool plainGradient) {
    const Step sweeps = sweepsPerStep(settings);
    const bool hasMoreUnits = settings.integer("model.hidden") > std::ssize(story.units);
    const bool hasMorePairs = story.swaps.size() == UpdateStages::kMostSwaps;
    return joinedRemarks(
        {sweeps > 1 ? "the last of " + qCounted(sweeps, "sweep") : QString(),
         hasMoreUnits ? "the first " + qCounted(std::ssize(story.units), "hidden unit") : QString(),
         hasMorePairs ? "the coldest " + qCounted(UpdateStages::kMostSwaps, "pair") : QString(),
         methodOf(settings) == "fpcd" ? "fast weights included" : "",
         plainGradient ? "" : "adjusted by momentum, decay or centring"});
}

Figure drawSlowMotion(const Scene& scene, const Settings& view) {
    const ArmRecording& arm = scene.arms()[scene.arm];
    if (!hasUpdateStory(methodOf(settingsAt(arm, scene.cursor))))
        return nothingToShow(
            "Slow motion is for block Gibbs sweeps: CD, PCD, fast PCD and parallel tempering.");
    const Frames::Entry* frame = arm.frameAt(tracks::kNextUpdate, scene.cursor);
    const std::optional<UpdateStages> story =
        frame ? UpdateStages::fromFrame(*frame->value, arm.data.shape.pixels()) : std::nullopt;
    if (!frame || !story) return unmeasured(scene, "measure.slow_motion");
    const Settings settings = settingsAt(arm, frame->step);
    StageView drawn{
        .story = &*story,
        .pixels = {arm.data.shape.columns, arm.data.shape.rows},
        .ink = {Ink::Arm, scene.arm},
        .brief = view.text("stage") == "all",
        .plainGradient = isSampling(settings) || (settings.real("train.momentum") == 0 &&
                                                  settings.real("train.weight_decay") == 0 &&
                                                  !settings.flag("train.centred"))};
    if (view.has("focus")) drawn.focus = view.count("focus") - 1;
    if (view.has("pixel")) drawn.pixel = view.count("pixel") - 1;

    Figure figure;
    int number = 0;
    for (const UpdateStage& stage : kUpdateStages) {
        const QString lack = lackOf(stage, *story, settings);
        if (lack.isEmpty()) ++number;
        if (!drawn.brief && view.text("stage") != stage.name) continue;
        if (!drawn.brief && !lack.isEmpty()) return nothingToShow(lack);
        if (!lack.isEmpty()) continue;
        figure.blocks.push_back(
            {QString("%1. %2").arg(number).arg(stage.label), drawn.ink,
             drawn.brief && stage.draw == swapsStage ? "energies, chance, outcome" : "",
             stage.draw(drawn)});
    }
    figure.note = joinedRemarks({qText(arm.name), qText(stepInWords(settings, frame->step + 1)),
                                 caveatsOf(*story, settings, drawn.plainGradient)});
    return figure;
}

}  // namespace

Panel slowMotionPanel() {
    std::vector<Choice> stages{{"all", "All stages"}};
    for (const UpdateStage& stage : kUpdateStages) stages.push_back({stage.name, stage.label});
    return {
        .name = "slow-motion",
        .title = "One update in slow motion",
        .help = "What the next step will do, with its own numbers. Click a unit or a swap.",
        .options = {choiceOption("stage", "Stage", stages,
                                 "All stages of the update, or one in full."),
                    {.key = "focus",
                     .label = "Focus",
                     .type = SettingType::Integer,
                     .automatic = "the most telling",
                     .least = 1,
                     .most = UpdateStages::kMostUnits,
                     .help = "The hidden unit, and the swap, whose numbers are in the formula."},
                    {.key = "pixel",
                     .label = "Pixel",
                     .type = SettingType::Integer,
                     .automatic = "the one that changes most",
                     .least = 1,
                     .most = 1e6,
                     .help = "The pixel whose numbers are in the formula."}},
        .draw = drawSlowMotion,
        .clickSets = "focus",
        .kinds = kRbmKinds};
}

}  // namespace tempera
