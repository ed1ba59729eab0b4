#pragma once

#include <cstdint>
#include <vector>

#include "kinds/rbm/model/model.h"
#include "numeric/unit_matrix.h"

// Exact answers for tiny RBMs, by the most naive sums. It shares no arithmetic with the product.
// A layer's state is an integer with a bit for each unit.
namespace tempera::oracle {

using Distribution = std::vector<double>;

// Weights and biases all differ, so that no mistake is hidden by symmetry.
Parameters irregularModel(int visible, int hidden, double scale, std::uint64_t seed);
UnitMatrix rowsOf(const std::vector<std::uint64_t>& states, int units);

double energy(const Parameters& model, std::uint64_t visible, std::uint64_t hidden);
double logPartition(const Parameters& model);
double logProbability(const Parameters& model, std::uint64_t visible);

// Indexed by visible + (hidden << the number of visible units).
Distribution joint(const Parameters& model, double beta);
Distribution visibleMarginal(const Parameters& model);
Distribution afterSweep(const Parameters& model, const Distribution& visible);
Distribution empirical(const std::vector<std::uint64_t>& rows, int units);

// The expectations of v h', h and v, laid out as flattened() lays out parameters.
std::vector<double> statistics(const Parameters& model, const Distribution& visible);
std::vector<double> flattened(const Parameters& parameters);

// The means of a correlated sequence of vectors, with standard errors from batch means.
class Averages {
public:
    Averages(std::size_t size, int batchLength) : batchLength_(batchLength), current_(size) {}

    void add(const std::vector<double>& values);
    void addIndicator(std::size_t index);

    // The largest distance of a mean from its expected value, in standard errors.
    double worstScore(const std::vector<double>& expected) const;

private:
    void advance();

    int batchLength_;
    int filled_ = 0;
    std::vector<double> current_;
    std::vector<std::vector<double>> batches_;
};

// With 100 batches, a right sampler passes this bound in all but 1 of 400,000 comparisons.
inline constexpr double kMostStandardErrors = 5;

}  // namespace tempera::oracle
