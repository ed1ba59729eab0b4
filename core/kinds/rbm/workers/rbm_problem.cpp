#include "kinds/rbm/workers/rbm_problem.h"

#include <numeric>

#include "numeric/kernels.h"
#include "numeric/log_space.h"

namespace tempera {
namespace {

double squaredDistance(const UnitRow& first, const UnitRow& second) {
    double distance = 0;
    for (std::size_t word = 0; word < first.bits.size(); ++word)
        distance += std::popcount(first.bits[word] ^ second.bits[word]);
    for (std::size_t real = 0; real < first.reals.size(); ++real)
        distance += std::pow(first.reals[real] - second.reals[real], 2);
    return distance;
}

// The law of a count, after one more independent bit is added to it.
void addBit(std::vector<double>& law, double probability) {
    law.push_back(0);
    for (std::size_t count = law.size() - 1; count > 0; --count)
        law[count] = std::lerp(law[count], law[count - 1], probability);
    law[0] *= 1 - probability;
}

}  // namespace

VisibleSpace visibleSpaceOf(const DataSet& data, int starts) {
    constexpr int kCandidates = 1000;
    const UnitMatrix& examples = data.train.pixels;
    VisibleSpace space{data.summary.shape, examples.blank(starts), data.modeOf};
    std::vector distances(std::min(kCandidates, examples.rows()), HUGE_VAL);
    for (int start = 0; start < starts; ++start) {
        const UnitRow farthest =
            examples[static_cast<int>(std::ranges::max_element(distances) - distances.begin())];
        space.starts.setRow(start, farthest);
        for (int row = 0; row < std::ssize(distances); ++row)
            distances[row] = std::min(distances[row], squaredDistance(examples[row], farthest));
    }
    return space;
}

VisibleSpace plainVisibleSpace(int pixels, int starts) {
    const auto side = static_cast<int>(std::lround(std::sqrt(pixels)));
    VisibleSpace space{side * side == pixels ? ImageShape{side, side} : ImageShape{1, pixels},
                       UnitMatrix(starts, pixels),
                       {}};
    const int columns = space.shape.columns;
    for (int start = 0; start < starts; ++start) {
        for (int pixel = 0; pixel < pixels; ++pixel) {
            const int half = pixel % columns < columns / 2 ? 0 : 1;
            space.starts.set(start, pixel, (start >> half) % 2 == 1);
        }
    }
    return space;
}

Parameters fourModeModel(double strength) {
    constexpr int kPixels = 16;
    const auto weight = static_cast<float>(strength);
    Parameters parameters(kPixels, 2);
    for (int pixel = 0; pixel < kPixels; ++pixel) {
        const int half = pixel % 4 / 2;
        parameters.weights(pixel, half) = weight;
        // With these biases a half is as likely lit as dark.
        parameters.visibleBias(0, pixel) = -weight / 2;
        parameters.hiddenBias(0, half) -= weight / 2;
    }
    return parameters;
}

RbmProblem::RbmProblem(Parameters parameters, VisibleSpace space)
    : model_(std::move(parameters)),
      target_(model_),
      space_(std::move(space)),
      direction_(2, model_.visible()),
      variables_(variablesFor(space_, model_.layer().isBinary())) {
    QuickRandom random({0, Purpose::Target});
    for (const int row : {0, 1}) {
        for (float& component : direction_.row(row))
            component = static_cast<float>(random.normal() / std::sqrt(model_.visible()));
    }
    if (model_.layer().isBinary()) std::ranges::fill(direction_.row(1), 1.F);
}

void RbmProblem::findLaws() {
    constexpr int kMostVisible = 16;
    constexpr int kMostHidden = 64;
    constexpr int kCells = 128;
    if (model_.visible() > kMostVisible || model_.hidden() > kMostHidden ||
        !model_.layer().isBinary())
        return;
    UnitMatrix states(1 << model_.visible(), model_.visible());
    std::iota(states.words().begin(), states.words().end(), 0);
    const Draws values = traceRows(states);
    std::vector<double> probabilities = values[FreeEnergy];
    const double lowest = std::ranges::min(probabilities);
    for (double& value : probabilities) value = std::exp(lowest - value);
    const double total = std::reduce(probabilities.begin(), probabilities.end());
    for (double& value : probabilities) value /= total;
    exactFreeEnergy_ = std::transform_reduce(probabilities.begin(), probabilities.end(),
                                             values[FreeEnergy].begin(), 0.0);

    for (std::size_t k = 0; k < variables_.size(); ++k) {
        const auto [least, most] = std::ranges::minmax(values[k]);
        Law& law = variables_[k].law;
        law = {least, k == Mode ? 1 : std::max(1e-3, most - least) / kCells, {}};
        law.probabilities.resize(k == Mode ? static_cast<std::size_t>(most - least) + 1 : kCells);
        for (std::size_t state = 0; state < probabilities.size(); ++state)
            law.probabilities[law.cellOf(values[k][state])] += probabilities[state];
    }
}

// Given the hidden state the pixels are independent, so each half's count has a known law.
void RbmProblem::countOnModeMap() {
    constexpr int kMostHidden = 16;
    constexpr int kMostVisible = 36;
    if (model_.hidden() > kMostHidden || model_.visible() > kMostVisible) return;
    const int states = 1 << model_.hidden();
    UnitMatrix hidden(states, model_.hidden());
    for (int state = 0; state < states; ++state) hidden.row(state)[0] = state;
    Matrix input(states, model_.visible());
    model_.visibleInput(hidden, input, input.allRows());

    std::vector<double> logWeights(states);
    for (int state = 0; state < states; ++state) {
        forEachOn(hidden.row(state),
                  [&](int unit) { logWeights[state] += model_.parameters().hiddenBias(0, unit); });
        for (const float logOdds : input.row(state)) logWeights[state] += softplus(logOdds);
    }
    const double logPartition = logSumExp(logWeights);
    const int columns = pixelsOnRight() + 1;
    std::vector<double> map((model_.visible() - pixelsOnRight() + 1) * columns);
    for (int state = 0; state < states; ++state) {
        std::vector left{std::exp(logWeights[state] - logPartition)};
        std::vector right{1.0};
        for (int pixel = 0; pixel < model_.visible(); ++pixel)
            addBit(isOnLeft(pixel) ? left : right, sigmoid(input(state, pixel)));
        for (std::size_t cell = 0; cell < map.size(); ++cell)
            map[cell] += left[cell / columns] * right[cell % columns];
    }
    setExact(std::move(map), columns);
}

int RbmProblem::cellOf(const Point& state) const {
    int cell = 0;
    for (int pixel = 0; pixel < model_.visible(); ++pixel) {
        if (state[pixel] != 0) cell += isOnLeft(pixel) ? pixelsOnRight() + 1 : 1;
    }
    return cell;
}

// Modes can share an energy, so that alone would hide a stuck chain. Almost no two share a random
// projection of the pixels. The number of categorical units that are on never changes.
std::vector<Variable> RbmProblem::variablesFor(const VisibleSpace& space, bool isBinary) {
    std::vector<Variable> variables{
        {"Random projection"}, {isBinary ? "Pixels on" : "Second projection"}, {"Free energy"}};
    if (space.modeOf) variables.push_back({.name = "Mode", .isMode = true});
    return variables;
}

void RbmProblem::trace(const Point& state, std::span<float> values) const {
    UnitMatrix visible = model_.layer().states(1);
    UnitMatrix hidden(1, model_.hidden());
    splitState(state, visible, hidden, 0);
    std::ranges::transform(traceRows(visible), values.begin(),
                           [](const auto& rows) { return static_cast<float>(rows[0]); });
}

Draws RbmProblem::traceRows(const UnitMatrix& visible) const {
    constexpr int kRowsAtOnce = 128;
    Draws values(variables_.size(), std::vector<double>(visible.rows()));
    Matrix input(std::min(kRowsAtOnce, visible.rows()), model_.hidden());
    for (int first = 0; first < visible.rows(); first += kRowsAtOnce) {
        const UnitMatrix part =
            visible.slice({first, std::min(visible.rows(), first + kRowsAtOnce)});
        model_.hiddenInput(part, input, part.allRows());
        for (int row = 0; row < part.rows(); ++row) {
            const UnitRow state = part[row];
            values[Projection][first + row] = kernels::dotUnits(state, direction_.row(0));
            values[PixelsOn][first + row] = kernels::dotUnits(state, direction_.row(1));
            // As traces keep it, so that a draw falls into the same cell as its state.
            values[FreeEnergy][first + row] =
                static_cast<float>(model_.freeEnergy(state, input.row(row)));
            if (space_.modeOf) values[Mode][first + row] = space_.modeOf(state);
        }
    }
    return values;
}

std::vector<float> RbmProblem::observe(const UnitMatrix& visible) const {
    std::vector<float> observation;
    for (const auto& values : traceRows(visible))
        observation.insert(observation.end(), values.begin(), values.end());
    return observation;
}

Point RbmProblem::start(int chain, QuickRandom& random) const {
    Point state(target_.size());
    forEachValue(space_.starts[chain], [&](int unit, float value) { state[unit] = value; });
    for (int unit = model_.visible(); unit < target_.size(); ++unit) {
        std::array<double, 1> field{};
        target_.field(state, unit, field);
        target_.draw(unit, field, random, std::span(state).subspan(unit, 1));
    }
    return state;
}

}  // namespace tempera
