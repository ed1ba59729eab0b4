#include <fmt/format.h>

#include "engine/experiment/experiment_file.h"
#include "engine/loader.h"
#include "engine/run_file/run_file.h"
#include "engine/runner/runner.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/sample_table.h"
#include "kinds/rbm/sampling/sampling_kind.h"
#include "kinds/rbm/workers/rbm_problem.h"
#include "kinds/source.h"
#include "mcmc/diagnostics/verdict.h"
#include "support/helpers.h"
#include "support/oracle.h"
#include "system/paths.h"

// Runs of kind "sample", the newer ways to train, and the estimates that are made on the way.
namespace tempera {
namespace {

double lastValueOf(const ArmRecording& arm, const char* series) {
    return arm.series.at(series).back().value;
}

std::vector<Step> stepsOf(const ArmRecording& arm, const char* name) {
    const Series& series = arm.series.at(name);
    std::vector<Step> steps(series.size());
    for (int index = 0; index < series.size(); ++index) steps[index] = series[index].step;
    return steps;
}

Experiment oneArm(const std::string& settings) {
    return parseExperiment("data.examples = 200\ndiagnostics.sweeps = 0\n" + settings);
}

}  // namespace

class FixedModelTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    std::string fileOf(Parameters model, const std::string& name = "model.npz") const {
        writeModel(std::move(model), scratch_.path(name));
        return asText(scratch_.path(name));
    }

    static Experiment sampling(const std::string& model,
                               const std::string& settings = "steps = 20") {
        return parseExperiment(fmt::format(
            "kind = 'sample'\nsample.model = '{}'\nrecord.every = 10\n{}", model, settings));
    }

    void verifyContinuesExactly(const Experiment& experiment) const {
        const Recording straight = finished(experiment, 2).recording;
        writeRun(finished(experiment, 1, 77), scratch_.path("run.tempera"));
        const Run continued = runToEnd(readRun(scratch_.path("run.tempera")), 1);
        QCOMPARE(firstDifference(continued.recording, straight), "");
    }

private slots:
    void everySamplerContinuesFromItsFileBitForBit() {
        Experiment experiment = samplingModelFile(fileOf(fourModeModel(4)));
        for (const auto& [key, value] : Settings{{"steps", 200},
                                                 {"record.every", 50},
                                                 {"data.examples", 200},
                                                 {"tempering.hot_end", "base-rates"}})
            experiment.set(key, value);
        addChange(experiment.arms[0].changes, {40, {{"sample.method", "pt"}}});
        QCOMPARE(experiment.arms.size(), 6U);
        verifyContinuesExactly(experiment);

        // The run holds its model.
        std::filesystem::remove(scratch_.path("model.npz"));
        QVERIFY(runToEnd(readRun(scratch_.path("run.tempera")), 1).recording.hasEnded());
        const Run opened = std::get<Run>(loadSource(asText(scratch_.path("run.tempera"))));
        QCOMPARE(firstDifference(finished(opened.experiment, 1, 77).recording, opened.recording),
                 "");
    }

    void anExperimentIsTrainedAgainOnceItsDataHasChanged() {
        const std::string file =
            asText(scratch_.write("own.toml", "steps = 50\ndata.source = 'own.csv'"));
        const auto modelOn = [&](const char* rows, int hoursAgo) {
            const auto data = scratch_.write("own.csv", rows);
            last_write_time(data, last_write_time(data) - std::chrono::hours(hoursAgo));
            return Loader().model({file}, nullptr)->state;
        };
        QVERIFY(modelOn("1,1,0\n1,0,0\n", 2) != modelOn("0,1,1\n0,0,1\n", 1));
    }

    void aSamplingRunOfFormat2StillOpensAndContinues() {
        const Run run = readRun(TEMPERA_SOURCE "/tests/engine/format-2-sample.tempera");
        QCOMPARE(run.recording.step(), 40);
        const Recording continued = runToEnd(run, 1).recording;
        QVERIFY(continued.hasEnded());
        QVERIFY(lastValueOf(continued.arms.at(0), "round_trips") >
                lastValueOf(run.recording.arms[0], "round_trips"));
        QVERIFY(lastValueOf(continued.arms.at(1), "trip_acceptance") > 0);
    }

