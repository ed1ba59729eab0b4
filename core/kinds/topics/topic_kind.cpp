
#include "kinds/topics/topic_kind.h"

#include <fmt/format.h>

#include "kinds/gibbs/gibbs_kind.h"
#include "kinds/gibbs/samplers/sampler.h"
#include "kinds/gibbs/targets/target_type.h"
#include "kinds/topics/corpora.h"
#include "kinds/topics/corpus_settings.h"
#include "kinds/topics/top_words.h"
#include "kinds/topics/topic_chain.h"
#include "mcmc/diagnostics/analysis.h"
#include "record/run_keys.h"
#include "settings/choices.h"
#include "settings/seed.h"
#include "system/files.h"
#include "system/paths.h"
#include "system/words.h"

// Topic models. In settings and files they are the kind "async" with one of them as the target.
namespace tempera {
namespace {

constexpr const char* kTopicVariable = "Held-out log-likelihood";

constexpr const char* kLdaName = "lda";
constexpr Step kUsualTopicSweeps = 400;

const TopicModelType& topicModelTypeOf(const Settings& settings) {
    return chosenType(settings[kTargetName], topicModelTypes());
}

bool isMadeToWait(const Settings& settings) {
    return topicModelTypeOf(settings).meetsAfterEverySweep &&
           samplerTypeOf(settings).timing == GibbsOptions::Asynchronous;
}

double meanLogOf(const std::vector<double>& values) {
    double sum = 0;
    for (const double value : values) sum += std::log(value);
    return sum / static_cast<double>(values.size());
}

class TopicSampling final : public Simulation {
public:
    TopicSampling(const Settings& settings, std::shared_ptr<const SplitCorpus> corpus)
        : corpus_(std::move(corpus)),
          chain_(corpus_->training,
                 topicModelTypeOf(settings).make(settings,
                                                 static_cast<int>(corpus_->vocabulary.size())),
                 settings[kSeed]),
          spacing_(settings[kTraceSpacing]),
          burnIn_(settings[kSamplerBurnIn]),
          hasPictures_(hasBuiltInCorpus(settings)),
          traces_(1, 1, settings[kDrawsJudged]),
          summedProbabilities_(corpus_->heldOut.words.size()) {
        chain_.setSampler(gibbsOptions(settings, corpus_->training.count()), delaysOf(settings));
        observe();
    }

    Step step() const override { return step_; }

    bool advanceTo(Step goal, ThreadPool& pool) override {
        constexpr Step kMostTokensUnchecked = 5'000'000;
        const Step longest =
            divideRoundingUp<Step>(kMostTokensUnchecked, std::ssize(chain_.topics) + 1);
        while (step_ < goal) {
            const bool looks = ++step_ % spacing_ == 0;
            // Real workers that never wait do their sweeps in one go, when the next look is due.
            if (!looks && chain_.options.isReal() && chain_.options.isAsynchronous()) continue;
            while (chain_.sweep < step_) {
                pool.throwIfCancelled();
                chain_.advance(std::min(longest, step_ - chain_.sweep));
            }
            if (looks) observe();
        }
        return true;
    }

    Report report(bool lasting) override {
        Report report{.step = step_, .lasting = lasting, .clock = Clock()};
        const double averaged =
            samples_ > 0 ? meanLogOf(summedProbabilities_) - std::log(static_cast<double>(samples_))
                         : logLikelihood_;
        report.values = {{series::kPerplexity, std::exp(-averaged)},
                         {series::kSamplePerplexity, std::exp(-logLikelihood_)}};
        const auto spacing = static_cast<double>(spacing_);
        const auto age = static_cast<double>(step_ % spacing_);
        traces_.addTo(report, spacing, age);
        chain_.staleness.addTo(report);
        chain_.model->addTo(report, chain_);
        addTopics(report);
        return report;
    }

    Measurement diagnosis() const override {
        return [sample = traces_.sample(0.5)](ThreadPool& pool) {
            return analyse(sample,
                           {.variables = {{kTopicVariable}},
                            .doubt = Verdict{Verdict::CannotTell,
                                             "the perplexity has settled, but one chain cannot "
                                             "show other modes"},
                            .remedies = {.slowMixing = "run longer, and compare seeds"}},
                           pool);
        };
    }

    void reconfigure(const Settings& settings) override {
        const GibbsOptions sampler = gibbsOptions(settings, corpus_->training.count());
        const Delays delays = delaysOf(settings);
        if (sampler == chain_.options && delays == chain_.delays) return;
        chain_.setSampler(sampler, delays);
        if (step_ == 0) return;
        traces_.startJudging();
        std::ranges::fill(summedProbabilities_, 0);
        samples_ = 0;
    }

