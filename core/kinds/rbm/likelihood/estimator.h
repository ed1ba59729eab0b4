#pragma once

#include <array>
#include <memory>

#include "data/data_set.h"
#include "kinds/rbm/model/model.h"
#include "record/report.h"
#include "settings/settings.h"

namespace tempera {

// The samplers of Table 1 of the paper, as evaluate.samples_from names them.
inline constexpr std::array kParzenSamplers{"tempered", "random", "examples"};

// The scores that take seconds: AIS, and the Parzen measure of a finished model.
class RbmEstimator {
public:
    RbmEstimator(std::shared_ptr<const DataSet> data, Settings settings);

    bool hasWork(bool isLast) const { return anneals_ || (isLast && scoresSamples_); }
    Values operator()(const Parameters& parameters, Step step, bool isLast, ThreadPool& pool) const;

private:
    void addAnnealed(const Rbm& model, Step step, Values& values, ThreadPool& pool) const;
    void addParzen(const Parameters& parameters, Values& values, ThreadPool& pool) const;

    std::shared_ptr<const DataSet> data_;
    Settings settings_;
    bool anneals_;
    bool scoresSamples_;
};

}  // namespace tempera
