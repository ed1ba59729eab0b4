#include <numeric>

#include "kinds/rbm/model/model.h"
#include "numeric/kernels.h"
#include "numeric/log_space.h"

namespace tempera {
namespace {

// Each site has one unit on, and p(v_i = a | h) is the softmax of its units' inputs.
class CategoricalUnits final : public Units {
public:
    CategoricalUnits(Range range, std::span<const int> sizes) : Units(range) {
        sites_.reserve(sizes.size());
        for (int next = range.begin; const int size : sizes) {
            sites_.push_back({next, next + size});
            next += size;
        }
    }

    void draw(const TemperedRbm& rbm, const Matrix& input, std::span<const float> betas,
              std::span<LaneRandom> streams, UnitMatrix& out, Range rows) const override {
        thread_local Matrix uniforms;
        uniforms.reshape(1, static_cast<int>(sites_.size()));
        for (int row = rows.begin; row < rows.end; ++row) {
            const std::span<const float> weights = weightsOf(rbm, betas[row], input.row(row));
            kernels::drawUniforms(streams[row], uniforms.row(0));
            out.turnOffFrom(row, range().begin);
            for (auto uniform = uniforms.row(0).begin(); const auto& [first, end] : sites_) {
                const float mark =
                    *uniform++ * std::accumulate(&weights[first], &weights[end - 1] + 1, 0.F);
                // Counted with no branch, as nothing could predict it.
                int chosen = first;
                float reached = 0;
                for (int unit = first; unit + 1 < end; ++unit) {
                    reached += weights[unit];
                    chosen += reached < mark ? 1 : 0;
                }
                out.set(row, chosen);
            }
        }
    }

    void findMeans(const TemperedRbm& rbm, float beta, Matrix& input, int row) const override {
        const std::span<const float> weights = weightsOf(rbm, beta, input.row(row));
        for (const auto& [first, end] : sites_) {
            const float total = std::accumulate(&weights[first], &weights[end - 1] + 1, 0.F);
            for (int unit = first; unit < end; ++unit) input(row, unit) = weights[unit] / total;
        }
    }

    double logNormaliser(const Rbm& /*model*/, std::span<const double> input) const override {
        double sum = 0;
        for (const Range& site : sites_) sum += logSumExp(input.subspan(site.begin, site.size()));
        return sum;
    }

    // The log frequencies, with one more example of each value.
    void fit(const UnitSums& data, Parameters& model) const override {
        for (const Range& site : sites_) {
            const double even = data.count / site.size() + 1;
            for (int unit = site.begin; unit < site.end; ++unit)
                model.visibleBias(0, unit) =
                    static_cast<float>(std::log((data.values[unit] + 1) / even));
        }
    }

private:
    // The largest of each site is 1. They last until this thread's next call.
    std::span<const float> weightsOf(const TemperedRbm& rbm, float beta,
                                     std::span<const float> input) const {
        thread_local Matrix scratch;
        scratch.reshape(1, range().end);
        const std::span<float> values = scratch.row(0);
        std::ranges::copy(input.first(range().end), values.begin());
        if (beta != 1) temper(rbm, beta, range(), values);
        for (const Range& site : sites_) {
            const std::span<float> own = values.subspan(site.begin, site.size());
            float largest = own[0];
            for (const float value : own) largest = std::max(largest, value);
            for (float& value : own) value -= largest;
        }
        kernels::exponentiate(values);
        return values;
    }

    std::vector<Range> sites_;
};

}  // namespace

UnitType categoricalUnits() {
    return [](int width, const UnitLayout& layout) -> std::unique_ptr<const Units> {
        if (layout.siteSizes().empty()) return nullptr;
        return std::make_unique<CategoricalUnits>(
            Range{layout.binaryOf(width), width - layout.reals()}, layout.siteSizes());
    };
}

}  // namespace tempera