    void centredTravellingAndExactTrainingContinueBitForBit() {
        verifyContinuesExactly(
            oneArm("steps = 200\nrecord.every = 50\nmodel.hidden = 4\ntrain.rate = 0.05\nmeasure = "
                   "{ exact_units = 0, ais_steps = 20, ais_every = 60 }\n"
                   "[[arm]]\nname = 'a'\ntrain.centred = true\ntempering = { spacing = 'tuned', "
                   "tune_every = 50 }\n"
                   "[[arm]]\nname = 'b'\ntrain.method = 'tempered-transitions'\ntempering.hot_end "
                   "= 'base-rates'\n"
                   "[[arm]]\nname = 'c'\ntrain.method = 'exact'"));
    }

    void onlyTheTemperedSamplersLeaveDeepModes() {
        Experiment experiment = samplingModelFile(fileOf(fourModeModel(7)));
        experiment.set("steps", 4000);
        experiment.set("record.every", 2000);
        for (const ArmRecording& arm : finished(experiment).recording.arms) {
            const Verdict verdict = Verdict::fromFrame(*arm.frameAt(frames::kVerdict, kLatest));
            const bool tempered = arm.name.starts_with("Temper");
            QVERIFY2((verdict.level == Verdict::LooksFine) == tempered,
                     (arm.name + ": " + verdict.reason).c_str());
            if (arm.name != "Fast weights")
                QCOMPARE(lastValueOf(arm, "mode_changes") > 0.01, tempered);
            QVERIFY(modelIn(*arm.checkpoints.back().value) == fourModeModel(7));
        }
    }

    void aRunOrAnExperimentGivesItsModelAndItsData() {
        const std::string text =
            "seed = 9\nsteps = 60\nrecord = { every = 20, checkpoint_every = 60 }\ndata = { source "
            "= 'bars-and-stripes', side = 3, examples = 50 }\n"
            "[[arm]]\nname = 'A'\n[[arm]]\nname = 'B'\ntrain.method = 'cd'\n[[change]]\nstep = "
            "10\ntrain.rate = 0.2";
        const Run trained = finished(parseExperiment(text));
        writeRun(trained, scratch_.path("trained.tempera"));
        const ArmRecording& source = trained.recording.arms[1];
        for (const auto& path :
             {scratch_.path("trained.tempera"), scratch_.write("train.toml", text)}) {
            const ArmRecording arm =
                finished(sampling(asText(path), "steps = 20\nsample.arm = 'B'\nsample.at = 40"))
                    .recording.arms[0];
            QVERIFY(modelIn(*arm.checkpoints.back().value) ==
                    modelIn(*finished(parseExperiment(text), 1, 40)
                                 .recording.arms[1]
                                 .checkpoints.back()
                                 .value));
            QCOMPARE(arm.data.checksum, source.data.checksum);
        }
    }

    void samplesAreThoseAfterTheBurnIn() {
        const std::string model = fileOf(oracle::irregularModel(9, 3, 1, 1), "nine.npz");
        const ArmRecording arm =
            finished(sampling(model, "steps = 50\nsample.burn_in = 20\nsample.chains = 2"))
                .recording.arms[0];
        QCOMPARE(arm.data.shape, (ImageShape{3, 3}));
        const SampleTable table = samplesOf(arm, kLatest, false);
        QCOMPARE(table.steps, (std::vector<Step>{30, 30, 40, 40, 50, 50}));
        const auto last =
            arm.checkpoints.back().value->at("sampler/chains/visible").as<std::uint64_t>()[1];
        for (int pixel = 0; pixel < 9; ++pixel)
            QCOMPARE(table.pixels[5 * 9 + pixel], last >> pixel & 1U);
        VERIFY_SAYS(refusalOf([&] { samplesOf(arm, 20, false); }), "the burn-in lasts 20 steps");
    }

