#include "simulations/rbm_settings.h"

#include "rbm/methods.h"
#include "rbm/model_file.h"
#include "settings/input_error.h"
#include "settings/words.h"

namespace tempera {
namespace {

constexpr int kMostRungs = 1000;
constexpr double kMostSamples = 1e9;

auto when(const char* key, const char* value) {
    return [key, value](const Settings& settings) { return settings.text(key) == value; };
}

bool hasSpacedLadder(const Settings& settings) {
    return isTempered(settings) && settings.list("tempering.betas").empty();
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
         .applies = startsAtRandom},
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
                 "that persist (PCD), the same under fast weights, or parallel tempering.",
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
         .applies = std::not_fn(when("train.schedule", "constant"))},
        {.key = "train.half_life",
         .label = "Rate halves at",
         .type = Integer,
         .automatic = "a tenth of the schedule",
         .least = 1,
         .most = 1e12,
         .unit = "updates",
         .help = "The 1/t schedule is rate / (1 + step / this).",
         .takes = Takes::Live,
         .applies = when("train.schedule", "inverse-time")},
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
         .applies = std::not_fn(when("train.method", "cd"))},
        {.key = "train.gibbs_steps",
         .label = "Sweeps per update",
         .type = Integer,
         .fallback = 1,
         .least = 1,
         .most = 1e6,
         .help = "The k of CD-k and PCD-k. With tempering, swaps are tried after each sweep.",
         .takes = Takes::Live,
         .common = true},
        {.key = "train.average_steps",
         .label = "Use every sweep",
         .type = Flag,
         .fallback = false,
         .help = "The state after each of the k sweeps is a negative sample, not only the last.",
         .takes = Takes::Live},
        {.key = "train.fast_rate",
         .label = "Fast rate",
         .type = Real,
         .fallback = 0.01,
         .most = 1000,
         .help = "The constant learning rate of the fast parameters.",
         .takes = Takes::Live,
         .common = true,
         .applies = when("train.method", "fpcd")},
        {.key = "train.fast_decay",
         .label = "Fast decay",
         .type = Real,
         .fallback = 0.95,
         .most = 1,
         .help = "The fast parameters are multiplied by this in each update.",
         .takes = Takes::Live,
         .applies = when("train.method", "fpcd")},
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

std::vector<Setting> temperingSettings() {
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
         .choices = {{"even", "Even"}, {"geometric", "Geometric"}},
         .help = "Neighbouring betas differ by a fixed amount, or by a fixed ratio.",
         .takes = Takes::Live,
         .common = true,
         .applies = hasSpacedLadder},
        {.key = "tempering.betas",
         .label = "Typed-in ladder",
         .type = List,
         .fallback = std::vector<double>{},
         .most = 1,
         .help = "Betas that fall from 1, such as [1, 0.7, 0.3, 0]. They take the place of "
                 "replicas, beta_min and spacing.",
         .takes = Takes::Live,
         .applies = isTempered},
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

std::vector<Setting> observationSettings() {
    using enum SettingType;
    return {
        {.key = "measure.exact_units",
         .label = "Exact up to",
         .type = Integer,
         .fallback = 20,
         .most = 25,
         .unit = "units",
         .help = "The log-likelihood is computed if the smaller layer has at most this many units. "
                 "Each one more doubles the cost."},
        {.key = "measure.examples",
         .label = "Examples scored",
         .type = Integer,
         .fallback = 1000,
         .least = 1,
         .most = 1e7,
         .help = "How many examples of each set the pseudo-likelihood and the reconstruction error "
                 "use. The log-likelihood uses all."},
        {.key = "record.pictures",
         .label = "Pictures kept",
         .type = Integer,
         .fallback = 100,
         .least = 1,
         .most = 2000,
         .help = "The most chains, and filters, recorded as pictures."},
        {.key = "record.film_sweeps",
         .label = "Film spacing",
         .type = Integer,
         .automatic = "one update",
         .least = 1,
         .most = 1e9,
         .unit = "sweeps",
         .help = "Sweeps of a chain between the pictures of its film strip, rounded to whole "
                 "updates.",
         .takes = Takes::LiveQuietly},
    };
}

std::vector<double> betasOf(const Settings& settings) {
    if (const std::vector<double>& typed = settings.list("tempering.betas"); !typed.empty()) {
        if (typed.size() < 2 || typed.size() > kMostRungs || typed.front() != 1 ||
            std::ranges::adjacent_find(typed, std::less_equal()) != typed.end()) {
            refuseSetting("tempering.betas",
                          "tempering.betas must be 2 to {} numbers that start at 1 and fall, such "
                          "as [1, 0.5, 0]",
                          withCommas(kMostRungs));
        }
        return typed;
    }
    const int rungs = settings.count("tempering.replicas");
    const double hottest = settings.real("tempering.beta_min");
    if (settings.text("tempering.spacing") == "even") return evenBetas(rungs, hottest);
    if (hottest == 0) {
        refuseSetting("tempering.beta_min",
                      "a geometric ladder cannot reach 0; set tempering.beta_min above 0, such as "
                      "0.1");
    }
    return geometricBetas(rungs, hottest);
}

