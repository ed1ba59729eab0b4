#pragma once

#include "kinds/rbm/likelihood/evaluation.h"

namespace tempera {

Settings drawDefaultsFor(const VisibleLayer& layer);

// Hands `take` each sample, as the levels of the lowest layer's units, and judges the chains.
// Missing settings take their defaults. Throws InputError, or Cancelled.
Evaluation drawSamples(const TrainedModel& model, const Settings& given, ThreadPool& pool,
                       WorkDone& work, const std::function<void(std::span<const float>)>& take);

}  // namespace tempera
