#include "engine/kind.h"
#include "kinds/gibbs/targets/target_settings.h"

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
         .help = "For the target \"gaussian\": a symmetric positive definite matrix, as a text "
                 "table or .npy of up to 300 rows, or in Matrix Market form of up to a million.",
         .common = true,
         .replaces = "target.covariance",
         .applies = whenIs("target.name", "gaussian")},
        {.key = "target.covariance",
         .label = "Covariance",
         .type = Source,
         .automatic = "none",
         .help = "The inverse of the precision, in its place; up to 300 rows.",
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
        {.key = "target.sample_parameters",
         .label = "Sample variances",
         .type = Flag,
         .fallback = false,
         .help = "The Gaussian process's mean, signal variance and noise variance are sampled too, "
                 "whenever the state is traced.",
         .common = true,
         .applies = whenIs("target.name", "gp")},
        {.key = "target.block",
         .label = "Block size",
         .type = Integer,
         .automatic = "for gp 20, or 500 beyond 10,000 points; otherwise 1",
         .least = 1,
         .most = 1000,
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
         .most = 1024,
         .unit = "spins",
         .help = "Of the grid.",
         .common = true,
         .applies = isIsingOn("grid")},
        {.key = "target.sites",
         .label = "Spins",
         .type = Integer,
         .fallback = 1000,
         .least = 4,
         .most = 1e6,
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
         .help = "On a random graph of up to 10,000 spins, with simulated shared memory or the "
                 "sequential sampler: runs that "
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

std::vector<Setting> topicSettings() {
    using enum SettingType;
    const auto isFromFile = [](const Settings& settings) {
        return isTopicModel(settings) && !hasBuiltInCorpus(settings);
    };
    return {
        {.key = "target.corpus",
         .label = "Corpus",
         .type = Source,
         .fallback = "rows-and-columns",
         .choices = {{"rows-and-columns", "Rows, columns"}},
         .help = "Documents whose topics are the rows and columns of a grid; or LDA-C, UCI "
                 "bag-of-words, a document to a line, or a folder of text files.",
         .common = true,
         .applies = isTopicModel},
        {.key = "target.vocabulary",
         .label = "Vocabulary",
         .type = Source,
         .automatic = "the one beside it",
         .help = "For a corpus of counts: its words, one to a line.",
         .applies = isFromFile},
        {.key = "target.stop_words",
         .label = "Stop words",
         .type = Source,
         .fallback = "english",
         .choices = {{"english", "English"}, {"none", "None"}},
         .help = "Words to leave out: a built-in list, or a file of them.",
         .applies = isFromFile},
        {.key = "target.topics",
         .label = "Topics",
         .type = Integer,
         .automatic = "20; built in, 10",
         .least = 2,
         .most = 1000,
         .help = "The number of topics to find.",
         .common = true,
         .applies = isTopicModel},
        {.key = "target.topic_prior",
         .label = "Topic prior α",
         .type = Real,
         .fallback = 0.1,
         .least = 1e-6,
         .most = 1000,
         .help = "The Dirichlet prior of a document's topics. The smaller, the fewer it uses.",
         .applies = isTopicModel},
        {.key = "target.word_prior",
         .label = "Word prior β",
         .type = Real,
         .fallback = 0.01,
         .least = 1e-6,
         .most = 1000,
         .help = "The Dirichlet prior of a topic's words.",
         .applies = isTopicModel},
        {.key = "target.held_out",
         .label = "Share held out",
         .type = Real,
         .fallback = 0.1,
         .least = 0.001,
         .most = 0.9,
         .help = "Of the tokens, for the perplexity. They are the same for every seed.",
         .applies = isTopicModel},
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
                                   {"rbm", "RBM"},
                                   {"lda", "Topic model"}},
                       .help = "The distribution to sample.",
                       .common = true};
    return onlyFor(
        {"async"},
        Schema{{name}, gaussianSettings(), isingSettings(), fixedRbmSettings(), topicSettings()}
            .all());
}

}  // namespace tempera
