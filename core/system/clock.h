#pragma once

namespace tempera {

// The processor time that the calling thread has used.
double threadSeconds();

}  // namespace tempera
