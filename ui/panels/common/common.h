#pragma once

#include "kinds/rbm/rbm_tracks.h"
#include "panels/common/arm_view.h"
#include "panels/common/text.h"
#include "panels/rbm/pictures.h"

// For the layers above; no panel includes it.
namespace tempera {

inline Setting pixelsOption() {
    return kPixelsOption;
}

}  // namespace tempera
