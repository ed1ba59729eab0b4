#pragma once

namespace tempera {

// The machine's memory, or a container's or process's limit where that is less.
double usableMemoryBytes();

// Hands freed pages back to the system. The allocator would keep the holes that thinning a
// recording leaves, and the process would grow far past its budget.
void releaseFreedMemory();

}  // namespace tempera
