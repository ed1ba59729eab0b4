#include "kinds/rbm/methods/method.h"
#include "kinds/rbm/truth/truth_recorder.h"
#include "kinds/rbm/truth/truth_settings.h"
#include "panels/common/curves.h"
#include "panels/rbm/rbm_view.h"
#include "panels/rbm/truth/truth_view.h"

namespace tempera {
namespace {

Figure drawPhaseError(const Scene& scene, const Settings& view) {
    Figure figure = curvesFigure(
        scene, view, {.series = series::kPhaseError, .axisTitle = "RMS error", .fromZero = true});
    if (figure.blocks.empty()) {
        return methodTypeOf(scene.arms()[scene.arm].settings).isExact
                   ? nothingToShow("The exact gradient has no sampling error.")
                   : unmeasured(scene, kPhaseError);
    }
    figure.note = joinedRemarks({"The mean of v h over the last " +
                                     qCounted(TruthRecorder::kUpdatesCompared, stepNoun(scene)),
                                 figure.note});
    return figure;
}

}  // namespace

Panel phaseErrorPanel() {
    return {
        .name = "phase-error",
        .title = "Error of the negative phase",
        .help = "How far the samples' statistics are from the model's exact ones. Lower is better.",
        .options = {kProgressOption},
        .draw = drawPhaseError};
}

}  // namespace tempera
