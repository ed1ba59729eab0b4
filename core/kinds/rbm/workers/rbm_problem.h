#pragma once

#include <functional>

#include "data/data_set.h"
#include "kinds/gibbs/targets/counted_problem.h"
#include "kinds/rbm/workers/rbm_target.h"
#include "mcmc/variable.h"

namespace tempera {

// What is known of the images that an RBM models.
struct VisibleSpace {
    ImageShape shape;
    UnitMatrix starts;                          // Visible states that lie far apart.
    std::function<int(const UnitRow&)> modeOf;  // Unset if there are no known modes.
};

// Examples that are as far from each other as a greedy choice finds, and the data's modes.
VisibleSpace visibleSpaceOf(const DataSet& data, int starts);
// For a model alone: a square image if it could be one, starting blank, full and half lit.
VisibleSpace plainVisibleSpace(int pixels, int starts);

// Two hidden units, each tied to one half of a 4x4 image: four modes, the deeper the stronger.
Parameters fourModeModel(double strength);

class RbmProblem final : public CountedProblem {
public:
    enum VariableIndex : std::uint8_t { Projection, PixelsOn, FreeEnergy, Mode };

    RbmProblem(Parameters parameters, VisibleSpace space);

    // Counts samples on the mode map, by their lit pixels in each half, if its exact law is cheap.
    void countOnModeMap();
    // Gives the variables their exact laws, if the visible states are few enough to list.
    void findLaws();
    double exactFreeEnergy() const { return exactFreeEnergy_; }  // Its mean; NaN without the laws.

    const Rbm& model() const { return model_; }
    const VisibleSpace& space() const { return space_; }
    const Target& target() const override { return target_; }
    std::vector<Variable> variables() const override { return variables_; }
    static std::vector<Variable> variablesFor(const VisibleSpace& space, bool isBinary);
    void trace(const Point& state, std::span<float> values) const override;
    // The variables are functions of the visible units. These are [variable][row].
    Draws traceRows(const UnitMatrix& visible) const;
    std::vector<float> observe(const UnitMatrix& visible) const;  // The same, as Traces take them.
    Point start(int chain, QuickRandom& random) const override;
    std::optional<ImageShape> picture() const override { return space_.shape; }

private:
    int cellOf(const Point& state) const override;
    bool isOnLeft(int pixel) const {
        return pixel % space_.shape.columns < space_.shape.columns / 2;
    }
    int pixelsOnRight() const { return space_.shape.rows * ((space_.shape.columns + 1) / 2); }

    Rbm model_;
    RbmTarget target_;
    VisibleSpace space_;
    Matrix direction_;
    std::vector<Variable> variables_;
    double exactFreeEnergy_ = std::numeric_limits<double>::quiet_NaN();
};

}  // namespace tempera
