#pragma once

#include <memory>
#include <stop_token>

#include "data/data_set.h"
#include "kinds/rbm/stack/layers.h"
#include "settings/settings.h"

namespace tempera {

// What is known of the data that a model has learned. Of an imported model, nothing.
struct TrainingData {
    Settings keys;  // Those under [data].
    DataSummary summary;
    Layers below;  // That turned it into the model's own examples.
    bool hadDrawnPixels = false;
};

// A model with all that is known of it.
struct TrainedModel {
    TrainedModel(const State& state, Settings dataKeys, DataSummary summary);

    const VisibleLayer& bottomLayer() const {
        return training.below.empty() ? top.layer : training.below[0].layer();
    }

    Parameters top;
    TrainingData training;
};

struct ScoredData {
    Settings settings;  // With which it was read.
    std::shared_ptr<const DataSet> data;
    std::vector<std::string> warnings;
};

// Reads the data that `settings` name as the model's training set was read. Refuses that set itself
// if it has changed. Throws InputError.
ScoredData dataForModel(Settings settings, const TrainingData& training,
                        const std::stop_token& stop);

}  // namespace tempera
