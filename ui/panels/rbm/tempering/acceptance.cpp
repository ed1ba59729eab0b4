#include <cmath>

#include "panels/common/arm_view.h"
#include "panels/rbm/rbm_view.h"
#include "panels/rbm/tempering/ladder_view.h"

namespace tempera {
namespace {

Figure drawAcceptance(const Scene& scene, const Settings& /*view*/) {
    const std::optional<int> index = temperedArm(scene);
    if (!index) return noTemperedArm();
    const ArmRecording& arm = scene.arms()[*index];
    const Acceptance acceptance = recentAcceptance(arm, scene.cursor);
    const std::vector<double> betas = betasAt(arm, acceptance.to);

    Plot plot{.x = rungAxis(betas), .y = {.title = "Share accepted"}};
    int untried = 0;
    for (std::size_t pair = 0; pair < acceptance.ofPair.size(); ++pair) {
        const double share = acceptance.ofPair[pair];
        if (std::isnan(share)) {
            ++untried;
            continue;
        }
        plot.boxes.push_back(
            {{static_cast<double>(pair) + 0.1, 0, 0.8, share},
             {Ink::Arm, *index},
             QString("β %1 with %2").arg(betaText(betas[pair]), betaText(betas[pair + 1])),
             share});
    }
    const QString window = qText(stepNoun(scene) + "s " + withCommas(acceptance.from) + " to " +
                                 withCommas(acceptance.to));
    return {.blocks = {armBlock(scene, *index, joinedRemarks({acceptance.summary(), window}),
                                std::move(plot))},
            .note = untried > 0 ? qCounted(untried, "pair") + " not tried yet." : QString()};
}

}  // namespace

Panel acceptancePanel() {
    return {.name = "acceptance",
            .title = "Swap acceptance",
            .help = "A bar for each pair of neighbours. A low one is a wall across the ladder.",
            .draw = drawAcceptance};
}

}  // namespace tempera
