#include "mcmc/diagnostics/exact_error.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace tempera {
namespace {

std::string amountOf(double value, ExactError::Unit unit) {
    if (unit == ExactError::Share) return fmt::format("{:.{}f}%", 100 * value, value < 0.1 ? 1 : 0);
    return fmt::format("{:.{}f}", value, value < 0.01 ? 4 : value < 1 ? 3 : 1);
}

// Modes have no order, so theirs is the total variation. Otherwise it is Kolmogorov's distance.
double distanceFromLaw(const Variable& variable, std::span<const double> counts) {
    const double total = std::reduce(counts.begin(), counts.end());
    double variation = 0;
    double below = 0;
    double largest = 0;
    for (std::size_t cell = 0; cell < counts.size(); ++cell) {
        const double excess = counts[cell] / total - variable.law.probabilities[cell];
        variation += std::abs(excess) / 2;
        below += excess;
        largest = std::max(largest, std::abs(below));
    }
    return variable.isMode ? variation : largest;
}

ExactError errorFromLaw(const Variable& variable, const Draws& chains, double limit) {
    const auto errorOf = [&](std::span<const double> counts) {
        return ExactErrors{{variable.isMode ? "the shares of the modes are {} off"
                                            : "the law of " + variable.name + " is {} off",
                            distanceFromLaw(variable, counts), limit}};
    };
    const std::size_t cells = variable.law.probabilities.size();
    const std::size_t parts = std::min(std::max<std::size_t>(2, 16 / chains.size()),
                                       std::max<std::size_t>(1, chains.front().size()));
    std::vector<double> all(cells);
    std::vector<ExactErrors> batches;
    for (const auto& chain : chains) {
        const std::size_t length = chain.size() / parts;
        for (std::size_t part = 0; part < parts && length > 0; ++part) {
            std::vector<double> counts(cells);
            for (const double draw : std::span(chain).subspan(part * length, length))
                ++counts[variable.law.cellOf(draw)];
            std::ranges::transform(all, counts, all.begin(), std::plus());
            batches.push_back(errorOf(counts));
        }
    }
    ExactErrors error = errorOf(all);
    setNoise(error, batches, error, 1 / static_cast<double>(batches.size()));
    return error.front();
}

}  // namespace

double ExactError::asDistance(double value) const {
    return unit == Square ? std::sqrt(std::abs(value)) : value;
}

std::string ExactError::inWords() const {
    return fmt::format(fmt::runtime(words), amountOf(size, unit));
}

std::string ExactError::limitInWords() const {
    return unit == Share ? fmt::format("{:g}%", 100 * limit) : fmt::format("{:g}", limit);
}

void setNoise(ExactErrors& errors, std::span<const ExactErrors> batches, const ExactErrors& pooled,
              double share) {
    constexpr std::size_t kLeastBatches = 4;
    for (std::size_t k = 0; k < errors.size(); ++k) {
        ExactError& error = errors[k];
        error.noise = std::numeric_limits<double>::infinity();
        if (batches.size() < kLeastBatches) continue;
        double scatter = 0;
        for (const ExactErrors& batch : batches) {
            scatter += std::pow(error.asDistance(batch[k].size), 2) -
                       std::pow(error.asDistance(pooled[k].size), 2);
        }
        // It stays above zero, since draws that happen to agree make nothing certain.
        const double variance =
            std::abs(scatter) / static_cast<double>(batches.size() - 1) * share + 1e-18;
        if (std::isnan(variance)) continue;
        error.noise = error.unit == ExactError::Square ? variance : std::sqrt(variance);
    }
}

ExactErrors errorsFromLaws(const std::vector<Variable>& variables,
                           const std::vector<Draws>& draws) {
    constexpr double kLimit = 0.05;
    ExactErrors errors;
    for (std::size_t k = 0; k < variables.size(); ++k) {
        if (!variables[k].law.probabilities.empty())
            errors.push_back(errorFromLaw(variables[k], draws[k], kLimit));
    }
    return errors;
}

}  // namespace tempera
