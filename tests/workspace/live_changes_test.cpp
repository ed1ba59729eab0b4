#include "workspace/live_changes.h"

#include "engine/experiment/experiment_file.h"
#include "kinds/rbm/training/trainer_settings.h"
#include "support/helpers.h"

namespace tempera {

class LiveChangesTest : public QObject {
    Q_OBJECT

private slots:
    void onlyArmsThatUseASettingAreChanged() {
        const Run run = prepareRun(smallExperiment());
        Experiment wanted = run.experiment;
        wanted.set("train.fast_rate", 0.3);
        QVERIFY(liveChanges(run.experiment, wanted, run) ==
                (LiveChanges{{wanted.indexOf("fpcd"), {{"train.fast_rate", 0.3}}}}));
    }

    void otherEditsNeedARestart() {
        const Run run = prepareRun(smallExperiment("train.half_life = 10"));
        const std::vector<std::function<void(Experiment&)>> edits{
            [](Experiment& wanted) { wanted.set("model.hidden", 9); },
            [](Experiment& wanted) { wanted.base.erase("train.half_life"); },
            [](Experiment& wanted) { wanted.rename(0, "other"); },
            [](Experiment& wanted) { wanted.arms.pop_back(); },
            [](Experiment& wanted) { wanted.vary("train.rate", {0.1, 0.2}); }};
        for (const auto& edit : edits) {
            Experiment wanted = run.experiment;
            edit(wanted);
            QVERIFY(!liveChanges(run.experiment, wanted, run));
        }
    }

    void aLengthInEpochsComesBackAsItsSteps() {
        const Run run = prepareRun(parseExperiment("epochs = 3"));
        Experiment longer = run.experiment;
        longer.setForArm(0, "steps", 1'000'000);
        QVERIFY(liveChanges(run.experiment, longer, run) ==
                (LiveChanges{{0, {{"steps", 1'000'000}}}}));
        QVERIFY(liveChanges(longer, run.experiment, run) ==
                (LiveChanges{{0, {{"steps", run.recording.lastStep()}}}}));
        QVERIFY(!liveChanges(longer, parseExperiment("epochs = 4"), run));
    }

    void aMergeTakesWhatOnlyTheirsChanged() {
        const Experiment base = parseExperiment("train.rate = 0.1");
        Experiment ours = parseExperiment("train.rate = 0.2");
        ours.rename(0, "renamed");
        const Experiment both =
            merged(base, ours, parseExperiment("train = { rate = 0.3, momentum = 0.5 }"));
        QCOMPARE(both.arms[0].name, "renamed");
        QCOMPARE(both.settingsOf(both.arms[0])[kLearningRate], 0.2);
        QCOMPARE(both.settingsOf(both.arms[0])[kMomentum], 0.5);
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::LiveChangesTest)
#include "live_changes_test.moc"
