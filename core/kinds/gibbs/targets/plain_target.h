#pragma once

#include <tuple>

#include "kinds/gibbs/targets/target.h"

namespace tempera {

// A target as flat tables. Any target, or any part of one, can be put in this form, to be sent to
// another process or to be sampled by threads that share their state.
class PlainTarget : public Target {
public:
    struct Tables {
        int blockSize = 1;
        double bound = kUsualBound;
        Conditional::Law law = Conditional::Normal;
        Point shift;
        std::vector<int> firstLink{0};  // By coordinate.
        std::vector<int> columns;
        Point weights;
        std::vector<std::int64_t> firstFactor{0};  // By block.
        Point factors;

        void add(const Conditional& block);
        static auto tied(auto& self) {
            return std::tie(self.blockSize, self.bound, self.law, self.shift, self.firstLink,
                            self.columns, self.weights, self.firstFactor, self.factors);
        }
    };

    explicit PlainTarget(Tables tables);

    const Tables& tables() const { return tables_; }

    void field(const Point& state, int block, std::span<double> field) const final;
    void draw(int block, std::span<const double> field, QuickRandom& random,
              std::span<double> values) const final;
    void describe(int block, Conditional& conditional) const final;
    std::span<const int> inputs(int block) const final;
    double bound() const final { return tables_.bound; }

private:
    std::span<const double> factorOf(int block) const;

    Tables tables_;
    std::vector<std::vector<int>> inputs_;  // Unless a block is one coordinate.
};

// Turns the lower band of a positive definite matrix, laid out as Conditional::factor, into its
// Cholesky factor. That has the same band, so a tridiagonal block takes linear time.
void factorBand(Point& band, int rows);

}  // namespace tempera
