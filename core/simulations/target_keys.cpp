#include "simulations/kind.h"
#include "simulations/target_settings.h"

// The declarations of the keys; target_settings.cpp gives them their meaning.
namespace tempera {
namespace {

auto isIsingOn(const char* graph) {
    return [graph](const Settings& settings) {
        return settings.text("target.name") == "ising" && settings.text("target.graph") == graph;
    };
}

std::vector<Setting> gaussianSettings() {
    using enum SettingType;
    return {
        {.key = "target.correlation",
         .label = "Correlation",
         .type = Real,
         .fallback = 0.9,
         .least = -0.999,
         .most = 0.999,
         .help = "Of the two coordinates of the target \"correlated\".",
         .takes = Takes::Live,
         .common = true,
         .slider = true,
         .applies = whenIs("target.name", "correlated")},
        {.key = "target.precision",
         .label = "Precision",
         .type = Source,
         .automatic = "none",
         .help = "For the target \"gaussian\": a symmetric positive definite matrix of 2 to 300 "
                 "rows, as a text table or .npy.",
         .common = true,
         .replaces = "target.covariance",
         .applies = whenIs("target.name", "gaussian")},
        {.key = "target.covariance",
         .label = "Covariance",
         .type = Source,
         .automatic = "none",
         .help = "The inverse of the precision, in its place.",
         .common = true,
         .replaces = "target.precision",
         .applies = whenIs("target.name", "gaussian")},
        {.key = "target.points",
         .label = "Points",
         .type = Integer,
         .fallback = 240,
         .least = 2,
         .most = 1e6,
         .help = "Observations of the Gaussian process.",
         .common = true,
         .applies = whenIs("target.name", "gp")},
        {.key = "target.block",
         .label = "Block size",
         .type = Integer,
         .automatic = "20 for gp, otherwise 1",
         .least = 1,
         .most = 100,
         .help = "Consecutive coordinates of a Gaussian target that are drawn together, exactly.",
         .applies = hasGaussianTarget},
        {.key = "target.start",
         .label = "Start",
         .type = Real,
         .fallback = 0.0,
         .least = -1e4,
         .most = 1e4,
         .help = "Every coordinate of a Gaussian target's first chain starts here.",
         .applies = hasGaussianTarget},
    };
}

std::vector<Setting> isingSettings() {
    using enum SettingType;
    return {
        {.key = "target.graph",
         .label = "Graph",
         .type = Choice,
         .fallback = "grid",
         .choices = {{"grid", "Grid"}, {"random", "Random"}},
         .help = "The Ising model lives on a periodic square grid, or a random graph of degree 3.",
         .common = true,
         .applies = whenIs("target.name", "ising")},
        {.key = "target.side",
         .label = "Side",
         .type = Integer,
         .fallback = 32,
         .least = 3,
         .most = 256,
         .unit = "spins",
         .help = "Of the grid.",
         .common = true,
         .applies = isIsingOn("grid")},
        {.key = "target.sites",
         .label = "Spins",
         .type = Integer,
         .fallback = 1000,
         .least = 4,
         .most = 10'000,
         .help = "Of the random graph; an even number.",
         .common = true,
         .applies = isIsingOn("random")},
        {.key = "target.beta",
         .label = "Coupling β",
         .type = Real,
         .fallback = 0.2,
         .most = 1,
         .help = "The inverse temperature. The grid orders above 0.44, and the graph above 0.55.",
         .takes = Takes::Live,
         .common = true,
         .slider = true,
         .applies = whenIs("target.name", "ising")},
        {.key = "target.trials",
         .label = "Coupling trials",
         .type = Integer,
         .fallback = 1000,
         .least = 1,
         .most = 100'000,
         .help = "On the random graph, with shared memory or the sequential sampler: runs that "
                 "measure the mixing time, one in every hundredth round.",
         .applies = runsCouplingTrials},
    };
}

std::vector<Setting> fixedRbmSettings() {
    using enum SettingType;
    return {
        {.key = "target.model",
         .label = "Model",
         .type = Source,
         .fallback = "four-modes",
         .choices = {{"four-modes", "Four modes"}},
         .help = "The RBM to sample: a small one with four modes, or an .npz file.",
         .common = true,
         .applies = whenIs("target.name", "rbm")},
        {.key = "target.strength",
         .label = "Weights",
         .type = Real,
         .fallback = 3.0,
         .most = 10,
         .help = "Of the built-in RBM. The larger they are, the deeper its modes.",
         .takes = Takes::Live,
         .common = true,
         .slider = true,
         .applies =
             [](const Settings& settings) {
                 return settings.text("target.name") == "rbm" &&
                        settings.text("target.model") == "four-modes";
             }},
    };
}

}  // namespace

std::vector<Setting> targetSettings() {
    const Setting name{.key = "target.name",
                       .label = "Target",
                       .type = SettingType::Choice,
                       .fallback = "exponential",
                       .choices = {{"exponential", "Exponential"},
                                   {"near-singular", "Near-singular"},
                                   {"correlated", "2-d Gaussian"},
                                   {"gaussian", "Own matrix"},
                                   {"gp", "GP regression"},
                                   {"two-bits", "Two bits"},
                                   {"ising", "Ising model"},
                                   {"rbm", "RBM"}},
                       .help = "The distribution to sample.",
                       .common = true};
    return onlyFor({"async"},
                   Schema{{name}, gaussianSettings(), isingSettings(), fixedRbmSettings()}.all());
}

}  // namespace tempera
