#pragma once

#include "data/data_set.h"

namespace tempera {

// Makes the classes of labelled data its modes, told apart by Bernoulli naive Bayes. Data with no
// labels, one class or more than kMostClasses is left without modes.
inline constexpr int kMostClasses = 64;
void takeModesFromLabels(DataSet& data);

}  // namespace tempera
