#include "engine/kind.h"
#include "kinds/rbm/rbm_keys.h"
#include "kinds/rbm/rbm_settings.h"

namespace tempera {
namespace {

std::vector<Setting> fixedModelSettings() {
    using enum SettingType;
    return {
        {.key = "sample.model",
         .label = "Model",
         .type = Source,
         .fallback = "four-modes",
         .choices = {{"four-modes", "Four modes"},
                     {"bars-and-stripes", "Bars and stripes"},
                     {"paper-table-1", "MNIST digits"}},
         .help = "A model file, a run file, or an experiment file or one of these presets, which "
                 "is trained first.",
         .common = true},
        {.key = "sample.arm",
         .label = "Of arm",
         .type = Text,
         .automatic = "the first",
         .help = "The arm of the run or experiment whose model it is.",
         .common = true},
        {.key = "sample.at",
         .label = "At update",
         .type = Integer,
         .automatic = "the last",
         .most = 1e12,
         .help = "The model of the run or experiment after so many updates."},
    };
}

std::vector<Setting> drawingSettings() {
    using enum SettingType;
    return {
        {.key = "sample.method",
         .label = "Method",
         .type = Choice,
         .fallback = "gibbs",
         .choices = {{"gibbs", "Block Gibbs"},
                     {"fast-weights", "Fast weights"},
                     {"pt", "Tempering"},
                     {"tempered-transitions", "Tempered transitions"},
                     {"async", "Asynchronous"}},
         .help = "A step is one sweep of every chain or replica, or one trip and a sweep. Fast "
                 "weights and asynchronous workers do not sample the model exactly.",
         .takes = Takes::Live,
         .common = true},
        {.key = "sample.start",
         .label = "Start at",
         .type = Choice,
         .fallback = "random",
         .choices = {{"random", "Random states"}, {"test", "Test images"}},
         .help =
             "Fair coins, or the first test images; without a test set, the first training images.",
         .common = true},
        {.key = "sample.chains",
         .label = "Chains",
         .type = Integer,
         .fallback = 4,
         .least = 1,
         .most = 1e9,
         .help =
             "Chains at β = 1; with tempering, whole ladders. Diagnostics follow the first eight.",
         .common = true},
        {.key = "sample.burn_in",
         .label = "Burn-in",
         .type = Integer,
         .automatic = "a tenth of the run",
         .most = 1e12,
         .unit = "steps",
         .help = "Exported samples, and the diagnostics once it is over, leave out this much."},
        {.key = "sample.round_weights",
         .label = "Round weights",
         .type = Flag,
         .fallback = true,
         .help = "Block Gibbs and tempering sample a large model about twice as fast with its "
                 "weights in 16 bits. That is done only if none moves by over 0.001."},
        {.key = "sample.fast_rate",
         .label = "Fast rate",
         .type = Real,
         .fallback = 0.01,
         .most = 1000,
         .help = "The learning rate of the fast parameters, which see as many training examples in "
                 "a step as there are chains.",
         .takes = Takes::Live,
         .common = true,
         .applies = whenIs("sample.method", "fast-weights")},
        {.key = "sample.fast_decay",
         .label = "Fast decay",
         .type = Real,
         .fallback = 0.95,
         .most = 1,
         .help = "The fast parameters are multiplied by this in each step.",
         .takes = Takes::Live,
         .applies = whenIs("sample.method", "fast-weights")},
    };
}

}  // namespace

std::vector<Setting> sampleSettings() {
    return onlyFor({"sample"}, Schema{fixedModelSettings(), drawingSettings()}.all());
}

}  // namespace tempera
