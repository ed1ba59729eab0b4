#include <atomic>

#include "engine/run.h"
#include "engine/runner/runner.h"
#include "kinds/rbm/recorders/swap_recorder.h"
#include "support/helpers.h"

namespace tempera {
namespace {

Runner::Snapshot atRest(Runner& runner) {
    Runner::Snapshot now = runner.wait(600);
    if (!now.resting) qFatal("the runner never came to rest");
    return now;
}

}  // namespace

class RunnerTest : public QObject {
    Q_OBJECT

private slots:
    void workersCoverEveryRowOnceEvenWhenNested() {
        ThreadPool pool(3);
        std::vector<int> visits(4000);
        pool.forEach(4, [&](int block) {
            pool.forRows({block * 1000, block * 1000 + 1000}, 1e6, [&](Range rows) {
                for (int row = rows.begin; row < rows.end; ++row) ++visits[row];
            });
        });
        QCOMPARE(std::ranges::count(visits, 1), 4000);
        QVERIFY_THROWS_EXCEPTION(std::range_error, pool.forEach(9, [](int task) {
            if (task == 5) throw std::range_error("five");
        }));
    }

    void blocksCoverEveryCellOnceAndStartAtStrips() {
        for (const int threads : {1, 2, 3, 6}) {
            ThreadPool pool(threads);
            for (const int columns : {1, 191, 192, 500, 784}) {
                std::vector<std::vector<int>> visits(7, std::vector<int>(columns));
                pool.forBlocks({0, 7}, columns, 1e8, [&](Range rows, Range part) {
                    if (part.begin % kStripColumns != 0) return;
                    for (int row = rows.begin; row < rows.end; ++row) {
                        for (int at = part.begin; at < std::min(columns, part.end); ++at)
                            ++visits[row][at];
                    }
                });
                QCOMPARE(std::ranges::count(visits, std::vector<int>(columns, 1)), 7);
            }
        }
    }

    void threadsDoNotChangeABit() {
        // Large enough for the sweeps, the gradient and the update all to be split.
        const Experiment experiment = smallExperiment(R"(
            steps = 3
            data = { source = "bars-and-stripes", side = 8 }
            model.hidden = 3001
            diagnostics.sweeps = 0
            measure = { ais_steps = 2, ais_chains = 30, examples = 70 }
            train = { batch = 31, chains = 17, weight_decay = 0.01 })");
        const Recording serial = finished(experiment, 1).recording;
        QCOMPARE(firstDifference(serial, finished(experiment, 2).recording), "");
        QCOMPARE(firstDifference(serial, finished(experiment, 5).recording), "");
    }

    void otherArmsDoNotChangeABitButTheSeedDoes() {
        Experiment alone = smallExperiment();
        alone.arms = {alone.arms[2]};
        const ArmRecording among = finished(smallExperiment(), 2).recording.arms[2];
        QCOMPARE(firstDifference(among, finished(alone).recording.arms[0]), "");
        alone.set("seed", 2);
        QVERIFY(!firstDifference(among, finished(alone).recording.arms[0]).empty());
    }

    void paceStepsAndPausesDoNotChangeABit() {
        Runner runner(prepareRun(smallExperiment()), {.threads = 2, .watched = true});
        for (int press = 0; press < 3; ++press) runner.singleStep();
        QCOMPARE(atRest(runner).run->recording.step(), 3);
        runner.setPace(1500);
        while (!runner.snapshot().run->recording.hasEnded()) {
            runner.play();
            runner.wait(0.02);
            runner.pause();
            const auto paused = atRest(runner);
            QVERIFY(!paused.playing);
            for (const ArmRecording& arm : paused.run->recording.arms) {
                QCOMPARE(arm.series.at("log_likelihood").back().step, paused.run->recording.step());
            }
        }
        QCOMPARE(
            firstDifference(atRest(runner).run->recording, finished(smallExperiment()).recording),
            "");
    }

    void aRestoredCopyGoesOnIdentically() {
        // The copy is taken after an odd number of scans, so the parity of the swaps matters.
        Experiment experiment = smallExperiment();
        experiment.addArm({"random swaps", {{"tempering.swaps", "random"}}, {}});
        experiment.addArm(
            {"async", {{"train.method", "async"}, {"sampler.delay", std::vector{0.0, 9.0}}}, {}});
        const Run run = prepareRun(experiment);
        ThreadPool pool;
        for (const ArmRecording& arm : run.recording.arms) {
            Settings changed = arm.settings;
            changed.set("train.gibbs_steps", 3);
            const auto original = run.inputs[0].simulate(arm.settings, nullptr);
            original->advanceTo(30, pool);
            original->reconfigure(changed);
            original->advanceTo(47, pool);
            const State saved = stateOf(*original);
            const auto copy = run.inputs[0].simulate(changed, &saved);
            original->advanceTo(100, pool);
            QVERIFY(stateOf(*copy) != stateOf(*original));
            copy->advanceTo(100, pool);
            QVERIFY2(stateOf(*copy) == stateOf(*original), arm.name.c_str());
            QVERIFY(copy->report(true).values == original->report(true).values);
        }
    }

