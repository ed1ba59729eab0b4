#include "kinds/rbm/truth/truth_settings.h"

#include "engine/kind.h"
#include "kinds/rbm/rbm_keys.h"
#include "kinds/rbm/truth/enumeration.h"
#include "kinds/rbm/truth/state_map.h"

namespace tempera {
namespace {

Setting truthSwitch(const char* key, const char* label, const char* help) {
    return {.key = key, .label = label, .type = SettingType::Flag, .fallback = false, .help = help};
}

std::vector<Setting> burnInSettings() {
    using enum SettingType;
    const auto followsBurnIn = [](const Settings& all) { return all.flag("measure.burn_in"); };
    return {
        truthSwitch("measure.burn_in", "Exact burn-in",
                    "Follows the exact distribution of block Gibbs, sweep by sweep. For 4x4 images "
                    "and up to 12 hidden units."),
        {.key = "measure.burn_in_start",
         .label = "Burn in from",
         .type = Choice,
         .fallback = "off",
         .choices = {{"off", "All off"},
                     {"on", "All on"},
                     {"left", "Left half on"},
                     {"right", "Right half on"},
                     {"noise", "Noise"},
                     {"data", "The data"}},
         .help = "The image, or the distribution, that the exact burn-in starts from.",
         .applies = followsBurnIn},
        {.key = "measure.burn_in_sweeps",
         .label = "Burn in for",
         .type = Integer,
         .fallback = 100,
         .most = 1e9,
         .unit = "sweeps",
         .help = "During training, the series total_variation is taken after this many sweeps.",
         .kinds = {"rbm"},
         .applies = followsBurnIn},
    };
}

}  // namespace

TruthOptions::TruthOptions(const Settings& settings, const DataSummary& data)
    : enumerable(isEnumerable(data.shape.pixels(), settings.count("model.hidden"))),
      onGrid(enumerable && data.shape == mode_map::kShape),
      features(settings.text("measure.features") == "always"
                   ? !data.isPlaceholder()
                   : settings.text("measure.features") == "tables" && isTabular(data)),
      modes(settings.flag("measure.modes") && !data.isPlaceholder()),
      relaxation(settings.flag("measure.relaxation") && enumerable),
      phaseError(settings.flag("measure.phase_error") && enumerable),
      burnIn(settings.flag("measure.burn_in") && onGrid && !data.isPlaceholder()),
      slowMotion(settings.flag("measure.slow_motion")),
      modeSteps(settings.text("kind") == "rbm" ? 200 : 5000) {
    if (settings.has("measure.mode_steps")) modeSteps = settings.count("measure.mode_steps");
}

std::vector<Setting> truthSettings() {
    using enum SettingType;
    const std::vector<Setting> settings{
        {.key = "measure.features",
         .label = "Compare features",
         .type = Choice,
         .fallback = "tables",
         .choices = {{"tables", "For tables"}, {"always", "Always"}, {"never", "Never"}},
         .help = "Whether the means and correlations of the model's samples are compared with the "
                 "data's. A table is data that is not images."},
        truthSwitch("measure.modes", "Mode map and bars",
                    "Records where the data, the model and the chains are, and their shares of "
                    "each mode."),
        {.key = "measure.mode_steps",
         .label = "Modes counted over",
         .type = Integer,
         .automatic = "200; on a fixed model, 5,000",
         .least = 1,
         .most = 1e5,
         .unit = "steps",
         .help = "The chains' shares of the modes are those of this many newest steps.",
         .applies = [](const Settings& all) { return all.flag("measure.modes"); }},
        truthSwitch("measure.relaxation", "Relaxation time",
                    "Computes the exact relaxation time of the Gibbs sweep. For up to 16 visible "
                    "and 12 hidden units."),
        truthSwitch("measure.phase_error", "Phase error",
                    "Compares the negative samples with the exact negative phase. For up to 16 "
                    "visible and 12 hidden units."),
        truthSwitch("measure.slow_motion", "Slow motion",
                    "Records each stage of the update that follows each recorded point."),
    };
    return onlyFor({"rbm", "sample"}, Schema{settings, burnInSettings()}.all());
}

}  // namespace tempera
