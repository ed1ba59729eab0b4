#include "async/gp_regression.h"

namespace tempera {

GpRegression::GpRegression(int points, std::uint64_t seed)
    : observed(points),
      precision(points),
      shift(points),
      mean(points),
      sd(points),
      correlationWithNext(points - 1) {
    const double r = std::exp(-kSpacing / 2);
    const double beside = -r / (1 - r * r);
    const double noisePrecision = 1 / (kNoiseSd * kNoiseSd);
    QuickRandom random({seed, Purpose::Target});

    // Forwards: eliminate each point from its successor's row.
    Point pivot(points);
    for (int i = 0; i < points; ++i) {
        const double x = kSpacing * i;
        observed[i] = std::sin(x) + 0.4 * std::sin(2.7 * x) + kNoiseSd * random.normal();
        mean[i] = shift[i] = noisePrecision * observed[i];
        pivot[i] = (i == 0 || i == points - 1 ? 1 : 1 + r * r) / (1 - r * r) + noisePrecision;
        precision[i].push_back({i, pivot[i]});
        if (i == 0) continue;
        precision[i].push_back({i - 1, beside});
        precision[i - 1].push_back({i, beside});
        pivot[i] -= beside * beside / pivot[i - 1];
        mean[i] -= beside * mean[i - 1] / pivot[i - 1];
    }
    // Backwards: each point is a multiple of its successor plus noise of variance 1 / pivot.
    mean.back() /= pivot.back();
    sd.back() = 1 / std::sqrt(pivot.back());
    for (int i = points - 2; i >= 0; --i) {
        const double slope = -beside / pivot[i];
        mean[i] = mean[i] / pivot[i] + slope * mean[i + 1];
        sd[i] = std::sqrt(1 / pivot[i] + slope * slope * sd[i + 1] * sd[i + 1]);
        correlationWithNext[i] = slope * sd[i + 1] / sd[i];
    }
}

}  // namespace tempera
