#pragma once

#include "record/recording.h"

namespace tempera {

// Throws InputError unless every frame and checkpoint has the type and shape that training with the
// arm's settings records. Panels can then index into a file's frames as into their own.
void checkRbmRecording(const ArmRecording& arm);

}  // namespace tempera
