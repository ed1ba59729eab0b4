#include "kinds/rbm/units/visible_layer.h"

#include "kinds/rbm/model/model.h"
#include "numeric/kernels.h"
#include "system/listed.h"

namespace tempera {

VisibleLayer::VisibleLayer(int width, const UnitLayout& layout) : width_(width), layout_(layout) {
    for (const UnitType type :
         {TEMPERA_LISTED(UnitType, binaryUnits), TEMPERA_LISTED(UnitType, categoricalUnits),
          TEMPERA_LISTED(UnitType, gaussianUnits)}) {
        if (auto units = type(width, layout)) parts_.emplace_back(std::move(units));
    }
}

void VisibleLayer::draw(const TemperedRbm& rbm, const Matrix& input, std::span<const float> betas,
                        std::span<LaneRandom> streams, UnitMatrix& out, Range rows) const {
    for (const auto& units : parts_) units->draw(rbm, input, betas, streams, out, rows);
}

void VisibleLayer::findMeans(const TemperedRbm& rbm, float beta, Matrix& input, int row) const {
    for (const auto& units : parts_) units->findMeans(rbm, beta, input, row);
}

double VisibleLayer::logWeight(const Rbm& model, const UnitRow& state,
                               std::span<const float> input) const {
    double sum = kernels::sumWhereOn(state.bits, input.first(state.firstReal));
    for (const auto& units : parts_) sum += units->logWeight(model, state, input);
    return sum;
}

double VisibleLayer::logNormaliser(const Rbm& model, std::span<const double> input) const {
    double sum = 0;
    for (const auto& units : parts_) sum += units->logNormaliser(model, input);
    return sum;
}

double VisibleLayer::logNormaliser(const Rbm& model, std::span<const float> input) const {
    if (isBinary()) return kernels::sumSoftplus(input);
    return logNormaliser(model, std::vector<double>(input.begin(), input.end()));
}

void VisibleLayer::fit(const UnitSums& data, Parameters& model) const {
    for (const auto& units : parts_) units->fit(data, model);
}

void VisibleLayer::finishGradient(const Rbm& model, Parameters& gradient) const {
    for (const auto& units : parts_) units->finishGradient(model, gradient);
}

void VisibleLayer::keepInRange(Parameters& model) const {
    for (const auto& units : parts_) units->keepInRange(model);
}

std::span<const float> hotBiasOf(const TemperedRbm& rbm) {
    return rbm.hotEnd ? rbm.hotEnd->parameters().visibleBias.row(0) : std::span<const float>();
}

void temper(const TemperedRbm& rbm, float beta, Range units, std::span<float> input) {
    const std::span<const float> hot = hotBiasOf(rbm);
    for (int unit = units.begin; unit < units.end; ++unit)
        input[unit] = beta * input[unit] + (hot.empty() ? 0 : (1 - beta) * hot[unit]);
}

}  // namespace tempera
