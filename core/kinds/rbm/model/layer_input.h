#pragma once

#include "kinds/rbm/model/model.h"

namespace tempera {

// The input that one layer of some chains gets from the other, a row each. It comes from the
// model's rounded weights, if there are any, and then goes on from the sums of the last sweep.
class LayerInput {
public:
    enum Layer : std::uint8_t { Hidden, Visible };

    LayerInput(const Rbm& model, Layer layer, int rows);

    const Matrix& values() const { return values_; }

    void find(const Rbm& model, const UnitMatrix& other, Range rows) {
        sum(model, other, rows, kAllColumns);
        confirm(model, other, rows);
    }

    // The same on several threads, which then call draw(part) for parts that cover the rows.
    template <class Draw>
    void find(const Rbm& model, const UnitMatrix& other, Range rows, ThreadPool& pool,
              const Draw& draw) {
        if (sharesOutRows(model, rows, pool)) {
            return pool.forRows(rows, model.weightCount(), [&](Range part) {
                find(model, other, part);
                draw(part);
            });
        }
        pool.forBlocks(rows, values_.columns(), model.weightCount(),
                       [&](Range part, Range units) { sum(model, other, part, units); });
        constexpr double kDrawCost = 128;  // Of a unit, in additions of a weight.
        pool.forRows(rows, kDrawCost * values_.columns(), [&](Range part) {
            confirm(model, other, part);
            draw(part);
        });
    }

private:
    const RoundedMatrix* roundedTerms(const Rbm& model) const;
    bool sharesOutRows(const Rbm& model, Range rows, const ThreadPool& pool) const;
    void sum(const Rbm& model, const UnitMatrix& other, Range rows, Range units);
    void confirm(const Rbm& model, const UnitMatrix& other, Range rows);

    Layer layer_;
    Matrix values_;
    KeptSums kept_;
};

}  // namespace tempera
