#pragma once

#include <functional>

#include "kinds/gibbs/targets/counted_problem.h"
#include "kinds/rbm/workers/rbm_target.h"

namespace tempera {

// What is known of the images that an RBM models.
struct Imagery {
    ImageShape shape;
    BitMatrix starts;                   // Visible states that lie far apart.
    std::function<int(BitRow)> modeOf;  // Unset if there are no known modes.
};

// Examples that are as far from each other as a greedy choice finds, and the data's modes.
Imagery imageryOf(const DataSet& data, int starts);
// For a model alone: a square image if it could be one, starting blank, full and half lit.
Imagery plainImagery(int pixels, int starts);

// Two hidden units, each tied to one half of a 4x4 image: four modes, the deeper the stronger.
Parameters fourModeModel(double strength);

class RbmStudy final : public CountedStudy {
public:
    RbmStudy(Parameters parameters, Imagery imagery);

    // Counts samples on the mode map, by their lit pixels in each half, if its exact law is cheap.
    void countOnModeMap();

    const Rbm& model() const { return model_; }
    const Target& target() const override { return target_; }
    std::vector<Variable> variables() const override { return variablesFor(imagery_); }
    static std::vector<Variable> variablesFor(const Imagery& imagery);
    void trace(const Point& state, std::span<float> values) const override;
    Point start(int chain, QuickRandom& random) const override;
    std::optional<ImageShape> picture() const override { return imagery_.shape; }

private:
    int cellOf(const Point& state) const override;
    bool isOnLeft(int pixel) const {
        return pixel % imagery_.shape.columns < imagery_.shape.columns / 2;
    }
    int pixelsOnRight() const { return imagery_.shape.rows * ((imagery_.shape.columns + 1) / 2); }

    Rbm model_;
    RbmTarget target_;
    Imagery imagery_;
    Point direction_;
};

}  // namespace tempera
