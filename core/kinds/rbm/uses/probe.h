#pragma once

#include "kinds/rbm/model/model.h"
#include "record/report.h"
#include "settings/key.h"

namespace tempera {

// A held-out set adds its suffix.
namespace series {
inline constexpr const char* kProbeError = "probe_error";
inline constexpr const char* kFewLabelsError = "probe_error_few";
}  // namespace series

extern const Key<bool> kProbe;
extern const Key<int> kFewLabels;

// Refuses the value of this key unless the training set has labels of a few classes.
void requireLabels(const DataSet& data, const Setting& key);
// The same random choice for all seeds and models.
Examples someLabelled(const Examples& examples, int count);

// A multinomial logistic regression on the means of a model's hidden units. The weights have a
// standard normal prior, as with scikit-learn's defaults.
class Probe {
public:
    // With no model it looks at the data itself. The model must outlive it.
    Probe(const Rbm* model, const Examples& training, ThreadPool& pool);

    // For each row of the model's visible levels, the probability of each label.
    Matrix probabilities(Matrix levels) const;
    double errorRate(const Examples& examples, ThreadPool& pool) const;

private:
    Matrix featuresOf(Matrix levels) const;
    Matrix softmaxOf(const Matrix& features) const;
    void fit(const Matrix& features, const std::vector<int>& labels, const ThreadPool& pool);

    const Rbm* model_;
    Matrix centre_;
    Matrix weights_;  // A row for each feature, and a last one for the biases.
};

// With all labels and with a few, on each held-out set.
Values probeErrors(const Rbm& model, const DataSet& data, int fewLabels, ThreadPool& pool);

}  // namespace tempera
