#include <fmt/format.h>

#include "kinds/gibbs/samplers/sampler.h"
#include "kinds/topics/topic_chain.h"
#include "kinds/topics/topic_kind.h"
#include "kinds/topics/topic_merging.h"
#include "system/words.h"

namespace tempera {
namespace {

const Key<double> kConcentration(
    {.key = "target.concentration",
     .label = "Concentration α",
     .fallback = 5.0,
     .least = 0.001,
     .most = 1e4,
     .help = "How closely a document's topics follow the shares of the whole corpus."});

const Key<double> kNovelty(
    {.key = "target.novelty",
     .label = "Novelty γ",
     .fallback = 10.0,
     .least = 0.001,
     .most = 1e4,
     .help = "The concentration of those shares. The larger, the more readily a topic is opened.",
     .common = true});

const Key<int> kMostTopics(
    {.key = "target.most_topics",
     .label = "Most topics",
     .fallback = 300,
     .least = 2,
     .most = 5000,
     .help = "No topic is opened beyond so many. A run says if it gets there."});

bool hasSeveralWorkers(const Settings& settings) {
    return samplerTypeOf(settings).timing != GibbsOptions::Sequential;
}

const Key<Merge> kMerge(
    {.key = "sampler.merge",
     .label = "New topics merge",
     .fallback = "greedy",
     .choices = {{"id", "By id"}, {"matching", "By matching"}, {"greedy", "Greedily"}},
     .help = "Each worker's first new topic joins the others' first, and so on; or they are paired "
             "at the least total distance; or each joins the nearest, if that is near enough.",
     .common = true,
     .applies = hasSeveralWorkers});

const Key<double> kMergeWithin({.key = "sampler.merge_within",
                                .label = "Near enough",
                                .fallback = 0.5,
                                .most = 100,
                                .help = "The symmetric KL divergence of two new topics, as a share "
                                        "of the sum of theirs from an empty topic.",
                                .applies = [](const Settings& all) {
                                    return hasSeveralWorkers(all) && all[kMerge] == Merge::Greedy;
                                }});

// The hierarchical Dirichlet process, by direct assignment (Teh, Jordan, Beal and Blei 2006), and
// on several workers after Newman and others (2009). The priors of the topics are alpha pi_k.
class Hdp final : public TopicModel {
public:
    Hdp(const Settings& settings, int words)
        : TopicModel(
              {words, settings[kMostTopics], settings[kConcentration], settings[kWordPrior]}),
          starting_(settings[kTopics]),
          gamma_(settings[kNovelty]),
          rule_(settings[kMerge]),
          within_(settings[kMergeWithin]),
          bornAt_(shape().topics),
          parts_(shape().topics, 1) {}

    int startingTopics() const override { return starting_; }

    void start(TopicChain& chain, QuickRandom& random) override {
        chain.plan.priors = {
            .ofTopics = std::vector(shape().topics, shape().alpha / (starting_ + 1)),
            .gamma = gamma_};
        drawShares(chain, random);
    }

    void afterSweep(TopicChain& chain, QuickRandom& random) override {
        const bool isFull = std::ranges::any_of(
            chain.leftBy, [](const auto& priors) { return std::ranges::count(priors, 0) == 0; });
        mergeNewTopics(chain);
        drawShares(chain, random);
        if (isFull || std::ranges::count(chain.counts.totals(), 0) == 0) ++sweepsAtCap_;
    }

    void addTo(Report& report, const TopicChain& chain) const override {
        const std::vector<int> used = chain.topicsInUse();
        std::vector<std::int64_t> origins;
        for (const int topic : used)
            origins.insert(origins.end(), {topic, bornAt_[topic], parts_[topic]});
        report.set(frames::kTopicOrigins, {{std::ssize(used), 3}, std::move(origins)});
        report.values.insert({{series::kTopicCount, used.size()},
                              {series::kTopicsOpened, opened_},
                              {series::kTopicsMerged, merged_},
                              {series::kSweepsAtCap, sweepsAtCap_}});
    }

