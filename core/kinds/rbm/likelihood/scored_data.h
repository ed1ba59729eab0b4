#pragma once

#include <memory>
#include <stop_token>

#include "data/data_set.h"
#include "settings/settings.h"

namespace tempera {

// What is known of the data that a model has learned. Of an imported model, nothing.
struct TrainingData {
    Settings keys;  // Those under [data].
    DataSummary summary;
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
