#pragma once

#include <cstdint>
#include <vector>

#include "data/data_set.h"
#include "record/report.h"

namespace tempera {

// Mini-batches in a fresh random order each epoch, in which examples come as often as their weights
// call for; an epoch's last batch may be short. The batch
// depends on the seed and the step alone, so there is no state to save.
class Batches {
public:
    // `data` must outlive this object.
    Batches(const Examples& data, int size, std::uint64_t seed);

    static Step perEpoch(int examples, int size) { return divideRoundingUp(examples, size); }
    const UnitMatrix& at(Step step);

private:
    const Examples* data_;
    int size_;
    std::uint64_t seed_;
    Step epoch_ = -1;
    std::vector<int> order_;
    UnitMatrix batch_;
};

}  // namespace tempera
