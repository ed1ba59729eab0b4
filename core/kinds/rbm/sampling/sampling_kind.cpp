#include "kinds/rbm/sampling/sampling_kind.h"

#include "data/guesses/column_types.h"
#include "data/sources.h"
#include "engine/kind.h"
#include "kinds/gibbs/targets/problem.h"
#include "kinds/rbm/findings.h"
#include "kinds/rbm/methods/ladder_settings.h"
#include "kinds/rbm/methods/method.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/model/model_settings.h"
#include "kinds/rbm/recorders/pictures.h"
#include "kinds/rbm/recorders/recorded_trainer.h"
#include "kinds/rbm/sampling/fixed_model.h"
#include "kinds/rbm/training/own_chains.h"
#include "kinds/rbm/training/trainer_settings.h"
#include "kinds/rbm/truth/truth_settings.h"
#include "kinds/rbm/workers/rbm_problem.h"
#include "mcmc/diagnostics/analysis.h"
#include "record/run_keys.h"
#include "settings/seed.h"
#include "system/paths.h"

// The simulation of kind "sample".
namespace tempera {
namespace {

UnitMatrix chainStartsOf(const Settings& settings, const DataSet& data) {
    if (settings[kSampleStart] == SampleStart::Random) return {};
    const UnitMatrix& images = (data.test.size() > 0 ? data.test : data.train).pixels;
    return images.slice({0, std::min(images.rows(), settings[kSampleChains])});
}

class RbmSampling final : public Simulation {
public:
    RbmSampling(const Settings& settings, const Footing& footing, Parameters model)
        : recorded_(settings, footing, model, chainStartsOf(settings, *footing.data)),
          problem_(std::move(model),
                   {.shape = footing.data->summary.shape, .modeOf = footing.data->modeOf}),
          traced_(std::min(kMostTraced, settings[kSampleChains])),
          burnIn_(settings[kSampleBurnIn]),
          traces_(static_cast<int>(problem_.variables().size()), traced_, kMostJudged),
          observation_(problem_.variables().size() * traced_) {
        problem_.findLaws();
        observe();
    }

    Step step() const override { return recorded_.trainer().step(); }

    bool advanceTo(Step goal, ThreadPool& pool) override {
        while (step() < goal) {
            const std::int64_t before = recorded_.trainer().sampler().sweepsDone();
            recorded_.update(pool);
            sweepsInLastStep_ = recorded_.trainer().sampler().sweepsDone() - before;
            if (step() == burnIn_) traces_.startJudging();
            observe();
        }
        return true;
    }

    Report report(bool lasting) override {
        Report report = recorded_.report(lasting);
        traces_.addTo(report);
        return report;
    }

    Measurement measurement() const override {
        return recorded_.truth().scores(recorded_.trainer());
    }

    Measurement estimate(bool isLast) const override {
        return step() == 0 || isLast ? recorded_.truth().mixing(recorded_.trainer())
                                     : Measurement();
    }

    Measurement diagnosis() const override {
        const Trainer& trainer = recorded_.trainer();
        Evidence known = evidenceOn(trainer, problem_);
        known.drawsPerStep = trainer.sampler().options().chains;
        known.sweepsPerDraw = static_cast<double>(sweepsInLastStep_) / known.drawsPerStep;
        return combinedMeasurement(
            [sample = traces_.sample(0), known](ThreadPool& pool) {
                return analyse(sample, known, pool);
            },
            // The model stays as it is, so once is enough.
            step() == 0 ? recorded_.truth().features(trainer) : Measurement());
    }

    void reconfigure(const Settings& settings) override {
        if (recorded_.reconfigure(settings) && step() > 0) traces_.startJudging();
    }

    void archive(const Archive& archive) override {
        recorded_.archive(archive);
        traces_.archive(archive.section("judged"));
    }

private:
    static constexpr int kMostTraced = 8;
    static constexpr int kMostJudged = 1000;

    void observe() {
        const Chains& chains = recorded_.trainer().sampler().chains();
        for (int chain = 0; chain < traced_; ++chain) {
            traceInto(observation_, chain, traced_, problem_,
                      jointState(chains.visible, chains.hidden, chain));
        }
        traces_.add(observation_);
    }

