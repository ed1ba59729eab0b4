#pragma once

namespace tempera {

// The machine's memory, or a container's or process's limit where that is less.
double usableMemoryBytes();

}  // namespace tempera
