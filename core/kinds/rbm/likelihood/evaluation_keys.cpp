#include "data/sources.h"
#include "kinds/rbm/likelihood/evaluation.h"
#include "kinds/rbm/sampling/fixed_model.h"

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

bool drawsTempered(const Settings& settings) {
    return drawsSamples(settings) && settings.text("evaluate.samples_from") == "tempered";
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
         .automatic = "100, or 4 tempered ladders",
         .least = 2,
         .most = 1e5,
         .help = "Independent runs of AIS, and examples for reverse AIS; or the chains that draw "
                 "samples for Parzen.",
         .applies =
             [](const Settings& settings) {
                 return whenMethodIs("ais")(settings) || drawsSamples(settings);
             }},
        {.key = "evaluate.replicas",
         .label = "Replicas",
         .type = Integer,
         .automatic = "100, or 50 for Parzen",
         .least = 2,
         .most = 1000,
         .help = "Evenly spaced rungs of each ladder.",
         .applies =
             [](const Settings& settings) {
                 return whenMethodIs("stepping-stones")(settings) || drawsTempered(settings);
             }},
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
                     {"tempered", "Tempering"},
                     {"fast-weights", "Fast weights"},
                     {"training-set", "Training set"}},
         .help = "Gibbs chains that start at the scored examples or at random, parallel tempering "
                 "or fast weights; or the first training images, as the mark to aim for.",
         .applies = whenMethodIs("parzen")},
        {.key = "evaluate.samples",
         .label = "Sample count",
         .type = Integer,
         .fallback = 10'000,
         .least = 1,
         .most = 1e5,
         .help = "The centres of the Parzen windows.",
         .applies = whenMethodIs("parzen")},
        {.key = "evaluate.images",
         .label = "Images scored",
         .type = Integer,
         .automatic = "all",
         .least = 2,
         .most = 1e7,
         .help = "The first so many of the split are scored.",
         .applies = whenMethodIs("parzen")},
        {.key = "evaluate.beta_min",
         .label = "Hottest β",
         .type = Real,
         .fallback = 0.5,
         .most = 1,
         .help = "Of the ladders that draw the samples.",
         .applies = drawsTempered},
        {.key = "evaluate.spacing",
         .label = "Sweeps apart",
         .type = Integer,
         .automatic = "100, or 2 with tempering",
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
    Settings settings = dataSettingsOf(arm.settings);
    settings.set("seed", arm.settings.at("seed"));
    return settings;
}

}  // namespace tempera
