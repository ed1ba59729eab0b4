#pragma once

#include "settings/key.h"

// The keys that the asynchronous samplers share, and the transport that they choose.
namespace tempera {

enum class WorkerMemory : std::uint8_t { Copies, Shared };
enum class Keeps : std::uint8_t { All, Needed };

extern const Key<WorkerMemory> kWorkerMemory;
extern const Key<Keeps> kKeeps;
extern const Key<bool> kLockstep;
extern const Key<double> kSlowdown;

}  // namespace tempera
