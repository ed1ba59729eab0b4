#include "engine/kind.h"
#include "kinds/rbm/rbm_keys.h"
#include "kinds/rbm/rbm_settings.h"

namespace tempera {
namespace {

bool hasSpacedLadder(const Settings& settings) {
    return hasBetas(settings) && settings.list("tempering.betas").empty();
}

std::vector<Setting> ladderSettings() {
    using enum SettingType;
    return {
        {.key = "tempering.replicas",
         .label = "Replicas",
         .type = Integer,
         .fallback = 10,
         .least = 2,
         .most = kMostRungs,
         .help = "Rungs of the ladder, the cold one included.",
         .takes = Takes::Live,
         .common = true,
         .applies = hasSpacedLadder},
        {.key = "tempering.beta_min",
         .label = "Hottest β",
         .type = Real,
         .fallback = 0.0,
         .most = 1,
         .help = "The inverse temperature of the hottest rung. At 0 it is pure noise.",
         .takes = Takes::Live,
         .common = true,
         .applies = hasSpacedLadder},
        {.key = "tempering.spacing",
         .label = "Spacing",
         .type = Choice,
         .fallback = "even",
         .choices = {{"even", "Even"}, {"geometric", "Geometric"}, {"tuned", "Self-tuning"}},
         .help = "Neighbouring betas differ by a fixed amount or a fixed ratio, or move until all "
                 "pairs swap equally often.",
         .takes = Takes::Live,
         .common = true,
         .applies = hasSpacedLadder},
        {.key = "tempering.tune_every",
         .label = "Respace every",
         .type = Integer,
         .automatic = "2,000; on a fixed model, no limit",
         .least = 2,
         .most = 1e12,
         .unit = "scans",
         .help = "A self-tuning ladder respaces itself after 32 scans, then after twice as many "
                 "each time, up to this.",
         .takes = Takes::Live,
         .applies =
             [](const Settings& settings) {
                 return hasSpacedLadder(settings) && settings.text("tempering.spacing") == "tuned";
             }},
        {.key = "tempering.hot_end",
         .label = "Hot end",
         .type = Choice,
         .fallback = "uniform",
         .choices = {{"uniform", "Uniform noise"}, {"base-rates", "Base rates"}},
         .help = "At β = 0 each pixel is a fair coin, or is on as often as in the data, which is a "
                 "shorter way from the model.",
         .takes = Takes::Live,
         .common = true,
         .applies = hasBetas},
        {.key = "tempering.betas",
         .label = "Typed-in ladder",
         .type = List,
         .fallback = std::vector<double>{},
         .most = 1,
         .help = "Betas that fall from 1, such as [1, 0.7, 0.3, 0]. They take the place of "
                 "replicas, beta_min and spacing.",
         .takes = Takes::Live,
         .applies = hasBetas},
        {.key = "tempering.swaps",
         .label = "Swap order",
         .type = Choice,
         .fallback = "alternating",
         .choices = {{"alternating", "Alternating"}, {"random", "Random"}},
         .help = "Even and odd pairs take turns, or a coin picks which are tried.",
         .takes = Takes::Live,
         .common = true,
         .applies = isTempered},
    };
}

}  // namespace

std::vector<Setting> temperingSettings() {
    return onlyFor({"rbm", "sample"}, ladderSettings());
}

}  // namespace tempera
