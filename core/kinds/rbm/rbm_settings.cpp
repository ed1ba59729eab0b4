#include "kinds/rbm/rbm_settings.h"

#include "kinds/gibbs/samplers/sampler_settings.h"
#include "kinds/rbm/methods/exact_gradient.h"
#include "kinds/rbm/model/model_file.h"
#include "system/input_error.h"
#include "system/words.h"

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
    if (settings.text("tempering.spacing") != "geometric") return evenBetas(rungs, hottest);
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

void addLadder(const Settings& settings, SamplerOptions& sampler) {
    constexpr Step kTuningRound = 2000;
    sampler.baseRateHotEnd = settings.text("tempering.hot_end") == "base-rates";
    const bool tuned =
        settings.text("tempering.spacing") == "tuned" && settings.list("tempering.betas").empty();
    if (!isTempered(settings)) {
        if (tuned) {
            refuseSetting("tempering.spacing",
                          "tempered transitions make no swaps to tune by; set tempering.spacing to "
                          "even or geometric, or type in the betas of a tuned ladder");
        }
        sampler.tripBetas = betasOf(settings);
        return;
    }
    sampler.betas = betasOf(settings);
    const bool random = settings.text("tempering.swaps") == "random";
    sampler.swapOrder = random ? SwapOrder::Random : SwapOrder::Alternating;
    if (!tuned) return;
    sampler.tuningRound = isSampling(settings) ? kMostSteps : kTuningRound;
    if (settings.has("tempering.tune_every"))
        sampler.tuningRound = settings.integer("tempering.tune_every");
}

int smallerLayer(const Settings& settings, const DataSummary& data) {
    return std::min(settings.count("model.hidden"), data.shape.pixels());
}

// Keys that do not apply are left out, so that changing one does not disturb the sampler.
SamplerOptions samplerOf(const Settings& settings, const DataSummary& data, int batch) {
    const std::string table = isSampling(settings) ? "sample." : "train.";
    SamplerOptions sampler;
    sampler.method = methodOf(settings);
    sampler.chains = sampler.method == "cd" ? batch : settings.count(table + "chains");
    sampler.sweeps = static_cast<int>(sweepsPerStep(settings));
    sampler.averageSteps =
        !isSampling(settings) && sampler.method != "exact" && settings.flag("train.average_steps");
    if (sampler.method == "fpcd") {
        sampler.fastRate = settings.real(table + "fast_rate");
        sampler.fastDecay = settings.real(table + "fast_decay");
    }
    sampler.roundsWeights = isSampling(settings) && settings.flag("sample.round_weights") &&
                            (sampler.method == "pcd" || sampler.method == "pt");
    if (sampler.method == "async") sampler.workers = workersOnModel(settings, data);
    if (const int units = smallerLayer(settings, data);
        sampler.method == "exact" && units > ExactPhase::kMostUnits) {
        refuseSetting(
            "train.method",
            "the exact gradient would sum 2^{0} terms in every update, as the smaller layer has "
            "{0} units; the limit is {1}. Lower model.hidden, or use the method pt",
            units, ExactPhase::kMostUnits);
    }
    if (hasBetas(settings)) addLadder(settings, sampler);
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
            parameters.visibleBias = baseLogOdds(data.train.pixels);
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

bool isSampling(const Settings& settings) {
    return settings.text("kind") == "sample";
}

std::string methodOf(const Settings& settings) {
    if (!isSampling(settings)) return settings.text("train.method");
    const std::string& method = settings.text("sample.method");
    if (method == "gibbs") return "pcd";
    return method == "fast-weights" ? "fpcd" : method;
}

bool isTempered(const Settings& settings) {
    return methodOf(settings) == "pt";
}

bool hasBetas(const Settings& settings) {
    return isTempered(settings) || methodOf(settings) == "tempered-transitions";
}

Step sweepsPerStep(const Settings& settings) {
    return isSampling(settings) || methodOf(settings) == "exact"
               ? 1
               : settings.integer("train.gibbs_steps");
}

bool hasExactLikelihood(const Settings& settings, const DataSummary& data) {
    return smallerLayer(settings, data) <= settings.count("measure.exact_units");
}

GibbsOptions workersOnModel(const Settings& settings, const DataSummary& data) {
    const Step units = data.shape.pixels() + settings.integer("model.hidden");
    return gibbsOptions(settings, static_cast<int>(std::min<Step>(units, 1'000'000)));
}

Step filmSpacing(const Settings& settings) {
    const Step sweeps = sweepsPerStep(settings);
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
    fill("measure.ais_every", std::max<Step>(1000, settings.integer("steps") / 20));
    fill("record.film_sweeps", settings.integer("train.gibbs_steps"));
    fill("diagnostics.sweeps",
         data.shape.pixels() + settings.integer("model.hidden") > 100 ? 30 : 300);
    return settings;
}

TrainerOptions trainerOptions(const Settings& settings, const DataSummary& data) {
    const auto seed = static_cast<std::uint64_t>(settings.integer("seed"));
    const int batch =
        std::min(settings.count(isSampling(settings) ? "sample.chains" : "train.batch"),
                 data.trainingExamples);
    if (isSampling(settings))
        return {.seed = seed,
                .batch = batch,
                .sampler = samplerOf(settings, data, batch),
                .frozen = true};
    return {.seed = seed,
            .batch = batch,
            .schedule = scheduleOf(settings),
            .momentum = settings.real("train.momentum"),
            .weightDecay = settings.real("train.weight_decay"),
            .sampler = samplerOf(settings, data, batch),
            .centred = settings.flag("train.centred")};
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
    const double summed = sampler.method == "exact" ? std::exp2(smallerLayer(settings, data)) : 0;
    const double scratchRows = 256 + summed + (sampler.tripBetas.empty() ? 0 : 2 * chains) +
                               (sampler.baseRateHotEnd ? 2 * replicas : 0);
    const double floats = copies * visible * hidden +
                          (replicas + scratchRows) * (visible + hidden) +
                          examples * (hidden + visible / 16);
    const double teams = (isSampling(settings) ? 0 : settings.count("sampler.chains")) +
                         (sampler.method == "async" ? 3 * chains : 0);
    return floats * sizeof(float) + 2 * replicas * sizeof(LaneRandom) +
           teams * gibbsMemoryBytes(workersOnModel(settings, data), visible + hidden, 1);
}

}  // namespace tempera
