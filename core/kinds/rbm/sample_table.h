#pragma once

#include <filesystem>

#include "data/decoder.h"
#include "record/recording.h"
#include "record/report.h"

namespace tempera {

// An arm's recorded samples, a row each.
struct SampleTable {
    ImageShape shape;
    Names featureNames;
    bool isGrey = false;  // p(v | h) in place of the states.
    std::vector<Step> steps;
    std::vector<int> chains;
    std::vector<float> pixels;               // The levels of the units, row by row.
    std::shared_ptr<const Decoder> decoder;  // Unless they are all binary, and written as they are.

    std::int64_t rows() const { return std::ssize(steps); }
};

// Of a fixed model, all after the burn-in and up to `moment`; in training, where the model moves,
// only those of that moment. Throws InputError if there are none.
SampleTable samplesOf(const ArmRecording& arm, Step moment, bool grey);

void writeSamplesAsNpy(const SampleTable& table, const std::filesystem::path& path);
void writeSamplesAsCsv(const SampleTable& table, const std::filesystem::path& path);

}  // namespace tempera
