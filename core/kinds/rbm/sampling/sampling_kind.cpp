#include "kinds/rbm/sampling/sampling_kind.h"

#include "data/sources.h"
#include "kinds/rbm/rbm_check.h"
#include "kinds/rbm/rbm_settings.h"
#include "kinds/rbm/recorders/recorded_trainer.h"
#include "kinds/rbm/workers/rbm_problem.h"
#include "mcmc/diagnostics/analysis.h"
#include "mcmc/trace_tracks.h"
#include "system/input_error.h"

// The simulation of kind "sample".
namespace tempera {
namespace {

BitMatrix chainStartsOf(const Settings& settings, const DataSet& data) {
    if (settings.text("sample.start") == "random") return {};
    const BitMatrix& images = (data.test.size() > 0 ? data.test : data.train).pixels;
    return images.slice({0, std::min(images.rows(), settings.count("sample.chains"))});
}

// Chains that agree can still have the wrong distribution.
std::optional<Verdict> doubtAboutSampler(const SamplerOptions& sampler) {
    if (sampler.method == "fpcd" && sampler.fastRate > 0)
        return Verdict{Verdict::LikelyBiased,
                       "fast weights change the distribution that is sampled"};
    if (sampler.method == "async" && sampler.workers.method != GibbsOptions::Sequential &&
        sampler.workers.workers > 1)
        return Verdict{Verdict::CannotTell,
                       "the chains agree, but workers with stale values may all be off; compare "
                       "with block Gibbs"};
    return std::nullopt;
}

class RbmSampling final : public Simulation {
public:
    RbmSampling(const Settings& settings, const std::shared_ptr<const DataSet>& data,
                Parameters model)
        : recorded_(settings, data, model, chainStartsOf(settings, *data)),
          problem_(std::move(model), {.shape = data->summary.shape, .modeOf = data->modeOf}),
          traced_(std::min(kMostTraced, settings.count("sample.chains"))),
          burnIn_(settings.integer("sample.burn_in")),
          traces_(static_cast<int>(problem_.variables().size()), traced_, kDrawsJudged),
          observation_(problem_.variables().size() * traced_) {
        observe();
    }

    Step step() const override { return recorded_.trainer().step(); }

    bool advanceTo(Step goal, ThreadPool& pool) override {
        while (step() < goal) {
            recorded_.update(pool);
            if (step() == burnIn_) traces_.startJudging();
            observe();
        }
        return true;
    }

    Report report(bool lasting) override {
        Report report = recorded_.report(lasting);
        report.frames[tracks::kWholeTrace] = traces_.wholeFrame(1, 0);
        report.frames[tracks::kRecentTrace] = traces_.recentFrame(1, 0);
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
        return together(
            [sample = traces_.sample(0),
             evidence = Evidence{.variables = problem_.variables(),
                                 .doubt = doubtAboutSampler(trainer.options().sampler)}](
                ThreadPool& pool) { return analyse(sample, evidence, pool); },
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
    static constexpr int kDrawsJudged = 1000;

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
    Traces traces_;
    std::vector<float> observation_;
};

Parameters savedModel(const Settings& settings, const DataSummary& data, const State& state) {
    Parameters model(data.shape.pixels(), settings.count("model.hidden"));
    model.archive(Archive::restoring(state).section("model"));
    return model;
}

Settings resolvedForSampling(Settings settings, const DataSummary& /*data*/) {
    const auto fill = [&](const char* key, Step value) {
        if (!settings.has(key)) settings.set(key, value);
    };
    fill("sample.burn_in", settings.integer("steps") / 10);
    fill("record.film_sweeps", 1);
    // Each checkpoint holds the same model again.
    fill("record.checkpoint_every", divideRoundingUp<Step>(settings.integer("steps"), 4));
    return settings;
}

double samplingMemoryBytes(const Settings& settings, const DataSummary& data) {
    const auto needsData = [&](bool wanted, const char* key) {
        if (!wanted || !data.isPlaceholder()) return;
        refuseSetting(key, "{} = {} needs data; set data.source to what the model was trained on",
                      key, settings.text(key));
    };
    needsData(settings.text("sample.start") == "test", "sample.start");
    needsData(methodOf(settings) == "fpcd", "sample.method");
    needsData(hasBetas(settings) && settings.text("tempering.hot_end") == "base-rates",
              "tempering.hot_end");
    return rbmMemoryBytes(settings, data);
}

}  // namespace

Input samplingInput(const Settings& settings, std::function<Parameters()> model,
                    const std::stop_token& stop) {
    const std::shared_ptr<const DataSet> data = loadData(settings, stop);
    Input input{.summary = data->summary};
    input.summary.variables = namesOf(RbmProblem::variablesFor({.modeOf = data->modeOf}));
    input.simulate = [data, model = std::move(model)](const Settings& resolved,
                                                      const State* state) {
        auto sampling = std::make_unique<RbmSampling>(
            resolved, data, state ? savedModel(resolved, data->summary, *state) : model());
        if (state) sampling->archive(Archive::restoring(*state));
        return sampling;
    };
    return input;
}

Kind sampleKind() {
    return {.name = "sample",
            .label = "Sampling a fixed RBM",
            .stepNoun = "step",
            .sizeKeys = {"sample.chains", "model.hidden"},
            .sourceKey = [](const Settings& /*settings*/) { return std::string("data.source"); },
            .resolved = resolvedForSampling,
            .memoryBytes = samplingMemoryBytes,
            .check = checkRbmRecording};
}

}  // namespace tempera
