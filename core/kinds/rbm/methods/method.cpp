#include "kinds/rbm/methods/method.h"

#include "engine/kind.h"
#include "settings/choices.h"
#include "system/listed.h"

namespace tempera {

std::span<const MethodType> methodTypes() {
    static const std::array kTypes{
        TEMPERA_LISTED(MethodType, cdMethod),
        TEMPERA_LISTED(MethodType, pcdMethod),
        TEMPERA_LISTED(MethodType, fastPcdMethod),
        TEMPERA_LISTED(MethodType, parallelTemperingMethod),
        TEMPERA_LISTED(MethodType, temperedTransitionsMethod),
        TEMPERA_LISTED(MethodType, asynchronousMethod),
        TEMPERA_LISTED(MethodType, exactGradientMethod),
    };
    return kTypes;
}

const TextKey kTrainMethod(
    {.key = "train.method",
     .label = "Method",
     .fallback = "pt",

     .help = "Where the negative samples come from: chains started at the data (CD), chains "
             "that persist (PCD), the same under fast weights, parallel tempering, tempered "
             "transitions, or chains run by the workers of [sampler]. A small model can have "
             "the exact sum.",
     .takes = Takes::Live,
     .common = true});

const TextKey kSampleMethod(
    {.key = "sample.method",
     .label = "Method",
     .fallback = "gibbs",

     .help = "A step is one sweep of every chain or replica, or one trip and a sweep. Fast "
             "weights and asynchronous workers do not sample the model exactly.",
     .takes = Takes::Live,
     .common = true});

const Key<int> kBatch({.key = "train.batch",
                       .label = "Batch size",
                       .fallback = 1,
                       .least = 1,
                       .most = 1e7,
                       .unit = "examples",
                       .help = "Training examples in each update. CD runs one chain from each.",
                       .common = true});

const Key<int> kTrainChains({.key = "train.chains",
                             .label = "Chains",
                             .fallback = 1,
                             .least = 1,
                             .most = 1e9,
                             .help = "Persistent negative chains; with tempering, whole ladders.",
                             .takes = Takes::Live,
                             .common = true});

const Key<int> kSampleChains(
    {.key = "sample.chains",
     .label = "Chains",
     .fallback = 4,
     .least = 1,
     .most = 1e9,
     .help = "Chains at β = 1; with tempering, whole ladders. Diagnostics follow the first eight.",
     .common = true});

const Key<int> kGibbsSteps(
    {.key = "train.gibbs_steps",
     .label = "Sweeps per update",
     .fallback = 1,
     .least = 1,
     .most = 1e6,
     .help = "The k of CD-k and PCD-k. With tempering, swaps are tried after each sweep; with "
             "tempered transitions, a trip comes before each.",
     .takes = Takes::Live,
     .common = true});

const Key<bool> kAverageSteps(
    {.key = "train.average_steps",
     .label = "Use every sweep",
     .fallback = false,
     .help = "The state after each of the k sweeps is a negative sample, not only the last.",
     .takes = Takes::Live});

const Key<bool> kRoundWeights(
    {.key = "sample.round_weights",
     .label = "Round weights",
     .fallback = true,
     .help = "Block Gibbs and tempering sample a large model about twice as fast with its "
             "weights in 16 bits. That is done only if none moves by over 0.001."});

const Key<bool> kTrainRoundsWeights(
    {.key = "train.round_weights",
     .label = "Round weights",
     .fallback = true,
     .inOlderRuns = false,
     .help =
         "A model of 20,000 weights or more trains about twice as fast with its sums in 16 bits. "
         "The parameters and all scores keep their precision.",
     .takes = Takes::Live});

Keys chainKeys() {
    return {kTrainChains, kGibbsSteps, kAverageSteps};
}

std::pair<Setting, Keys> trainingMethodKeys() {
    std::vector<MethodType::Use> uses;
    for (const MethodType& type : methodTypes()) uses.push_back(type.training);
    return choicesAndKeys<MethodType::Use>(kTrainMethod, uses);
}

std::pair<Setting, Keys> samplingMethodKeys() {
    std::vector<MethodType::Use> uses;
    for (const MethodType& type : methodTypes()) {
        if (type.sampling) uses.push_back(*type.sampling);
    }
    return choicesAndKeys<MethodType::Use>(kSampleMethod, uses);
}

bool isSampling(const Settings& settings) {
    return settings[kKind] == kSamplingKindName;
}

const MethodType& methodTypeOf(const Settings& settings) {
    return *std::ranges::find_if(methodTypes(), [&](const MethodType& type) {
        if (!isSampling(settings)) return type.training.choice.value == settings[kTrainMethod];
        return type.sampling && type.sampling->choice.value == settings[kSampleMethod];
    });
}

bool methodUses(const Settings& settings, const Setting& key) {
    const MethodType& type = methodTypeOf(settings);
    return std::ranges::count((isSampling(settings) ? *type.sampling : type.training).keys, key.key,
                              &Setting::key) > 0;
}

Method methodOf(const Settings& settings, const DataSummary& data) {
    const Key<bool>& rounding = isSampling(settings) ? kRoundWeights : kTrainRoundsWeights;
    return methodTypeOf(settings).configure(
        settings, data,
        {.chains = settings[isSampling(settings) ? kSampleChains : kTrainChains],
         .sweeps = sweepsPerStep(settings),
         .averageSteps = methodUses(settings, kAverageSteps) && settings[kAverageSteps],
         .roundsWeights = methodUses(settings, rounding) && settings[rounding]});
}

int sweepsPerStep(const Settings& settings) {
    return methodUses(settings, kGibbsSteps) ? settings[kGibbsSteps] : 1;
}

int batchSize(const Settings& settings, const DataSummary& data) {
    return std::min(settings[isSampling(settings) ? kSampleChains : kBatch], data.trainingExamples);
}

void requireData(const Settings& settings, const DataSummary& data, const Setting& key) {
    if (!data.isPlaceholder()) return;
    refuseSetting(key.key, "{} = {} needs data; set data.source to what the model was trained on",
                  key.key, toText(settings.at(key.key)));
}

void requireBinary(const DataSummary& data, const Setting& key, std::string_view what) {
    if (data.units.isBinary()) return;
    refuseSetting(key.key, "{}, and this data has {}; change {}", what,
                  typesInWords(data.shape.pixels(), data.units), key.key);
}

}  // namespace tempera
