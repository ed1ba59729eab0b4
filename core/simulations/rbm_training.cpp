#include "data/sources.h"
#include "simulations/chain_watcher.h"
#include "simulations/film.h"
#include "simulations/kind.h"
#include "simulations/pictures.h"
#include "simulations/rbm_check.h"
#include "simulations/rbm_scorer.h"
#include "simulations/rbm_settings.h"
#include "simulations/rbm_tracks.h"
#include "simulations/swap_watcher.h"
#include "studies/monitor.h"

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
    RbmTraining(const Settings& settings, std::shared_ptr<const DataSet> data, Parameters start)
        : data_(std::move(data)),
          pictures_(settings.count("record.pictures")),
          trainer_(std::move(start), data_->train.pixels, trainerOptions(settings, data_->summary)),
          scorer_(std::make_shared<const RbmScorer>(*data_, settings)),
          chains_(*data_, trainer_),
          swaps_(trainer_),
          film_(trainer_, filmSpacing(settings)),
          imagery_(imageryOf(*data_, settings.count("sampler.chains"))),
          monitor_{workersOnModel(settings, data_->summary),
                   {trainer_.options().seed, Purpose::Monitor},
                   settings.count("diagnostics.sweeps")} {}

    Step step() const override { return trainer_.step(); }

    bool advanceTo(Step goal, Workers& workers) override {
        while (step() < goal) {
            if (!trainer_.update(workers)) return false;
            chains_.observe(trainer_);
            film_.observe(trainer_);
        }
        return true;
    }

    Report report(bool lasting) override {
        const TrainerOptions& options = trainer_.options();
        const auto stepsPerEpoch = Batches::perEpoch(data_->train.size(), options.batch);
        Report report{.step = step(), .lasting = lasting};
        report.clock = {.epochs = static_cast<double>(step()) / static_cast<double>(stepsPerEpoch),
                        .sweeps = static_cast<double>(trainer_.sampler().sweepsDone())};
        report.values[tracks::kRate] = options.schedule.after(step());
        if (step() == 0) {
            report.frames[tracks::kExamples] = picturesOfData(data_->train.pixels, pictures_);
        }
        report.frames[tracks::kSamples] =
            picturesOfChains(trainer_.model(), trainer_.sampler().chains(),
                             std::min(pictures_, options.sampler.chains));
        report.frames[tracks::kFilters] = filtersOf(trainer_.model(), pictures_);
        chains_.addTo(report);
        swaps_.addTo(report, trainer_);
        film_.addTo(report);
        return report;
    }

    Measurement measurement() const override {
        return [scorer = scorer_, parameters = trainer_.model().parameters()](Workers& workers) {
            return Report{.values = (*scorer)(Rbm(parameters), workers)};
        };
    }

    Measurement diagnosis() const override {
        if (monitor_.sweeps == 0) return {};
        MonitorOptions options = monitor_;
        options.key.generation = step();
        return [options, imagery = imagery_, frozen = trainer_.model().parameters()](
                   Workers& workers) { return monitor(frozen, imagery, options, workers); };
    }

    void reconfigure(const Settings& settings) override {
        const std::int64_t roundTrips = swaps_.roundTrips(trainer_);
        if (trainer_.reconfigure(trainerOptions(settings, data_->summary))) {
            chains_.adapt(trainer_);
            swaps_.adapt(trainer_, roundTrips);
        }
        monitor_.workers = workersOnModel(settings, data_->summary);
        Film film(trainer_, filmSpacing(settings));
        if (!film_.isSpacedLike(film)) film_ = std::move(film);
    }

    void archive(const Archive& archive) override {
        trainer_.archive(archive);
        chains_.archive(archive.section("traces"));
        swaps_.archive(archive.section("swaps"));
        film_.archive(archive.section("film"));
    }

private:
    std::shared_ptr<const DataSet> data_;
    int pictures_;
    Trainer trainer_;
    std::shared_ptr<const RbmScorer> scorer_;
    ChainWatcher chains_;
    SwapWatcher swaps_;
    Film film_;
    Imagery imagery_;
    MonitorOptions monitor_;
};

Input loadTrainingData(const Settings& given, const std::stop_token& stop) {
    const std::shared_ptr<const DataSet> data = loadData(given, stop);
    Input input{.summary = data->summary};
    input.summary.variables = namesOf(RbmStudy::variablesFor({.modeOf = data->modeOf}));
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
