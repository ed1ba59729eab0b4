#include <fmt/format.h>

#include "data/encoding.h"
#include "data/sources.h"
#include "engine/kind.h"
#include "engine/loader.h"
#include "kinds/rbm/findings.h"
#include "kinds/rbm/likelihood/estimator.h"
#include "kinds/rbm/likelihood/parzen_measure.h"
#include "kinds/rbm/likelihood/scorer.h"
#include "kinds/rbm/methods/asynchronous.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/model/model_settings.h"
#include "kinds/rbm/recorders/pictures.h"
#include "kinds/rbm/recorders/recorded_trainer.h"
#include "kinds/rbm/stack/stack_settings.h"
#include "kinds/rbm/training/comparison.h"
#include "kinds/rbm/training/measuring_plan.h"
#include "kinds/rbm/training/own_chains.h"
#include "kinds/rbm/training/trainer_settings.h"
#include "kinds/rbm/truth/truth_settings.h"
#include "kinds/rbm/uses/probe.h"
#include "kinds/rbm/workers/monitor.h"
#include "mcmc/diagnostics/analysis.h"
#include "record/run_keys.h"
#include "settings/seed.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/words.h"

// The simulation of kind "rbm".
namespace tempera {
namespace {

class RbmTraining final : public Simulation {
public:
    RbmTraining(const Settings& settings, const Footing& footing, Parameters start)
        : data_(footing.data),
          recorded_(settings, footing, std::move(start)),
          filters_(settings[kPictures]),
          scorer_(std::make_shared<const RbmScorer>(*data_, settings)),
          estimator_(std::make_shared<const RbmEstimator>(data_, settings)),
          space_(visibleSpaceOf(*data_, settings[kSamplerChains])),
          monitor_{workersOnModel(settings, data_->summary),
                   {trainer().options().seed, Purpose::Monitor},
                   settings[kMonitorSweeps]},
          ownSteps_(settings.find(kOwnSteps).value_or(0)),
          freshStarts_(someExamples(data_->train.pixels, FreshChains::kCount, settings[kSeed])) {}

    Step step() const override { return trainer().step(); }

    bool advanceTo(Step goal, ThreadPool& pool) override {
        while (step() < goal) {
            if (!recorded_.update(pool)) return false;
        }
        return true;
    }

    Report report(bool lasting) override {
        const TrainerOptions& options = trainer().options();
        const auto stepsPerEpoch = Batches::perEpoch(recorded_.data().train.size(), options.batch);
        Report report = recorded_.report(lasting);
        report.clock = {.epochs = static_cast<double>(step()) / static_cast<double>(stepsPerEpoch),
                        .sweeps = static_cast<double>(trainer().sampler().sweepsDone())};
        report.values[series::kRate] = options.schedule.after(step());
        report.set(frames::kFilters, picturesOfFilters(trainer().model(), filters_));
        return report;
    }

    Measurement measurement() const override {
        return combinedMeasurement(
            [scorer = scorer_, parameters = trainer().model().parameters()](ThreadPool& pool) {
                return Report{.values = (*scorer)(Rbm(parameters), pool)};
            },
            recorded_.truth().scores(trainer()));
    }

    Measurement diagnosis() const override {
        return combinedMeasurement(monitoring(), recorded_.truth().features(trainer()));
    }

    Measurement estimate(bool isLast) const override {
        return combinedMeasurement(annealing(isLast), recorded_.truth().mixing(trainer()));
    }

    void reconfigure(const Settings& settings) override {
        recorded_.reconfigure(settings);
        monitor_.workers = workersOnModel(settings, recorded_.data().summary);
    }

    void archive(const Archive& archive) override { recorded_.archive(archive); }

private:
    const Trainer& trainer() const { return recorded_.trainer(); }