    void archive(const Archive& archive) override {
        archive.counter("step", step_);
        chain_.archive(archive.section("chain"));
        archive.require("chain/sweep", chain_.sweep <= step_ && step_ - chain_.sweep < spacing_);
        traces_.archive(archive.section("traces"));
        archive.field("log_likelihood", logLikelihood_);
        archive.field("summed_probabilities", summedProbabilities_);
        archive.counter("samples", samples_);
    }

private:
    void observe() {
        const std::vector<double> probabilities = chain_.heldOutProbabilities(*corpus_);
        logLikelihood_ = meanLogOf(probabilities);
        traces_.add(std::array{static_cast<float>(logLikelihood_)});
        if (step_ <= burnIn_) return;
        std::ranges::transform(summedProbabilities_, probabilities, summedProbabilities_.begin(),
                               std::plus());
        ++samples_;
    }

    void addTopics(Report& report) const {
        const LdaShape& shape = chain_.plan.shape;
        const auto totals = chain_.counts.totals();
        const std::vector<int> used = chain_.topicsInUse();
        std::vector<double> shares(used.size());
        std::ranges::transform(used, shares.begin(), [&](int topic) {
            return totals[topic] / static_cast<double>(chain_.topics.size());
        });
        report.set(frames::kTopicShares, flatTensor(std::move(shares)));
        report.set(frames::kTopWords, topWordsFrame(chain_.counts, used, corpus_->vocabulary));
        if (!hasPictures_) return;
        std::vector<float> pictures;
        for (const int topic : used) {
            for (int word = 0; word < shape.words; ++word) {
                pictures.push_back(
                    static_cast<float>((chain_.counts.ofWord(word)[topic] + shape.beta) /
                                       (totals[topic] + shape.words * shape.beta)));
            }
        }
        report.set(frames::kTopicPictures, {{std::ssize(used), shape.words}, std::move(pictures)});
    }

