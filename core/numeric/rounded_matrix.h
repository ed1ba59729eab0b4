#pragma once

#include <cstdint>

#include "numeric/matrix.h"

namespace tempera {

// A matrix in whole multiples of one step, in 16 bits: half the bytes to read, and twice the
// additions in an instruction. Sums of its rows wrap around on the way, and are exact in the end.
class RoundedMatrix {
public:
    using Whole = std::int16_t;
    static constexpr int kLine = kLineBytes / sizeof(Whole);

    // The least step at which all sums of rows, in any one column, span under 2^16 steps.
    static float leastStepFor(const Matrix& values);

    // `step` is at least that.
    RoundedMatrix(const Matrix& values, float step);

    int rows() const { return rows_; }
    int paddedColumns() const { return static_cast<int>(middles_.size()); }
    std::size_t stride() const { return stride_; }
    float step() const { return step_; }
    const Whole* row(int index) const { return values_.data() + index * stride_; }
    // In steps, the middle of each column's span.
    const std::int32_t* middles() const { return middles_.data(); }

private:
    int rows_;
    std::size_t stride_;
    float step_;
    std::vector<Whole, LineAllocator<Whole>> values_;
    std::vector<std::int32_t, LineAllocator<std::int32_t>> middles_;
};

}  // namespace tempera
