#include "kinds/rbm/proposal.h"

#include "data/patterns.h"

namespace tempera {
namespace {

Experiment experimentOf(const Settings& proposed, const Settings& keys, std::vector<Arm> arms) {
    const Schema& schema = experimentSchema();
    return {schema.overlaid(schema.overlaid({}, proposed), keys), std::move(arms)};
}

}  // namespace

Experiment learningFile(const Settings& keys, const DataSummary& data) {
    constexpr int kLargeSet = 5000;
    constexpr int kFewFeatures = 100;
    const int examples = data.trainingExamples;
    const int features = data.shape.pixels();
    const int batch = examples >= kLargeSet ? 100 : std::min(20, examples);
    return experimentOf(
        {{"title", data.name},
         {"steps", 10'000},
         // A small model would be done before it was seen.
         {"pace", features <= kFewFeatures ? 1000 : 0},
         {"model.hidden", std::clamp(std::min(features * 2 / 3, examples / 5), 4, 500)},
         {"model.weight_scale", 0.02},
         {"model.visible_bias", "data"},
         {"train.method", "pcd"},
         {"train.rate", 0.05},
         {"train.schedule", "linear"},
         {"train.batch", batch},
         {"train.chains", batch},
         {"record.film_sweeps", 20}},
        keys, {{"main", {}, {}}});
}

Experiment learningPatterns(const Settings& keys) {
    const auto patterns = std::ssize(drawingIn(Experiment{keys}.baseSettings()).patterns);
    const Settings persistent{
        {"train.method", "pcd"}, {"train.gibbs_steps", 10}, {"train.average_steps", true}};
    return experimentOf(
        {{"title", "Your own patterns"},
         {"description",
          "Tempering and PCD learn them at equal cost. See whether each keeps visiting them all."},
         {"steps", 200'000},
         {"pace", 10'000},
         // Few enough that the exact likelihood is quick to sum.
         {"model.hidden", std::clamp<std::int64_t>(2 * patterns, 10, 16)},
         {"train.method", "pt"},
         {"train.rate", 0.002},
         {"train.schedule", "constant"},
         {"train.batch", 1},
         {"train.chains", 1},
         {"tempering.replicas", 10},
         {"record.film_sweeps", 100}},
        keys, {{"Tempered", {}, {}}, {"PCD-10", experimentSchema().overlaid({}, persistent), {}}});
}

}  // namespace tempera