    std::shared_ptr<const SplitCorpus> corpus_;
    TopicChain chain_;
    Step spacing_;
    Step burnIn_;
    bool hasPictures_;
    Step step_ = 0;
    Traces traces_;
    double logLikelihood_ = 0;  // Of a held-out token, at the last look.
    std::vector<double> summedProbabilities_;
    std::int64_t samples_ = 0;
};

Input loadCorpus(const Settings& settings, const Loader& loader) {
    const Corpus whole = corpusOf(settings, loader.stop());
    const auto corpus =
        std::make_shared<const SplitCorpus>(holdOut(whole, settings[kHeldOutShare]));
    const Documents& documents = whole.documents;
    if (corpus->heldOut.words.empty() || corpus->training.words.empty()) {
        refuseSetting(kCorpus,
                      "target.corpus has {}, too few both to learn from and to hold some out",
                      counted(std::ssize(documents.words), "token"));
    }
    std::string notes =
        fmt::format("The corpus has {}, {} and {}.", counted(documents.count(), "document"),
                    counted(std::ssize(documents.words), "token"),
                    counted(std::ssize(whole.vocabulary), "word"));
    for (const std::string& note : whole.notes) notes += ' ' + note;
    const std::filesystem::path path = asPath(settings[kCorpus]);
    return {.summary = {.name = fileNameOf(path),
                        .shape = hasBuiltInCorpus(settings) ? ImageShape{kCorpusSide, kCorpusSide}
                                                            : ImageShape(),
                        .trainingExamples = static_cast<int>(documents.words.size()),
                        .checksum = checksum(std::as_bytes(std::span(documents.words)),
                                             checksum(std::as_bytes(std::span(documents.starts)))),
                        .variables = {kTopicVariable},
                        .dimensions = documents.count(),
                        .words = static_cast<int>(whole.vocabulary.size()),
                        .notes = notes},
            .make = [corpus](const Settings& resolved, const State* /*state*/) {
                return std::make_unique<TopicSampling>(resolved, corpus);
            }};
}

void resolveTopics(Settings& settings, const DataSummary& corpus) {
    if (settings.has(kEpochs))
        settings.fill(kSteps, static_cast<Step>(std::ceil(settings[kEpochs])));
    settings.erase(kEpochs);
    // The default method is one that some models cannot have.
    if (isMadeToWait(settings) && !samplerTypeOf(settings).testsMessages)
        settings.set(kSamplerMethod, "synchronous");
    if (const int usual = topicModelTypeOf(settings).usualTopics; usual > 0)
        settings.fill(kTopics, usual);
    const GibbsOptions sampler = gibbsOptions(settings, std::max(1, corpus.dimensions));
    settings.set(kWorkers, sampler.workers);
    settings.fill(kTopics, hasBuiltInCorpus(settings) ? 2 * kCorpusSide : 20);
    settings.fill(kSamplerBurnIn, settings[kSteps] / 2);
    settings.fill(kTraceSpacing, sampler.isReal() && sampler.isAsynchronous()
                                     ? std::clamp<Step>(settings[kSteps] / 20, 1, 5)
                                     : 1);
}

double topicMemoryBytes(const Settings& settings, const DataSummary& corpus) {
    const GibbsOptions sampler = gibbsOptions(settings, std::max(1, corpus.dimensions));
    delaysOf(settings);  // Refuses those that make no sense.
    if (samplerTypeOf(settings).testsMessages) {
        refuseSetting(kSamplerMethod,
                      "a topic model has no MH correction; use sequential, synchronous "
                      "(counts are merged after each sweep) or async");
    }
    if (isMadeToWait(settings)) {
        refuseSetting(kSamplerMethod,
                      "the workers of {} meet after every sweep; use sequential or synchronous",
                      settings[kTargetName]);
    }
    const TopicModelType& type = topicModelTypeOf(settings);
    const double table =
        4.0 * (corpus.words + 1) * type.make(settings, corpus.words)->shape().topics;
    return (type.meetsAfterEverySweep ? 4 : 1) * (sampler.isReal() ? 2 + 2 * sampler.workers : 2) *
               table +
           40.0 * corpus.trainingExamples + 10e6;
}

void compareOnTopics(Experiment& compared, const Settings& settings) {
    compared.vary(kSamplerMethod, {});
    compared.set(kTitle, "One worker and many");
    compared.set(kDescription, "The same corpus and model for each.");
    for (const SamplerType& type : samplerTypes()) {
        Settings own = settings;
        own.set(kSamplerMethod, type.choice.value);
        if (!type.testsMessages && !isMadeToWait(own))
            compared.addArm({type.choice.label, {{kSamplerMethod, type.choice.value}}, {}});
    }
}

std::vector<std::string> notesOnTopics(const Run& run) {
    std::vector<std::string> notes = notesOnWorkers(run, "document");
    if (std::ranges::any_of(run.experiment.arms, [&](const Arm& arm) {
            const Settings given = run.experiment.settingsOf(arm);
            return kindOf(given).takesOver && isMadeToWait(given);
        }))
        notes.emplace_back("This model's workers meet after every sweep, so they are synchronous.");
    return notes;
}

}  // namespace

const Frame<double> frames::kTopicShares("topic_shares", {{"topic"}},
                                         "The share of the tokens that each topic has.");
const Frame<float> frames::kTopicPictures(
    "topic_pictures", {{"topic"}, pixelAxis()},
    "Each topic's probabilities of the words of the built-in corpus.");

std::vector<TargetType> topicTargets() {
    std::vector<TargetType> targets;
    for (const TopicModelType& type : topicModelTypes())
        targets.push_back(
            {.choice = type.choice, .keys = joined({corpusKeys(), type.keys, {kHeldOutShare}})});
    return targets;
}

Kind topicKind() {
    const Keys used{kSamplerMethod, kWorkers, kSamplerBurnIn, kTransport, kDelay, kDelayShares};

    Kind kind = gibbsKind();
    kind.takesOver = [](const Settings& settings) {
        return std::ranges::any_of(topicModelTypes(), [&](const auto& type) {
            return type.choice.value == settings[kTargetName];
        });
    };
    kind.stepNoun = "sweep";
    kind.keys = without(kind.keys, without(samplerKeys(), used));
    kind.frames = joined(
        {{frames::kWholeTrace, frames::kRecentTrace},
         analysisFrames(),
         {frames::kStaleness, frames::kTopicShares, frames::kTopWords, frames::kTopicPictures}});
    for (const TopicModelType& type : topicModelTypes())
        kind.frames = joined({kind.frames, type.frames});
    kind.compare = compareOnTopics;
    kind.load = loadCorpus;
    kind.memoryBytes = topicMemoryBytes;
    kind.sizeKeys = {kTopics, kWorkers};
    kind.sourceKey = [](const Settings& /*settings*/) { return &kCorpus; };
    kind.resolve = resolveTopics;
    kind.rankingScores = {};
    kind.usualSteps = kUsualTopicSweeps;
    kind.rankTask = topicRankTask();
    kind.notesOnStart = notesOnTopics;
    kind.warningsAtEnd = [](const ArmRecording& arm) {
        const auto warnings = topicModelTypeOf(arm.settings).warningsAtEnd;
        return warnings ? warnings(arm) : std::vector<std::string>();
    };
    return kind;
}

Settings learningTopics(const std::filesystem::path& corpus) {
    return {{kKind, kGibbsKindName},
            {kTargetName, kLdaName},
            {kCorpus, asText(corpus)},
            {kSteps, kUsualTopicSweeps},
            {kSamplerMethod, "sequential"}};
}

}  // namespace tempera
