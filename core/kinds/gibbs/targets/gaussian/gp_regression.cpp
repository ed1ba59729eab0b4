#include "kinds/gibbs/targets/gaussian/gp_regression.h"

namespace tempera {

GpRegression::GpRegression(int points, std::uint64_t seed)
    : observed_(points),
      atEnds_(1 / (1 - std::exp(-kSpacing))),
      inside_((1 + std::exp(-kSpacing)) * atEnds_),
      beside_(-std::exp(-kSpacing / 2) * atEnds_) {
    QuickRandom random({seed, Purpose::Target});
    for (int i = 0; i < points; ++i) {
        const double x = kSpacing * i;
        observed_[i] = std::sin(x) + 0.4 * std::sin(2.7 * x) + kNoiseSd * random.normal();
    }
}

double GpRegression::diagonal(int point, const GpParameters& parameters) const {
    return priorDiagonal(point) / parameters.signalVariance + 1 / parameters.noiseVariance;
}

double GpRegression::shift(int point, const GpParameters& parameters) const {
    return priorRowSum(point) * parameters.mean / parameters.signalVariance +
           observed_[point] / parameters.noiseVariance;
}

GpPosterior GpRegression::posterior(const GpParameters& parameters) const {
    GpPosterior exact{Point(points()), Point(points()), Point(points() - 1)};
    auto& [mean, sd, correlationWithNext] = exact;
    const double link = beside(parameters);
    // Forwards: eliminate each point from its successor's row.
    Point pivot(points());
    for (int i = 0; i < points(); ++i) {
        pivot[i] = diagonal(i, parameters) - (i > 0 ? link * link / pivot[i - 1] : 0);
        mean[i] = shift(i, parameters) - (i > 0 ? link * mean[i - 1] / pivot[i - 1] : 0);
    }
    // Backwards: each point is a multiple of its successor plus noise of variance 1 / pivot.
    mean.back() /= pivot.back();
    sd.back() = 1 / std::sqrt(pivot.back());
    for (int i = points() - 2; i >= 0; --i) {
        const double slope = -link / pivot[i];
        mean[i] = mean[i] / pivot[i] + slope * mean[i + 1];
        sd[i] = std::sqrt(1 / pivot[i] + slope * slope * sd[i + 1] * sd[i + 1]);
        correlationWithNext[i] = slope * sd[i + 1] / sd[i];
    }
    return exact;
}

PlainTarget::Tables GpRegression::tables(const GpParameters& parameters, int blockSize) const {
    PlainTarget::Tables tables{.blockSize = blockSize};
    const double link = beside(parameters);
    for (int first = 0; first < points(); first += blockSize) {
        const int width = std::min(blockSize, points() - first);
        Conditional block{.shift = Point(width), .factor = Point(2 * width, link)};
        for (int row = 0; row < width; ++row) {
            block.shift[row] = shift(first + row, parameters);
            block.factor[2 * row + 1] = diagonal(first + row, parameters);
        }
        factorBand(block.factor, width);
        if (first > 0) block.links.push_back({0, first - 1, -link});
        if (first + width < points()) block.links.push_back({width - 1, first + width, -link});
        tables.add(block);
    }
    return tables;
}

void GpRegression::drawParameters(const Point& values, QuickRandom& random,
                                  GpParameters& parameters) const {
    double weight = 0;  // 1'Q1
    double weighted = 0;
    for (int i = 0; i < points(); ++i) {
        weight += priorRowSum(i);
        weighted += priorRowSum(i) * values[i];
    }
    const double mean = parameters.mean =
        weighted / weight + std::sqrt(parameters.signalVariance / weight) * random.normal();

    double roughness = 0;  // (f - mean)'Q(f - mean)
    double residuals = 0;
    for (int i = 0; i < points(); ++i) {
        const double before = i > 0 ? values[i - 1] - mean : 0;
        roughness +=
            (values[i] - mean) * (priorDiagonal(i) * (values[i] - mean) + 2 * beside_ * before);
        residuals += (values[i] - observed_[i]) * (values[i] - observed_[i]);
    }
    const double shape = kPriorShape + points() / 2.0;
    parameters.signalVariance = (kPriorScale + roughness / 2) / random.gamma(shape);
    parameters.noiseVariance = (kPriorScale + residuals / 2) / random.gamma(shape);
}

}  // namespace tempera