    void badInputIsRefusedWithItsCause() {
        const std::string model = fileOf(oracle::irregularModel(9, 3, 1, 1), "nine.npz");
        const auto refusal = [](const Experiment& experiment) {
            return refusalOf([&] { prepareRun(experiment); });
        };
        VERIFY_SAYS(refusal(sampling(model, "data.source = 'four-modes'")),
                    "the model has 9 visible units, but the data \"four-modes\" has 16 pixels");
        VERIFY_SAYS(refusal(sampling(model, "sample.method = 'fast-weights'")), "needs data");
        VERIFY_SAYS(refusal(sampling("nowhere.npz")), "there is no preset or file");
        VERIFY_SAYS(refusal(sampling(asText(scratch_.write("loop.toml", "kind = 'sample'")))),
                    "trains no model");
        VERIFY_SAYS(refusal(oneArm("data.source = 'none'")), "training needs data");
        VERIFY_SAYS(refusal(oneArm("train.method = 'exact'\nmodel.hidden = 20\ndata.source = "
                                   "'bars-and-stripes'\ndata.side = 5")),
                    "2^20 terms");
        VERIFY_SAYS(
            refusal(oneArm("train.method = 'tempered-transitions'\ntempering.spacing = 'tuned'")),
            "no swaps to tune by");
    }

    void theLiveEstimatesMatchTheExactCurve() {
        const std::string common =
            "steps = 2500\nrecord.every = 500\ntrain.rate = 0.01\ndata.flip = 0.1\ndata.validation "
            "= 0.3\n";
        const ArmRecording exact = finished(oneArm(common)).recording.arms[0];
        const ArmRecording arm =
            finished(
                oneArm(common + "measure = { exact_units = 0, ais_steps = 200, ais_every = 1000 }"),
                2)
                .recording.arms[0];
        QVERIFY(!exact.findSeries("log_likelihood_validation_ais") &&
                !arm.findSeries("log_likelihood"));
        QCOMPARE(stepsOf(arm, "log_likelihood_validation_ais"),
                 (std::vector<Step>{0, 1000, 2000, 2500}));
        for (const Step step : {1000, 2500}) {
            const auto at = [&](const ArmRecording& of, const std::string& name) {
                return of.series.at(name).at(step)->value;
            };
            const double bound = oracle::kMostStandardErrors * at(arm, "ais_standard_error");
            for (const std::string name :
                 {"log_likelihood", "log_likelihood_validation", "log_likelihood_test"})
                VERIFY_NEAR(at(arm, name + "_ais"), at(exact, name), bound);
            VERIFY_NEAR(at(arm, "log_likelihood_validation_reverse"),
                        at(exact, "log_likelihood_validation"),
                        oracle::kMostStandardErrors * at(arm, "reverse_standard_error"));
        }
        // Each pixel is on in about half of the examples.
        VERIFY_NEAR(lastValueOf(arm, "log_likelihood_validation_baseline"), -16 * std::log(2), 0.2);
        QVERIFY(warningsAbout(arm).empty());
    }

    void aWideGapAndALadderWithNoRoundTripAreFlagged() {
        const std::string model = fileOf(fourModeModel(30));
        const Run run =
            finished(oneArm(fmt::format(
                         "steps = 100\nrecord.every = 50\nmodel.start = '{}'\ntempering.replicas = "
                         "2\nmeasure = {{ exact_units = 0, ais_steps = 1 }}",
                         model)),
                     1, 50);
        const std::vector<std::string> warnings = warningsAbout(run.recording.arms[0]);
        QCOMPARE(warnings.size(), 2U);
        VERIFY_SAYS(warnings[0], "no round trip");
        VERIFY_SAYS(warnings[1], "nats apart");
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::FixedModelTest)
#include "fixed_model_test.moc"
