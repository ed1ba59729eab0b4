#include "formats/arrays/matrix_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "formats/arrays/npy.h"
#include "formats/file_format.h"
#include "formats/tables/text_table.h"
#include "system/files.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/words.h"

namespace tempera {
namespace {

std::string tooManyRows(std::int64_t rows, int mostRows) {
    return fmt::format("a matrix of {} is over the limit of {}; use a smaller one",
                       counted(rows, "row"), withCommas(mostRows));
}

Array squareFromNpy(std::string_view bytes, int mostRows) {
    const Array stored = readNpy(bytes.size(), [&](std::span<std::byte> buffer) {
        bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(buffer.data()), buffer.size()));
    });
    if (stored.shape.size() != 2 || stored.shape[0] != stored.shape[1] || stored.shape[0] == 0) {
        refuse("its shape is ({}), which is not square; save a matrix with as many rows as columns",
               fmt::join(stored.shape, ", "));
    }
    const std::int64_t rows = stored.shape[0];
    if (rows > mostRows) refuse("{}", tooManyRows(rows, mostRows));
    std::vector<double> values =
        std::visit([](const auto& held) { return std::vector<double>(held.begin(), held.end()); },
                   stored.values);
    const auto bad = std::ranges::find_if_not(values, [](double x) { return std::isfinite(x); });
    if (bad != values.end()) {
        const auto at = bad - values.begin();
        refuse("row {}, column {} is {}; give every entry a finite value", at / rows + 1,
               at % rows + 1, *bad);
    }
    return {stored.shape, std::move(values)};
}

std::size_t rowsOf(const std::filesystem::path& path) {
    if (!isFile(path)) return 0;
    std::size_t rows = 1;
    for (TextTable table(path); rows <= table.width() && table.nextLine();) ++rows;
    return rows;
}

Array squareFromText(TextTable& table, int mostRows) {
    // A bad number in the first cell is no name, if the table is square with its column.
    const bool startsWithWord =
        table.width() > 1 && !table.text(0).empty() && !numberIn(table.text(0));
    const bool labelled =
        table.hasRowNames() || (startsWithWord && rowsOf(table.path()) != table.width());
    const std::size_t first = labelled ? 1 : 0;
    const auto columns = static_cast<std::int64_t>(table.width() - first);
    if (columns > mostRows) table.refuseRow(tooManyRows(columns, mostRows));
    std::vector<double> values;
    std::int64_t rows = 0;
    do {
        if (++rows > columns) {
            table.refuseRow(fmt::format(
                "there are more rows than the {}{}; a square matrix is needed",
                counted(columns, "column"),
                labelled ? " after the first, which starts with a name and not a number" : ""));
        }
        for (std::size_t column = first; column < table.width(); ++column) {
            values.push_back(table.number(column));
            if (!std::isfinite(values.back())) {
                table.refuseCell(column, "is not a finite number; give every entry a value");
            }
        }
    } while (table.next());
    if (rows < columns) {
        table.refuseRow(fmt::format("the table ends after {} of {}; a square matrix is needed",
                                    counted(rows, "row"), counted(columns, "column")));
    }
    return {{rows, rows}, std::move(values)};
}

}  // namespace

Array readSquareMatrix(const std::filesystem::path& path, int mostRows) {
    if (fileFormatOf(path) != FileFormat::Npy) {
        TextTable table(path);
        return squareFromText(table, mostRows);
    }
    constexpr std::size_t kRoomForHeader = 1U << 16U;
    const std::size_t mostBytes = sizeof(double) * mostRows * mostRows + kRoomForHeader;
    if (std::filesystem::file_size(path) > mostBytes) {
        refuse("{} is too large for a matrix of at most {}; use a smaller one", asText(path),
               counted(mostRows, "row"));
    }
    const std::string bytes = readFile(path, mostBytes);
    return within(asText(path), [&] { return squareFromNpy(bytes, mostRows); });
}

}  // namespace tempera
