#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "numeric/range.h"

namespace tempera {

inline constexpr int kWordBits = 64;

// The states of one layer. Bits past the last unit are zero.
using BitRow = std::span<const std::uint64_t>;

inline bool isOn(BitRow bits, int unit) {
    return ((bits[unit / kWordBits] >> (unit % kWordBits)) & 1U) != 0;
}

template <class Visit>
void forEachOn(BitRow bits, Visit visit) {
    int first = 0;
    for (std::uint64_t word : bits) {
        for (; word != 0; word &= word - 1) visit(first + std::countr_zero(word));
        first += kWordBits;
    }
}

// Binary vectors of one length, packed, a row each.
class BitMatrix {
public:
    BitMatrix() = default;
    BitMatrix(int rows, int columns) { clear(rows, columns); }

    int rows() const { return rows_; }
    int columns() const { return columns_; }
    Range allRows() const { return {0, rows_}; }

    BitRow row(int index) const { return {words_.data() + index * stride_, stride_}; }
    std::span<std::uint64_t> row(int index) { return {words_.data() + index * stride_, stride_}; }
    std::span<std::uint64_t> words() { return words_; }
    std::span<const std::uint64_t> words() const { return words_; }

    bool operator()(int index, int column) const { return isOn(row(index), column); }
    void set(int index, int column, bool on = true) {
        std::uint64_t& word = row(index)[column / kWordBits];
        const int bit = column % kWordBits;
        word = (word & ~(std::uint64_t{1} << bit)) | (std::uint64_t{on} << bit);
    }
    void setRow(int index, BitRow bits) { std::ranges::copy(bits, row(index).begin()); }
    void swapRows(int first, int second) { std::ranges::swap_ranges(row(first), row(second)); }

    // All bits off, in a new shape. Memory is reused.
    void clear(int rows, int columns) {
        rows_ = rows;
        columns_ = columns;
        stride_ = static_cast<std::size_t>(divideRoundingUp(columns, kWordBits));
        words_.assign(rows * stride_, 0);
    }

    void append(const BitMatrix& other, Range range) {
        const auto source = other.words().subspan(range.begin * stride_, range.size() * stride_);
        words_.insert(words_.end(), source.begin(), source.end());
        rows_ += range.size();
    }

    BitMatrix slice(Range range) const {
        BitMatrix part(0, columns_);
        part.append(*this, range);
        return part;
    }

    bool operator==(const BitMatrix&) const = default;

private:
    int rows_ = 0;
    int columns_ = 0;
    std::size_t stride_ = 0;
    std::vector<std::uint64_t> words_;
};

}  // namespace tempera
