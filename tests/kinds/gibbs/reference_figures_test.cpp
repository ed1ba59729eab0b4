#include "engine/experiment/presets.h"
#include "engine/run.h"
#include "mcmc/diagnostics/judge.h"
#include "numeric/thread_pool.h"
#include "record/run_keys.h"
#include "support/helpers.h"

// The reference figures for asynchronous Gibbs: medians over 40 seeds, from independent programs.
// Where they come with a range, a tolerance is at most about four standard errors of the difference
// of two such medians.
namespace tempera {
namespace {

class OverSeeds {
public:
    explicit OverSeeds(const std::string& settings, int seeds = 40) : ends_(seeds) {
        ThreadPool pool(2);
        pool.forEach(seeds, [&](int index) {
            Experiment experiment = smallSampling(settings);
            if (settings.find("steps") == std::string::npos) experiment.set("steps", 100'000);
            experiment.set("seed", index + 1);
            const Run run = prepareRun(experiment);
            // Only the first chain enters these figures.
            Settings alone = run.recording.arms[0].settings;
            alone.set("sampler.chains", 1);
            const auto simulation = run.inputs[0].simulate(alone, nullptr);
            const bool finite = simulation->advanceTo(alone[kSteps], pool);
            ends_[index] = simulation->report(true).values;
            ends_[index]["diverged"] = finite ? 0 : 1;
            ends_[index]["rounds"] = static_cast<double>(simulation->step());
        });
    }

    double median(const char* name) const { return sorted(name)[ends_.size() / 2]; }
    double least(const char* name) const { return sorted(name).front(); }
    double most(const char* name) const { return sorted(name).back(); }

private:
    std::vector<double> sorted(const char* name) const {
        std::vector<double> values(ends_.size());
        std::ranges::transform(ends_, values.begin(),
                               [&](const Values& end) { return end.at(name); });
        std::ranges::sort(values);
        return values;
    }

    std::vector<Values> ends_;
};

std::string nearSingular(const std::string& more) {
    return "target.name = 'near-singular'\n" + more;
}

std::string verdictOf(const ArmRecording& arm, Step step = kLatest) {
    return std::string(Verdict::fromFrame(*arm.frameAt(frames::kVerdict, step)).words());
}

}  // namespace

class ReferenceFiguresTest : public QObject {
    Q_OBJECT

private slots:
    void onTheExponentialTargetAsynchronyWorks() {
        VERIFY_NEAR(OverSeeds("sampler.method = 'sequential'").median("covariance_error"), 0.015,
                    0.01);
        const OverSeeds async("");
        VERIFY_NEAR(async.median("covariance_error"), 0.087, 0.014);
        VERIFY_NEAR(async.median("mean_acceptance"), 0.904, 0.0015);
        VERIFY_NEAR(async.median("low_acceptance_share"), 0.017, 0.001);
        const OverSeeds corrected("sampler.method = 'async-mh'");
        VERIFY_NEAR(corrected.median("covariance_error"), 0.22, 0.07);
        VERIFY_NEAR(corrected.median("mean_acceptance"), 0.62, 0.02);
        VERIFY_NEAR(corrected.median("low_acceptance_share"), 0.235, 0.02);
    }

    void onTheNearSingularTargetItDivergesUnlessCorrected() {
        VERIFY_NEAR(
            OverSeeds(nearSingular("sampler.method = 'sequential'")).median("covariance_error"),
            0.135, 0.02);
        const OverSeeds async(nearSingular(""));
        QCOMPARE(async.least("diverged"), 1);
        VERIFY_NEAR(std::log(async.median("rounds") / 5160), 0, 1.1);
        VERIFY_NEAR(async.median("low_acceptance_share"), 0.64, 0.03);
        VERIFY_NEAR(
            std::log(OverSeeds(nearSingular("sampler.delay = [0, 4]")).median("rounds") / 313), 0,
            0.5);

        const OverSeeds corrected(nearSingular("sampler.method = 'async-mh'"));
        QCOMPARE(corrected.most("diverged"), 0);
        VERIFY_NEAR(corrected.median("covariance_error"), 0.48, 0.18);
        VERIFY_NEAR(corrected.median("mean_acceptance"), 0.083, 0.005);
        VERIFY_NEAR(corrected.median("low_acceptance_share"), 0.88, 0.01);
    }

