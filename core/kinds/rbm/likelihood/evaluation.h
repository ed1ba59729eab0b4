#pragma once

#include <stop_token>

#include "kinds/rbm/model/model.h"
#include "numeric/work_done.h"
#include "record/recording.h"
#include "settings/schema.h"

namespace tempera {

// The keys under [evaluate]; and those, the keys under [data], and the seed.
std::vector<Setting> evaluateSettings();
const Schema& evaluationSchema();

// The data and seed of an arm, to score its model with.
Settings evaluationSettingsOf(const ArmRecording& arm);

struct Evaluation {
    struct Number {
        std::string name;  // As in the JSON.
        std::string label;
        double value = 0;
    };
    std::vector<Number> numbers;
    std::string note;  // How to read them.
    std::vector<std::string> warnings;
};

// Scores a model. Missing settings take their defaults. Throws InputError, or Cancelled.
Evaluation evaluate(const Parameters& parameters, const Settings& given, int threads,
                    const std::stop_token& stop, WorkDone& work);

}  // namespace tempera
