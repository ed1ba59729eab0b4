#include "kinds/rbm/training/trainer_settings.h"

#include "kinds/rbm/methods/ladder_settings.h"
#include "kinds/rbm/model/model_settings.h"
#include "settings/seed.h"

namespace tempera {

const Key<double> kLearningRate(
    {.key = "train.rate",
     .label = "Learning rate",
     .fallback = 0.001,
     .help = "The step size, before the schedule. Zero freezes the model while the chains "
             "go on.",
     .takes = Takes::Live,
     .common = true});

const Key<RateSchedule::Shape> kSchedule(
    {.key = "train.schedule",
     .label = "Schedule",
     .fallback = "constant",
     .choices = {{"constant", "Constant"}, {"linear", "Linear to zero"}, {"inverse-time", "1/t"}},
     .help = "How the rate falls over the run.",
     .takes = Takes::Live,
     .common = true});

const Key<Step> kScheduleSteps(
    {.key = "train.schedule_steps",
     .label = "Schedule ends",
     .automatic = "the run's length",
     .least = 1,
     .most = 1e12,
     .unit = "updates",
     .help = "Where the schedule ends; the rate then holds its last value.",
     .takes = Takes::Live,
     .applies = std::not_fn(whenIs(kSchedule, RateSchedule::Shape::Constant))});

const Key<Step> kHalfLife({.key = "train.half_life",
                           .label = "Rate halves at",
                           .automatic = "a tenth of the schedule",
                           .least = 1,
                           .most = 1e12,
                           .unit = "updates",
                           .help = "The 1/t schedule is rate / (1 + step / this).",
                           .takes = Takes::Live,
                           .applies = whenIs(kSchedule, RateSchedule::Shape::InverseTime)});

const Key<bool> kCentred(
    {.key = "train.centred",
     .label = "Centred gradient",
     .fallback = false,
     .help = "Takes each unit's mean under the data off it in the gradient, which steadies "
             "learning.",
     .takes = Takes::Live});

const Key<double> kMomentum(
    {.key = "train.momentum",
     .label = "Momentum",
     .fallback = 0.0,
     .most = 0.9999,
     .help = "The share of the last update's direction that is added to the gradient.",
     .takes = Takes::Live,
     .common = true});

const Key<double> kWeightDecay(
    {.key = "train.weight_decay",
     .label = "Weight decay",
     .fallback = 0.0,
     .most = 1e6,
     .help = "This times each weight is taken from its gradient. Biases are free.",
     .takes = Takes::Live,
     .common = true});

Keys trainerKeys() {
    const auto [method, own] = trainingMethodKeys();
    Keys keys =
        joined({{method, kLearningRate, kSchedule, kScheduleSteps, kHalfLife, kBatch}, own});
    keys.insert(std::ranges::find(keys, kReplicas.key, &Setting::key),
                {kCentred, kMomentum, kWeightDecay});
    return keys;
}

TrainerOptions trainerOptions(const Settings& settings, const DataSummary& data) {
    TrainerOptions options{.seed = settings[kSeed],
                           .batch = batchSize(settings, data),
                           .method = methodOf(settings, data),
                           .frozen = isSampling(settings)};
    if (options.frozen) return options;
    options.schedule = {settings[kLearningRate], settings[kSchedule], settings[kScheduleSteps],
                        settings[kHalfLife]};
    options.momentum = settings[kMomentum];
    options.weightDecay = settings[kWeightDecay];
    options.centred = settings[kCentred];
    return options;
}

double trainerMemoryBytes(const Settings& settings, const DataSummary& data) {
    constexpr double kMostRows = 1e9;
    const TrainerOptions trainer = trainerOptions(settings, data);
    const ChainOptions& options = trainer.method.options;
    const LayerWidths widths(settings, data);
    const double replicas = static_cast<double>(options.betas.size()) * options.chains;
    const double examples =
        trainer.batch + 1.0 * options.chains * (options.averageSteps ? options.sweeps : 1);
    if (std::max(replicas, examples) > kMostRows) return std::numeric_limits<double>::max();

    // The model both ways round, its gradient, and the copies that are being measured or saved.
    const double copies = trainer.momentum > 0 ? 12 : 10;
    const double rows = 256 + (options.baseRateHotEnd ? 3.5 : 1.5) * replicas;
    const double floats = copies * widths.weights() + rows * widths.units() +
                          examples * (widths.hidden + widths.visible / 16) +
                          4.0 * (examples + replicas) * data.units.reals();
    return floats * sizeof(float) + 2 * replicas * sizeof(LaneRandom) + trainer.method.extraBytes;
}

}  // namespace tempera
