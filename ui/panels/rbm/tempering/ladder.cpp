#include "kinds/rbm/recorders/swap_recorder.h"
#include "panels/common/arm_view.h"
#include "panels/common/text.h"
#include "panels/rbm/pictures.h"
#include "panels/rbm/tempering/ladder_view.h"

namespace tempera {
namespace {

Figure drawLadder(const Scene& scene, const Settings& view) {
    const std::optional<int> index = temperedArm(scene);
    if (!index) return noTemperedArm();
    const ArmRecording& arm = scene.arms()[*index];
    const auto states = arm.frameAt(frames::kLadderStates, scene.cursor);
    if (!states) return nothingYet();

    Mosaic mosaic = pictureMosaic(arm, *states, view[kPixelsOption]);
    mosaic.wanted = states->extent(0);
    mosaic.captioned = true;
    const std::vector<double> betas = betasAt(arm, states->step);
    std::ranges::transform(betas, mosaic.names.begin(), betaText);
    return {.blocks = {armBlock(
                scene, *index,
                joinedRemarks({"each state with its β", frameRemark(scene, *index, states->step)}),
                std::move(mosaic))}};
}

}  // namespace

Panel ladderPanel() {
    return {.name = "ladder",
            .title = "The ladder, cold to hot",
            .help = "Heat melts the states into noise, where moving between modes is easy.",
            .options = {kPixelsOption},
            .draw = drawLadder};
}

}  // namespace tempera
