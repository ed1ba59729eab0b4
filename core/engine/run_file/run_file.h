#pragma once

#include <filesystem>

#include "engine/run.h"

// The .tempera file, which docs/run-files.md describes.
namespace tempera {

inline constexpr int kRunFormat = 4;

// Replaces the file atomically. The run must be settled: see Runner::settle.
void writeRun(const Run& run, const std::filesystem::path& path);

// Whether it is a zip file with the members of a run, whatever its name.
bool isRunFile(const std::filesystem::path& path);

// Needs no data. Throws InputError, which names the file and the cause.
Run readRun(const std::filesystem::path& path);

// Given when a save that has just ended began: the time before which no unasked save should follow,
// so that a large run does not keep the disk busy.
double nextSaveAfter(double started);

}  // namespace tempera