    void theLowShareTellsTheTargetsApartEarly() {
        VERIFY_BELOW(OverSeeds("steps = 200").most("low_acceptance_share"), kMostLowShare);
        QVERIFY(OverSeeds(nearSingular("steps = 200")).least("low_acceptance_share") >
                kMostLowShare);
    }

    void fewLossesFailSilentlyAndNoneDoNoHarm() {
        const OverSeeds silent(nearSingular("sampler.transmit = 0.9"), 9);
        QCOMPARE(silent.median("diverged"), 0);
        VERIFY_NEAR(silent.median("variance_ratio"), 5.5, 0.8);
        const OverSeeds control(nearSingular("sampler.transmit = 1"), 9);
        VERIFY_NEAR(control.least("mean_acceptance"), 1, 1e-12);
        VERIFY_NEAR(control.median("variance_ratio"), 1, 0.05);
    }

    void theGpHasTheRightMeanAndTheWrongCorrelation() {
        const OverSeeds gp("steps = 10000\ntarget.name = 'gp'\nsampler.delay = [0, 4]", 9);
        VERIFY_NEAR(gp.median("mean_error"), 0.026, 0.003);
        VERIFY_NEAR(gp.median("mean_acceptance"), 0.916, 0.002);
        VERIFY_NEAR(gp.median("exact_boundary_correlation"), 0.314, 0.0005);
        VERIFY_NEAR(gp.median("boundary_correlation"), 0.205, 0.03);
    }

    // The reference's batches of 1,000 trials varied by about 330.
    void staleReadsSlowTheIsingModelAsPredicted() {
        const Recording run = finished(loadExperiment("ising-delay"), 2).recording;
        const std::array measured{16'659, 17'320, 18'476};
        const std::array predicted{16'659.0, 17'715.0, 18'843.0};
        for (int arm = 0; arm < 3; ++arm) {
            const auto last = [&](const char* name) {
                return run.arms[arm].series.at(name).back().value;
            };
            VERIFY_NEAR(last("mixing_time"), measured[arm], 3 * 330);
            VERIFY_NEAR(last("predicted_mixing_time") / last("sequential_mixing_time"),
                        predicted[arm] / predicted[0], 1e-4);
        }
    }

    void eachPresetEndsWithTheVerdictThatItPromises() {
        for (const auto& [preset, verdict] :
             {std::pair("async-works", "looks fine"), std::pair("async-silent", "likely biased"),
              std::pair("async-gp", "likely biased"), std::pair("correlation", "looks fine"),
              std::pair("two-bits", "likely biased")}) {
            QCOMPARE(verdictOf(finished(loadExperiment(preset), 2).recording.arms[0]), verdict);
        }
        const Recording corrected = finished(loadExperiment("async-mh"), 2).recording;
        QCOMPARE(corrected.arms[0].status(), "finished");
        QCOMPARE(verdictOf(corrected.arms[0]), "likely biased");
        QCOMPARE(verdictOf(corrected.arms[1]), "looks fine");
    }

    void theVerdictWarnsBeforeEveryBlowUp() {
        for (int seed = 1; seed <= 10; ++seed) {
            Experiment experiment = loadExperiment("async-diverges");
            experiment.set("seed", seed);
            const ArmRecording arm = finished(experiment, 2).recording.arms[0];
            QCOMPARE(arm.status(), "diverged");
            const std::string early = verdictOf(arm, arm.step / 2);
            QVERIFY2(early == "likely biased" || early == "diverging", early.c_str());
            QCOMPARE(verdictOf(arm, arm.step - 1), "diverging");
        }
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::ReferenceFiguresTest)
#include "reference_figures_test.moc"
