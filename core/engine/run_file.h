#pragma once

#include <filesystem>

#include "engine/run.h"

// The .tempera file, which docs/run-files.md describes.
namespace tempera {

inline constexpr int kRunFormat = 1;

// Replaces the file atomically. The run must be settled: see Runner::settle.
void writeRun(const Run& run, const std::filesystem::path& path);

// Needs no data. Throws InputError, which names the file and the cause.
Run readRun(const std::filesystem::path& path);

}  // namespace tempera
