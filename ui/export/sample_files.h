#pragma once

#include "kinds/rbm/sample_table.h"

namespace tempera {

// By the path's ending: .npy, .csv, one .png of all, or with none a folder of numbered PNGs. It may
// run on any thread. Throws InputError for another ending.
void writeSamples(const SampleTable& table, const std::filesystem::path& path);

}  // namespace tempera
