#pragma once

#include "kinds/rbm/model/model.h"

// A deep belief net (Hinton, Osindero and Teh 2006) is an RBM on the hidden units of the one below.
namespace tempera {

using Layers = std::vector<Rbm>;  // From the bottom up.

struct DrawnUnits {
    UnitMatrix states;
    Matrix means;  // That they were drawn with.
};

// Each unit's value in these rows, or its probability where it was drawn by chance.
Matrix levelsOf(const Examples& examples, Range rows);
// p(h | v), where v may hold probabilities in place of bits.
Matrix hiddenMeans(const Rbm& model, Matrix levels);

// Draws h from Q(h | v), and adds log p(v | h) - log Q(h | v) to each row's term. With the log
// probability of h under the layers above, the mean of that sum is the variational bound.
// Here and below, row r draws from the stream `key` with its index raised by r.
DrawnUnits ascend(const Rbm& layer, const UnitMatrix& visible, StreamKey key,
                  std::span<double> terms);
// From the hidden states of the highest of these layers to the visible units of the lowest.
DrawnUnits descend(std::span<const Rbm> layers, const UnitMatrix& hidden, StreamKey key);

// Of the hidden states that these layers make of the data; with no layers, the data's own.
std::uint32_t checksumOver(const DataSummary& data, const Layers& layers);

}  // namespace tempera
