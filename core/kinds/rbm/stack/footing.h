#pragma once

#include "kinds/rbm/stack/layers.h"

namespace tempera {

// What a model stands on: data, and any layers between.
struct Footing {
    std::shared_ptr<const DataSet> data;    // Its own examples.
    std::shared_ptr<const DataSet> bottom;  // The same, if there are no layers.
    std::shared_ptr<const Layers> below;
};

// Throws InputError if the lowest layer does not fit the data.
Footing footingOn(std::shared_ptr<const DataSet> bottom, Layers below, ThreadPool& pool);

}  // namespace tempera
