

#include "kinds/rbm/methods/exact_gradient.h"

#include <numeric>

#include "kinds/rbm/model/model_settings.h"
#include "numeric/kernels.h"

namespace tempera {

namespace {

Method configureExact(const Settings& settings, const DataSummary& data, ChainOptions options) {
    const int units = summedUnits(settings, data);
    if (units > ExactPhase::kMostUnits) {
        refuseSetting(kTrainMethod,
                      "the exact gradient would sum 2^{0} terms in every update, as the layer that "
                      "it sums over has "
                      "{0} units; the limit is {1}. Lower model.hidden, or use the method pt",
                      units, ExactPhase::kMostUnits);
    }
    Method method = exactGradient(std::move(options));
    method.extraBytes = sizeof(float) * std::exp2(units) * LayerWidths(settings, data).units();
    return method;
}

}  // namespace

Method exactGradient(ChainOptions options) {
    return {std::move(options), PhaseFactory::of<ExactPhase>()};
}

MethodType exactGradientMethod() {
    return {.training = {{"exact", "Exact gradient"}, {kTrainChains}},
            .configure = configureExact,
            .isExact = true};
}

ExactPhase::ExactPhase(const Start& start)
    : NegativePhase(start),
      overHidden_(summedUnits(start.model.layer(), start.model.hidden()) == start.model.hidden()),
      blockSize_(1 << std::min(10, summedUnits(start.model.layer(), start.model.hidden()))),
      statistics_(start.model.layer(), start.model.hidden()),
      draws_({start.key.seed, Purpose::Starts, 0, start.key.generation}) {
    const Rbm& model = start.model;
    const int units = overHidden_ ? model.hidden() : model.visible();
    const int others = overHidden_ ? model.visible() : model.hidden();
    probabilities_.resize(std::size_t{1} << units);
    for (std::uint64_t state = 0; state < probabilities_.size();) {
        Block& block = blocks_.emplace_back(
            Block{UnitMatrix(blockSize_, units), UnitMatrix(units + 1, blockSize_),
                  Matrix(blockSize_, others), Matrix(units + 1, others)});
        for (int row = 0; row < blockSize_; ++row, ++state) {
            block.states.row(row)[0] = state;
            forEachOn(block.states.row(row), [&](int unit) { block.statesByUnit.set(unit, row); });
            block.statesByUnit.set(units, row);
        }
    }
}

void ExactPhase::run(const Rbm& model, const UnitMatrix& /*batch*/, ThreadPool& pool) {
    weighStates(model, pool);
    sumStatistics(model, pool);
    // A state costs about as much as a sweep.
    sweepsDone_ += std::ssize(probabilities_);
    drawStates(model);
    keepSamples(k() - 1, chains_.all());
}

// p(s) is proportional to exp(bias's) times the product of 1 + exp(input) over the other layer.
void ExactPhase::weighStates(const Rbm& model, ThreadPool& pool) {
    const Parameters& parameters = model.parameters();
    const auto bias = (overHidden_ ? parameters.hiddenBias : parameters.visibleBias).row(0);
    const auto weigh = [&](Range part) {
        for (int index = part.begin; index < part.end; ++index) {
            Block& block = blocks_[index];
            if (overHidden_) {
                model.visibleInput(block.states, block.means, {0, blockSize_});
            } else {
                model.hiddenInput(block.states, block.means, {0, blockSize_});
            }
            for (int row = 0; row < blockSize_; ++row) {
                const std::span<const float> input = block.means.row(row);
                probabilities_[index * blockSize_ + row] =
                    kernels::sumWhereOn(block.states.row(row), bias) +
                    (overHidden_ ? model.layer().logNormaliser(model, input)
                                 : kernels::sumSoftplus(input));
            }
        }
    };
    pool.forRows({0, static_cast<int>(blocks_.size())}, blockSize_ * model.weightCount(), weigh);
    const double largest = std::ranges::max(probabilities_);
    for (double& each : probabilities_) each = std::exp(each - largest);
    const double total = std::accumulate(probabilities_.begin(), probabilities_.end(), 0.0);
    // Far smaller ones would only make slow subnormal numbers.
    constexpr double kNegligible = 1e-18;
    for (double& each : probabilities_) each = each < kNegligible ? 0 : each / total;
}

void ExactPhase::weighMeans(const Rbm& model, Block& block, std::span<const double> probabilities) {
    block.squares.assign(model.layer().reals(), 0);
    for (int row = 0; const double probability : probabilities) {
        const auto share = static_cast<float>(probability);
        if (model.layer().isBinary()) {
            kernels::scaledSigmoid(block.means, share, {row, row + 1});
        } else {
            model.layer().findMeans({model}, 1, block.means, row);
            for (int real = 0;
                 const double mean : block.means.row(row).last(block.squares.size())) {
                block.squares[real] += probability * (mean * mean + 1 / model.precisions()[real]);
                ++real;
            }
            kernels::combine(share, block.means, 0, block.means, block.means, {row, row + 1});
        }
        ++row;
    }
}

void ExactPhase::sumStatistics(const Rbm& model, ThreadPool& pool) {
    Matrix& total = blocks_.front().sums;
    const int units = total.rows() - 1;
    const auto sum = [&](Range part) {
        for (int index = part.begin; index < part.end; ++index) {
            Block& block = blocks_[index];
            weighMeans(
                model, block,
                std::span(probabilities_).subspan(std::size_t{1} * index * blockSize_, blockSize_));
            kernels::sumRows(block.statesByUnit, block.means, {}, block.sums, block.sums.allRows());
        }
    };
    pool.forRows({0, static_cast<int>(blocks_.size())}, 1.0 * blockSize_ * units * total.columns(),
                 sum);
    for (const Block& block : std::span(blocks_).subspan(1))
        kernels::combine(1, total, 1, block.sums, total, total.allRows());
    for (int real = 0; float& square : statistics_.logVariance.row(0)) {
        square = 0;
        for (const Block& block : blocks_) square += static_cast<float>(block.squares[real]);
        ++real;
    }

    std::vector<double> timesOn(units);
    for (std::uint64_t state = 0; state < probabilities_.size(); ++state)
        forEachOn({&state, 1}, [&](int unit) { timesOn[unit] += probabilities_[state]; });
    Matrix& own = overHidden_ ? statistics_.hiddenBias : statistics_.visibleBias;
    Matrix& other = overHidden_ ? statistics_.visibleBias : statistics_.hiddenBias;
    std::ranges::copy(total.row(units), other.row(0).begin());
    for (int unit = 0; unit < units; ++unit) {
        own(0, unit) = static_cast<float>(timesOn[unit]);
        for (int partner = 0; partner < total.columns(); ++partner) {
            (overHidden_ ? statistics_.weights(partner, unit)
                         : statistics_.weights(unit, partner)) = total(unit, partner);
        }
    }
}

void ExactPhase::drawStates(const Rbm& model) {
    Chains& shown = chains_;
    for (int row = 0; row < shown.size(); ++row) {
        std::uint64_t state = 0;
        double left = draws_.uniform();
        while (state + 1 < probabilities_.size() && left > probabilities_[state])
            left -= probabilities_[state++];
        (overHidden_ ? shown.hidden : shown.visible).row(row)[0] = state;
    }
    if (!overHidden_) shown.drawHidden(model, shown.all());
    shown.drawVisible(model, shown.all());
}

void ExactPhase::archive(const Archive& archive) {
    NegativePhase::archive(archive);
    archive.field("draws", draws_.draws());
}

}  // namespace tempera
