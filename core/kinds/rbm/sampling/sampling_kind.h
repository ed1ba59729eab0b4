#pragma once

#include <filesystem>

#include "engine/experiment/experiment.h"
#include "numeric/random.h"
#include "record/report.h"
#include "settings/key.h"

namespace tempera {

enum class SampleStart : std::uint8_t { Random, TestImages };

extern const Key<SampleStart> kSampleStart;
extern const Key<Step> kSampleBurnIn;

// Every sampler side by side on this file's model. `data` holds keys under [data], if any are
// known. Throws InputError.
Experiment samplingModelFile(const std::filesystem::path& file, const Settings& data = {});

}  // namespace tempera
