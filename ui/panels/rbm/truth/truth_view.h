#pragma once

#include "panels/rbm/rbm_view.h"

// What the pictures of the truth share.
namespace tempera {

// Says why the measurement that `key` switches on has nothing to show.
Figure unmeasured(const Scene& scene, const Key<bool>& key);

// The grid of counts, with these probabilities as its landscape.
Field gridField(std::span<const double> probabilities);

}  // namespace tempera
