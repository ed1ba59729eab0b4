#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "numeric/range.h"

namespace tempera {

inline constexpr int kWordBits = 64;

// Binary units. Bits past the last unit are zero.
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

// The state of a layer: its binary units, and then any real-valued ones.
struct UnitRow {
    BitRow bits;
    std::span<const float> reals;
    int firstReal = 0;
};

// Calls visit(unit, value) for the binary units that are on, and for all real-valued ones.
template <class Visit>
void forEachValue(const UnitRow& state, Visit visit) {
    forEachOn(state.bits, [&](int unit) { visit(unit, 1.F); });
    for (int unit = state.firstReal; const float value : state.reals) visit(unit++, value);
}

// States of one layer, a row each. The last `reals` columns are floats, and the rest packed bits.
class UnitMatrix {
public:
    UnitMatrix() = default;
    UnitMatrix(int rows, int columns, int reals = 0) { clear(rows, columns, reals); }

    int rows() const { return rows_; }
    int columns() const { return bits_ + reals(); }
    int bits() const { return bits_; }
    int reals() const { return static_cast<int>(reals_); }
    Range allRows() const { return {0, rows_}; }

    UnitRow operator[](int index) const { return {row(index), realsOf(index), bits_}; }
    BitRow row(int index) const { return {words_.data() + index * stride_, stride_}; }
    std::span<std::uint64_t> row(int index) { return {words_.data() + index * stride_, stride_}; }
    std::span<const float> realsOf(int index) const {
        return {floats_.data() + index * reals_, reals_};
    }
    std::span<float> realsOf(int index) { return {floats_.data() + index * reals_, reals_}; }
    std::span<std::uint64_t> words() { return words_; }
    std::span<const std::uint64_t> words() const { return words_; }
    std::span<float> floats() { return floats_; }
    std::span<const float> floats() const { return floats_; }

    bool operator()(int index, int column) const { return isOn(row(index), column); }
    float value(int index, int column) const {
        if (column >= bits_) return realsOf(index)[column - bits_];
        return (*this)(index, column) ? 1 : 0;
    }
    void set(int index, int column, bool on = true) {
        std::uint64_t& word = row(index)[column / kWordBits];
        const int bit = column % kWordBits;
        word = (word & ~(std::uint64_t{1} << bit)) | (std::uint64_t{on} << bit);
    }
    void turnOffFrom(int index, int column) {
        const std::span<std::uint64_t> words = row(index).subspan(column / kWordBits);
        words[0] &= (std::uint64_t{1} << (column % kWordBits)) - 1;
        std::ranges::fill(words.subspan(1), 0);
    }
    void setRow(int index, const UnitRow& state) {
        std::ranges::copy(state.bits, row(index).begin());
        std::ranges::copy(state.reals, realsOf(index).begin());
    }
    void swapRows(int first, int second) {
        std::ranges::swap_ranges(row(first), row(second));
        std::ranges::swap_ranges(realsOf(first), realsOf(second));
    }

    // All zero, in a new shape. Memory is reused.
    void clear(int rows, int columns, int reals = 0) {
        rows_ = rows;
        bits_ = columns - reals;
        reals_ = static_cast<std::size_t>(reals);
        stride_ = static_cast<std::size_t>(divideRoundingUp(bits_, kWordBits));
        words_.assign(rows * stride_, 0);
        floats_.assign(rows * reals_, 0);
    }
    UnitMatrix blank(int rows) const { return {rows, columns(), reals()}; }

    void append(const UnitMatrix& other, Range range) {
        const auto words = other.words().subspan(range.begin * stride_, range.size() * stride_);
        words_.insert(words_.end(), words.begin(), words.end());
        const auto floats = other.floats().subspan(range.begin * reals_, range.size() * reals_);
        floats_.insert(floats_.end(), floats.begin(), floats.end());
        rows_ += range.size();
    }

    UnitMatrix slice(Range range) const {
        UnitMatrix part = blank(0);
        part.append(*this, range);
        return part;
    }

    bool operator==(const UnitMatrix&) const = default;

private:
    int rows_ = 0;
    int bits_ = 0;
    std::size_t reals_ = 0;
    std::size_t stride_ = 0;
    std::vector<std::uint64_t> words_;
    std::vector<float> floats_;
};

}  // namespace tempera
