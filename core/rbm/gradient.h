#pragma once

#include "rbm/model.h"

namespace tempera {

// Estimates the gradient of the log-likelihood. It keeps its scratch space between calls.
class GradientEstimator {
public:
    // The statistics (v h', h, v) of the batch minus those of the negative samples. Each side is
    // averaged over its own count, and h is p(h | v) under that side's model. There may be no
    // negatives.
    void estimate(const Rbm& model, const BitMatrix& batch, const Rbm& samplingModel,
                  const BitMatrix& negatives, Parameters& gradient, Workers& workers);

    // The mean of p(h | v) over the last batch.
    const Matrix& hiddenMeansOfBatch();

private:
    void addSide(const Rbm& model, Range rows, float sign, Parameters& gradient, Workers& workers);

    BitMatrix examples_;  // The batch, then the negative samples.
    Matrix hiddenMeans_;  // Each already has its example's sign and share.
    BitMatrix examplesByUnit_;
    BitMatrix everyExample_;
    int batchSize_ = 0;
    Matrix batchMeans_;
};

}  // namespace tempera