    RecordedTrainer recorded_;
    RbmProblem problem_;
    int traced_;
    Step burnIn_;
    std::int64_t sweepsInLastStep_ = 0;
    Traces traces_;
    std::vector<float> observation_;
};

Parameters savedModel(const Settings& settings, const DataSummary& data, const State& state) {
    Parameters model(visibleLayerOf(data), settings[kHidden]);
    model.archive(Archive::restoring(state).section("model"));
    return model;
}

// A fresh arm looks for the model. A saved one finds it in its own state.
Input loadForSampling(const Settings& given, const Loader& loader) {
    const Footing footing = fixedFootingOf(given, loader);
    if (given[kSlowMotion])
        requireBinary(footing.data->summary, kSlowMotion, "slow motion shows only binary units");
    return {tracedSummary(*footing.data),
            [footing, given, stop = loader.stop()](const Settings& settings, const State* state) {
                return std::make_unique<RbmSampling>(
                    settings, footing,
                    state ? savedModel(settings, footing.data->summary, *state)
                          : fixedModelOf(given, Loader(stop)));
            }};
}

void resolveSampling(Settings& settings, const DataSummary& /*data*/) {
    settings.fill(kSampleBurnIn, settings[kSteps] / 10);
    settings.fill(kFilmSweeps, 1);
    // Each checkpoint holds the same model again.
    settings.fill(kCheckpointEvery, divideRoundingUp<Step>(settings[kSteps], 4));
}

double samplingMemoryBytes(const Settings& settings, const DataSummary& data) {
    if (settings[kSampleStart] == SampleStart::TestImages)
        requireData(settings, data, kSampleStart);
    return trainerMemoryBytes(settings, data);
}

// An arm for each sampler that the data allows.
void addSamplerArms(Experiment& experiment, bool isBinary) {
    const auto add = [&](const char* name, Settings overrides) {
        experiment.addArm({name, std::move(overrides), {}});
    };
    add("Gibbs from noise", {{kSampleMethod, "gibbs"}, {kSampleStart, SampleStart::Random}});
    if (experiment.baseSettings()[kDataSource] != "none") {
        add("Gibbs from test images",
            {{kSampleMethod, "gibbs"}, {kSampleStart, SampleStart::TestImages}});
        add("Fast weights", {{kSampleMethod, "fast-weights"}});
    }
    add("Tempering", {{kSampleMethod, "pt"}, {kSpacing, Spacing::Tuned}});
    add("Tempered transitions",
        {{kSampleMethod, "tempered-transitions"}, {kSpacing, Spacing::Even}});
    if (isBinary) add("Asynchronous", {{kSampleMethod, "async"}});
}

void compareOnFixedModel(Experiment& compared, const Settings& settings) {
    compared.vary(kSampleMethod, {});
    compared.vary(kSampleStart, {});
    addSamplerArms(compared, !asksForOtherUnits(settings));
}

}  // namespace

const Key<SampleStart> kSampleStart(
    {.key = "sample.start",
     .label = "Start at",
     .fallback = "random",
     .choices = {{"random", "Random states"}, {"test", "Test images"}},
     .help = "Noise, or the first test images; without a test set, the first training images.",
     .common = true});

const Key<Step> kSampleBurnIn(
    {.key = "sample.burn_in",
     .label = "Burn-in",
     .automatic = "a tenth of the run",
     .most = 1e12,
     .unit = "steps",
     .help = "Exported samples, and the diagnostics once it is over, leave out this much."});

Kind rbmSamplingKind() {
    const auto [method, own] = samplingMethodKeys();
    return {.name = kSamplingKindName,
            .label = "Sampling a fixed RBM",
            .stepNoun = "step",
            .keys = joined({{kSteps, kSeconds, kSeed},
                            dataSettings(),
                            unused({kHidden}),
                            fixedModelKeys(),
                            {method, kSampleStart, kSampleChains, kSampleBurnIn},
                            own,
                            {kPictures, kFilmSweeps},
                            truthKeys()}),
            .frames = joined({RecordedTrainer::frameTypes(),
                              {frames::kWholeTrace, frames::kRecentTrace},
                              analysisFrames()}),
            .load = loadForSampling,
            .memoryBytes = samplingMemoryBytes,
            .sizeKeys = {kSampleChains, kHidden},
            .compare = compareOnFixedModel,
            .sourceKey = [](const Settings& /*settings*/) { return &kDataSource; },
            .completeExperiment = adoptModelData,
            .completeArm = readDataAsModelDid,
            .resolve = resolveSampling,
            .check = RecordedTrainer::check,
            .model = Kind::Model::Fixed,
            .rankingScores = {kEssScore},
            .tellingSeries = {series::kEssBulk},
            .usuallySwept = &kSampleChains,
            .warningsAtEnd = rbmWarnings};
}

Experiment samplingModelFile(const std::filesystem::path& file, const Settings& data) {
    constexpr int kFewUnits = 100;
    const State state = readModelState(file);
    const Parameters model = modelIn(state);
    const bool isSmall = model.visible() + model.hidden() <= kFewUnits;
    Experiment experiment{data.empty() ? dataOfWidth(state) : data, {}};
    experiment.base.merge({{kKind, kSamplingKindName},
                           {kTitle, asText(file.stem())},
                           {kDescription,
                            "Every sampler on the same fixed model. See which of them leave the "
                            "mode that they start in."},
                           {kSampleModel, asText(file)},
                           {kSteps, isSmall ? 20'000 : 3000},
                           {kPace, isSmall ? 1000.0 : 0},
                           {kFilmSweeps, 50}});
    addSamplerArms(experiment, model.layer.isBinary());
    if (isSmall) {
        experiment.set(kMemoryBudget, 25);
    } else {
        // A large model's energies vary so much that an affordable ladder cannot reach far.
        experiment.set(kReplicas, 20);
        experiment.set(kHottestBeta, 0.7);
        experiment.setForArm(experiment.indexOf("Tempered transitions"), kHottestBeta, 0.95);
    }
    return experiment;
}

}  // namespace tempera
