#include "formats/arrays/matrix_market.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "formats/tables/text_cells.h"
#include "formats/tables/word_lines.h"
#include "system/text.h"
#include "system/words.h"

namespace tempera {
namespace {

struct MarketBanner {
    bool isArray = false;
    bool isSymmetric = false;
};

MarketBanner bannerOf(const std::filesystem::path& path) {
    WordLines lines(path, '\0');
    lines.next();
    const auto oneOf = [&](std::size_t place, const std::vector<std::string_view>& allowed) {
        const std::string word =
            place < lines.words().size() ? inLowerCase(lines.words()[place]) : "";
        if (std::ranges::count(allowed, word) == 0) {
            lines.refuseLine(
                "the banner has \"{:.40}\" where it needs {}; a precision starts as "
                "\"%%MatrixMarket "
                "matrix coordinate real symmetric\"",
                word, fmt::join(allowed, " or "));
        }
        return word;
    };
    oneOf(1, {"matrix"});
    oneOf(3, {"real", "integer"});
    return {oneOf(2, {"coordinate", "array"}) == "array",
            oneOf(4, {"general", "symmetric"}) == "symmetric"};
}

// Gives the number of entries that follow.
std::int64_t readMarketSize(WordLines& lines, MarketBanner banner, MatrixEntries& matrix) {
    if (!lines.next() || lines.words().size() != (banner.isArray ? 2U : 3U))
        lines.refuseLine("this should give the rows, the columns{}",
                         banner.isArray ? "" : " and the entries");
    const auto size = [&](int place, const char* what) {
        return lines.wholeNumber(lines.words()[place], 1, MatrixEntries::kMostRows, what);
    };
    const std::int64_t rows = size(0, "a number of rows");
    if (size(1, "a number of columns") != rows) lines.refuseLine("the matrix is not square");
    matrix.rows = static_cast<int>(rows);
    if (!banner.isArray)
        return lines.wholeNumber(lines.words()[2], 0, MatrixEntries::kMostEntries,
                                 "a number of entries");
    if (rows * rows > MatrixEntries::kMostEntries)
        lines.refuseLine("an array can have {} entries; give a larger matrix as coordinates",
                         withCommas(MatrixEntries::kMostEntries));
    return banner.isSymmetric ? rows * (rows + 1) / 2 : rows * rows;
}

void addUpRepeats(std::vector<MatrixEntries::Entry>& entries) {
    const auto place = [](const MatrixEntries::Entry& entry) {
        return std::pair(entry.row, entry.column);
    };
    std::ranges::sort(entries, {}, place);
    std::size_t kept = 0;
    for (const MatrixEntries::Entry& entry : entries) {
        if (kept > 0 && place(entries[kept - 1]) == place(entry)) {
            entries[kept - 1].value += entry.value;
        } else {
            entries[kept++] = entry;
        }
    }
    entries.resize(kept);
}

}  // namespace

bool startsAsMatrixMarket(const std::filesystem::path& path) try {
    WordLines lines(path, '\0');
    return lines.next() && inLowerCase(lines.words()[0]).ends_with("%matrixmarket");
} catch (const InputError&) {
    return false;
}

MatrixEntries readMatrixMarket(const std::filesystem::path& path, const std::stop_token& stop) {
    const MarketBanner banner = bannerOf(path);
    WordLines lines(path, '%', stop);
    MatrixEntries matrix;
    const std::int64_t promised = readMarketSize(lines, banner, matrix);
    const auto index = [&](int place, const char* what) {
        return static_cast<int>(lines.wholeNumber(lines.words()[place], 1, matrix.rows, what) - 1);
    };
    int row = 0;
    int column = 0;
    bool hasUpper = false;
    bool hasLower = false;
    for (std::int64_t read = 0; read < promised; ++read) {
        if (!lines.next())
            lines.refuseLine("the file ends after {} of its {} entries", withCommas(read),
                             withCommas(promised));
        if (lines.words().size() != (banner.isArray ? 1U : 3U))
            lines.refuseLine("an entry is {}",
                             banner.isArray ? "one value" : "a row, a column and a value");
        if (!banner.isArray)
            std::tie(row, column) = std::pair(index(0, "a row"), index(1, "a column"));
        const double value = numberIn(lines.words().back()).value_or(std::nan(""));
        if (!(std::abs(value) < 1e100))
            lines.refuseLine("\"{:.40}\" is not a number below 1e100", lines.words().back());
        hasUpper |= row < column;
        hasLower |= row > column;
        if (banner.isSymmetric && hasUpper && hasLower)
            lines.refuseLine(
                "a symmetric matrix lists one triangle, and this has both; call it general");
        if (value != 0) matrix.entries.push_back({row, column, value});
        if (value != 0 && banner.isSymmetric && row != column)
            matrix.entries.push_back({column, row, value});
        // An array goes down each column in turn.
        if (++row < matrix.rows) continue;
        ++column;
        row = banner.isSymmetric ? column : 0;
    }
    if (lines.next())
        lines.refuseLine("there are more entries than the {} promised", withCommas(promised));
    addUpRepeats(matrix.entries);
    return matrix;
}

}  // namespace tempera
