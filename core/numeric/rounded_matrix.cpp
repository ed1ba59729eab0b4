#include "numeric/rounded_matrix.h"

#include <algorithm>
#include <cmath>

namespace tempera {

float RoundedMatrix::leastStepFor(const Matrix& values) {
    std::vector<double> spans(values.columns());
    for (int row = 0; row < values.rows(); ++row) {
        for (int column = 0; column < values.columns(); ++column)
            spans[column] += std::abs(values(row, column));
    }
    // Rounding can add half a step for each row.
    const double steps = 65'000 - values.rows() / 2.0;
    if (steps < 1) return HUGE_VALF;
    return static_cast<float>(std::max(std::ranges::max(spans) / steps, 1e-20));
}

RoundedMatrix::RoundedMatrix(const Matrix& values, float step)
    : rows_(values.rows()),
      stride_(static_cast<std::size_t>(divideRoundingUp(values.columns(), kLine) | 1) * kLine),
      step_(step),
      values_(rows_ * stride_),
      middles_(static_cast<std::size_t>(divideRoundingUp(values.columns(), kLine)) * kLine) {
    for (int row = 0; row < rows_; ++row) {
        for (int column = 0; column < values.columns(); ++column) {
            const auto whole = static_cast<std::int32_t>(std::lrint(values(row, column) / step));
            values_[row * stride_ + column] = static_cast<Whole>(whole);
            middles_[column] += whole;
        }
    }
    // The greatest sum and the least add up to the sum of all.
    for (std::int32_t& middle : middles_) middle /= 2;
}

}  // namespace tempera
