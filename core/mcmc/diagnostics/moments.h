#pragma once

#include <span>
#include <vector>

namespace tempera {

// Subtracts the mean and returns it. Equal values become exactly zero.
double centre(std::span<double> values);

// Divides finite values by a power of two, which it returns, so that their squares neither
// overflow nor vanish.
double scaleToUnit(std::span<double> values);

// The sum of values[i] * values[i + lag].
double laggedProduct(std::span<const double> values, std::size_t lag);

// The same at every lag below `length`, by FFT, summed over chains of that length laid end to end.
std::vector<double> laggedProducts(std::span<const double> chains, std::size_t length);

}  // namespace tempera
