#pragma once

namespace tempera {

// On a clock that never goes back, from any origin.
double secondsNow();

// The processor time that the calling thread has used.
double threadSeconds();

}  // namespace tempera
