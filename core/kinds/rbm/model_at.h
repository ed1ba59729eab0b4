#pragma once

#include <stop_token>

#include "kinds/rbm/model/model.h"
#include "record/recording.h"

namespace tempera {

// An arm's model after this many updates, or after its last. Updates since the checkpoint before
// that are repeated, and an arm that has not begun is trained. Throws InputError.
Parameters modelAt(const ArmRecording& arm, Step moment, const std::stop_token& stop);

}  // namespace tempera
