#pragma once

#include <memory>

#include "data/unit_layout.h"
#include "numeric/random.h"
#include "numeric/unit_matrix.h"

namespace tempera {

class Rbm;
struct Parameters;

// At beta, a state has the weight exp(-beta E - (1 - beta) E_0). The hot end's units are
// independent, with the energy E_0. Without one they are uniform, which real values cannot be.
struct TemperedRbm {
    const Rbm& model;
    const Rbm* hotEnd = nullptr;
};

// Sums over the examples, by their weights, for each unit.
struct UnitSums {
    double count = 0;
    std::vector<double> values;
    std::vector<double> squares;
};

// Neighbouring visible units of one type. Their input is c + W'h, and spans hold the whole layer.
class Units {
public:
    explicit Units(Range range) : range_(range) {}
    Units(const Units&) = delete;
    Units& operator=(const Units&) = delete;
    virtual ~Units() = default;

    // Earlier units are drawn first.
    virtual void draw(const TemperedRbm& rbm, const Matrix& input, std::span<const float> betas,
                      std::span<LaneRandom> streams, UnitMatrix& out, Range rows) const = 0;
    // Turns one row of inputs into the units' means.
    virtual void findMeans(const TemperedRbm& rbm, float beta, Matrix& input, int row) const = 0;

    // What they add to -E, beyond the input of each bit that is on.
    virtual double logWeight(const Rbm& /*model*/, const UnitRow& /*state*/,
                             std::span<const float> /*input*/) const {
        return 0;
    }
    // The log of their whole weight, summed over their states.
    virtual double logNormaliser(const Rbm& model, std::span<const double> input) const = 0;

    // Gives a model without weights the data's own means.
    virtual void fit(const UnitSums& data, Parameters& model) const = 0;
    // Turns the differences of v h', v and v^2 into the direction of a step.
    virtual void finishGradient(const Rbm& /*model*/, Parameters& /*gradient*/) const {}
    virtual void keepInRange(Parameters& /*model*/) const {}

protected:
    Range range() const { return range_; }

private:
    Range range_;
};

// A type makes its units for a layer of this width, or null if the layout has none.
using UnitType = std::unique_ptr<const Units> (*)(int width, const UnitLayout& layout);

}  // namespace tempera
