#include "kinds/topics/topic_model.h"

#include "system/listed.h"

namespace tempera {

std::span<const TopicModelType> topicModelTypes() {
    static const std::array kTypes{
        TEMPERA_LISTED(TopicModelType, ldaModel),
        TEMPERA_LISTED(TopicModelType, hdLdaModel),
        TEMPERA_LISTED(TopicModelType, hdpModel),
    };
    return kTypes;
}

const Key<int> kTopics({.key = "target.topics",
                        .label = "Topics",
                        .automatic = "20; built in, 10; for the HDP, 2",
                        .least = 2,
                        .most = 1000,
                        .help = "The number of topics to find, or that the HDP starts with.",
                        .common = true});

const Key<double> kTopicPrior(
    {.key = "target.topic_prior",
     .label = "Topic prior α",
     .fallback = 0.1,
     .least = 1e-6,
     .most = 1000,
     .help = "The Dirichlet prior of a document's topics. The smaller, the fewer it uses."});

const Key<double> kWordPrior({.key = "target.word_prior",
                              .label = "Word prior β",
                              .fallback = 0.01,
                              .least = 1e-6,
                              .most = 1000,
                              .help = "The Dirichlet prior of a topic's words."});

TopicModelType ldaModel() {
    return {.choice = {"lda", "Topics: LDA"},
            .keys = {kTopics, kTopicPrior, kWordPrior},
            .make =
                [](const Settings& settings, int words) {
                    return std::make_unique<TopicModel>(LdaShape{
                        words, settings[kTopics], settings[kTopicPrior], settings[kWordPrior]});
                },
            .meetsAfterEverySweep = false};
}

}  // namespace tempera
