#pragma once

#include <string>

#include "data/data_set.h"
#include "kinds/gibbs/samplers/gibbs_chain.h"
#include "record/report.h"

namespace tempera {

// A function of the state that is traced.
struct Variable {
    std::string name;
    double mean = 0;
    double sd = 0;        // The true one; 0 where it is unknown, or the variable cannot run away.
    bool isMode = false;  // It numbers modes, so a chain that never changes it is stuck.
};

inline std::vector<std::string> namesOf(const std::vector<Variable>& variables) {
    std::vector<std::string> names(variables.size());
    std::ranges::transform(variables, names.begin(), &Variable::name);
    return names;
}

// Parameters of a target that are sampled too. Each chain draws its own whenever it is looked at,
// from the blocks as their owners have them.
class Hyperprior {
public:
    Hyperprior() = default;
    Hyperprior(const Hyperprior&) = delete;
    Hyperprior& operator=(const Hyperprior&) = delete;
    virtual ~Hyperprior() = default;

    virtual Point firstParameters(int chain) const = 0;
    virtual void drawParameters(const Point& state, QuickRandom& random,
                                Point& parameters) const = 0;
    virtual std::unique_ptr<Target> targetGiven(const Point& parameters) const = 0;
};

// A target together with what is known of it exactly, and what is measured on its samples.
class Problem {
public:
    Problem() = default;
    Problem(const Problem&) = delete;
    Problem& operator=(const Problem&) = delete;
    virtual ~Problem() = default;

    virtual const Target& target() const = 0;
    virtual std::vector<Variable> variables() const = 0;
    virtual void trace(const Point& state, std::span<float> values) const = 0;

    // Starts that lie far apart.
    virtual Point start(int chain, QuickRandom& random) const = 0;

    // If a state makes a picture: its shape, and the coordinate that a pixel shows.
    virtual std::optional<ImageShape> picture() const { return std::nullopt; }
    virtual int coordinateAt(int pixel) const { return pixel; }

    // With one, the last variables are its parameters, and the last statistics are those and their
    // squares. Both are filled in for the problem.
    virtual const Hyperprior* hyperprior() const { return nullptr; }

    // Estimates are functions of the averages of some statistics.
    virtual std::size_t statisticCount() const { return 0; }
    virtual void addStatistics(const GibbsChain& /*chain*/, std::span<double> /*sums*/) const {}
    virtual void estimate(std::span<const double> /*averages*/, const GibbsOptions& /*options*/,
                          Report& /*report*/) const {}

    // What theory says of this sampler. It may be slow.
    virtual Report predict(const GibbsOptions& /*options*/) const { return {}; }
};

// Up to `most` indices below `count`, evenly spread and with both ends.
inline std::vector<int> spreadOver(int count, int most) {
    std::vector<int> indices(std::min(count, most));
    for (std::int64_t i = 1; i < std::ssize(indices); ++i) {
        indices[i] = static_cast<int>(i * (count - 1) / (std::ssize(indices) - 1));
    }
    return indices;
}

}  // namespace tempera
