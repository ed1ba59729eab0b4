#include "panels/common/arm_view.h"

#include "engine/kind.h"
#include "panels/common/text.h"

namespace tempera {

Block armBlock(const Scene& scene, int arm, const QString& remark, Content content) {
    return {qText(scene.arms()[arm].name), {Ink::Arm, arm}, remark, std::move(content)};
}

QString frameRemark(const Scene& scene, int arm, Step frameStep) {
    const ArmRecording& recorded = scene.arms()[arm];
    if (recorded.diverged && frameStep == recorded.step) {
        return "diverged after " + qCounted(frameStep, kindOf(recorded.settings).stepNoun);
    }
    if (scene.cursor == kLatest && frameStep > scene.recording->frontier() && recorded.hasEnded()) {
        return "ended at " + qText(stepInWords(recorded.settings, frameStep));
    }
    if (scene.cursor == kLatest || scene.cursor == frameStep) return {};
    return qText(stepInWords(recorded.settings, frameStep));
}

}  // namespace tempera
