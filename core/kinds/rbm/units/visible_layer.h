#pragma once

#include "kinds/rbm/units/units.h"

namespace tempera {

// All visible units of an RBM, whatever their types. Its functions are those of Units.
class VisibleLayer {
public:
    VisibleLayer(int width, const UnitLayout& layout = {});

    int width() const { return width_; }
    int reals() const { return layout_.reals(); }
    bool isBinary() const { return layout_.isBinary(); }
    const UnitLayout& layout() const { return layout_; }
    UnitMatrix states(int rows) const { return {rows, width_, reals()}; }

    void draw(const TemperedRbm& rbm, const Matrix& input, std::span<const float> betas,
              std::span<LaneRandom> streams, UnitMatrix& out, Range rows) const;
    void findMeans(const TemperedRbm& rbm, float beta, Matrix& input, int row) const;
    double logWeight(const Rbm& model, const UnitRow& state, std::span<const float> input) const;
    double logNormaliser(const Rbm& model, std::span<const double> input) const;
    double logNormaliser(const Rbm& model, std::span<const float> input) const;
    void fit(const UnitSums& data, Parameters& model) const;
    void finishGradient(const Rbm& model, Parameters& gradient) const;
    void keepInRange(Parameters& model) const;

    bool operator==(const VisibleLayer& other) const {
        return width_ == other.width_ && layout_ == other.layout_;
    }

private:
    int width_;
    UnitLayout layout_;
    std::vector<std::shared_ptr<const Units>> parts_;
};

// For units whose inputs mix: the hot end's biases, which are empty if it is uniform, and the
// inputs of these units at beta.
std::span<const float> hotBiasOf(const TemperedRbm& rbm);
void temper(const TemperedRbm& rbm, float beta, Range units, std::span<float> input);

}  // namespace tempera
