#pragma once

#include "engine/kind.h"
#include "kinds/rbm/model/model.h"

namespace tempera {

// `model` is called when an arm starts afresh; a saved one finds its model in its own state.
Input samplingInput(const Settings& settings, std::function<Parameters()> model,
                    const std::stop_token& stop);

}  // namespace tempera
