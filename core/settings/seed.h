#pragma once

#include "settings/key.h"

namespace tempera {

inline const Key<std::uint64_t> kSeed(
    {.key = "seed",
     .label = "Seed",
     .fallback = 1,
     .most = 1e15,
     .help = "The same seed and settings give the same run, bit for bit.",
     .common = true});

}  // namespace tempera
