

#include "kinds/gibbs/targets/ising.h"

#include <tuple>

#include "numeric/log_space.h"

namespace tempera {
namespace {

// Pairs up three stubs of each site. None if that makes a loop or a double edge.
std::optional<RegularGraph> pairedAtRandom(int sites, Random& random) {
    constexpr int kDegree = 3;
    RegularGraph graph{kDegree, std::vector(sites * kDegree, -1)};
    const std::vector<int> stubs = random.permutation(sites * kDegree);
    for (std::size_t pair = 0; pair < stubs.size(); pair += 2) {
        const int first = stubs[pair] / kDegree;
        const int second = stubs[pair + 1] / kDegree;
        const auto known = std::span(graph.neighbours).subspan(first * kDegree, kDegree);
        if (first == second || std::ranges::count(known, second) > 0) return std::nullopt;
        graph.neighbours[stubs[pair]] = second;
        graph.neighbours[stubs[pair + 1]] = first;
    }
    return graph;
}

}  // namespace

RegularGraph periodicGrid(int side) {
    RegularGraph graph{4, {}};
    const auto at = [&](int row, int column) { return row % side * side + column % side; };
    for (int row = side; row < 2 * side; ++row) {
        for (int column = side; column < 2 * side; ++column) {
            graph.neighbours.insert(graph.neighbours.end(),
                                    {at(row - 1, column), at(row + 1, column), at(row, column - 1),
                                     at(row, column + 1)});
        }
    }
    return graph;
}

RegularGraph randomCubicGraph(int sites, std::uint64_t seed) {
    Random random({seed, Purpose::Target});
    // About one pairing in seven is simple, whatever the size.
    while (true) {
        if (auto graph = pairedAtRandom(sites, random)) return *std::move(graph);
    }
}

std::optional<double> exactGridEnergy(int side, double beta) {
    constexpr double kLeastCorrelationLengths = 10;
    const double inverseLength = std::abs(std::log(std::tanh(beta)) + 2 * beta);
    if (beta < 1e-3 || side * inverseLength < kLeastCorrelationLengths) return std::nullopt;
    // 2 K(k) / pi is 1 over the arithmetic-geometric mean of 1 and sqrt(1 - k^2).
    const double signedRoot = 2 * std::pow(std::tanh(2 * beta), 2) - 1;
    double high = 1;
    for (double low = std::abs(signedRoot); high - low > 1e-14;)
        std::tie(high, low) = std::pair((high + low) / 2, std::sqrt(high * low));
    return -(1 + signedRoot / high) / std::tanh(2 * beta);
}

void Ising::describe(int block, Conditional& conditional) const {
    conditional.law = Conditional::Spin;
    conditional.shift = {0};
    for (const int neighbour : inputs(block)) conditional.links.push_back({0, neighbour, beta_});
}

double Ising::neighbourSum(const Point& spins, int site) const {
    double sum = 0;
    for (const int neighbour : inputs(site)) sum += spins[neighbour];
    return sum;
}

double Ising::edgeSum(const Point& spins) const {
    double sum = 0;
    for (int site = 0; site < size(); ++site) sum += spins[site] * neighbourSum(spins, site);
    return sum / 2;
}

void Ising::field(const Point& state, int block, std::span<double> field) const {
    field[0] = beta_ * neighbourSum(state, block);
}

void Ising::draw(int /*block*/, std::span<const double> field, QuickRandom& random,
                 std::span<double> values) const {
    values[0] = random.chance(sigmoid(2 * field[0])) ? 1 : -1;
}

}  // namespace tempera
