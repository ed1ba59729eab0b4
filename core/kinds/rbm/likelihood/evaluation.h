#pragma once

#include <stop_token>

#include "kinds/rbm/likelihood/scored_data.h"
#include "kinds/rbm/model/model.h"
#include "numeric/work_done.h"
#include "settings/settings.h"

namespace tempera {

struct Evaluation {
    struct Number {
        std::string name;  // As in the JSON.
        std::string label;
        double value = 0;
    };
    std::vector<Number> numbers;
    std::string note;  // How to read them.
    std::vector<std::string> warnings;
    std::string method;  // That gave the log-likelihood, as evaluate.method names it.
};

// Scores a model. Missing settings take their defaults. Throws InputError, or Cancelled.
Evaluation evaluate(const Parameters& parameters, const Settings& given, int threads,
                    const std::stop_token& stop, WorkDone& work, const TrainingData& training = {});

}  // namespace tempera
