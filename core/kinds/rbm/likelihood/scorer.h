#pragma once

#include <optional>
#include <string>
#include <vector>

#include "data/data_set.h"
#include "kinds/rbm/likelihood/exact.h"
#include "record/report.h"
#include "settings/settings.h"

namespace tempera {

// Scores models on the training and held-out sets, always on the same examples, so that a curve
// moves only when the model does.
class RbmScorer {
public:
    RbmScorer(const DataSet& data, const Settings& settings);

    Values operator()(const Rbm& model, ThreadPool& pool) const;

private:
    struct Split {
        std::string suffix;
        BitMatrix sample;
        std::optional<DistinctRows> whole;  // Only where the likelihood is exact.
    };

    std::uint64_t seed_;
    bool exact_;
    std::vector<Split> splits_;
};

}  // namespace tempera
