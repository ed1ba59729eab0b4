#include "oracle.h"

#include <cmath>
#include <numeric>

#include "support/oracle.h"

namespace tempera::oracle {
namespace {

double bit(std::uint64_t state, int unit) {
    return static_cast<double>((state >> unit) & 1U);
}

std::uint64_t states(int units) {
    return std::uint64_t{1} << units;
}

double logOfSum(const std::vector<double>& logs) {
    const double most = std::ranges::max(logs);
    double sum = 0;
    for (const double each : logs) sum += std::exp(each - most);
    return most + std::log(sum);
}

double logWeight(const Parameters& model, std::uint64_t visible) {
    std::vector<double> logs(states(model.hidden()));
    for (std::uint64_t h = 0; h < logs.size(); ++h) logs[h] = -energy(model, visible, h);
    return logOfSum(logs);
}

}  // namespace

Parameters irregularModel(int visible, int hidden, double scale, std::uint64_t seed) {
    Parameters model = randomParameters(visible, hidden, scale, seed);
    model.hiddenBias = randomParameters(1, hidden, scale / 2, seed + 100).weights;
    model.visibleBias = randomParameters(1, visible, scale / 2, seed + 200).weights;
    return model;
}

UnitMatrix rowsOf(const std::vector<std::uint64_t>& states, int units) {
    UnitMatrix rows(static_cast<int>(states.size()), units);
    std::ranges::copy(states, rows.words().begin());
    return rows;
}

double energy(const Parameters& model, std::uint64_t visible, std::uint64_t hidden) {
    double sum = 0;
    for (int j = 0; j < model.hidden(); ++j) sum += model.hiddenBias(0, j) * bit(hidden, j);
    for (int i = 0; i < model.visible(); ++i) {
        sum += model.visibleBias(0, i) * bit(visible, i);
        for (int j = 0; j < model.hidden(); ++j) {
            sum += model.weights(i, j) * bit(visible, i) * bit(hidden, j);
        }
    }
    return -sum;
}

double logPartition(const Parameters& model) {
    std::vector<double> logs(states(model.visible()));
    for (std::uint64_t v = 0; v < logs.size(); ++v) logs[v] = logWeight(model, v);
    return logOfSum(logs);
}

double logProbability(const Parameters& model, std::uint64_t visible) {
    return logWeight(model, visible) - logPartition(model);
}

Distribution joint(const Parameters& model, double beta) {
    Distribution chances(states(model.visible() + model.hidden()));
    for (std::uint64_t x = 0; x < chances.size(); ++x) {
        chances[x] =
            std::exp(-beta * energy(model, x % states(model.visible()), x >> model.visible()));
    }
    const double total = std::reduce(chances.begin(), chances.end());
    for (double& chance : chances) chance /= total;
    return chances;
}

Distribution visibleMarginal(const Parameters& model) {
    const Distribution both = joint(model, 1);
    Distribution marginal(states(model.visible()));
    for (std::size_t x = 0; x < both.size(); ++x) marginal[x % marginal.size()] += both[x];
    return marginal;
}

Distribution afterSweep(const Parameters& model, const Distribution& visible) {
    const Distribution both = joint(model, 1);
    const Distribution ofVisible = visibleMarginal(model);
    const std::size_t count = visible.size();
    Distribution ofHidden(states(model.hidden()));
    Distribution hidden = ofHidden;
    for (std::size_t x = 0; x < both.size(); ++x) {
        ofHidden[x / count] += both[x];
        hidden[x / count] += visible[x % count] * both[x] / ofVisible[x % count];
    }
    Distribution next(count);
    for (std::size_t x = 0; x < both.size(); ++x) {
        next[x % count] += hidden[x / count] * both[x] / ofHidden[x / count];
    }
    return next;
}

Distribution empirical(const std::vector<std::uint64_t>& rows, int units) {
    Distribution shares(states(units));
    for (const auto row : rows) shares[row] += 1.0 / static_cast<double>(rows.size());
    return shares;
}

std::vector<double> statistics(const Parameters& model, const Distribution& visible) {
    const Distribution both = joint(model, 1);
    const Distribution ofVisible = visibleMarginal(model);
    std::vector<double> sums(flattened(model).size());
    for (std::size_t x = 0; x < both.size(); ++x) {
        const std::uint64_t v = x % visible.size();
        const std::uint64_t h = x / visible.size();
        const double chance = visible[v] * both[x] / ofVisible[v];
        auto sum = sums.begin();
        for (int i = 0; i < model.visible(); ++i) {
            for (int j = 0; j < model.hidden(); ++j) *sum++ += chance * bit(v, i) * bit(h, j);
        }
        for (int j = 0; j < model.hidden(); ++j) *sum++ += chance * bit(h, j);
        for (int i = 0; i < model.visible(); ++i) *sum++ += chance * bit(v, i);
    }
    return sums;
}

std::vector<double> flattened(const Parameters& parameters) {
    std::vector<double> values;
    for (const Matrix* part :
         {&parameters.weights, &parameters.hiddenBias, &parameters.visibleBias}) {
        for (int row = 0; row < part->rows(); ++row) {
            values.insert(values.end(), part->row(row).begin(), part->row(row).end());
        }
    }
    return values;
}

void Averages::add(const std::vector<double>& values) {
    for (std::size_t index = 0; index < values.size(); ++index) current_[index] += values[index];
    advance();
}

void Averages::addIndicator(std::size_t index) {
    current_[index] += 1;
    advance();
}

void Averages::advance() {
    if (++filled_ < batchLength_) return;
    for (double& sum : current_) sum /= batchLength_;
    batches_.push_back(current_);
    std::ranges::fill(current_, 0);
    filled_ = 0;
}

double Averages::worstScore(const std::vector<double>& expected) const {
    const auto count = static_cast<double>(batches_.size());
    double worst = 0;
    for (std::size_t index = 0; index < expected.size(); ++index) {
        double mean = 0;
        double squares = 0;
        for (const auto& batch : batches_) mean += batch[index] / count;
        for (const auto& batch : batches_) squares += std::pow(batch[index] - mean, 2);
        const double score =
            std::abs(mean - expected[index]) / std::sqrt(squares / count / (count - 1));
        if (std::isnan(score)) return std::numeric_limits<double>::infinity();
        worst = std::max(worst, score);
    }
    return worst;
}

}  // namespace tempera::oracle
