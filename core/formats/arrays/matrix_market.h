#pragma once

#include <filesystem>
#include <stop_token>
#include <vector>

namespace tempera {

// A square matrix as its non-zero entries, in order of row and column, each once.
struct MatrixEntries {
    static constexpr int kMostRows = 1'000'000;
    static constexpr std::int64_t kMostEntries = 30'000'000;

    struct Entry {
        int row = 0;
        int column = 0;
        double value = 0;
    };
    int rows = 0;
    std::vector<Entry> entries;
};

bool startsAsMatrixMarket(const std::filesystem::path& path);

// Real or integer, general or symmetric, as coordinates or as an array. Entries that are given
// twice are added up. Throws InputError.
MatrixEntries readMatrixMarket(const std::filesystem::path& path, const std::stop_token& stop = {});

}  // namespace tempera
