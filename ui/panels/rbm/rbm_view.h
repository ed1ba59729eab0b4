#pragma once

#include "engine/kind.h"
#include "kinds/rbm/methods/method.h"
#include "panels/common/text.h"
#include "panels/panel.h"

// What the panels share that serve both the training and the sampling of an RBM.
namespace tempera {

inline bool isSampling(const Scene& scene) {
    return isSampling(scene.arms().front().settings);
}

// update or step
inline const std::string& stepNoun(const Scene& scene) {
    return kindOf(*scene.recording).stepNoun;
}

inline QString stepsBeforeNow(const Scene& scene) {
    return capitalised(qText(stepNoun(scene) + "s before now"));
}

}  // namespace tempera