    Measurement annealing(bool isLast) const {
        if (!estimator_->hasWork(isLast)) return {};
        return [estimator = estimator_, parameters = trainer().model().parameters(), at = step(),
                isLast](ThreadPool& pool) {
            return estimator->estimate(parameters, at, isLast, pool);
        };
    }

    Measurement monitoring() const {
        MonitorOptions options = monitor_;
        options.key.generation = step();
        const FreshChains fresh{freshStarts_,
                                {options.key.seed, Purpose::FreshChains, 0, options.key.generation},
                                options.sweeps};
        // The exact gradient's samples are only for looking at.
        const int steps = trainer().sampler().exactStatistics() ? 0 : ownSteps_;
        if (steps == 0 && options.sweeps == 0) return {};
        return [options, fresh, steps, space = space_, data = data_,
                copy = steps > 0 ? std::shared_ptr(trainer().frozenCopy()) : nullptr,
                parameters = trainer().model().parameters()](ThreadPool& pool) {
            const auto frozen = std::make_shared<RbmProblem>(parameters, space);
            frozen->findLaws();
            Report report = copy ? judgeOwnChains(*copy, steps, *frozen, fresh, pool) : Report();
            if (options.sweeps > 0) report.merge(monitor(frozen, options, pool));
            return report;
        };
    }

