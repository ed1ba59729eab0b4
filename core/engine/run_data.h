#pragma once

#include <filesystem>

#include "engine/run.h"

// A saved run draws without its data, but goes on only with the very same.
namespace tempera {

// How the refusal of `inputOf` begins.
constexpr const char* kDataNeeded = "continuing needs the data";

// Throws InputError, for the key that names the file, which asks for it by name and checksum.
Input inputOf(const ArmRecording& arm, const std::stop_token& stop = {});

// Points the arms whose data is at `place`, or in the folder around it, there. Throws InputError if
// there is no such arm.
void relocateData(Run& run, const std::filesystem::path& place, const std::stop_token& stop = {});

// Looks beside a run's file for each of its inputs that is gone, as after their folder has moved.
void followMovedFiles(Run& run, const std::filesystem::path& runFile);

// Gives `run` the places and the loaded data of a copy of it that has been relocated.
void adoptDataPlaces(Run& run, const Run& relocated);

}  // namespace tempera
