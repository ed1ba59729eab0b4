#include "kinds/rbm/likelihood/evaluation_settings.h"

#include "data/sources.h"
#include "engine/loader.h"
#include "settings/seed.h"

namespace tempera {
namespace {

Condition scoresBy(ScoringMethod method) {
    return whenIs(kScoringMethod, method);
}

bool runsAis(const Settings& settings) {
    return settings[kScoringMethod] == ScoringMethod::Auto ||
           settings[kScoringMethod] == ScoringMethod::Ais;
}

bool drawsSamples(const Settings& settings) {
    return settings[kScoringMethod] == ScoringMethod::Parzen &&
           settings[kSamplesFrom] != "training-set";
}

bool drawsTempered(const Settings& settings) {
    return drawsSamples(settings) && settings[kSamplesFrom] == "tempered";
}

}  // namespace

const Key<ScoringMethod> kScoringMethod(
    {.key = "evaluate.method",
     .label = "Method",
     .fallback = "auto",
     .choices = {{"auto", "Exact if cheap, else AIS"},
                 {"exact", "Exact sum"},
                 {"ais", "AIS"},
                 {"stepping-stones", "Stepping stones"},
                 {"parzen", "Parzen"},
                 {"probe", "Linear probe"}},
     .help = "Parzen scores samples, and the probe classifies by the hidden units. The others give "
             "log Z and the log-likelihood."});

const TextKey kScoredSplit(
    {.key = "evaluate.split",
     .label = "Examples",
     .fallback = "train",
     .choices = {{"train", "Training set"}, {"validation", "Validation set"}, {"test", "Test set"}},
     .help = "The part of the data that is scored. The probe learns from the training set, and so "
             "in its place is scored on the test set, or else the validation set."});

const Key<int> kAnnealingSteps(
    {.key = "evaluate.steps",
     .label = "Annealing steps",
     .fallback = 10'000,
     .least = 1,
     .most = 1e7,
     .help = "Evenly spaced betas, with a sweep at each. More close the gap to reverse AIS.",
     .applies = runsAis});

const Key<int> kScoringChains(
    {.key = "evaluate.chains",
     .label = "Chains",
     .automatic = "100, or 4 tempered ladders",
     .least = 2,
     .most = 1e5,
     .help = "Independent runs of AIS, and examples for reverse AIS; or the chains that draw "
             "samples for Parzen.",
     .applies = [](const Settings& all) { return runsAis(all) || drawsSamples(all); }});

const Key<int> kScoringReplicas({.key = "evaluate.replicas",
                                 .label = "Replicas",
                                 .automatic = "100, or 50 for Parzen",
                                 .least = 2,
                                 .most = 1000,
                                 .help = "Evenly spaced rungs of each ladder.",
                                 .applies = [](const Settings& all) {
                                     return all[kScoringMethod] == ScoringMethod::SteppingStones ||
                                            drawsTempered(all);
                                 }});

const Key<int> kScoringScans({.key = "evaluate.scans",
                              .label = "Scans",
                              .fallback = 5000,
                              .least = 10,
                              .most = 1e8,
                              .help = "Sweeps of each rung.",
                              .applies = scoresBy(ScoringMethod::SteppingStones)});

const Key<int> kScoringLadders({.key = "evaluate.ladders",
                                .label = "Ladders",
                                .fallback = 4,
                                .least = 2,
                                .most = 1000,
                                .help = "Independent ladders, whose spread gives the error.",
                                .applies = scoresBy(ScoringMethod::SteppingStones)});

const TextKey kSamplesFrom(
    {.key = "evaluate.samples_from",
     .label = "Samples",
     .fallback = "examples",
     .choices = {{"examples", "Gibbs, examples"},
                 {"random", "Gibbs, random"},
                 {"tempered", "Tempering"},
                 {"fast-weights", "Fast weights"},
                 {"training-set", "Training set"}},
     .help = "Gibbs chains that start at the scored examples or at random, parallel tempering "
             "or fast weights; or the first training images, as the mark to aim for.",
     .applies = scoresBy(ScoringMethod::Parzen)});

const Key<int> kSampleCount({.key = "evaluate.samples",
                             .label = "Sample count",
                             .fallback = 10'000,
                             .least = 1,
                             .most = 1e5,
                             .help = "The centres of the Parzen windows.",
                             .applies = scoresBy(ScoringMethod::Parzen)});

const Key<int> kImagesScored({.key = "evaluate.images",
                              .label = "Images scored",
                              .automatic = "all",
                              .least = 2,
                              .most = 1e7,
                              .help = "The first so many of the split are scored.",
                              .applies = scoresBy(ScoringMethod::Parzen)});

const Key<double> kScoringHottest({.key = "evaluate.beta_min",
                                   .label = "Hottest β",
                                   .fallback = 0.5,
                                   .most = 1,
                                   .help = "Of the ladders that draw the samples.",
                                   .applies = drawsTempered});

const Key<int> kSweepsApart({.key = "evaluate.spacing",
                             .label = "Sweeps apart",
                             .automatic = "100, or 2 with tempering",
                             .least = 1,
                             .most = 1e6,
                             .help = "Sweeps of a chain before each of its samples.",
                             .applies = drawsSamples});

const Key<double> kWindowWidth(
    {.key = "evaluate.sigma",
     .label = "Window width",
     .automatic = "by a grid search",
     .least = 0.01,
     .most = 100,
     .help = "The windows' sd, on a grey scale from 0 to 1. The search never looks at the model.",
     .applies = scoresBy(ScoringMethod::Parzen)});

const Key<int> kLabelsUsed(
    {.key = "evaluate.labels",
     .label = "Labels used",
     .automatic = "all",
     .least = 2,
     .most = 1e9,
     .help = "The probe learns from so many training examples, chosen at random.",
     .applies = scoresBy(ScoringMethod::Probe)});

Keys evaluateSettings() {
    return {kScoringMethod,  kScoredSplit,    kAnnealingSteps, kScoringChains, kScoringReplicas,
            kScoringScans,   kScoringLadders, kSamplesFrom,    kSampleCount,   kImagesScored,
            kScoringHottest, kSweepsApart,    kWindowWidth,    kLabelsUsed};
}

const Schema& evaluationSchema() {
    static const Schema kSchema{evaluateSettings(), dataSettings(), {kSeed}};
    return kSchema;
}

Settings evaluationSettingsOf(const ArmRecording& arm) {
    Settings settings = dataSettingsOf(arm.settings);
    settings.set(kSeed, arm.settings[kSeed]);
    return settings;
}

}  // namespace tempera
