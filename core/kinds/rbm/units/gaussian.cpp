#include <cmath>
#include <numbers>

#include "kinds/rbm/model/model.h"
#include "numeric/kernels.h"

namespace tempera {
namespace {

// A unit adds (v - m)^2 / (2 s^2) - h'Wv / s^2 to the energy, where m is its bias. So v given h is
// normal, with its input as the mean and the variance s^2.
class GaussianUnits final : public Units {
public:
    GaussianUnits(Range range, std::span<const UnitLayout::Standardisation> columns)
        : Units(range) {
        for (const auto& column : columns) logScale_ += std::log(column.sd);
    }

    void draw(const TemperedRbm& rbm, const Matrix& input, std::span<const float> betas,
              std::span<LaneRandom> streams, UnitMatrix& out, Range rows) const override {
        thread_local Matrix noise;
        noise.reshape(1, range().size());
        const std::span<const float> sds = rbm.model.sds();
        for (int row = rows.begin; row < rows.end; ++row) {
            kernels::drawNormals(streams[row], noise.row(0));
            const std::span<float> values = out.realsOf(row);
            const std::span<const float> means = input.row(row).subspan(range().begin);
            for (int unit = 0; unit < range().size(); ++unit) {
                const Normal law = betas[row] == 1 ? Normal{means[unit], sds[unit]}
                                                   : lawOf(rbm, betas[row], unit, means[unit]);
                values[unit] = law.mean + law.sd * noise(0, unit);
            }
        }
    }

    void findMeans(const TemperedRbm& rbm, float beta, Matrix& input, int row) const override {
        if (beta == 1) return;
        for (int unit = 0; float& mean : input.row(row).subspan(range().begin))
            mean = lawOf(rbm, beta, unit++, mean).mean;
    }

    double logWeight(const Rbm& model, const UnitRow& state,
                     std::span<const float> input) const override {
        const std::span<const float> biases = biasesOf(model);
        const std::span<const float> precisions = model.precisions();
        double sum = 0;
        for (int unit = 0; const double value : state.reals) {
            const double bias = biases[unit];
            sum += precisions[unit] *
                   (value * input[range().begin + unit] - (value * value + bias * bias) / 2);
            ++unit;
        }
        return sum;
    }

    // With the columns' standard deviations in it, densities are in the data's own units.
    double logNormaliser(const Rbm& model, std::span<const double> input) const override {
        const std::span<const float> biases = biasesOf(model);
        double twice = range().size() * std::log(2 * std::numbers::pi);
        for (int unit = 0; const double mean : input.subspan(range().begin)) {
            const double bias = biases[unit];
            twice += model.precisions()[unit] * (mean * mean - bias * bias) +
                     model.parameters().logVariance(0, unit);
            ++unit;
        }
        return twice / 2 + logScale_;
    }

    void fit(const UnitSums& data, Parameters& model) const override {
        for (int unit = range().begin; unit < range().end; ++unit) {
            const double mean = data.values[unit] / data.count;
            model.visibleBias(0, unit) = static_cast<float>(mean);
            model.logVariance(0, unit - range().begin) = static_cast<float>(
                std::log(std::max(kLeastVariance, data.squares[unit] / data.count - mean * mean)));
        }
    }

    // Those of W and m are left at s^2 times their gradient, which keeps the steps in proportion as
    // a variance shrinks. That of log s^2 is the difference of ((v - m)^2 / 2 - h'Wv) / s^2.
    void finishGradient(const Rbm& model, Parameters& gradient) const override {
        constexpr float kVarianceRate = 0.1F;
        constexpr float kLargestStep = 1;
        const auto clip = [&](float& value) {
            value = std::clamp(value, -kLargestStep, kLargestStep);
        };
        const Parameters& now = model.parameters();
        for (int unit = range().begin, real = 0; unit < range().end; ++unit, ++real) {
            float& ofVariance = gradient.logVariance(0, real);
            ofVariance =
                kVarianceRate * model.precisions()[real] *
                (ofVariance / 2 - now.visibleBias(0, unit) * gradient.visibleBias(0, unit) -
                 kernels::dotRows(now.weights.row(unit), gradient.weights.row(unit)));
            clip(ofVariance);
            clip(gradient.visibleBias(0, unit));
            kernels::clamp(gradient.weights.row(unit), kLargestStep);
        }
    }

    void keepInRange(Parameters& model) const override {
        const auto bound = static_cast<float>(-std::log(kLeastVariance));
        kernels::clamp(model.logVariance.row(0), bound);
    }

private:
    static constexpr double kLeastVariance = 0.01;  // Of the column's own.

    struct Normal {
        float mean;
        float sd;
    };

    std::span<const float> biasesOf(const Rbm& model) const {
        return model.parameters().visibleBias.row(0).subspan(range().begin);
    }

    // Precisions add, and weigh the means.
    Normal lawOf(const TemperedRbm& rbm, float beta, int unit, float input) const {
        const float own = beta * rbm.model.precisions()[unit];
        const float hot = (1 - beta) * rbm.hotEnd->precisions()[unit];
        const float variance = 1 / (own + hot);
        return {variance * (own * input + hot * biasesOf(*rbm.hotEnd)[unit]), std::sqrt(variance)};
    }

    double logScale_ = 0;
};

}  // namespace

UnitType gaussianUnits() {
    return [](int width, const UnitLayout& layout) -> std::unique_ptr<const Units> {
        if (layout.reals() == 0) return nullptr;
        return std::make_unique<GaussianUnits>(Range{width - layout.reals(), width},
                                               layout.standardisations());
    };
}

}  // namespace tempera
