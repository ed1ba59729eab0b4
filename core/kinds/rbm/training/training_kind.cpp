#include "data/sources.h"
#include "engine/kind.h"
#include "kinds/rbm/likelihood/estimator.h"
#include "kinds/rbm/likelihood/scorer.h"
#include "kinds/rbm/rbm_check.h"
#include "kinds/rbm/rbm_settings.h"
#include "kinds/rbm/rbm_tracks.h"
#include "kinds/rbm/recorders/recorded_trainer.h"
#include "kinds/rbm/workers/monitor.h"
#include "system/input_error.h"

// The simulation of kind "rbm".
namespace tempera {
namespace {

Array filtersOf(const Rbm& model, int most) {
    const int count = std::min(most, model.hidden());
    std::vector<float> weights;
    weights.reserve(static_cast<std::size_t>(count) * model.visible());
    for (int unit = 0; unit < count; ++unit) {
        const auto filter = model.weightsByHiddenUnit().row(unit);
        weights.insert(weights.end(), filter.begin(), filter.end());
    }
    return {{count, model.visible()}, std::move(weights)};
}

class RbmTraining final : public Simulation {
public:
    RbmTraining(const Settings& settings, const std::shared_ptr<const DataSet>& data,
                Parameters start)
        : recorded_(settings, data, std::move(start)),
          filters_(settings.count("record.pictures")),
          scorer_(std::make_shared<const RbmScorer>(*data, settings)),
          estimator_(std::make_shared<const RbmEstimator>(data, settings)),
          space_(visibleSpaceOf(*data, settings.count("sampler.chains"))),
          monitor_{workersOnModel(settings, data->summary),
                   {trainer().options().seed, Purpose::Monitor},
                   settings.count("diagnostics.sweeps")} {}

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
        report.values[tracks::kRate] = options.schedule.after(step());
        report.frames[tracks::kFilters] = filtersOf(trainer().model(), filters_);
        return report;
    }

    Measurement measurement() const override {
        return together(
            [scorer = scorer_, parameters = trainer().model().parameters()](ThreadPool& pool) {
                return Report{.values = (*scorer)(Rbm(parameters), pool)};
            },
            recorded_.truth().scores(trainer()));
    }

    Measurement diagnosis() const override {
        return together(monitoring(), recorded_.truth().features(trainer()));
    }

    Measurement estimate(bool isLast) const override {
        return together(annealing(isLast), recorded_.truth().mixing(trainer()));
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
            return Report{.values = (*estimator)(parameters, at, isLast, pool)};
        };
    }

    Measurement monitoring() const {
        if (monitor_.sweeps == 0) return {};
        MonitorOptions options = monitor_;
        options.key.generation = step();
        return [options, space = space_, frozen = trainer().model().parameters()](
                   ThreadPool& pool) { return monitor(frozen, space, options, pool); };
    }

    RecordedTrainer recorded_;
    int filters_;
    std::shared_ptr<const RbmScorer> scorer_;
    std::shared_ptr<const RbmEstimator> estimator_;
    VisibleSpace space_;
    MonitorOptions monitor_;
};

Input loadTrainingData(const Settings& given, const std::stop_token& stop) {
    const std::shared_ptr<const DataSet> data = loadData(given, stop);
    if (data->summary.isPlaceholder())
        refuseSetting("data.source",
                      "training needs data; only sampling can have data.source = none");
    if (given.flag("measure.parzen") && data->test.size() + data->validation.size() == 0)
        refuseSetting("measure.parzen",
                      "measure.parzen needs held-out images; set data.validation");
    Input input{.summary = data->summary};
    input.summary.variables = namesOf(RbmProblem::variablesFor({.modeOf = data->modeOf}));
    input.simulate = [data](const Settings& settings, const State* state) {
        auto training = std::make_unique<RbmTraining>(
            settings, data,
            state ? Parameters(data->summary.shape.pixels(), settings.count("model.hidden"))
                  : startingParameters(settings, *data));
        if (state) training->archive(Archive::restoring(*state));
        return training;
    };
    input.complete = [data](Settings& settings) {
        if (startsAtRandom(settings)) return;
        settings.set("model.hidden", startingParameters(settings, *data).hidden());
    };
    return input;
}

}  // namespace

Kind rbmKind() {
    return {.name = "rbm",
            .label = "RBM training",
            .stepNoun = "update",
            .sizeKeys = {"model.hidden", "train.chains"},
            .afterDivergence = "keeps its last good model; lower train.rate or train.weight_decay",
            .load = loadTrainingData,
            .sourceKey = [](const Settings& /*settings*/) { return std::string("data.source"); },
            .resolved = resolvedForRbm,
            .memoryBytes = rbmMemoryBytes,
            .check = checkRbmRecording};
}

}  // namespace tempera
