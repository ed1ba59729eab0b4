#pragma once

#include <optional>
#include <string>
#include <vector>

#include "data/data_set.h"
#include "kinds/rbm/likelihood/exact.h"
#include "record/report.h"
#include "settings/key.h"

namespace tempera {

// Of the training set. A held-out set adds its suffix.
namespace series {
inline constexpr const char* kLogLikelihood = "log_likelihood";
inline constexpr const char* kPseudoLikelihood = "pseudo_likelihood";
inline constexpr const char* kReconstructionError = "reconstruction_error";
}  // namespace series

extern const Key<int> kExactUnits;
Keys scorerKeys();
bool hasExactLikelihood(const Settings& settings, const DataSummary& data);

// Scores models on the training and held-out sets, always on the same examples, so that a curve
// moves only when the model does.
class RbmScorer {
public:
    RbmScorer(const DataSet& data, const Settings& settings);

    Values operator()(const Rbm& model, ThreadPool& pool) const;

private:
    struct Split {
        std::string suffix;
        UnitMatrix sample;
        std::optional<DistinctRows> whole;  // Only where the likelihood is exact.
    };

    std::uint64_t seed_;
    bool exact_;
    std::vector<Split> splits_;
};

}  // namespace tempera
