#include "figure/scale.h"
#include "kinds/rbm/methods/method.h"
#include "kinds/rbm/truth/burn_in_measure.h"
#include "kinds/rbm/truth/truth_recorder.h"
#include "numeric/range.h"
#include "panels/common/extent.h"
#include "panels/common/text.h"
#include "panels/rbm/truth/truth_view.h"

namespace tempera {
namespace {

enum class ShownMoments : std::uint8_t { Now, Row };
const Key<ShownMoments> kMomentsOption(
    choiceOption("moments", "Moments", {{"now", "Now"}, {"row", "Several"}},
                 "After as many sweeps as the run has steps, or a row of moments."));

const Key<int> kBurnInSweepsOption(
    {.key = "sweeps",
     .label = "Sweeps",
     .automatic = "not used",
     .most = 1e9,
     .help = "Shows this one moment, or the nearest earlier one of 0, 1, 2, 3, "
             "5, 7, 10, 20 and so on."});

const Key<bool> kGrowsOption(
    {.key = "grows",
     .label = "Only so far",
     .fallback = false,
     .help = "For a fixed model, the curve ends at the run's present step."});

using BurnInMoment = std::span<const double>;

Block momentBlock(BurnInMoment moment, Ink ink) {
    Field field = gridField(moment.subspan(kBurnInHead));
    if (std::isinf(moment[0])) return {"Target", {Ink::Text}, {}, std::move(field)};
    return {"t = " + numberText(moment[0]), ink, "distance " + decimals(moment[1], 2),
            std::move(field)};
}

BurnInMoment targetOf(const TensorView<double>& moments) {
    return moments.row(moments.extent(0) - 1);
}

BurnInMoment momentAtOrBefore(const TensorView<double>& moments, double sweeps) {
    int index = 0;
    while (index + 2 < moments.extent(0) && moments.row(index + 1)[0] <= sweeps) ++index;
    return moments.row(index);
}

// The start, one sweep, and three more on the way to the last moment.
std::vector<Block> rowOfMoments(const TensorView<double>& moments, Ink ink) {
    std::vector<Block> blocks{momentBlock(moments.row(0), ink)};
    for (const int index : spreadOver(moments.extent(0) - 2, 4))
        blocks.push_back(momentBlock(moments.row(1 + index), ink));
    blocks.push_back(momentBlock(targetOf(moments), ink));
    return blocks;
}

std::vector<Block> momentOfEachArm(const Scene& scene, const Settings& view,
                                   const TensorView<double>& chosen) {
    std::vector<Block> blocks;
    for (int index = 0; index < scene.armCount(); ++index) {
        const auto frame = scene.arms()[index].frameAt(
            view.has(kBurnInSweepsOption) ? frames::kBurnIn : frames::kBurnInNow, scene.cursor);
        if (!frame) continue;
        const double sweeps = view.find(kBurnInSweepsOption).value_or(0);
        Block block = momentBlock(momentAtOrBefore(*frame, sweeps), {Ink::Arm, index});
        if (scene.armCount() > 1) {
            block.remark = block.heading + ", " + block.remark;
            block.heading = qText(scene.arms()[index].name);
        }
        blocks.push_back(std::move(block));
    }
    blocks.push_back(momentBlock(targetOf(chosen), {}));
    if (scene.armCount() > 1) blocks.back().remark = "of " + qText(scene.arms()[scene.arm].name);
    return blocks;
}

QString modelInWords(const Scene& scene, Step step) {
    if (isSampling(scene)) return "Block Gibbs, exactly";
    return "Block Gibbs on the model of update " + qText(withCommas(step));
}

Figure drawBurnIn(const Scene& scene, const Settings& view) {
    const ArmRecording& arm = scene.arms()[scene.arm];
    const auto frame = arm.frameAt(frames::kBurnIn, scene.cursor);
    if (!frame) return unmeasured(scene, kBurnIn);
    const bool asRow = !view.has(kBurnInSweepsOption) &&
                       (!isSampling(scene) || view[kMomentsOption] == ShownMoments::Row);
    Figure figure{.blocks = asRow ? rowOfMoments(*frame, {Ink::Arm, scene.arm})
                                  : momentOfEachArm(scene, view, *frame)};
    figure.colourBar = std::get<Field>(figure.blocks.front().content).scale;
    figure.note = joinedRemarks({asRow && scene.armCount() > 1 ? qText(arm.name) : QString(),
                                 modelInWords(scene, frame->step)});
    return figure;
}

// Of the whole recording, so that the axis stands still while the cursor moves.
double longestBurnIn(const ArmRecording& arm) {
    Extent sweeps{10, 10};
    for (const FrameView<double>& moments : arm.allFrames(frames::kBurnIn)) {
        sweeps.include(moments.row(moments.extent(0) - 2)[0]);
    }
    return sweeps.most;
}

Figure drawBurnInDistance(const Scene& scene, const Settings& view) {
    Figure figure;
    Plot plot{.x = {.title = "Sweeps from the start, t", .low = 1, .high = 10, .log = true},
              .y = {.title = "Total variation", .high = 1.04}};
    for (int index = 0; index < scene.armCount(); ++index) {
        const ArmRecording& arm = scene.arms()[index];
        const auto frame = arm.frameAt(frames::kBurnIn, scene.cursor);
        if (!frame) continue;
        const Ink ink{Ink::Arm, index};
        Curve curve{qText(arm.name), ink};
        const auto now = arm.frameAt(frames::kBurnInNow, scene.cursor);
        const bool grows = now && view[kGrowsOption];
        for (int moment = 1; moment + 1 < frame->extent(0); ++moment) {
            const BurnInMoment row = frame->row(moment);
            if (!grows || row[0] <= now->row(0)[0]) curve.points.emplace_back(row[0], row[1]);
        }
        plot.curves.push_back(std::move(curve));
        plot.x.high = std::max(plot.x.high, longestBurnIn(arm));
        if (now) {
            const BurnInMoment row = now->row(0);
            plot.curves.push_back(
                {qText(arm.name) + ", now", ink, Curve::Balls, {{row[0], row[1]}}});
        }
        if (scene.armCount() > 1) figure.legend.push_back({qText(arm.name), ink});
        if (index != scene.arm && !figure.note.isEmpty()) continue;
        figure.note = modelInWords(scene, frame->step);
        const Series* times = arm.findSeries(series::kRelaxationTime);
        plot.rules.clear();
        if (const Series::Entry* time = times ? times->at(frame->step) : nullptr) {
            plot.rules.push_back({Qt::Vertical, time->value, {}, ink});
            figure.note += ". Dotted: the relaxation time.";
        }
    }
    if (plot.curves.empty()) return unmeasured(scene, kBurnIn);
    figure.blocks.push_back({.content = std::move(plot)});
    return figure;
}

}  // namespace

Panel burnInPanel() {
    return {
        .name = "burn-in",
        .title = "Burn-in",
        .help = "Where a chain may be after t sweeps. Burn-in is over when it matches the target.",
        .options = {kMomentsOption, kBurnInSweepsOption},
        .draw = drawBurnIn,
        .isSquare = true,
        .withholds = [](const Scene& scene, std::string_view key) {
            return key == kMomentsOption.key && !isSampling(scene);
        }};
}

Panel burnInDistancePanel() {
    return {
        .name = "burn-in-distance",
        .title = "Distance from the target",
        .help = "The share of probability in the wrong place. A plateau is a chain in one mode.",
        .options = {kGrowsOption},
        .draw = drawBurnInDistance};
}

}  // namespace tempera