    void liveChangesAreLoggedAndReplayExactly() {
        Runner runner(prepareRun(smallExperiment()), {.threads = 2, .watched = true});
        const auto change = [&](std::size_t arm, const Settings& settings) {
            runner.edit([=](Run& run) { run.change(arm, settings); });
        };
        runner.play(33);
        atRest(runner);
        change(0, {{"train.method", "cd"}});
        change(0, {{"train.method", "pt"}});
        change(1, {{"train.method", "pt"}, {"tempering.replicas", 3}});
        change(3, {{"train.rate", 0.0}});
        runner.play(100);
        atRest(runner);
        change(1, {{"tempering.spacing", "geometric"}});
        QVERIFY(atRest(runner).failure);
        change(2, {{"steps", 340}});
        runner.play();
        const Run live = *atRest(runner).run;

        QVERIFY(live.experiment.arms[0].changes.empty());
        QCOMPARE(live.experiment.arms[1].changes.size(), 1);
        QCOMPARE(live.experiment.arms[1].changes[0].step, 33);
        QCOMPARE(live.recording.arms[1].frameAt(frames::kSwaps, kLatest)->extent(1), 3);
        QCOMPARE(live.recording.arms[2].step, 340);
        const Series& frozen = live.recording.arms[3].series.at("log_likelihood");
        QCOMPARE(frozen.at(40)->value, frozen.back().value);
        QCOMPARE(firstDifference(live.recording, finished(live.experiment).recording), "");
    }

    void aDivergedArmStopsAndTheOthersGoOn() {
        Experiment experiment = smallExperiment();
        experiment.setForArm(1, "train.weight_decay", 1000.0);
        const auto arms = finished(experiment, 2).recording.arms;
        QCOMPARE(arms[1].status(), "diverged");
        QVERIFY(arms[1].step > 0 && arms[1].step < 300);
        QCOMPARE(arms[1].series.at("log_likelihood").back().step, arms[1].step);
        QVERIFY(std::isfinite(arms[1].series.at("log_likelihood").back().value));
        QCOMPARE(arms[0].status(), "finished");
    }

    void aPairNeverTriedHasNoSwapRate() {
        Experiment experiment =
            smallExperiment("train.gibbs_steps = 1\ntempering.replicas = 2\nrecord.every = 1");
        const Series rates =
            finished(experiment, 1, 2).recording.arms[0].series.at("swap_acceptance");
        QVERIFY(std::isnan(rates[0].value));
        QVERIFY(rates[1].value >= 0);
        QVERIFY(std::isnan(rates[2].value));
    }

    void onlyTheExactSumIsCalledTheLikelihood() {
        const auto series =
            finished(smallExperiment("measure.exact_units = 9"), 1, 1).recording.arms[0].series;
        QVERIFY(!series.contains("log_likelihood"));
        QVERIFY(series.contains("pseudo_likelihood") &&
                series.contains("reconstruction_error_test"));
    }

    // One update here would take hours, so this returns only if a step can be abandoned.
    void destroyingItAbandonsTheStepInHand() {
        Runner runner(prepareRun(smallExperiment(
                          "model.hidden = 2000\ntrain = { gibbs_steps = 1e6, chains = 200 }")),
                      {.threads = 2});
        runner.play();
        QTRY_VERIFY_WITH_TIMEOUT(runner.snapshot().playing, 60'000);
        QVERIFY(!runner.wait(0.3).resting);
    }

    void thePacerKeepsThePaceAndForgivesAStall() {
        Pacer pacer;
        pacer.start(100, 0);
        Step steps = 0;
        for (int tick = 0; tick < 10'000; ++tick) {
            const double now = tick / 1000.0 + (tick >= 5000 ? 60 : 0);
            if (now < pacer.due()) continue;
            const Step round = pacer.allowed(now);
            pacer.took(round, now, now);
            steps += round;
        }
        QVERIFY2(steps >= 1000 && steps <= 1012, qPrintable(QString::number(steps)));
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::RunnerTest)
#include "runner_test.moc"
