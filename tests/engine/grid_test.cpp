#include "engine/grid/grid.h"
#include "engine/experiment/experiment_file.h"
#include "engine/grid/grid_results.h"
#include "engine/run_file/run_file.h"
#include "engine/runner/runner.h"
#include "kinds/rbm/model/model_settings.h"
#include "kinds/rbm/training/trainer_settings.h"
#include "record/run_keys.h"
#include "support/helpers.h"

namespace tempera {
namespace {

Experiment smallGrid(const std::string& settings = {}) {
    Experiment experiment = smallExperiment(settings);
    experiment.set("diagnostics.sweeps", 0);
    experiment.arms.resize(2);
    experiment.vary("train.rate", {0.05, 0.01});
    experiment.vary("seed", {1, 2});
    return experiment;
}

}  // namespace

class GridTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    Run reopened(const Run& run) {
        writeRun(run, scratch_.path("sweep.tempera"));
        return readRun(scratch_.path("sweep.tempera"));
    }

private slots:
    void everyArmMeetsEveryCombinationInTheWrittenOrder() {
        const Experiment experiment = parseExperiment(
            "arm = [{ name = 'A', train.rate = 9, model.hidden = 3 }, { name = 'B' }]\n[sweep]\n"
            "train.rate = [0.01, 1]\nseed = [1, 2, 3]\nsampler.delay = [[0, 1], [2, 3]]");
        QVERIFY(parseExperiment(toToml(experiment)) == experiment);
        const Experiment cells = expanded(experiment);
        QCOMPARE(cells.arms.size(), 24);
        QCOMPARE(cells.arms[9].name, "A, train.rate=1, seed=2, sampler.delay=[2, 3]");
        QCOMPARE(cells.settingsOf(cells.arms[9])[kLearningRate], 1);
        QCOMPARE(cells.settingsOf(cells.arms[9])[kHidden], 3);
        QCOMPARE(cells.settingsOf(cells.arms[12])[kHidden], 10);

        const auto typed = [](const char* key, const char* text) {
            return valuesAsText(parseValues(experimentSchema().at(key), text));
        };
        QCOMPARE(typed("train.method", "[pt, 'cd']"), "\"pt\", \"cd\"");
        QCOMPARE(typed("sampler.delay", "[0, 1], [2, 3]"), "[0, 1], [2, 3]");
        QCOMPARE(typed("sampler.delay", "[[0, 1]]"), "[0, 1]");
        QCOMPARE(typed("seed", "[]"), "");
    }

    void badSweepsAreRefusedByCause() {
        const std::string ten = " = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]\n";
        const std::vector<std::pair<std::string, const char*>> cases{
            {"train.rat = [1]", "line 2: there is no setting \"train.rat\". Did you mean"},
            {"seed = 3", "needs a list"},
            {"seed = []", "needs a list"},
            {"seed = [1, 1.0]", "has 1 twice"},
            {"train.method = ['pt', 'gan']", "must be one of"},
            {"kind = ['rbm', 'async']", "cannot be swept"},
            {"steps = [1]\nepochs = [1]", "say the same thing"},
            {"seed" + ten + "steps" + ten + "train.rate" + ten + "model.hidden = [1, 2]",
             "at most 1,000 cells, and 1 arm x 10 of seed x 10 of steps"}};
        for (const auto& each : cases)
            VERIFY_SAYS(refusalOf([&] { parseExperiment("[sweep]\n" + each.first); }), each.second);
        QCOMPARE(refusalOf([] { smallGrid().vary("title", {}); }), "accepted");
        VERIFY_SAYS(refusalOf([] { prepareRun(smallGrid("record.budget = 1")); }),
                    "raise record.budget to");
        VERIFY_SAYS(refusalOf([] { prepareRun(smallGrid()).change(0, {{"steps", 9}}); }),
                    "cannot be changed");
    }

    void aCellHasTheBitsThatItHasAloneOnAnyThreads() {
        Experiment sampling = smallSampling("steps = 60");
        sampling.vary("sampler.method", {"async", "sequential"});
        for (const Experiment& grid : {smallGrid("steps = 100"), sampling}) {
            const Run run = finished(grid, 3);
            QCOMPARE(firstDifference(run.recording, finished(grid, 1).recording), "");
            for (std::size_t cell = 0; cell < run.recording.arms.size(); ++cell) {
                const Run alone = finished({grid.base, {run.experiment.arms[cell]}});
                QCOMPARE(firstDifference(run.recording.arms[cell], alone.recording.arms[0]), "");
            }
        }
    }

