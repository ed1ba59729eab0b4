#include "kinds/rbm/truth/truth_settings.h"

#include "kinds/rbm/methods/method.h"
#include "kinds/rbm/model/model_settings.h"
#include "kinds/rbm/truth/enumeration.h"
#include "kinds/rbm/truth/state_map.h"

namespace tempera {
namespace {

const Key<int> kModeSteps(
    {.key = "measure.mode_steps",
     .label = "Modes counted over",
     .automatic = "200; on a fixed model, 5,000",
     .least = 1,
     .most = 1e5,
     .unit = "steps",
     .help = "The chains' shares of the modes are those of this many newest steps.",
     .applies = whenIs(kModeMap, true)});

Key<bool> truthSwitch(const char* key, const char* label, const char* help) {
    return Key<bool>({.key = key, .label = label, .fallback = false, .help = help});
}

}  // namespace

const Key<FeatureUse> kFeatures(
    {.key = "measure.features",
     .label = "Compare features",
     .fallback = "tables",
     .choices = {{"tables", "For tables"}, {"always", "Always"}, {"never", "Never"}},
     .help = "Whether the means and correlations of the model's samples are compared with the "
             "data's. A table is data that is not images. Principal components and contacts come "
             "with it."});

const Key<bool> kModeMap = truthSwitch(
    "measure.modes", "Mode map and bars",
    "Records where the data, the model and the chains are, and their shares of each mode.");
const Key<bool> kRelaxation = truthSwitch("measure.relaxation", "Relaxation time",
                                          "Computes the exact relaxation time of the Gibbs sweep. "
                                          "For up to 16 visible and 12 hidden units.");
const Key<bool> kPhaseError = truthSwitch("measure.phase_error", "Phase error",
                                          "Compares the negative samples with the exact negative "
                                          "phase. For up to 16 visible and 12 hidden units.");
const Key<bool> kSlowMotion =
    truthSwitch("measure.slow_motion", "Slow motion",
                "Records each stage of the update that follows each recorded point.");
const Key<bool> kBurnIn = truthSwitch("measure.burn_in", "Exact burn-in",
                                      "Follows the exact distribution of block Gibbs, sweep by "
                                      "sweep. For 4x4 images and up to 12 hidden units.");

const Key<BurnInStart> kBurnInStart(
    {.key = "measure.burn_in_start",
     .label = "Burn in from",
     .fallback = "off",
     .choices = {{"off", "All off"},
                 {"on", "All on"},
                 {"left", "Left half on"},
                 {"right", "Right half on"},
                 {"noise", "Noise"},
                 {"data", "The data"}},
     .help = "The image, or the distribution, that the exact burn-in starts from.",
     .applies = whenIs(kBurnIn, true)});

const Key<Step> kBurnInSweeps(
    {.key = "measure.burn_in_sweeps",
     .label = "Burn in for",
     .fallback = 100,
     .most = 1e9,
     .unit = "sweeps",
     .help = "During training, the series total_variation is taken after this many sweeps.",
     .applies = whenIs(kBurnIn, true)});

Keys truthKeys() {
    return {kFeatures,   kModeMap,    kModeSteps, kRelaxation,
            kPhaseError, kSlowMotion, kBurnIn,    kBurnInStart};
}

TruthOptions::TruthOptions(const Settings& settings, const DataSummary& data)
    : enumerable(data.units.isBinary() && isEnumerable(data.shape.pixels(), settings[kHidden])),
      onGrid(enumerable && data.shape == mode_map::kShape),
      features(settings[kFeatures] == FeatureUse::Always
                   ? !data.isPlaceholder()
                   : settings[kFeatures] == FeatureUse::ForTables && isTabular(data)),
      modes(settings[kModeMap] && !data.isPlaceholder()),
      relaxation(settings[kRelaxation] && enumerable),
      phaseError(settings[kPhaseError] && enumerable),
      burnIn(settings[kBurnIn] && onGrid && !data.isPlaceholder()),
      slowMotion(settings[kSlowMotion] && data.units.isBinary()),
      modeSteps(settings.find(kModeSteps).value_or(isSampling(settings) ? 5000 : 200)) {}

}  // namespace tempera
