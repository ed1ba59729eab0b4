#pragma once

#include <cstdint>

namespace tempera {

// What a sampler's workers are. The order is that of the choices of sampler.transport.
enum class Transport : std::uint8_t { Simulated, Threads, Mpi };

}  // namespace tempera
