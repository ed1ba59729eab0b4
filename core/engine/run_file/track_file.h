#pragma once

#include "formats/arrays/zip.h"
#include "record/recording.h"
#include "record/report.h"

// One arm's clock, series, frames and checkpoints as members of a run file.
namespace tempera {

// The spacing of each track that has been thinned, by its member's name.
using Spacings = std::map<std::string, Step>;
Spacings spacingsOf(const ArmRecording& arm);

void writeTracks(ZipWriter& zip, const std::string& folder, const ArmRecording& arm);

// Needs the arm's settings and step. Throws InputError.
void readTracks(const ZipReader& zip, const std::string& folder, const Spacings& spacings,
                ArmRecording& arm);

}  // namespace tempera
