#pragma once

#include <memory>

#include "kinds/topics/lda.h"
#include "record/recording.h"
#include "settings/key.h"

namespace tempera {

struct TopicChain;

// What a model does centrally, between the workers' sweeps. This one is LDA, which does nothing.
class TopicModel {
public:
    explicit TopicModel(const LdaShape& shape) : shape_(shape) {}
    TopicModel(const TopicModel&) = delete;
    TopicModel& operator=(const TopicModel&) = delete;
    virtual ~TopicModel() = default;

    const LdaShape& shape() const { return shape_; }
    virtual int startingTopics() const { return shape_.topics; }

    // Both set the chain's priors, and may give its tokens other topics.
    virtual void start(TopicChain& /*chain*/, QuickRandom& /*random*/) {}
    virtual void afterSweep(TopicChain& /*chain*/, QuickRandom& /*random*/) {}

    virtual void addTo(Report& /*report*/, const TopicChain& /*chain*/) const {}
    virtual void archive(const Archive& /*archive*/) {}

private:
    LdaShape shape_;
};

// One choice of target.name.
struct TopicModelType {
    Choice choice;
    Keys keys;
    FrameTypes frames;
    // Throws InputError.
    std::unique_ptr<TopicModel> (*make)(const Settings&, int words) = nullptr;
    bool meetsAfterEverySweep = true;  // So its workers cannot be asynchronous.
    int usualTopics = 0;               // If it is not that of LDA.
    std::vector<std::string> (*warningsAtEnd)(const ArmRecording&) = nullptr;
};

std::span<const TopicModelType> topicModelTypes();

extern const Key<int> kTopics;
extern const Key<double> kTopicPrior;
extern const Key<double> kWordPrior;

// Whether the customer after so many others opens a table, in a Chinese restaurant process. The sum
// over a group's customers is its number of tables (Antoniak 1974).
inline bool opensTable(int earlier, double concentration, QuickRandom& random) {
    return earlier == 0 || random.chance(concentration / (concentration + earlier));
}

// The log of a draw from a gamma distribution with a rate of 1, for any shape.
inline double logGammaDraw(double shape, QuickRandom& random) {
    if (shape >= 1) return std::log(random.gamma(shape));
    const double larger = random.gamma(shape + 1);
    return std::log(larger) + std::log(random.uniform()) / shape;
}

}  // namespace tempera
