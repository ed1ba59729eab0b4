#include "kinds/topics/topic_chain.h"
#include "numeric/log_space.h"

namespace tempera {
namespace {

const Key<double> kGlobalPrior(
    {.key = "target.global_prior",
     .label = "Global prior",
     .automatic = "2 over the topics",
     .least = 1e-4,
     .most = 1000,
     .help = "The Dirichlet prior of the words of HD-LDA's global topics."});

// Hierarchical distributed LDA (Newman, Asuncion, Smyth and Welling 2009). Each worker has topics
// of its own, from Dir(b_k G_k), with G_k ~ Dir(beta) and b_k ~ Gamma(a, 1). Given those, the
// workers are independent, so the sampler is exact. The priors of the words are b_k G_wk, and then
// b_k.
class HdLda final : public TopicModel {
public:
    using TopicModel::TopicModel;

    void start(TopicChain& chain, QuickRandom& random) override {
        const LdaShape& size = shape();
        const double strength = static_cast<double>(chain.topics.size()) / size.topics;
        chain.plan.priors = {
            .ofWords = std::vector(chain.counts.cells().size(), strength / size.words),
            .keepsOwnCounts = true};
        std::ranges::fill(std::span(chain.plan.priors.ofWords).last(size.topics), strength);
        afterSweep(chain, random);
    }

    void afterSweep(TopicChain& chain, QuickRandom& random) override {
        const auto [words, topics, alpha, beta] = shape();
        std::vector<double>& priors = chain.plan.priors.ofWords;
        const std::span<double> strengths = std::span(priors).last(topics);

        // s_wkp = Tables(N_wkp, b_k G_wk), and t_kp ~ Beta(b_k, N_kp).
        TopicCounts tables(shape(), {}, {});
        TopicCounts seen = tables;
        std::vector<double> rates(topics, 1);
        for (int worker = 0; worker < chain.plan.workers; ++worker) {
            const Range tokens = chain.tokensOf(worker);
            for (int token = tokens.begin; token < tokens.end; ++token) {
                const std::uint32_t word = chain.documents->words[token];
                const Topic topic = chain.topics[token];
                if (opensTable(seen.ofWord(word)[topic], priors[seen.place(word, topic)], random))
                    tables.add(word, topic, 1);
                seen.add(word, topic, 1);
            }
            for (int topic = 0; topic < topics; ++topic) {
                if (seen.totals()[topic] == 0) continue;
                const double own = logGammaDraw(strengths[topic], random);
                rates[topic] += softplus(logGammaDraw(seen.totals()[topic], random) - own);
            }
            for (int token = tokens.begin; token < tokens.end; ++token)
                seen.add(chain.documents->words[token], chain.topics[token], -1);
        }

        // The paper's a is (P - 1) N / (P K), which one worker would make zero.
        const int workers = chain.plan.workers;
        const double a =
            std::max(1, workers - 1) * static_cast<double>(chain.topics.size()) / workers / topics;
        std::vector<double> logs(words);
        for (int topic = 0; topic < topics; ++topic) {
            strengths[topic] =
                std::max(kLeastPrior,
                         std::exp(logGammaDraw(a + tables.totals()[topic], random)) / rates[topic]);
            for (int word = 0; word < words; ++word)
                logs[word] = logGammaDraw(beta + tables.ofWord(word)[topic], random);
            const double logTotal = logSumExp(logs);
            for (int word = 0; word < words; ++word)
                priors[tables.place(word, topic)] =
                    std::max(kLeastPrior, strengths[topic] * std::exp(logs[word] - logTotal));
        }
    }
};

}  // namespace

TopicModelType hdLdaModel() {
    return {.choice = {"hd-lda", "Topics: HD-LDA"},
            .keys = {kTopics, kTopicPrior, kGlobalPrior},
            .make = [](const Settings& settings, int words) -> std::unique_ptr<TopicModel> {
                const int topics = settings[kTopics];
                return std::make_unique<HdLda>(
                    LdaShape{words, topics, settings[kTopicPrior],
                             settings.find(kGlobalPrior).value_or(2.0 / topics)});
            }};
}

}  // namespace tempera
