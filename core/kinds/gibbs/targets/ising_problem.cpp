#include "kinds/gibbs/targets/ising_problem.h"

namespace tempera {

IsingProblem::IsingProblem(RegularGraph graph, double beta, int side)
    : model_(std::move(graph), beta), side_(side), sideShown_(std::min(side, kMostSideShown)) {
    constexpr int kMostEnumerated = 16;
    const int sites = model_.size();
    if (sites > kMostEnumerated) {
        exactEnergy_ = exactGridEnergy(side, beta);
        return;
    }
    const double edges = sites * model_.degree() / 2.0;
    std::vector<double> weights(sites + 1);
    Point spins(sites);
    for (unsigned up = 0; up < 1U << sites; ++up) {
        for (int site = 0; site < sites; ++site) spins[site] = (up >> site & 1U) != 0 ? 1 : -1;
        weights[std::popcount(up)] += std::exp(beta * (model_.edgeSum(spins) - edges));
    }
    setExact(std::move(weights), 1);
}

std::vector<Variable> IsingProblem::variables() const {
    return {{"Magnetisation"}, {"Energy per spin"}};
}

void IsingProblem::trace(const Point& state, std::span<float> values) const {
    values[0] = static_cast<float>(std::reduce(state.begin(), state.end()) / model_.size());
    values[1] = static_cast<float>(-model_.edgeSum(state) / model_.size());
}

// At random, all up, all down, and at random again.
Point IsingProblem::start(int chain, QuickRandom& random) const {
    const double up = std::array{0.5, 1.0, 0.0}[chain % 3];
    Point spins(model_.size());
    for (double& spin : spins) spin = random.chance(up) ? 1 : -1;
    return spins;
}

std::optional<ImageShape> IsingProblem::picture() const {
    return side_ > 0 ? std::optional(ImageShape{sideShown_, sideShown_}) : std::nullopt;
}

std::size_t IsingProblem::statisticCount() const {
    return exactEnergy_ ? 1 : CountedProblem::statisticCount();
}

void IsingProblem::addStatistics(const GibbsChain& chain, std::span<double> sums) const {
    CountedProblem::addStatistics(chain, sums);
    if (!exactEnergy_) return;
    for (const Point& copy : chain.copies())
        sums[0] -=
            model_.edgeSum(copy) / model_.size() / static_cast<double>(chain.copies().size());
}

void IsingProblem::estimate(std::span<const double> averages, const GibbsOptions& options,
                            Report& report) const {
    CountedProblem::estimate(averages, options, report);
    if (exactEnergy_)
        report.values[series::kEnergyError] = std::abs(averages[0] / *exactEnergy_ - 1);
}

ExactErrors IsingProblem::errorsIn(const Values& estimates) const {
    return exactEnergy_ ? ExactErrors{errorOfEnergy(estimates)}
                        : CountedProblem::errorsIn(estimates);
}

int IsingProblem::cellOf(const Point& state) const {
    return static_cast<int>(std::ranges::count(state, 1.0));
}

}  // namespace tempera
