#include "formats/tables/number_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "system/input_error.h"
#include "system/words.h"

namespace tempera {
namespace {

bool fitsByte(float value) {
    return value >= 0 && value <= 255 && value == static_cast<float>(static_cast<int>(value));
}

}  // namespace

NumberTable::NumberTable(std::int64_t columns)
    : columns_(static_cast<int>(columns)),
      rowsPerBlock_(static_cast<int>(
          std::max<std::int64_t>(1, (1 << 18) / std::max<std::int64_t>(1, columns)))) {
    checkSize(1, static_cast<double>(columns), 1);
}

void NumberTable::checkSize(double rows, double columns, double bytesEach) {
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

void NumberTable::charge(double bytes) {
    bytes_ += bytes;
    checkSize(1, 1, bytes_);
}

NumberTable::Block& NumberTable::blockForNewRow() {
    checkSize(rows_ + 1.0, columns_, 0);
    if (rows_++ % rowsPerBlock_ == 0) {
        charge(1.0 * rowsPerBlock_ * columns_);
        blocks_.emplace_back().bytes.reserve(static_cast<std::size_t>(rowsPerBlock_) * columns_);
    }
    return blocks_.back();
}

void NumberTable::makeRoomFor(std::span<const float> row, Block& block) {
    constexpr std::size_t kMostWideColumns = 8;
    for (int column = 0; column < columns_ && !block.holdsFloats; ++column) {
        if (fitsByte(row[column]) || block.wideColumns.contains(column)) continue;
        if (block.wideColumns.size() == kMostWideColumns) {
            turnToFloats(block);
            return;
        }
        charge(4.0 * rowsPerBlock_);
        std::vector<float>& values = block.wideColumns[column];
        values.reserve(rowsPerBlock_);
        for (std::size_t cell = column; cell < block.bytes.size(); cell += columns_)
            values.push_back(block.bytes[cell]);
    }
}

void NumberTable::turnToFloats(Block& block) {
    charge(rowsPerBlock_ * (3.0 * columns_ - 4.0 * static_cast<double>(block.wideColumns.size())));
    std::vector<float> floats;
    floats.reserve(block.bytes.capacity());
    floats.assign(block.bytes.begin(), block.bytes.end());
    for (const auto& [column, values] : block.wideColumns) {
        for (std::size_t row = 0; row < values.size(); ++row)
            floats[row * columns_ + column] = values[row];
    }
    block = {.floats = std::move(floats), .holdsFloats = true};
}

void NumberTable::append(std::span<const std::uint8_t> row) {
    Block& block = blockForNewRow();
    if (block.holdsFloats) {
        block.floats.insert(block.floats.end(), row.begin(), row.end());
        return;
    }
    block.bytes.insert(block.bytes.end(), row.begin(), row.end());
    for (auto& [column, values] : block.wideColumns) values.push_back(row[column]);
}

void NumberTable::append(std::span<const float> row) {
    Block& block = blockForNewRow();
    makeRoomFor(row, block);
    if (block.holdsFloats) {
        block.floats.insert(block.floats.end(), row.begin(), row.end());
        return;
    }
    for (const float value : row)
        block.bytes.push_back(value >= 0 && value <= 255 ? static_cast<std::uint8_t>(value) : 0);
    for (auto& [column, values] : block.wideColumns) values.push_back(row[column]);
}

void NumberTable::readRow(int row, std::span<float> values) const {
    const Block& block = blocks_[row / rowsPerBlock_];
    const std::ptrdiff_t inBlock = row % rowsPerBlock_;
    if (block.holdsFloats) {
        std::copy_n(block.floats.begin() + inBlock * columns_, columns_, values.begin());
        return;
    }
    std::copy_n(block.bytes.begin() + inBlock * columns_, columns_, values.begin());
    for (const auto& [column, wide] : block.wideColumns) values[column] = wide[inBlock];
}

float NumberTable::at(int row, int column) const {
    const Block& block = blocks_[row / rowsPerBlock_];
    const std::size_t inBlock = row % rowsPerBlock_;
    if (block.holdsFloats) return block.floats[inBlock * columns_ + column];
    if (const auto wide = block.wideColumns.find(column); wide != block.wideColumns.end())
        return wide->second[inBlock];
    return block.bytes[inBlock * columns_ + column];
}

NumberTable NumberTable::transposed() const {
    // A first column of words names the rows, which now become columns.
    const bool named = words.contains(0);
    const auto isWanted = [&](const auto& entry) { return entry.first > 0 || !named; };
    if (const auto fault = std::ranges::find_if(faults, isWanted); fault != faults.end())
        refuse("{}", fault->second);
    if (words.size() > (named ? 1U : 0U))
        refuse("column {} holds words, so the table cannot be transposed",
               words.rbegin()->first + 1);
    NumberTable turned(rows_);
    turned.isColumnMajor = isColumnMajor;
    turned.doubts = doubts;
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

std::string NumberTable::placeOf(int row) const {
    return lines.empty() ? fmt::format("row {}", row + 1) : fmt::format("line {}", lines[row]);
}

}  // namespace tempera
