#pragma once

#include "engine/kind.h"
#include "panels/common/common.h"

// What the panels share that serve both the training and the sampling of an RBM.
namespace tempera {

inline const std::vector<std::string> kRbmKinds{"rbm", "sample"};

// update or step
inline const std::string& stepNoun(const Scene& scene) {
    return kindOf(*scene.recording).stepNoun;
}

inline QString stepsBeforeNow(const Scene& scene) {
    return scene.kind() == "rbm" ? "Updates before now" : "Steps before now";
}

}  // namespace tempera