    void archive(const Archive& archive) override {
        archive.field("born_at", bornAt_);
        archive.field("parts", parts_);
        archive.counter("opened", opened_);
        archive.counter("merged", merged_);
        archive.counter("sweeps_at_cap", sweepsAtCap_);
    }

private:
    // All workers have opened their topics in the places that were free, and so share them.
    void mergeNewTopics(TopicChain& chain) {
        std::vector<double>& priors = chain.plan.priors.ofTopics;
        const std::vector<double> before = priors;
        std::vector<Topic> places;
        for (int topic = 0; topic < shape().topics; ++topic) {
            if (before[topic] == 0)
                places.push_back(static_cast<Topic>(topic));
            else if (chain.plan.workers == 1)
                priors[topic] = chain.leftBy[0][topic];
        }
        TopicMerger merger(shape(), rule_, within_, static_cast<int>(places.size()));
        for (int worker = 0; worker < chain.plan.workers; ++worker) {
            std::map<Topic, std::vector<int>> tokensOf;
            for (int token = chain.tokensOf(worker).begin, end = chain.tokensOf(worker).end;
                 token < end; ++token) {
                if (before[chain.topics[token]] == 0)
                    tokensOf[chain.topics[token]].push_back(token);
            }
            std::vector<NewTopic> opened(tokensOf.size());
            for (auto topic = opened.begin(); const auto& [own, tokens] : tokensOf) {
                for (const int token : tokens) ++topic->words[chain.documents->words[token]];
                (topic++)->tokens = static_cast<int>(tokens.size());
            }
            const std::vector<int> joined = merger.add(opened);
            for (auto index = joined.begin(); const auto& [own, tokens] : tokensOf) {
                const Topic topic = places[*index++];
                priors[topic] += chain.leftBy[worker][own];
                for (const int token : tokens) chain.move(token, topic);
            }
        }
        for (auto place = places.begin(); const NewTopic& topic : merger.merged()) {
            bornAt_[*place] = chain.sweep + 1;
            parts_[*place++] = topic.parts;
            opened_ += topic.parts;
            merged_ += topic.parts - 1;
        }
    }

    // m_dk = Tables(N_dk, alpha pi_k), and then (pi, the rest) ~ Dir(m_.1, ..., m_.K, gamma).
    void drawShares(TopicChain& chain, QuickRandom& random) const {
        TopicPriors& priors = chain.plan.priors;
        std::vector<int> tables(shape().topics);
        std::vector<int> seen(shape().topics);
        for (int document = 0; document < chain.documents->count(); ++document) {
            const Range tokens = chain.documents->tokensOf(document);
            const auto own = std::span(chain.topics).subspan(tokens.begin, tokens.size());
            for (const Topic topic : own)
                tables[topic] += opensTable(seen[topic]++, priors.ofTopics[topic], random) ? 1 : 0;
            for (const Topic topic : own) seen[topic] = 0;
        }
        priors.ofNewTopics = std::exp(logGammaDraw(gamma_, random));
        double total = priors.ofNewTopics;
        for (int topic = 0; topic < shape().topics; ++topic)
            total += priors.ofTopics[topic] = tables[topic] > 0 ? random.gamma(tables[topic]) : 0;
        for (double& prior : priors.ofTopics) prior *= shape().alpha / total;
        priors.ofNewTopics = std::max(kLeastPrior, priors.ofNewTopics * shape().alpha / total);
    }

    int starting_;
    double gamma_;
    Merge rule_;
    double within_;
    std::vector<std::int64_t> bornAt_;
    std::vector<std::int64_t> parts_;
    std::int64_t opened_ = 0;
    std::int64_t merged_ = 0;
    std::int64_t sweepsAtCap_ = 0;
};

std::unique_ptr<TopicModel> makeHdp(const Settings& settings, int words) {
    if (settings[kTopics] > settings[kMostTopics])
        refuseSetting(kTopics, "the HDP cannot start with more than target.most_topics = {}",
                      settings[kMostTopics]);
    return std::make_unique<Hdp>(settings, words);
}

std::vector<std::string> warningsOfCap(const ArmRecording& arm) {
    const Series* sweeps = arm.findSeries(series::kSweepsAtCap);
    if (!sweeps || sweeps->empty() || !(sweeps->back().value > 0)) return {};
    return {fmt::format(
        "arm \"{}\" had its limit of {} topics in {}, so it could open no more; raise "
        "target.most_topics",
        arm.name, arm.settings[kMostTopics], counted(std::llround(sweeps->back().value), "sweep"))};
}

}  // namespace

const Frame<std::int64_t> frames::kTopicOrigins(
    "topic_origins", {{"topic"}, {"number, sweep, parts", 3}},
    "Of the HDP: each topic's number from 0, the sweep that opened it, and of how many workers' "
    "topics it was merged.",
    areCounts);

TopicModelType hdpModel() {
    return {
        .choice = {"hdp", "Topics: HDP"},
        .keys = {kTopics, kConcentration, kNovelty, kWordPrior, kMostTopics, kMerge, kMergeWithin},
        .frames = {frames::kTopicOrigins},
        .make = makeHdp,
        .usualTopics = 2,
        .warningsAtEnd = warningsOfCap};
}

}  // namespace tempera
