#pragma once

#include "kinds/gibbs/targets/plain_target.h"

namespace tempera {

struct GpParameters {
    double mean = 0;
    double signalVariance = 1;
    double noiseVariance = 0.04;
};

struct GpPosterior {
    Point mean;
    Point sd;
    Point correlationWithNext;
};

// Noisy values of sin x + 0.4 sin 2.7x on an even grid, under the kernel exp(-|x - x'| / 2). That
// kernel is Markov, so its precision Q is tridiagonal, and everything here takes linear time.
class GpRegression {
public:
    static constexpr double kSpacing = 0.06;
    static constexpr double kNoiseSd = 0.2;
    // Each variance has an inverse gamma prior with these, and the mean a flat one.
    static constexpr double kPriorShape = 1;
    static constexpr double kPriorScale = 0.1;

    GpRegression(int points, std::uint64_t seed);

    const Point& observed() const { return observed_; }
    GpPosterior posterior(const GpParameters& parameters) const;
    PlainTarget::Tables tables(const GpParameters& parameters, int blockSize) const;

    // The posterior's precision: Q / signal variance + I / noise variance.
    double diagonal(int point, const GpParameters& parameters) const;
    double beside(const GpParameters& parameters) const {
        return beside_ / parameters.signalVariance;
    }

    // Draws each in turn from its full conditional, given the function's values.
    void drawParameters(const Point& values, QuickRandom& random, GpParameters& parameters) const;

private:
    int points() const { return static_cast<int>(observed_.size()); }
    bool isEnd(int point) const { return point == 0 || point == points() - 1; }
    double priorDiagonal(int point) const { return isEnd(point) ? atEnds_ : inside_; }
    double priorRowSum(int point) const {
        return priorDiagonal(point) + (isEnd(point) ? 1 : 2) * beside_;
    }
    double shift(int point, const GpParameters& parameters) const;

    Point observed_;
    double atEnds_;  // The entries of Q.
    double inside_;
    double beside_;
};

}  // namespace tempera
