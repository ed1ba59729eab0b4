#pragma once

#include <optional>
#include <utility>

#include "kinds/gibbs/targets/target.h"

namespace tempera {

// Every site has the same number of neighbours, listed site by site.
struct RegularGraph {
    int degree = 0;
    std::vector<int> neighbours;

    int sites() const { return static_cast<int>(neighbours.size()) / degree; }
};

RegularGraph periodicGrid(int side);
// Uniform over the simple graphs of degree 3. The number of sites must be even.
RegularGraph randomCubicGraph(int sites, std::uint64_t seed);

// Onsager's energy per spin of the infinite grid. None where a periodic grid of this side is too
// small to share it, as it is near the critical point.
std::optional<double> exactGridEnergy(int side, double beta);

// Spins of -1 and +1, with probability proportional to exp(beta * the sum over edges of s_i s_j).
class Ising final : public Target {
public:
    Ising(RegularGraph graph, double beta)
        : Target(graph.sites()), graph_(std::move(graph)), beta_(beta) {}

    double beta() const { return beta_; }
    int degree() const { return graph_.degree; }
    double edgeSum(const Point& spins) const;

    void field(const Point& state, int block, std::span<double> field) const override;
    // Takes one random number and rises with the field, so coupled chains keep their order.
    void draw(int block, std::span<const double> field, QuickRandom& random,
              std::span<double> values) const override;
    void describe(int block, Conditional& conditional) const override;
    std::span<const int> inputs(int block) const override {
        return std::span(graph_.neighbours).subspan(block * graph_.degree, graph_.degree);
    }

private:
    double neighbourSum(const Point& spins, int site) const;

    RegularGraph graph_;
    double beta_;
};

}  // namespace tempera
