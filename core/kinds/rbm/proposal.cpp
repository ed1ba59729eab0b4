#include "kinds/rbm/proposal.h"

#include "data/patterns.h"
#include "engine/kind.h"
#include "formats/tables/text_cells.h"
#include "kinds/rbm/methods/ladder_settings.h"
#include "kinds/rbm/methods/method.h"
#include "kinds/rbm/model/model_settings.h"
#include "kinds/rbm/recorders/film.h"
#include "kinds/rbm/training/schedule.h"
#include "kinds/rbm/training/trainer_settings.h"
#include "kinds/rbm/truth/couplings.h"
#include "kinds/rbm/truth/truth_settings.h"
#include "kinds/rbm/uses/clamped_chains.h"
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
    const int reals = data.units.reals();
    const auto columns =
        static_cast<int>(data.units.discreteVariablesOf(data.shape.pixels()).size()) + reals;
    const bool isSmall = data.shape.pixels() <= kFewFeatures;
    const bool areSequences = learnsSequences(data);
    const int batch =
        examples >= kLargeSet || areSequences ? std::min(100, examples) : std::min(20, examples);
    // With 15, a narrow table still has its exact likelihood.
    const int hidden =
        areSequences ? 2 * columns : std::max(columns * 2 / 3, std::min(15, 2 * columns));
    // Gaussian units that vary together add up their steps.
    const double rate = std::min(isSmall || areSequences ? 0.15 : 0.1, 20.0 / std::max(1, reals));
    // A standard normal prior on the weights; a narrower one for the many rare letters of
    // sequences.
    const double decay = std::min(0.003, (areSequences ? 6.0 : 1.0) / examples);
    const auto rounded = [](double value) { return *numberIn(fmt::format("{:.2g}", value)); };
    Settings proposed({{kTitle, data.name},
                       {kSteps, isSmall ? 20'000 : 10'000},
                       // A small model would be done before it was seen.
                       {kPace, isSmall ? 2000.0 : 0},
                       {kHidden, std::clamp(std::min(hidden, examples / 5), 4, 500)},
                       {kWeightScale, 0.02},
                       {kStartingBiases, StartingBiases::FromData},
                       {kTrainMethod, "pcd"},
                       {kGibbsSteps, isSmall || areSequences ? 2 : 1},
                       {kCentred, true},
                       {kLearningRate, rounded(rate)},
                       {kWeightDecay, rounded(decay)},
                       {kSchedule, RateSchedule::Shape::Linear},
                       {kBatch, batch},
                       {kTrainChains, batch},
                       {kFeatures, FeatureUse::Always},
                       {kFilmSweeps, 20}});
    if (wantsLadders(data.shape.pixels(), reals)) {
        proposed.set(kTrainMethod, "pt");
        proposed.set(kTrainChains, 8);
        proposed.set(kReplicas, ClampedChains::kUsualReplicas);
        proposed.set(kSpacing, Spacing::Geometric);
        proposed.set(kHottestBeta, ClampedChains::kHottest);
    }
    return experimentOf(proposed, keys, {{"main", {}, {}}});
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
