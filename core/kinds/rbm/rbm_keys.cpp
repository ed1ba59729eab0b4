#include "kinds/rbm/rbm_keys.h"
#include "engine/kind.h"
#include "kinds/rbm/methods/methods.h"
#include "kinds/rbm/rbm_settings.h"

// The declarations of the keys; rbm_settings.cpp gives them their meaning.
namespace tempera {
namespace {

bool drawsSamples(const Settings& settings) {
    return settings.text("train.method") != "exact";
}

std::vector<Setting> modelSettings() {
    using enum SettingType;
    return {
        {.key = "model.hidden",
         .label = "Hidden units",
         .type = Integer,
         .fallback = 10,
         .least = 1,
         .most = 2e9,
         .help = "The size of the hidden layer. The likelihood is exact while one layer is small.",
         .common = true,
         .kinds = {"rbm", "sample"},
         .applies =
             [](const Settings& settings) {
                 return !isSampling(settings) && startsAtRandom(settings);
             }},
        {.key = "model.start",
         .label = "Starting model",
         .type = Source,
         .fallback = "random",
         .choices = {{"random", "Random"}},
         .help = "Small random weights, or a model from an .npz file, which also sets the size."},
        {.key = "model.weight_scale",
         .label = "Starting weights",
         .type = Real,
         .fallback = 0.1,
         .most = 100,
         .help = "The weights start evenly spread between minus and plus this.",
         .applies = startsAtRandom},
        {.key = "model.visible_bias",
         .label = "Starting biases",
         .type = Choice,
         .fallback = "zero",
         .choices = {{"zero", "Zero"}, {"data", "From the data"}},
         .help = "The visible biases start at zero, or at each pixel's log-odds in the data.",
         .applies = startsAtRandom},
    };
}

std::vector<Setting> trainSettings() {
    using enum SettingType;
    std::vector<tempera::Choice> names;
    for (const Method& method : methods()) {
        names.push_back({std::string(method.name), std::string(method.label)});
    }
    return {
        {.key = "train.method",
         .label = "Method",
         .type = Choice,
         .fallback = "pt",
         .choices = names,
         .help = "Where the negative samples come from: chains started at the data (CD), chains "
                 "that persist (PCD), the same under fast weights, parallel tempering, tempered "
                 "transitions, or chains run by the workers of [sampler]. A small model can have "
                 "the exact sum.",
         .takes = Takes::Live,
         .common = true},
        {.key = "train.rate",
         .label = "Learning rate",
         .type = Real,
         .fallback = 0.001,
         .help = "The step size, before the schedule. Zero freezes the model while the chains "
                 "go on.",
         .takes = Takes::Live,
         .common = true},
        {.key = "train.schedule",
         .label = "Schedule",
         .type = Choice,
         .fallback = "constant",
         .choices = {{"constant", "Constant"},
                     {"linear", "Linear to zero"},
                     {"inverse-time", "1/t"}},
         .help = "How the rate falls over the run.",
         .takes = Takes::Live,
         .common = true},
        {.key = "train.schedule_steps",
         .label = "Schedule ends",
         .type = Integer,
         .automatic = "the run's length",
         .least = 1,
         .most = 1e12,
         .unit = "updates",
         .help = "Where the schedule ends; the rate then holds its last value.",
         .takes = Takes::Live,
         .applies = std::not_fn(whenIs("train.schedule", "constant"))},
        {.key = "train.half_life",
         .label = "Rate halves at",
         .type = Integer,
         .automatic = "a tenth of the schedule",
         .least = 1,
         .most = 1e12,
         .unit = "updates",
         .help = "The 1/t schedule is rate / (1 + step / this).",
         .takes = Takes::Live,
         .applies = whenIs("train.schedule", "inverse-time")},
    };
}

std::vector<Setting> updateSettings() {
    using enum SettingType;
    return {
        {.key = "train.batch",
         .label = "Batch size",
         .type = Integer,
         .fallback = 1,
         .least = 1,
         .most = 1e7,
         .unit = "examples",
         .help = "Training examples in each update. CD runs one chain from each.",
         .common = true},
        {.key = "train.chains",
         .label = "Chains",
         .type = Integer,
         .fallback = 1,
         .least = 1,
         .most = 1e9,
         .help = "Persistent negative chains; with tempering, whole ladders.",
         .takes = Takes::Live,
         .common = true,
         .applies = std::not_fn(whenIs("train.method", "cd"))},
        {.key = "train.gibbs_steps",
         .label = "Sweeps per update",
         .type = Integer,
         .fallback = 1,
         .least = 1,
         .most = 1e6,
         .help = "The k of CD-k and PCD-k. With tempering, swaps are tried after each sweep; with "
                 "tempered transitions, a trip comes before each.",
         .takes = Takes::Live,
         .common = true,
         .applies = drawsSamples},
        {.key = "train.average_steps",
         .label = "Use every sweep",
         .type = Flag,
         .fallback = false,
         .help = "The state after each of the k sweeps is a negative sample, not only the last.",
         .takes = Takes::Live,
         .applies = drawsSamples},
        {.key = "train.fast_rate",
         .label = "Fast rate",
         .type = Real,
         .fallback = 0.01,
         .most = 1000,
         .help = "The constant learning rate of the fast parameters.",
         .takes = Takes::Live,
         .common = true,
         .applies = whenIs("train.method", "fpcd")},
        {.key = "train.fast_decay",
         .label = "Fast decay",
         .type = Real,
         .fallback = 0.95,
         .most = 1,
         .help = "The fast parameters are multiplied by this in each update.",
         .takes = Takes::Live,
         .applies = whenIs("train.method", "fpcd")},
    };
}

std::vector<Setting> gradientSettings() {
    using enum SettingType;
    return {
        {.key = "train.centred",
         .label = "Centred gradient",
         .type = Flag,
         .fallback = false,
         .help = "Takes each unit's mean under the data off it in the gradient, which steadies "
                 "learning.",
         .takes = Takes::Live},
        {.key = "train.momentum",
         .label = "Momentum",
         .type = Real,
         .fallback = 0.0,
         .most = 0.9999,
         .help = "The share of the last update's direction that is added to the gradient.",
         .takes = Takes::Live},
        {.key = "train.weight_decay",
         .label = "Weight decay",
         .type = Real,
         .fallback = 0.0,
         .most = 1e6,
         .help = "This times each weight is taken from its gradient. Biases are free.",
         .takes = Takes::Live},
    };
}

}  // namespace

std::vector<Setting> rbmSettings() {
    return Schema{modelSettings(),  trainSettings(),     updateSettings(),  gradientSettings(),
                  sampleSettings(), temperingSettings(), measureSettings(), truthSettings()}
        .all();
}

}  // namespace tempera
