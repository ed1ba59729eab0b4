#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <vector>

#include "numeric/range.h"

namespace tempera {

// The kernels work on this many floats at a time, whatever the instruction set: one cache line.
inline constexpr int kLanes = 16;
inline constexpr std::size_t kLineBytes = kLanes * sizeof(float);

template <class T>
struct LineAllocator {
    using value_type = T;

    LineAllocator() = default;
    template <class Other>
    explicit LineAllocator(const LineAllocator<Other>& /*other*/) {}

    T* allocate(std::size_t count) {
        return static_cast<T*>(::operator new(count * sizeof(T), std::align_val_t{kLineBytes}));
    }
    void deallocate(T* memory, std::size_t /*count*/) {
        ::operator delete(memory, std::align_val_t{kLineBytes});
    }
    bool operator==(const LineAllocator&) const = default;
};

// Floats, row by row. Rows are padded with zeros, so the kernels never meet a partial vector.
class Matrix {
public:
    Matrix() = default;
    Matrix(int rows, int columns)
        : rows_(rows), columns_(columns), stride_(strideFor(columns)), values_(rows * stride_) {}

    // An odd number of cache lines: with a power of two, a column falls into few cache sets.
    static std::size_t strideFor(int columns) {
        return static_cast<std::size_t>(divideRoundingUp(columns, kLanes) | 1) * kLanes;
    }

    int rows() const { return rows_; }
    int columns() const { return columns_; }
    int paddedColumns() const { return divideRoundingUp(columns_, kLanes) * kLanes; }
    std::size_t stride() const { return stride_; }
    Range allRows() const { return {0, rows_}; }

    std::span<float> row(int index) { return {values_.data() + index * stride_, width()}; }
    std::span<const float> row(int index) const {
        return {values_.data() + index * stride_, width()};
    }
    float& operator()(int row, int column) { return values_[row * stride_ + column]; }
    float operator()(int row, int column) const { return values_[row * stride_ + column]; }

    // Gives scratch space a new shape; the values are then unspecified.
    void reshape(int rows, int columns) {
        if (columns != columns_) *this = Matrix(rows, columns);
        rows_ = rows;
        values_.resize(rows * stride_);
    }

    bool operator==(const Matrix&) const = default;

private:
    std::size_t width() const { return static_cast<std::size_t>(columns_); }

    int rows_ = 0;
    int columns_ = 0;
    std::size_t stride_ = 0;
    std::vector<float, LineAllocator<float>> values_;
};

}  // namespace tempera
