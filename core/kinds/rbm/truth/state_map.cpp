

#include "kinds/rbm/truth/state_map.h"

#include <iterator>
#include <numeric>

#include "kinds/rbm/model/chains.h"
#include "kinds/rbm/truth/enumeration.h"

namespace tempera {
namespace {

using Direction = std::vector<double>;

double projectionOf(const UnitRow& state, const Direction& direction) {
    double sum = 0;
    forEachValue(state, [&](int unit, double value) { sum += value * direction[unit]; });
    return sum;
}

double meanAlong(const UnitMatrix& rows, const Direction& direction) {
    double sum = 0;
    for (int row = 0; row < rows.rows(); ++row) sum += projectionOf(rows[row], direction);
    return sum / rows.rows();
}

// By power iteration on the covariance, at right angles to `other`. Zero if nothing varies there.
Direction principalDirection(const UnitMatrix& rows, const Direction& other, Random& random) {
    constexpr int kIterations = 50;
    Direction direction(rows.columns());
    for (double& each : direction) each = random.uniform() - 0.5;
    for (int iteration = 0; iteration < kIterations; ++iteration) {
        const double mean = meanAlong(rows, direction);
        Direction next(direction.size());
        for (int row = 0; row < rows.rows(); ++row) {
            const double score = projectionOf(rows[row], direction) - mean;
            forEachValue(rows[row], [&](int unit, double value) { next[unit] += value * score; });
        }
        const double overlap = std::inner_product(next.begin(), next.end(), other.begin(), 0.0);
        for (std::size_t unit = 0; unit < next.size(); ++unit) next[unit] -= overlap * other[unit];
        const double length =
            std::sqrt(std::inner_product(next.begin(), next.end(), next.begin(), 0.0));
        std::ranges::transform(next, direction.begin(),
                               [&](double each) { return length > 1e-9 ? each / length : 0; });
    }
    return direction;
}

Tensor<float> cellsOfData(const UnitMatrix& data) {
    std::array<double, mode_map::kCells> counts{};
    for (int row = 0; row < data.rows(); ++row) ++counts[mode_map::cellOf(data.row(row)[0])];
    std::vector<float> places;
    for (int cell = 0; cell < mode_map::kCells; ++cell) {
        if (counts[cell] == 0) continue;
        const auto [y, x] = std::div(cell, mode_map::kSide);
        places.insert(places.end(), {static_cast<float>(x), static_cast<float>(y),
                                     static_cast<float>(counts[cell] / data.rows())});
    }
    return {{std::ssize(places) / 3, 3}, std::move(places)};
}

Parameters modelInFrame(const TensorView<float>& frame) {
    Parameters model(frame.extent(1) - 1, frame.extent(0) - 2);
    for (int hidden = 0; hidden < model.hidden(); ++hidden) {
        const auto row = frame.row(hidden);
        for (int unit = 0; unit < model.visible(); ++unit) model.weights(unit, hidden) = row[unit];
        model.hiddenBias(0, hidden) = row.back();
    }
    std::ranges::copy(frame.row(model.hidden()).first(model.visible()),
                      model.visibleBias.row(0).begin());
    return model;
}

}  // namespace

StateMap::StateMap(const UnitMatrix& data, bool onGrid) : moves_(data.columns()) {
    if (onGrid) {
        for (int unit = 0; unit < data.columns(); ++unit)
            moves_[unit][isOn({&mode_map::kLeft, 1}, unit) ? 0 : 1] = 1;
        data_ = cellsOfData(data);
        return;
    }
    constexpr int kMostExamples = 800;
    // One choice for all seeds and arms, so that their maps can be compared.
    Random random({0, Purpose::Truth});
    const std::vector<int> order = random.permutation(data.rows());
    UnitMatrix some = data.blank(std::min(data.rows(), kMostExamples));
    for (int row = 0; row < some.rows(); ++row) some.setRow(row, data[order[row]]);

    Direction direction(data.columns());
    for (int axis = 0; axis < 2; ++axis) {
        direction = principalDirection(some, direction, random);
        origin_[axis] = static_cast<float>(-meanAlong(some, direction));
        for (int unit = 0; unit < data.columns(); ++unit)
            moves_[unit][axis] = static_cast<float>(direction[unit]);
    }
    std::vector<float> places;
    for (int row = 0; row < some.rows(); ++row) {
        const Place place = placeOf(some[row]);
        places.insert(places.end(), {place[0], place[1], 1 / static_cast<float>(some.rows())});
    }
    data_ = {{some.rows(), 3}, std::move(places)};
}

StateMap::Place StateMap::placeOf(const UnitRow& state) const {
    Place place = origin_;
    forEachValue(state, [&](int unit, float value) {
        place[0] += value * moves_[unit][0];
        place[1] += value * moves_[unit][1];
    });
    return place;
}

Tensor<float> modelFrame(const Parameters& model, std::span<const float> hotEnd) {
    std::vector<float> values;
    for (int hidden = 0; hidden < model.hidden(); ++hidden) {
        for (int unit = 0; unit < model.visible(); ++unit)
            values.push_back(model.weights(unit, hidden));
        values.push_back(model.hiddenBias(0, hidden));
    }
    for (const std::span<const float> row : {model.visibleBias.row(0), hotEnd}) {
        std::ranges::copy(row, std::back_inserter(values));
        values.push_back(0);
    }
    return {{model.hidden() + 2, model.visible() + 1}, std::move(values)};
}

std::vector<int> droppedParticle(const TensorView<float>& model, double beta, int cell, int sweeps,
                                 std::uint64_t seed) {
    const Rbm rbm(temperedModel(modelInFrame(model), beta, model.row(model.extent(0) - 1)));
    const StreamKey key{seed, Purpose::Truth, 0, static_cast<std::uint64_t>(cell)};
    Chains chain(rbm, {1.F}, key);
    std::array wanted{cell % mode_map::kSide, cell / mode_map::kSide};
    for (const int unit :
         Random({seed, Purpose::Truth, 1, key.generation}).permutation(rbm.visible()))
        chain.visible.set(0, unit, wanted[isOn({&mode_map::kLeft, 1}, unit) ? 0 : 1]-- > 0);
    std::vector<int> path{mode_map::cellOf(chain.visible.row(0)[0])};
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        chain.drawHidden(rbm, {0, 1});
        chain.drawVisible(rbm, {0, 1});
        path.push_back(mode_map::cellOf(chain.visible.row(0)[0]));
    }
    return path;
}

}  // namespace tempera