RateSchedule scheduleOf(const Settings& settings) {
    using enum RateSchedule::Shape;
    const std::string& shape = settings.text("train.schedule");
    const auto falling = shape == "linear" ? Linear : InverseTime;
    return {settings.real("train.rate"), shape == "constant" ? Constant : falling,
            settings.integer("train.schedule_steps"), settings.integer("train.half_life")};
}

// Keys that do not apply are left out, so that changing one does not disturb the sampler.
SamplerOptions samplerOf(const Settings& settings, int batch) {
    SamplerOptions sampler;
    sampler.method = settings.text("train.method");
    sampler.chains = sampler.method == "cd" ? batch : settings.count("train.chains");
    sampler.sweeps = settings.count("train.gibbs_steps");
    sampler.averageSteps = settings.flag("train.average_steps");
    if (sampler.method == "fpcd") {
        sampler.fastRate = settings.real("train.fast_rate");
        sampler.fastDecay = settings.real("train.fast_decay");
    }
    if (isTempered(settings)) {
        sampler.betas = betasOf(settings);
        const bool random = settings.text("tempering.swaps") == "random";
        sampler.swapOrder = random ? SwapOrder::Random : SwapOrder::Alternating;
    }
    return sampler;
}

}  // namespace

std::vector<Setting> rbmSettings() {
    return Schema{modelSettings(), trainSettings(), updateSettings(), temperingSettings(),
                  observationSettings()}
        .all();
}

bool startsAtRandom(const Settings& settings) {
    return settings.text("model.start") == "random";
}

Parameters startingParameters(const Settings& settings, const DataSet& data) {
    const int pixels = data.summary.shape.pixels();
    if (startsAtRandom(settings)) {
        Parameters parameters =
            randomParameters(pixels, settings.count("model.hidden"),
                             settings.real("model.weight_scale"), settings.integer("seed"));
        if (settings.text("model.visible_bias") == "data")
            matchBaseRates(parameters, data.train.pixels);
        return parameters;
    }
    try {
        Parameters parameters = readModel(settings.text("model.start"));
        if (parameters.visible() == pixels) return parameters;
        refuse(
            "{} has {} visible units, but the data \"{}\" has {} pixels; set data.source to data "
            "of the model's width",
            settings.text("model.start"), parameters.visible(), data.summary.name, pixels);
    } catch (const InputError& error) {
        refuseSetting("model.start", "model.start: {}", error.what());
    }
}

bool isTempered(const Settings& settings) {
    return settings.text("train.method") == "pt";
}

Step filmSpacing(const Settings& settings) {
    const Step sweeps = settings.integer("train.gibbs_steps");
    return std::max<Step>(1, (settings.integer("record.film_sweeps") + sweeps / 2) / sweeps);
}

Step stepsInEpochs(double epochs, const Settings& settings, const DataSummary& data) {
    const Step perEpoch = Batches::perEpoch(data.trainingExamples, settings.count("train.batch"));
    return std::max<Step>(1, std::llround(epochs * static_cast<double>(perEpoch)));
}

Settings resolvedForRbm(Settings settings, const DataSummary& data) {
    const auto fill = [&](const char* key, Step value) {
        if (!settings.has(key)) settings.set(key, std::max<Step>(1, value));
    };
    if (settings.has("epochs")) {
        fill("steps", stepsInEpochs(settings.real("epochs"), settings, data));
        settings.erase("epochs");
    }
    fill("train.schedule_steps", settings.integer("steps"));
    fill("train.half_life", settings.integer("train.schedule_steps") / 10);
    fill("record.film_sweeps", settings.integer("train.gibbs_steps"));
    return settings;
}

TrainerOptions trainerOptions(const Settings& settings, const DataSummary& data) {
    const int batch = std::min(settings.count("train.batch"), data.trainingExamples);
    return {.seed = static_cast<std::uint64_t>(settings.integer("seed")),
            .batch = batch,
            .schedule = scheduleOf(settings),
            .momentum = settings.real("train.momentum"),
            .weightDecay = settings.real("train.weight_decay"),
            .sampler = samplerOf(settings, batch)};
}

double rbmMemoryBytes(const Settings& settings, const DataSummary& data) {
    const TrainerOptions options = trainerOptions(settings, data);
    const SamplerOptions& sampler = options.sampler;
    const double visible = data.shape.pixels() + 2.0 * kLanes;
    const double hidden = settings.count("model.hidden") + 2.0 * kLanes;
    const double chains = sampler.chains;
    const double replicas = chains * std::max(1.0, static_cast<double>(sampler.betas.size()));
    const double examples = options.batch + chains * (sampler.averageSteps ? sampler.sweeps : 1);
    if (std::max(replicas, examples) > kMostSamples) return std::numeric_limits<double>::max();

    // The model both ways round, its gradient, and the copies that are being measured or saved.
    const double copies = 10 + (options.momentum > 0 ? 2 : 0) + (sampler.method == "fpcd" ? 5 : 0);
    const double scratchRows = 256;
    const double floats = copies * visible * hidden +
                          (replicas + scratchRows) * (visible + hidden) +
                          examples * (hidden + visible / 16);
    return floats * sizeof(float) + 2 * replicas * sizeof(LaneRandom);
}

}  // namespace tempera
