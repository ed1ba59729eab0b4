#pragma once

#include "kinds/rbm/model/model.h"
#include "numeric/unit_matrix.h"
#include "numeric/matrix.h"

namespace tempera {

// Estimates the gradient of the log-likelihood. It keeps its scratch space between calls.
class GradientEstimator {
public:
    // The statistics (v h', h, v, and v^2 if it is real) of the batch minus those of the negative samples. Each side is
    // averaged over its own count, and h is p(h | v) under that side's model. There may be no
    // negatives.
    void estimate(const Rbm& model, const UnitMatrix& batch, const Rbm& samplingModel,
                  const UnitMatrix& negatives, Parameters& gradient, ThreadPool& pool);

    // The mean of p(h | v) over the last batch.
    const Matrix& hiddenMeansOfBatch();

private:
    struct Side {
        const Rbm* model = nullptr;
        Range rows;  // Of examples_.
        float sign = 0;

        float share() const { return sign / static_cast<float>(rows.size()); }
        Range within(Range part) const {
            return {std::clamp(part.begin, rows.begin, rows.end),
                    std::clamp(part.end, rows.begin, rows.end)};
        }
    };

    void tally(const Side& side, std::span<float> visibleBias);
    void tallyReals(const Side& side, Parameters& gradient);
    void sumOverReals(Matrix& weights, ThreadPool& pool) const;

    UnitMatrix examples_;  // The batch, then the negative samples.
    Matrix hiddenMeans_;  // Each already has its example's sign and share.
    UnitMatrix examplesByUnit_;
    Matrix realsByUnit_;
    UnitMatrix everyExample_;
    int batchSize_ = 0;
    Matrix batchMeans_;
};

}  // namespace tempera
