#pragma once

#include "settings/key.h"

// The keys under [apply] and [draw], which say how a model is used.
namespace tempera {

enum class Application : std::uint8_t { Features, Scores, Fill, Denoise, Classes };
enum class Answer : std::uint8_t { Usual, Draw, Likeliest, Mean };

inline constexpr const char* kAboutGaussianValues =
    " Gaussian values can lie outside the data's range.";

extern const Key<Application> kApplication;
extern const Key<Answer> kAnswer;
extern const Key<int> kApplySweeps;
extern const Key<int> kApplyReplicas;
extern const Key<int> kApplySteps;
extern const TextKey kLabelledData;

Keys applySettings();
// Those, the keys under [data], and the seed.
const Schema& applySchema();

extern const Key<std::int64_t> kDrawCount;
extern const Key<bool> kDrawsTempered;
extern const Key<int> kDrawChains;
extern const Key<int> kDrawBurnIn;
extern const Key<int> kDrawSpacing;
extern const Key<int> kDrawReplicas;
extern const Key<double> kDrawHottest;
extern const Key<bool> kDrawsMeans;

Keys drawSettings();
// Those, and the seed.
const Schema& drawSchema();

}  // namespace tempera
