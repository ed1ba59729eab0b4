#include "formats/grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "settings/input_error.h"
#include "settings/words.h"

namespace tempera {

Grid::Grid(std::int64_t columns)
    : columns_(static_cast<int>(columns)),
      rowsPerBlock_(static_cast<int>(
          std::max<std::int64_t>(1, (1 << 18) / std::max<std::int64_t>(1, columns)))) {
    checkSize(1, static_cast<double>(columns), 1);
}

void Grid::checkSize(double rows, double columns, double bytesEach) {
    const auto inFull = [](double count) {
        return withCommas(static_cast<std::int64_t>(std::min(count, 1e18)));
    };
    if (rows < 1 || columns < 1) refuse("it holds no numbers");
    if (rows > kMostRows)
        refuse("it has more than {} rows, which is the limit; keep fewer", withCommas(kMostRows));
    if (columns > kMostColumns) {
        refuse("it has {} values in a row, and the limit is {} features; make the examples smaller",
               inFull(columns), withCommas(kMostFeatures));
    }
    if (rows * columns * bytesEach > kMostBytes)
        refuse("its numbers take more than {}, which is the limit; keep fewer rows",
               inBytes(kMostBytes));
}

void Grid::charge(double bytes) {
    bytes_ += bytes;
    checkSize(1, 1, bytes_);
}

Grid::Block& Grid::blockForNewRow() {
    checkSize(rows_ + 1.0, columns_, 0);
    if (rows_++ % rowsPerBlock_ == 0) {
        charge(1.0 * rowsPerBlock_ * columns_);
        std::get<0>(blocks_.emplace_back())
            .reserve(static_cast<std::size_t>(rowsPerBlock_) * columns_);
    }
    return blocks_.back();
}

void Grid::append(std::span<const std::uint8_t> row) {
    std::visit([&](auto& values) { values.insert(values.end(), row.begin(), row.end()); },
               blockForNewRow());
}

void Grid::append(std::span<const float> row) {
    const auto isByte = [](float value) {
        return value >= 0 && value <= 255 && value == static_cast<float>(static_cast<int>(value));
    };
    Block& block = blockForNewRow();
    if (const auto* bytes = std::get_if<0>(&block); bytes && !std::ranges::all_of(row, isByte)) {
        charge(3.0 * rowsPerBlock_ * columns_);
        std::vector<float> widened;
        widened.reserve(bytes->capacity());
        widened.assign(bytes->begin(), bytes->end());
        block = std::move(widened);
    }
    std::visit([&](auto& values) { values.insert(values.end(), row.begin(), row.end()); }, block);
}

void Grid::readRow(int row, std::span<float> values) const {
    const std::ptrdiff_t first = std::ptrdiff_t{row % rowsPerBlock_} * columns_;
    std::visit(
        [&](const auto& block) { std::copy_n(block.begin() + first, columns_, values.begin()); },
        blocks_[row / rowsPerBlock_]);
}

float Grid::at(int row, int column) const {
    const std::size_t cell = static_cast<std::size_t>(row % rowsPerBlock_) * columns_ + column;
    return std::visit([&](const auto& block) { return static_cast<float>(block[cell]); },
                      blocks_[row / rowsPerBlock_]);
}

Grid Grid::transposed() const {
    // A first column of words names the rows, which now become columns.
    const bool named = words.contains(0);
    const auto isWanted = [&](const auto& entry) { return entry.first > 0 || !named; };
    if (const auto fault = std::ranges::find_if(faults, isWanted); fault != faults.end())
        refuse("{}", fault->second);
    if (words.size() > (named ? 1U : 0U))
        refuse("column {} holds words, so the table cannot be transposed",
               words.rbegin()->first + 1);
    Grid turned(rows_);
    std::vector<float> values(rows_);
    for (int column = named ? 1 : 0; column < columns_; ++column) {
        for (int row = 0; row < rows_; ++row) values[row] = at(row, column);
        turned.append(values);
    }
    checkSize(turned.rows_, rows_, 0);
    for (int row = 0; named && !words.at(0).empty() && row < rows_; ++row) {
        const float word = at(row, 0);
        turned.names.push_back(std::isnan(word) ? "" : words.at(0)[static_cast<std::size_t>(word)]);
    }
    return turned;
}

std::string Grid::placeOf(int row) const {
    return lines.empty() ? fmt::format("row {}", row + 1) : fmt::format("line {}", lines[row]);
}

}  // namespace tempera
