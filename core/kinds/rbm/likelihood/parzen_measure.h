#pragma once

#include "data/data_set.h"
#include "kinds/rbm/model/model.h"
#include "numeric/matrix.h"
#include "numeric/moments.h"
#include "numeric/work_done.h"
#include "settings/schema.h"

namespace tempera {

// Where the centres of the Parzen windows come from.
struct ParzenSource {
    std::string from;  // As in evaluate.samples_from.
    int count = 0;
    // Where these are zero, the source has its own default.
    int chains = 0;
    int spacing = 0;
    int replicas = 0;
    double hottest = 0.5;
};

// The Parzen measure on one data set. It does not own what it is given.
class ParzenMeasure {
public:
    // The settings are the seed and those under [data].
    ParzenMeasure(const Settings& settings, const DataSet& data, ThreadPool& pool, WorkDone& work,
                  std::stop_token stop = {});

    // Refuses the value of this key if it does not.
    static void requireSuits(const DataSummary& data, const Setting& key);

    Matrix grey(const std::string& part, int most) const;
    // Chains that start at examples take them from `part`.
    Matrix samples(const Parameters& model, const ParzenSource& source,
                   const std::string& part) const;
    Mean score(const Matrix& samples, const Matrix& images, double sigma) const;
    // As in the paper: the width with which training images best explain held-out ones.
    double bestSigma(int samples, int mostImages) const;

private:
    const Settings* settings_;
    const DataSet* data_;
    ThreadPool* pool_;
    WorkDone* work_;
    std::stop_token stop_;
};

}  // namespace tempera
