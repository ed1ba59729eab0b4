#pragma once

#include "async/ising.h"
#include "studies/counted_study.h"

namespace tempera {

// Small models are enumerated, for the exact law of the number of up spins.
class IsingStudy final : public CountedStudy {
public:
    IsingStudy(RegularGraph graph, double beta, std::optional<ImageShape> picture);

    const Ising& target() const override { return model_; }
    std::vector<Variable> variables() const override;
    void trace(const Point& state, std::span<float> values) const override;
    Point start(int chain, QuickRandom& random) const override;
    std::optional<ImageShape> picture() const override { return picture_; }

private:
    int cellOf(const Point& state) const override;

    Ising model_;
    std::optional<ImageShape> picture_;
};

}  // namespace tempera
