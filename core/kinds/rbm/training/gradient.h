#pragma once

#include "kinds/rbm/model/model.h"
#include "numeric/matrix.h"
#include "numeric/unit_matrix.h"

namespace tempera {

// Estimates the gradient of the log-likelihood. It keeps its scratch space between calls.
class GradientEstimator {
public:
    // Chooses how hidden means are rounded, so that their errors cancel over the updates.
    void setStep(std::uint64_t step) { step_ = step; }

    // The statistics (v h', h, v, and v^2 if it is real) of the batch minus those of the negative
    // samples. Each side is averaged over its own count, and h is p(h | v) under that side's model.
    // There may be no negatives.
    void estimate(const Rbm& model, const UnitMatrix& batch, const Rbm& samplingModel,
                  const UnitMatrix& negatives, Parameters& gradient, ThreadPool& pool);

    // Whether the sums over so many examples are in 16 bits too.
    static bool sumsInWholes(const Rbm& model, int examples) {
        return model.fractionBits() > 0 && examples <= 2000;
    }

    // Where that holds: adds rate * (gradient - decay * W) to the model, without ever storing the
    // gradient of the weights. `biases` is scratch space.
    void ascend(Rbm& model, const UnitMatrix& batch, const UnitMatrix& negatives, float rate,
                float decay, Parameters& biases, ThreadPool& pool);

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

    // All but the gradient of the weights.
    void findMeansAndBiases(const Rbm& model, const UnitMatrix& batch, const Rbm& samplingModel,
                            const UnitMatrix& negatives, Parameters& gradient, ThreadPool& pool);
    void roundMeans(const Side& side, Range part, Range units);
    // For the units in this part of each row's words.
    void tally(const Side& side, Range part, std::span<float> visibleBias);
    void tallyReals(const Side& side, Parameters& gradient);
    void sumOverReals(Matrix& weights, ThreadPool& pool);

    UnitMatrix examples_;     // The batch, then the negative samples.
    Matrix hiddenMeans_;      // Each already has its example's sign and share.
    WholeMatrix wholeMeans_;  // The same in 16 bits; the floats are then only their inputs.
    bool areWholes_ = false;
    std::uint64_t step_ = 0;
    UnitMatrix examplesByUnit_;
    Matrix reals_;
    Matrix realsByUnit_;
    UnitMatrix everyExample_;
    int batchSize_ = 0;
    Matrix batchMeans_;
};

}  // namespace tempera
