#pragma once

#include "kinds/gibbs/targets/target.h"
#include "kinds/rbm/model/model.h"
#include "numeric/unit_matrix.h"

namespace tempera {

// An RBM as a target for asynchronous workers: the visible units, then the hidden ones, drawn one
// at a time. Its units must be binary, and it must outlive this.
class RbmTarget final : public Target {
public:
    explicit RbmTarget(const Rbm& model);

    void field(const Point& state, int block, std::span<double> field) const override;
    void draw(int block, std::span<const double> field, QuickRandom& random,
              std::span<double> values) const override;
    void describe(int block, Conditional& conditional) const override;
    std::span<const int> inputs(int block) const override;
    int owner(int block, int workers) const override { return block % workers; }

private:
    const Rbm* model_;
    std::vector<int> units_;
};

// Between a target's state and a row of each layer.
Point jointState(const UnitMatrix& visible, const UnitMatrix& hidden, int row);
void splitState(const Point& state, UnitMatrix& visible, UnitMatrix& hidden, int row);

}  // namespace tempera