    std::shared_ptr<const DataSet> data_;  // A copy of the trainer must keep it alive.
    RecordedTrainer recorded_;
    int filters_;
    std::shared_ptr<const RbmScorer> scorer_;
    std::shared_ptr<const RbmEstimator> estimator_;
    VisibleSpace space_;
    MonitorOptions monitor_;
    int ownSteps_;
    UnitMatrix freshStarts_;
};

Input loadTrainingData(const Settings& given, const Loader& loader) {
    const Footing footing = footingOf(given, loader);
    const DataSet* data = footing.data.get();
    if (data->summary.isPlaceholder())
        refuseSetting(kDataSource,
                      "training needs data; only sampling can have data.source = none");
    if (given[kProbe]) requireLabels(*data, kProbe);
    if (given[kProbe] && data->test.size() + data->validation.size() == 0)
        refuseSetting(kProbe, "measure.probe needs held-out examples; set data.validation");
    if (given[kParzen]) ParzenMeasure::requireSuits(data->summary, kParzen);
    if (given[kSlowMotion])
        requireBinary(data->summary, kSlowMotion, "slow motion shows only binary units");
    if (given[kParzen] && data->test.size() + data->validation.size() == 0)
        refuseSetting(kParzen, "measure.parzen needs held-out images; set data.validation");
    return {tracedSummary(*data), [footing, data](const Settings& settings, const State* state) {
                return std::make_unique<RbmTraining>(
                    settings, footing,
                    state ? Parameters(visibleLayerOf(data->summary), settings[kHidden])
                          : startingParameters(settings, *data));
            }};
}

void fitToOtherModels(Settings& settings, const Loader& loader) {
    readDataAsLayerBelow(settings, loader);
    if (startsAtRandom(settings)) return;
    if (!isStacked(settings))
        adoptEncoding(settings, blaming(kModelStart, [&] {
                          return readEncodingOfModel(asPath(settings[kModelStart]));
                      }));
    settings.set(kHidden, startingParameters(settings, *footingOf(settings, loader).data).hidden());
}

void resolveTraining(Settings& settings, const DataSummary& data) {
    if (settings.has(kEpochs)) {
        const auto perEpoch =
            static_cast<double>(Batches::perEpoch(data.trainingExamples, settings[kBatch]));
        settings.fill(kSteps, std::max<Step>(1, std::llround(settings[kEpochs] * perEpoch)));
        settings.erase(kEpochs);
    }
    settings.fill(kScheduleSteps, settings[kSteps]);
    settings.fill(kHalfLife, std::max<Step>(1, settings[kScheduleSteps] / 10));
    settings.fill(kFilmSweeps, settings[kGibbsSteps]);
    planMeasuring(settings, data);
}

double trainingMemoryBytes(const Settings& settings, const DataSummary& data) {
    const double trainer = trainerMemoryBytes(settings, data);
    return trainer +
           settings[kSamplerChains] *
               workersOnModel(settings, data).memoryBytes(LayerWidths(settings, data).units(), 1);
}

bool stretchSchedule(Settings& settings, Step planned, Step expected) {
    if (settings[kSchedule] == RateSchedule::Shape::Constant || settings[kScheduleSteps] != planned)
        return false;
    settings.set(kScheduleSteps, expected);
    // The default half life is a share of the schedule.
    if (settings[kHalfLife] == planned / 10)
        settings.set(kHalfLife, std::max<Step>(1, expected / 10));
    return true;
}

std::vector<std::string> warningsOfZeroRate(const ArmRecording& arm) {
    if (arm.secondsAllowed() > 0 || arm.hasEnded()) return {};
    const RateSchedule schedule = trainerOptions(arm.settingsAfter(arm.step), arm.data).schedule;
    if (schedule.rate == 0 || schedule.after(arm.lastStep() - 1) != 0) return {};
    return {
        fmt::format("the rate of arm \"{}\" is zero from update {} on, so it learns nothing more; "
                    "raise train.schedule_steps or change train.schedule",
                    arm.name, withCommas(schedule.end))};
}

// Beside another method, the workers only sample frozen copies of the model.
std::string remarkOnWorkers(std::string_view table, const Settings& settings) {
    return table == "sampler" && !workersDrawSamples(settings) ? "for diagnostics only" : "";
}

}  // namespace

Kind rbmTrainingKind() {
    const std::string score = series::kLogLikelihood;
    const std::string validation = score + series::kValidationSuffix;
    const std::string test = score + series::kTestSuffix;
    const std::string ranked = "validation log-likelihood";
    const std::string proxy = series::kPseudoLikelihood;
    return {
        .name = "rbm",
        .label = "RBM training",
        .stepNoun = "update",
        .keys = joined({{kSteps, kEpochs, kSeconds, kSeed},
                        dataSettings(),
                        modelKeys(),
                        stackKeys(),
                        trainerKeys(),
                        scorerKeys(),
                        {kMonitorSweeps, kOwnSteps},
                        estimatorKeys(),
                        {kPictures, kFilmSweeps},
                        truthKeys(),
                        {kBurnInSweeps},
                        workerKeys()}),
        .frames = joined(
            {RecordedTrainer::frameTypes(), {frames::kFilters}, monitorFrames(), ownChainFrames()}),
        .load = loadTrainingData,
        .memoryBytes = trainingMemoryBytes,
        .sizeKeys = {kHidden, kTrainChains},
        .compare = compareAtEqualCost,
        .sourceKey = [](const Settings& /*settings*/) { return &kDataSource; },
        .completeExperiment = completeStacks,
        .completeArm = fitToOtherModels,
        .resolve = resolveTraining,
        .check = RecordedTrainer::check,
        .model = Kind::Model::Trained,
        .estimateEvery = &kEstimateEvery,
        .stretchSchedules = stretchSchedule,
        .rankingScores = {{validation, ranked, {}},
                          {validation + series::kExactSuffix, ranked, {}},
                          {validation + series::kAisSuffix, ranked,
                           validation + series::kReverseSuffix}},
        .tellingSeries = {test, test + series::kAisSuffix, score, validation + series::kAisSuffix,
                          proxy + series::kTestSuffix, proxy, series::kEssBulk},
        .usuallySwept = &kLearningRate,
        .afterDivergence = [](const ArmRecording& /*arm*/) -> std::string {
            return "keeps its last good model; lower train.rate or train.weight_decay";
        },
        .warningsForContinuing = warningsOfZeroRate,
        .warningsAtEnd = rbmWarnings,
        .remarkOnKeys = remarkOnWorkers};
}

}  // namespace tempera
