#pragma once

#include "kinds/rbm/truth/truth_settings.h"
#include "kinds/rbm/truth/truth_tracks.h"
#include "panels/rbm/rbm_view.h"

// What the pictures of the truth share.
namespace tempera {

// Says why the measurement that `key` switches on has nothing to show.
Figure unmeasured(const Scene& scene, const std::string& key);

// The grid of counts, with these probabilities as its landscape.
Field gridField(std::span<const double> probabilities);

}  // namespace tempera
