#include "data/sources.h"
#include "engine/evaluation.h"
#include "engine/experiment.h"

// The declarations of the keys; evaluation.cpp gives them their meaning.
namespace tempera {
namespace {

auto whenMethodIs(const char* method) {
    return
        [method](const Settings& settings) { return settings.text("evaluate.method") == method; };
}

bool drawsSamples(const Settings& settings) {
    return whenMethodIs("parzen")(settings) &&
           settings.text("evaluate.samples_from") != "training-set";
}

std::vector<Setting> partitionSettings() {
    using enum SettingType;
    return {
        {.key = "evaluate.method",
         .label = "Method",
         .type = Choice,
         .fallback = "ais",
         .choices = {{"exact", "Exact sum"},
                     {"ais", "AIS"},
                     {"stepping-stones", "Stepping stones"},
                     {"parzen", "Parzen"}},
         .help = "The first three give log Z and the log-likelihood; the last scores samples."},
        {.key = "evaluate.split",
         .label = "Examples",
         .type = Choice,
         .fallback = "train",
         .choices = {{"train", "Training set"},
                     {"validation", "Validation set"},
                     {"test", "Test set"}},
         .help = "The part of the data that is scored."},
        {.key = "evaluate.steps",
         .label = "Annealing steps",
         .type = Integer,
         .fallback = 10'000,
         .least = 1,
         .most = 1e7,
         .help = "Evenly spaced betas, with a sweep at each. More close the gap to reverse AIS.",
         .applies = whenMethodIs("ais")},
        {.key = "evaluate.chains",
         .label = "Chains",
         .type = Integer,
         .fallback = 100,
         .least = 2,
         .most = 1e5,
         .help =
             "Independent runs of AIS, and examples for reverse AIS; or Gibbs chains for Parzen.",
         .applies =
             [](const Settings& settings) {
                 return whenMethodIs("ais")(settings) || drawsSamples(settings);
             }},
        {.key = "evaluate.replicas",
         .label = "Replicas",
         .type = Integer,
         .fallback = 100,
         .least = 2,
         .most = 1000,
         .help = "Evenly spaced rungs of each ladder.",
         .applies = whenMethodIs("stepping-stones")},
        {.key = "evaluate.scans",
         .label = "Scans",
         .type = Integer,
         .fallback = 5000,
         .least = 10,
         .most = 1e8,
         .help = "Sweeps of each rung.",
         .applies = whenMethodIs("stepping-stones")},
        {.key = "evaluate.ladders",
         .label = "Ladders",
         .type = Integer,
         .fallback = 4,
         .least = 2,
         .most = 1000,
         .help = "Independent ladders, whose spread gives the error.",
         .applies = whenMethodIs("stepping-stones")},
    };
}

std::vector<Setting> parzenSettings() {
    using enum SettingType;
    return {
        {.key = "evaluate.samples_from",
         .label = "Samples",
         .type = Choice,
         .fallback = "examples",
         .choices = {{"examples", "Gibbs, examples"},
                     {"random", "Gibbs, random"},
                     {"training-set", "Training set"}},
         .help =
             "Gibbs chains that start at the scored examples or at random; or the first training "
             "images, as the mark to aim for.",
         .applies = whenMethodIs("parzen")},
        {.key = "evaluate.samples",
         .label = "Sample count",
         .type = Integer,
         .fallback = 10'000,
         .least = 1,
         .most = 1e5,
         .help = "The centres of the Parzen windows.",
         .applies = whenMethodIs("parzen")},
        {.key = "evaluate.spacing",
         .label = "Sweeps apart",
         .type = Integer,
         .fallback = 100,
         .least = 1,
         .most = 1e6,
         .help = "Sweeps of a chain before each of its samples.",
         .applies = drawsSamples},
        {.key = "evaluate.sigma",
         .label = "Window width",
         .type = Real,
         .automatic = "by a grid search",
         .least = 0.01,
         .most = 100,
         .help =
             "The windows' sd, on a grey scale from 0 to 1. The search never looks at the model.",
         .applies = whenMethodIs("parzen")},
    };
}

}  // namespace

std::vector<Setting> evaluateSettings() {
    return Schema{partitionSettings(), parzenSettings()}.all();
}

const Schema& evaluationSchema() {
    static const Schema kSchema{
        evaluateSettings(), dataSettings(), {experimentSchema().at("seed")}};
    return kSchema;
}

Settings evaluationSettingsOf(const ArmRecording& arm) {
    Settings settings;
    for (const auto& [key, value] : arm.settings) {
        if (evaluationSchema().find(key)) settings.set(key, value);
    }
    // Another seed should repeat the estimate, on the same data.
    if (!settings.has("data.seed")) settings.set("data.seed", settings.at("seed"));
    return settings;
}

}  // namespace tempera
