#include "kinds/rbm/model/model.h"
#include "numeric/kernels.h"
#include "numeric/log_space.h"

namespace tempera {
namespace {

// p(v = 1 | h) is the sigmoid of the input.
class BinaryUnits final : public Units {
public:
    using Units::Units;

    void draw(const TemperedRbm& rbm, const Matrix& input, std::span<const float> betas,
              std::span<LaneRandom> streams, UnitMatrix& out, Range rows) const override {
        kernels::drawUnits(input, betas, streams, out, rows, hotBiasOf(rbm), range().end);
    }

    void findMeans(const TemperedRbm& rbm, float beta, Matrix& input, int row) const override {
        const std::span<float> values = input.row(row).first(range().end);
        if (beta != 1) temper(rbm, beta, range(), input.row(row));
        if (range().end == input.columns()) {
            kernels::scaledSigmoid(input, 1, {row, row + 1});
        } else {
            for (float& value : values) value = static_cast<float>(sigmoid(value));
        }
    }

    double logNormaliser(const Rbm& /*model*/, std::span<const double> input) const override {
        double sum = 0;
        for (const double logOdds : input.first(range().end)) sum += softplus(logOdds);
        return sum;
    }

    // One more example of each value keeps a constant unit's log-odds finite.
    void fit(const UnitSums& data, Parameters& model) const override {
        for (int unit = 0; unit < range().end; ++unit) {
            const double on = data.values[unit];
            model.visibleBias(0, unit) =
                static_cast<float>(std::log((on + 1) / (data.count - on + 1)));
        }
    }
};

}  // namespace

UnitType binaryUnits() {
    return [](int width, const UnitLayout& layout) -> std::unique_ptr<const Units> {
        const int count = layout.binaryOf(width);
        return count > 0 ? std::make_unique<BinaryUnits>(Range{0, count}) : nullptr;
    };
}

}  // namespace tempera
