#pragma once

#include "data/decoder.h"
#include "kinds/rbm/model/model.h"
#include "record/report.h"

namespace tempera {

namespace frames {
extern const Frame<float> kCouplings;
}  // namespace frames

// Whether the model's own units are the sites of sequences.
bool learnsSequences(const DataSummary& data);

// How strongly a model of an alignment couples each pair of sites, which predicts their contacts.
class Couplings {
public:
    static constexpr int kMostSites = 1000;

    explicit Couplings(const DataSet& data);
    Report operator()(const Rbm& model, ThreadPool& pool) const;

private:
    // A row for each letter of each site: its weights less their mean there, times sd(h | v).
    Matrix scaledWeights(const Rbm& model) const;

    UnitMatrix examples_;
    std::vector<std::vector<int>> letters_;  // The units of each site, but for the gap's.
};

}  // namespace tempera
