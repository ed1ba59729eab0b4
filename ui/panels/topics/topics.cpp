#include <numeric>

#include "data/data_set.h"
#include "kinds/topics/top_words.h"
#include "kinds/topics/topic_kind.h"
#include "panels/common/arm_view.h"
#include "panels/common/curves.h"
#include "panels/mcmc/trace_view.h"

namespace tempera {
namespace {

enum class TopicOrder : std::uint8_t { Share, Number };
const Key<TopicOrder> kTopicOrderOption(
    choiceOption("order", "Order", {{"share", "By share"}, {"number", "By number"}},
                 "The order of the topics."));

const Key<int> kWordsOption({.key = "words",
                             .label = "Words",
                             .fallback = 7,
                             .least = 1,
                             .most = 12,
                             .help = "How many are shown for each topic."});

enum class PerplexityOf : std::uint8_t { Average, Sample };
const Key<PerplexityOf> kPerplexityOption(
    choiceOption("of", "Of", {{"average", "Averaged"}, {"sample", "One sample"}},
                 "Predictions averaged over the samples since the burn-in, or "
                 "those of the present one."));

enum class TopicsCounted : std::uint8_t { InUse, Opened, Merged };
const Key<TopicsCounted> kTopicCountOption(
    choiceOption("of", "Of", {{"used", "In use"}, {"opened", "Opened"}, {"merged", "Merged"}},
                 "The topics that have a token; those that have outlived a worker's sweep; or "
                 "those that joined another worker's."));

// A young topic says so, and of how many workers' topics it was merged.
QString captionOfTopic(const FrameView<std::int64_t>& origins, int place) {
    constexpr Step kYoungSweeps = 10;
    const auto origin = origins.row(place);
    if (origin[1] == 0 || origins.step - origin[1] >= kYoungSweeps)
        return QString::number(origin[0] + 1);
    return origin[2] > 1 ? QString("%1 in 1").arg(origin[2]) : "new";
}

Figure drawTopics(const Scene& scene, const Settings& /*view*/) {
    Figure figure;
    for (int index = 0; index < scene.armCount(); ++index) {
        const Traced traced(scene, index);
        const auto frame = traced.frame(frames::kTopicPictures);
        if (!frame) continue;
        const ImageShape shape = traced.arm().data.shape;
        const auto values = frame->values;
        Mosaic mosaic{.wanted = frame->extent(0),
                      .pixels = {shape.columns, shape.rows},
                      .values = {values.begin(), values.end()},
                      .scale = {.high = 1.0 / shape.columns, .title = "Probability of the word"}};
        const auto origins = traced.arm().frameAt(frames::kTopicOrigins, frame->step);
        mosaic.captioned = origins && origins->extent(0) == mosaic.wanted;
        for (int topic = 0; topic < mosaic.wanted; ++topic)
            mosaic.names.push_back(mosaic.captioned ? captionOfTopic(*origins, topic)
                                                    : QString("Topic %1").arg(topic + 1));
        if (mosaic.captioned)
            figure.note =
                "For ten sweeps a topic is marked as new, or as merged from those of several "
                "workers.";
        figure.colourBar = mosaic.scale;
        figure.blocks.push_back(
            traced.block(std::move(mosaic), frameRemark(scene, index, frame->step)));
    }
    if (!figure.blocks.empty()) return figure;
    return nothingToShow(
        "Topics make pictures on the corpus of rows and columns. For others, see their top words.");
}

Figure drawTopWords(const Scene& scene, const Settings& view) {
    const Traced traced(scene, scene.arm);
    const auto words = traced.frame(frames::kTopWords);
    const auto sizes = traced.arm().frameAt(frames::kTopicShares, words ? words->step : 0);
    if (!words || !sizes) return nothingYet();
    const auto origins = traced.arm().frameAt(frames::kTopicOrigins, words->step);
    const auto topics = topWordsIn(*words);
    const auto shares = sizes->values;
    std::vector<int> order(std::min(topics.size(), shares.size()));
    std::iota(order.begin(), order.end(), 0);
    if (view[kTopicOrderOption] == TopicOrder::Share)
        std::ranges::sort(
            order, {}, [&](int topic) { return std::pair(std::fmin(0, -shares[topic]), topic); });

    Table table{.header = {{"Topic"}, {"Commonest words"}, {"Share"}}, .nameColumns = 2};
    for (const int topic : order) {
        QStringList shown;
        for (const std::string& word : topics[topic]) shown << qText(word);
        const int number = numberOfTopic(origins, topic);
        table.rows.push_back({{QString::number(number), 1.0 * number},
                              {shown.mid(0, view[kWordsOption]).join(' ')},
                              {percent(shares[topic]), shares[topic]}});
    }
    return {.blocks = {traced.block(std::move(table), frameRemark(scene, scene.arm, words->step))},
            .note = qText(traced.arm().data.notes)};
}

Figure drawPerplexity(const Scene& scene, const Settings& view) {
    const bool averaged = view[kPerplexityOption] == PerplexityOf::Average;
    Figure figure =
        curvesFigure(scene, view,
                     {.series = averaged ? series::kPerplexity : series::kSamplePerplexity,
                      .axisTitle = "Held-out perplexity"});
    if (figure.blocks.empty()) return nothingYet();
    if (averaged)
        figure.note = joinedRemarks(
            {"After the burn-in, predictions are averaged over samples", figure.note});
    return figure;
}

Figure drawTopicCount(const Scene& scene, const Settings& view) {
    constexpr std::array kSeries{series::kTopicCount, series::kTopicsOpened, series::kTopicsMerged};
    constexpr std::array kTitles{"Topics in use", "Topics opened so far", "Topics merged so far"};
    const auto shown = static_cast<std::size_t>(view[kTopicCountOption]);
    Figure figure = curvesFigure(
        scene, view, {.series = kSeries[shown], .axisTitle = kTitles[shown], .fromZero = true});
    if (figure.blocks.empty())
        return nothingToShow("Only the HDP learns how many topics there are.");
    for (const ArmRecording& arm : scene.arms()) {
        const Series* capped = arm.findSeries(series::kSweepsAtCap);
        if (const Series::Entry* entry = capped ? capped->at(scene.cursor) : nullptr;
            entry && entry->value > 0)
            figure.note = qText(arm.name) + " has reached the most topics that are allowed.";
    }
    return figure;
}

}  // namespace

Panel topicCountPanel() {
    return {.name = "topic-count",
            .title = "Number of topics",
            .help =
                "Topics are opened for single words, and most soon close again. Those that explain "
                "more stay.",
            .options = {kProgressOption, kTopicCountOption},
            .draw = drawTopicCount};
}

Panel topicsPanel() {
    return {.name = "topics",
            .title = "Topics",
            .help = "A pixel is a word. The true topics are five rows and five columns.",
            .draw = drawTopics};
}

Panel topWordsPanel() {
    return {.name = "top-words",
            .title = "Top words",
            .help = "The words that each topic has most often, and its share of all tokens.",
            .options = {kTopicOrderOption, kWordsOption},
            .draw = drawTopWords};
}

Panel perplexityPanel() {
    return {.name = "perplexity",
            .title = "Perplexity",
            .help =
                "Among how many words the model is unsure, for a token it has not seen. Lower is "
                "better.",
            .options = {kPerplexityOption},
            .draw = drawPerplexity};
}

}  // namespace tempera
