#pragma once

#include <filesystem>

#include "kinds/rbm/likelihood/evaluation.h"

namespace tempera {

// Writes a row for each row of the file that data.source names, as apply.what says. Missing
// settings are those of the training, or else their defaults. Throws InputError, or Cancelled.
Evaluation applyModel(const TrainedModel& model, const Settings& given,
                      const std::filesystem::path& out, ThreadPool& pool, WorkDone& work,
                      const std::stop_token& stop);

}  // namespace tempera
