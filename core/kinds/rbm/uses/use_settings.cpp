#include "kinds/rbm/uses/use_settings.h"

#include "data/sources.h"
#include "settings/seed.h"

namespace tempera {
namespace {

bool rewritesRows(const Settings& settings) {
    return settings[kApplication] == Application::Fill ||
           settings[kApplication] == Application::Denoise;
}

}  // namespace

const Key<Application> kApplication(
    {.key = "apply.what",
     .label = "For each row",
     .fallback = "features",
     .choices = {{"features", "Hidden features"},
                 {"scores", "A score"},
                 {"fill", "Fill in blanks"},
                 {"denoise", "Denoise"},
                 {"classes", "A class"}},
     .help = "The means of the hidden units; the free energy and log-likelihood; the row with its "
             "blanks filled in; its reconstruction; or its class by a linear probe."});

const Key<Answer> kAnswer(
    {.key = "apply.answer",
     .label = "Values are",
     .fallback = "auto",
     .choices = {{"auto", "Automatic"},
                 {"draw", "Drawn"},
                 {"likeliest", "The likeliest"},
                 {"mean", "Means"}},
     .help = "One draw, the best guess, or that with a probability in place of each bit. Automatic "
             "means a draw for blanks, and the best guess for denoising.",
     .applies = rewritesRows});

const Key<int> kApplySweeps({.key = "apply.sweeps",
                             .label = "Sweeps",
                             .fallback = 400,
                             .least = 4,
                             .most = 1e7,
                             .help = "Of each clamped chain. It is cooled from noise in the first "
                                     "quarter, and averaged over the second half.",
                             .applies = whenIs(kApplication, Application::Fill)});

const Key<int> kApplyReplicas({.key = "apply.replicas",
                               .label = "Replicas",
                               .automatic = "8, or 1 for a model of over 100 visible units",
                               .least = 1,
                               .most = 32,
                               .help = "With several, each clamped chain is the cold end of a "
                                       "ladder down to β = 0.02, and can change clusters.",
                               .applies = whenIs(kApplication, Application::Fill)});

const Key<int> kApplySteps({.key = "apply.steps",
                            .label = "Annealing steps",
                            .fallback = 10'000,
                            .least = 1,
                            .most = 1e7,
                            .help = "Of AIS, which gives log Z where the exact sum is not cheap.",
                            .applies = whenIs(kApplication, Application::Scores)});

const TextKey kLabelledData(
    {.key = "apply.labelled",
     .label = "Labels from",
     .type = SettingType::Source,
     .fallback = "training",
     .choices = {{"training", "The training set"}, {"mnist", "MNIST digits"}},
     .help = "The labelled examples that the probe learns from. A model file does not know its "
             "training set, so there the default is the data itself.",
     .takesFolder = true,
     .applies = whenIs(kApplication, Application::Classes)});

Keys applySettings() {
    return {kApplication, kAnswer, kApplySweeps, kApplyReplicas, kApplySteps, kLabelledData};
}

const Schema& applySchema() {
    static const Schema kSchema{applySettings(), dataSettings(), {kSeed}};
    return kSchema;
}

const Key<std::int64_t> kDrawCount({.key = "draw.count",
                                    .label = "Samples",
                                    .fallback = 1000,
                                    .least = 1,
                                    .most = 1e9,
                                    .help = "The rows to write."});

const Key<bool> kDrawsTempered(
    {.key = "draw.tempered",
     .label = "Tempering",
     .fallback = false,
     .help = "Each chain is the cold end of a ladder, and not block Gibbs alone. It starts as true "
             "for a table of up to 100 units with Gaussian ones."});

const Key<int> kDrawChains(
    {.key = "draw.chains",
     .label = "Chains",
     .automatic = "100, or 8 with tempering",
     .least = 4,
     .most = 1e4,
     .help = "Independent chains, each cooled from noise. The verdict is on the first 16."});

const Key<int> kDrawBurnIn({.key = "draw.burn_in",
                            .label = "Burn-in",
                            .fallback = 1000,
                            .least = 2,
                            .most = 1e8,
                            .unit = "sweeps",
                            .help = "Before the first sample. The first half cools the chains."});

const Key<int> kDrawSpacing({.key = "draw.spacing",
                             .label = "Sweeps apart",
                             .automatic = "20, or more if the chains would make under 2,000 sweeps",
                             .least = 1,
                             .most = 1e6,
                             .help = "Sweeps of a chain before each of its samples."});

const Key<int> kDrawReplicas({.key = "draw.replicas",
                              .label = "Replicas",
                              .fallback = 20,
                              .least = 2,
                              .most = 1000,
                              .help = "Evenly spaced rungs of each ladder.",
                              .applies = whenIs(kDrawsTempered, true)});

const Key<double> kDrawHottest({.key = "draw.beta_min",
                                .label = "Hottest β",
                                .fallback = 0.0,
                                .most = 1,
                                .help = "Of those ladders.",
                                .applies = whenIs(kDrawsTempered, true)});

const Key<bool> kDrawsMeans({.key = "draw.means",
                             .label = "Without noise",
                             .fallback = false,
                             .help = "Writes the means given each sample's hidden state, such as "
                                     "grey images, in place of the sample."});

Keys drawSettings() {
    return {kDrawCount,  kDrawsMeans,  kDrawsTempered, kDrawChains,
            kDrawBurnIn, kDrawSpacing, kDrawReplicas,  kDrawHottest};
}

const Schema& drawSchema() {
    static const Schema kSchema{drawSettings(), {kSeed}};
    return kSchema;
}

}  // namespace tempera
