#include "engine/kind.h"
#include "formats/corpora/corpus_file.h"
#include "formats/corpora/plain_text.h"
#include "kinds/gibbs/samplers/sampler_settings.h"
#include "kinds/gibbs/targets/target_settings.h"
#include "kinds/gibbs/traced_chains.h"
#include "kinds/topics/corpora.h"
#include "kinds/topics/top_words.h"
#include "kinds/topics/topic_chain.h"
#include "mcmc/diagnostics/analysis.h"
#include "mcmc/trace_tracks.h"
#include "system/files.h"
#include "system/words.h"

// The simulation of kind "async" with the target "lda".
namespace tempera {
namespace {

constexpr const char* kTopicVariable = "Held-out log-likelihood";

LdaShape ldaShapeOf(const Settings& settings, const SplitCorpus& corpus) {
    return {static_cast<int>(corpus.vocabulary.size()), settings.count("target.topics"),
            settings.real("target.topic_prior"), settings.real("target.word_prior")};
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
          chain_(corpus_->training, ldaShapeOf(settings, *corpus_), settings.integer("seed")),
          spacing_(settings.integer("diagnostics.spacing")),
          burnIn_(settings.integer("sampler.burn_in")),
          hasPictures_(hasBuiltInCorpus(settings)),
          traces_(1, 1, settings.count("diagnostics.draws")),
          summedProbabilities_(corpus_->heldOut.words.size()) {
        chain_.setSampler(gibbsOptions(settings, corpus_->training.count()));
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
        report.values = {{tracks::kPerplexity, std::exp(-averaged)},
                         {tracks::kSamplePerplexity, std::exp(-logLikelihood_)}};
        const auto spacing = static_cast<double>(spacing_);
        const auto age = static_cast<double>(step_ % spacing_);
        report.frames[tracks::kWholeTrace] = traces_.wholeFrame(spacing, age);
        report.frames[tracks::kRecentTrace] = traces_.recentFrame(spacing, age);
        addStaleness(chain_.staleness, report);
        addTopics(report);
        return report;
    }

    Measurement diagnosis() const override {
        return [sample = traces_.sample(0.5)](ThreadPool& pool) {
            return analyse(sample,
                           {.variables = {{kTopicVariable}},
                            .doubt = Verdict{Verdict::CannotTell,
                                             "the perplexity has settled, but one chain cannot "
                                             "show other modes; compare seeds"}},
                           pool);
        };
    }

    void reconfigure(const Settings& settings) override {
        const GibbsOptions sampler = gibbsOptions(settings, corpus_->training.count());
        if (sampler != chain_.options) chain_.setSampler(sampler);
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
        const std::vector<double> probabilities = heldOutProbabilities(
            corpus_->training, chain_.topics, corpus_->heldOut, chain_.plan.shape, chain_.counts);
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
        std::vector<double> shares(totals.begin(), totals.end());
        for (double& share : shares) share /= static_cast<double>(chain_.topics.size());
        report.frames[tracks::kTopicShares] = Array::of(std::move(shares));
        report.frames[tracks::kTopWords] = topWordsFrame(chain_.counts, corpus_->vocabulary);
        if (!hasPictures_) return;
        std::vector<float> pictures;
        for (int topic = 0; topic < shape.topics; ++topic) {
            for (int word = 0; word < shape.words; ++word) {
                pictures.push_back(
                    static_cast<float>((chain_.counts.ofWord(word)[topic] + shape.beta) /
                                       (totals[topic] + shape.words * shape.beta)));
            }
        }
        report.frames[tracks::kTopicPictures] = {{shape.topics, shape.words}, std::move(pictures)};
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

template <class Read>
auto readFor(const char* key, const Read& read) {
    try {
        return read();
    } catch (const InputError& error) {
        refuseSetting(key, "{}: {}", key, error.what());
    }
}

Corpus corpusOf(const Settings& settings, const std::stop_token& stop) {
    if (hasBuiltInCorpus(settings)) return rowsAndColumnsCorpus();
    const WordSet stopWords = readFor("target.stop_words", [&] {
        const std::string& chosen = settings.text("target.stop_words");
        if (chosen == "none") return WordSet();
        if (chosen != "english") return wordsInFile(chosen);
        // Prose never gives words of one letter, but a vocabulary can.
        WordSet words = wordsInFile(resourceFolder() / "data/stop-words.txt");
        words.insert({"a", "i"});
        return words;
    });
    const std::string vocabulary =
        settings.has("target.vocabulary") ? settings.text("target.vocabulary") : "";
    return readFor("target.corpus", [&] {
        return readCorpus(settings.text("target.corpus"), vocabulary, stopWords, stop);
    });
}

Input loadCorpus(const Settings& settings, const std::stop_token& stop) {
    const Corpus whole = corpusOf(settings, stop);
    const auto corpus =
        std::make_shared<const SplitCorpus>(holdOut(whole, settings.real("target.held_out")));
    const Documents& documents = whole.documents;
    if (corpus->heldOut.words.empty() || corpus->training.words.empty()) {
        refuseSetting("target.corpus",
                      "target.corpus has {}, too few both to learn from and to hold some out",
                      counted(std::ssize(documents.words), "token"));
    }
    std::string notes =
        fmt::format("The corpus has {}, {} and {}.", counted(documents.count(), "document"),
                    counted(std::ssize(documents.words), "token"),
                    counted(std::ssize(whole.vocabulary), "word"));
    for (const std::string& note : whole.notes) notes += ' ' + note;
    const std::filesystem::path path = settings.text("target.corpus");
    return {
        .summary = {.name = (path.has_filename() ? path : path.parent_path()).filename().string(),
                    .shape = hasBuiltInCorpus(settings) ? ImageShape{kCorpusSide, kCorpusSide}
                                                        : ImageShape(),
                    .trainingExamples = static_cast<int>(documents.words.size()),
                    .checksum = checksum(std::as_bytes(std::span(documents.words)),
                                         checksum(std::as_bytes(std::span(documents.starts)))),
                    .variables = {kTopicVariable},
                    .dimensions = documents.count(),
                    .words = static_cast<int>(whole.vocabulary.size()),
                    .notes = notes},
        .simulate =
            [corpus](const Settings& resolved, const State* state) {
                auto sampling = std::make_unique<TopicSampling>(resolved, corpus);
                if (state) sampling->archive(Archive::restoring(*state));
                return sampling;
            },
        .complete = takeWorkersFromRanks};
}

Settings resolvedForTopics(Settings settings, const DataSummary& corpus) {
    const auto fill = [&](const char* key, Step value) {
        if (!settings.has(key)) settings.set(key, value);
    };
    if (settings.has("epochs"))
        fill("steps", static_cast<Step>(std::ceil(settings.real("epochs"))));
    settings.erase("epochs");
    const GibbsOptions sampler = gibbsOptions(settings, std::max(1, corpus.dimensions));
    settings.set("sampler.workers", sampler.workers);
    fill("target.topics", hasBuiltInCorpus(settings) ? 2 * kCorpusSide : 20);
    fill("sampler.burn_in", settings.integer("steps") / 2);
    fill("diagnostics.spacing", sampler.isReal() && sampler.isAsynchronous()
                                    ? std::clamp<Step>(settings.integer("steps") / 20, 1, 5)
                                    : 1);
    return settings;
}

double topicMemoryBytes(const Settings& settings, const DataSummary& corpus) {
    const GibbsOptions sampler = gibbsOptions(settings, std::max(1, corpus.dimensions));
    if (sampler.method == GibbsOptions::AsyncMh) {
        refuseSetting("sampler.method",
                      "the target \"lda\" has no MH correction; use sequential, synchronous "
                      "(counts are merged after each sweep) or async");
    }
    const double table = 4.0 * (corpus.words + 1) * settings.count("target.topics");
    return (sampler.isReal() ? 2 + 2 * sampler.workers : 2) * table +
           40.0 * corpus.trainingExamples + 10e6;
}

}  // namespace

Kind topicKind() {
    Kind kind = asyncKind();
    kind.stepNoun = "sweep";
    kind.sizeKeys = {"target.topics", "sampler.workers"};
    kind.load = loadCorpus;
    kind.resolved = resolvedForTopics;
    kind.memoryBytes = topicMemoryBytes;
    return kind;
}

}  // namespace tempera
