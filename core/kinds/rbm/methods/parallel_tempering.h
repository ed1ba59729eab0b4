#pragma once

#include "kinds/rbm/methods/method.h"
#include "record/report.h"

namespace tempera {

// With a `tuningRound` the ladder respaces itself: see Ladder.
Method parallelTempering(ChainOptions options, SwapOrder order = SwapOrder::Alternating,
                         Step tuningRound = 0);

}  // namespace tempera
