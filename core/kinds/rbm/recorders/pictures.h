#pragma once

#include <vector>

#include "formats/arrays/array.h"
#include "kinds/rbm/model/chains.h"

// States as the bytes that rbm_tracks.h describes, [row][pixel].
namespace tempera {

// The chains 0, stride, 2 * stride and so on, with p(v | h) at each one's temperature.
Array picturesOfChains(const Rbm& model, const Chains& chains, int count, int stride = 1);

Array picturesOfData(const BitMatrix& data, int count);

}  // namespace tempera
