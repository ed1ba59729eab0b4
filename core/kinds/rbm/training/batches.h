#pragma once

#include <cstdint>
#include <vector>

#include "numeric/unit_matrix.h"
#include "record/report.h"

namespace tempera {

// Mini-batches in a fresh random order each epoch; an epoch's last batch may be short. The batch
// depends on the seed and the step alone, so there is no state to save.
class Batches {
public:
    // `data` must outlive this object.
    Batches(const UnitMatrix& data, int size, std::uint64_t seed);

    static Step perEpoch(int examples, int size) { return divideRoundingUp(examples, size); }
    const UnitMatrix& at(Step step);

private:
    const UnitMatrix* data_;
    int size_;
    std::uint64_t seed_;
    Step epoch_ = -1;
    std::vector<int> order_;
    UnitMatrix batch_;
};

}  // namespace tempera
