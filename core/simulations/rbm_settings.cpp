#include "simulations/rbm_settings.h"

#include "rbm/model_file.h"
#include "settings/input_error.h"
#include "settings/words.h"
#include "simulations/sampler_settings.h"

namespace tempera {
namespace {

constexpr double kMostSamples = 1e9;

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
SamplerOptions samplerOf(const Settings& settings, const DataSummary& data, int batch) {
    SamplerOptions sampler;
    sampler.method = settings.text("train.method");
    sampler.chains = sampler.method == "cd" ? batch : settings.count("train.chains");
    sampler.sweeps = settings.count("train.gibbs_steps");
    sampler.averageSteps = settings.flag("train.average_steps");
    if (sampler.method == "fpcd") {
        sampler.fastRate = settings.real("train.fast_rate");
        sampler.fastDecay = settings.real("train.fast_decay");
    }
    if (sampler.method == "async") sampler.workers = workersOnModel(settings, data);
    if (isTempered(settings)) {
        sampler.betas = betasOf(settings);
        const bool random = settings.text("tempering.swaps") == "random";
        sampler.swapOrder = random ? SwapOrder::Random : SwapOrder::Alternating;
    }
    return sampler;
}

}  // namespace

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

GibbsOptions workersOnModel(const Settings& settings, const DataSummary& data) {
    const Step units = data.shape.pixels() + settings.integer("model.hidden");
    return gibbsOptions(settings, static_cast<int>(std::min<Step>(units, 1'000'000)));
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
    fill("diagnostics.sweeps",
         data.shape.pixels() + settings.integer("model.hidden") > 100 ? 30 : 300);
    return settings;
}

TrainerOptions trainerOptions(const Settings& settings, const DataSummary& data) {
    const int batch = std::min(settings.count("train.batch"), data.trainingExamples);
    return {.seed = static_cast<std::uint64_t>(settings.integer("seed")),
            .batch = batch,
            .schedule = scheduleOf(settings),
            .momentum = settings.real("train.momentum"),
            .weightDecay = settings.real("train.weight_decay"),
            .sampler = samplerOf(settings, data, batch)};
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
    const double teams =
        settings.count("sampler.chains") + (sampler.method == "async" ? 3 * chains : 0);
    return floats * sizeof(float) + 2 * replicas * sizeof(LaneRandom) +
           teams * gibbsMemoryBytes(workersOnModel(settings, data), visible + hidden, 1);
}

}  // namespace tempera
