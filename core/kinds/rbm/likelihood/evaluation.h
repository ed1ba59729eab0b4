#pragma once

#include <stop_token>

#include "kinds/rbm/likelihood/scored_data.h"
#include "kinds/rbm/model/model.h"
#include "mcmc/diagnostics/verdict.h"
#include "numeric/work_done.h"
#include "settings/settings.h"

namespace tempera {

// What was found out about a model, or done with it.
struct Evaluation {
    struct Number {
        std::string name;  // As in the JSON.
        std::string label;
        double value = 0;
        bool isCount = false;

        std::string inWords() const;
    };
    std::vector<Number> numbers;
    std::string note;  // How to read them.
    std::vector<std::string> warnings;
    std::string method;              // That gave the log-likelihood, as evaluate.method names it.
    std::optional<Verdict> verdict;  // On the chains that drew samples.
    std::string split;               // That was scored.
};

// Scores a model. Missing settings take their defaults. Throws InputError, or Cancelled.
Evaluation evaluate(const Parameters& parameters, const Settings& given, int threads,
                    const std::stop_token& stop, WorkDone& work, const TrainingData& training = {});

}  // namespace tempera
