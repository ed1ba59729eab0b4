#pragma once

#include "kinds/rbm/likelihood/evaluation.h"
#include "kinds/rbm/sample_table.h"

namespace tempera {

// By the path's ending: .npy, .csv, one .png of all, or with none a folder of numbered PNGs. It may
// run on any thread. Throws InputError for another ending.
void writeSamples(const SampleTable& table, const std::filesystem::path& path);

// Draws as the keys under [draw] say, into a .csv, .npy, .fasta or .png.
Evaluation writeFreshSamples(const TrainedModel& model, const Settings& given,
                             const std::filesystem::path& path, ThreadPool& pool, WorkDone& work);

}  // namespace tempera
