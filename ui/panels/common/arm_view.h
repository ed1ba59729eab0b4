#pragma once

#include "panels/panel.h"
#include "settings/settings.h"

// What a panel shows of any arm at the cursor.
namespace tempera {

// A block headed by an arm's name, in its colour.
Block armBlock(const Scene& scene, int arm, const QString& remark, Content content);

// The settings that produced the state at this step.
inline Settings settingsAt(const ArmRecording& arm, Step step) {
    return arm.settingsAfter(std::min(step, arm.step) - 1);
}

// "update 1,200" where the cursor is off the frame's own step; otherwise nothing.
QString frameRemark(const Scene& scene, int arm, Step frameStep);

}  // namespace tempera