    void aSavedSweepGoesOnWithoutRedoingFinishedCells() {
        const Experiment grid = smallGrid("steps = 100");
        const Run whole = finished(grid, 2);
        Run partial = prepareRun(grid);
        partial.recording.arms[0] = whole.recording.arms[0];
        partial.recording.arms[1] = finished(grid, 1, 47).recording.arms[1];
        const Run saved = reopened(partial);
        QVERIFY(saved.asWritten() == grid && saved.isResumed());
        QCOMPARE(gridResults(saved.recording).groups[0].status(), "1 finished, 1 unfinished");

        const Recording resumed = runToEnd(saved, 2).recording;
        QCOMPARE(firstDifference(resumed, whole.recording), "");
        QCOMPARE(resumed.arms[0].checkpoints.back().value,
                 saved.recording.arms[0].checkpoints.back().value);
    }

    void savesAndPausesOnTheWayChangeNothing() {
        const Experiment grid = smallGrid("steps = 200");
        Runner runner(prepareRun(grid), {.threads = 2});
        Run saved;
        for (int save = 0; save < 3; ++save) {
            runner.play();
            runner.wait(0.003);
            saved = runner.capture().get();
            runner.pause();
        }
        const Recording straight = finished(grid, 2).recording;
        QCOMPARE(firstDifference(runToEnd(reopened(saved), 1).recording, straight), "");
        runner.play();
        QCOMPARE(firstDifference(runner.wait(600).run->recording, straight), "");
    }

    void theSecondFormatStillOpensAndContinues() {
        const Run run = readRun(TEMPERA_SOURCE "/tests/engine/format-2.tempera");
        QCOMPARE(run.recording.arms.at(0).step, 10);
        QCOMPARE(run.recording.arms.at(1).name, "seed=2");
        QVERIFY(run.recording.arms.at(1).checkpoints.empty());
        QCOMPARE(gridResults(runToEnd(run, 1).recording).groups.at(0).status(), "2 finished");
    }

    void picturesGiveWayToCurvesWithinTheBudget() {
        const Run run = finished(
            smallGrid("steps = 200\nrecord = { every = 2, budget = 2 }\nmeasure.examples = 1"), 2);
        VERIFY_BELOW(run.recording.bytes(), 2e6);
        const Run saved = reopened(run);
        for (const ArmRecording& arm : saved.recording.arms) {
            QCOMPARE(arm.series.at("log_likelihood").size(), 101);
            QCOMPARE(arm.checkpoints.back().step, 200);
        }
        Experiment large = smallGrid("model.hidden = 20000");
        large.vary("data.seed", {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
        QVERIFY(prepareRun(large).recording.arms[0].settings[kMemoryBudget] > 96 * 2.7);
    }

    void aCellThatFailsLeavesARunThatCanBeSaved() {
        Run run = prepareRun(smallGrid("steps = 20"));
        ++run.recording.arms[2].data.checksum;
        Runner runner(run, {.threads = 1});
        runner.play();
        const Runner::Snapshot now = runner.wait(600);
        QVERIFY(now.failure);
        VERIFY_SAYS(refusalOf([&] { std::rethrow_exception(now.failure); }), "needs the data");
        QCOMPARE(reopened(*now.run).recording.armsDone(), 2);
    }

    void aBudgetOfSecondsEndsArmsAndTheirSchedules() {
        Experiment timed = smallExperiment(
            "seconds = 0.1\nsteps = 2\ntrain.schedule = 'linear'\ndiagnostics.sweeps = "
            "0\nmeasure.examples = 1");
        timed.arms.resize(1);
        Experiment swept = timed;
        swept.vary("seed", {1, 2});
        for (const Experiment& experiment : {timed, swept}) {
            const Run run = reopened(runToEnd(reopened(finished(experiment, 1, 1)), 2));
            for (const ArmRecording& arm : run.recording.arms) {
                QCOMPARE(arm.status(), "finished");
                QVERIFY(arm.clock.back().value.seconds >= 0.1);
                VERIFY_BELOW(arm.clock[arm.clock.size() - 2].value.seconds, 0.1);
                QCOMPARE(arm.series.at("log_likelihood").back().step, arm.step);
            }
        }
        // Whatever was planned, here a million times too much, the rate falls with the clock.
        Run misplanned = finished(timed, 1, 1);
        for (const char* key : {"steps", "train.schedule_steps"})
            misplanned.recording.arms[0].settings.set(key, Step{1'000'000'000});
        VERIFY_BELOW(runToEnd(misplanned, 1).recording.arms[0].series.at("rate").back().value,
                     0.025);
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::GridTest)
#include "grid_test.moc"
