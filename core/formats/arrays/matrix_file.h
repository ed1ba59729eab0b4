#pragma once

#include <filesystem>

#include "formats/arrays/array.h"

namespace tempera {

// A square matrix of finite doubles from a text table, with or without names for its rows and
// columns, or from an .npy file. Throws InputError, at once for more than `mostRows` rows.
Array readSquareMatrix(const std::filesystem::path& path, int mostRows);

}  // namespace tempera
