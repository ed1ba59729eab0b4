#include "kinds/rbm/proposal.h"

#include "data/patterns.h"
#include "engine/kind.h"
#include "kinds/rbm/methods/ladder_settings.h"
#include "kinds/rbm/methods/method.h"
#include "kinds/rbm/model/model_settings.h"
#include "kinds/rbm/recorders/film.h"
#include "kinds/rbm/training/schedule.h"
#include "kinds/rbm/training/trainer_settings.h"
#include "record/run_keys.h"

namespace tempera {
namespace {

Experiment experimentOf(const Settings& proposed, const Settings& keys, std::vector<Arm> arms) {
    return {experimentSchema().overlaid(proposed, keys), std::move(arms)};
}

}  // namespace

Experiment learningFile(const Settings& keys, const DataSummary& data) {
    constexpr int kLargeSet = 5000;
    constexpr int kFewFeatures = 100;
    const int examples = data.trainingExamples;
    const int features = data.shape.pixels();
    const int batch = examples >= kLargeSet ? 100 : std::min(20, examples);
    return experimentOf({{kTitle, data.name},
                         {kSteps, 10'000},
                         // A small model would be done before it was seen.
                         {kPace, features <= kFewFeatures ? 1000.0 : 0},
                         {kHidden, std::clamp(std::min(features * 2 / 3, examples / 5), 4, 500)},
                         {kWeightScale, 0.02},
                         {kStartingBiases, StartingBiases::FromData},
                         {kTrainMethod, "pcd"},
                         {kLearningRate, 0.05},
                         {kSchedule, RateSchedule::Shape::Linear},
                         {kBatch, batch},
                         {kTrainChains, batch},
                         {kFilmSweeps, 20}},
                        keys, {{"main", {}, {}}});
}

Experiment learningPatterns(const Settings& keys) {
    const auto patterns = std::ssize(drawingIn(Experiment{keys}.baseSettings()).patterns);
    const Settings persistent{{kTrainMethod, "pcd"}, {kGibbsSteps, 10}, {kAverageSteps, true}};
    return experimentOf(
        {{kTitle, "Your own patterns"},
         {kDescription,
          "Tempering and PCD learn them at equal cost. See whether each keeps visiting them all."},
         {kSteps, 200'000},
         {kPace, 10'000},
         // Few enough that the exact likelihood is quick to sum.
         {kHidden, std::clamp(2 * static_cast<int>(patterns), 10, 16)},
         {kTrainMethod, "pt"},
         {kLearningRate, 0.002},
         {kSchedule, RateSchedule::Shape::Constant},
         {kBatch, 1},
         {kTrainChains, 1},
         {kReplicas, 10},
         {kFilmSweeps, 100}},
        keys, {{"Tempered", {}, {}}, {"PCD-10", persistent, {}}});
}

}  // namespace tempera
