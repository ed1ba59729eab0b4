#include "kinds/markov/transition_matrix.h"

#include <algorithm>
#include <numeric>

#include "system/input_error.h"

namespace tempera {
namespace {

constexpr int kSquarings = 50;

std::vector<double> squareOfMatrix(const std::vector<double>& matrix, int side) {
    std::vector<double> square(matrix.size());
    for (int i = 0; i < side; ++i) {
        for (int j = 0; j < side; ++j) {
            for (int k = 0; k < side; ++k)
                square[i * side + j] += matrix[i * side + k] * matrix[k * side + j];
        }
    }
    return square;
}

}  // namespace

TransitionMatrix::TransitionMatrix(std::vector<double> entries)
    : states_(static_cast<int>(std::lround(std::sqrt(entries.size())))),
      entries_(std::move(entries)) {
    if (states_ < 2 || states_ > kMostStates || states_ * states_ != std::ssize(entries_))
        refuse("must be square, with 2 to {} rows, such as [[0.9, 0.1], [0.5, 0.5]]", kMostStates);
    for (int from = 0; from < states_; ++from) {
        const auto row = std::span(entries_).subspan(from * states_, states_);
        const double sum = std::accumulate(row.begin(), row.end(), 0.0);
        // Thirds may be typed as 0.333.
        if (std::abs(sum - 1) > 0.0025)
            refuse("must have rows that add up to 1, but row {} adds up to {:.4g}", from + 1, sum);
        for (double& entry : row) entry /= sum;
    }
}

int TransitionMatrix::next(int state, QuickRandom& random) const {
    double left = random.uniform();
    for (int to = 0; to < states_; ++to) {
        left -= (*this)(state, to);
        if (left < 0) return to;
    }
    return state;
}

std::vector<double> TransitionMatrix::after(std::span<const double> law) const {
    std::vector<double> next(states_);
    for (int from = 0; from < states_; ++from) {
        for (int to = 0; to < states_; ++to) next[to] += law[from] * (*this)(from, to);
    }
    return next;
}

// The lazy chain (I + P) / 2 has the same stationary laws and no period, so its powers converge.
std::vector<double> TransitionMatrix::stationary(std::span<const double> start) const {
    TransitionMatrix power = *this;
    for (double& entry : power.entries_) entry /= 2;
    for (int state = 0; state < states_; ++state) power.entries_[state * (states_ + 1)] += 0.5;
    for (int squaring = 0; squaring < kSquarings; ++squaring)
        power = TransitionMatrix(squareOfMatrix(power.entries_, states_));
    return power.after(start);
}

// It is the spectral radius of A = P - 1 pi, which is the limit of |A^n|^(1/n) (Gelfand).
double TransitionMatrix::secondEigenvalue(std::span<const double> stationary) const {
    std::vector<double> power = entries_;
    for (std::size_t entry = 0; entry < power.size(); ++entry)
        power[entry] -= stationary[entry % states_];
    double logRadius = 0;
    for (int squaring = 0; squaring < kSquarings; ++squaring) {
        const double norm = std::max(std::ranges::max(power), -std::ranges::min(power));
        if (norm < 1e-14) return 0;
        logRadius += std::ldexp(std::log(norm), -squaring);
        for (double& entry : power) entry /= norm;
        power = squareOfMatrix(power, states_);
    }
    return logRadius > -1e-12 ? 1 : std::exp(logRadius);
}

double TransitionMatrix::netFlow(std::span<const double> stationary) const {
    double largest = 0;
    for (int i = 0; i < states_; ++i) {
        for (int j = 0; j < states_; ++j)
            largest =
                std::max(largest, stationary[i] * (*this)(i, j) - stationary[j] * (*this)(j, i));
    }
    return largest < 1e-14 ? 0 : largest;
}

}  // namespace tempera
