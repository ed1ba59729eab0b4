#include <QMenu>
#include <QMenuBar>

#include "engine/experiment/experiment_file.h"
#include "kinds/rbm/model/model_settings.h"
#include "kinds/rbm/training/trainer_settings.h"
#include "window/driver.h"

namespace tempera {
namespace {

// The run stands still after a few steps, so that each change has a step of its own.
bool startPaused(Driver& driver, const Experiment& experiment) {
    if (!driver.start(experiment) || !Driver::until([&] { return driver.recording().step() > 0; }))
        return false;
    driver.press("Space");
    return driver.rests();
}

bool steps(Driver& driver) {
    driver.click("Step");
    return driver.rests();
}

Settings running(Driver& driver, int arm = 0) {
    const ArmRecording& recorded = driver.recording().arms.at(arm);
    return recorded.settingsAfter(recorded.step);
}

// The Edit menu's entry for Undo (0) or Redo (1); empty if it is disabled.
QString entry(Driver& driver, int row) {
    const QAction* action = driver.window.menuBar()->actions().at(1)->menu()->actions().at(row);
    return action->isEnabled() ? action->text().remove('&') : QString();
}

QString shown(Driver& driver, const char* key) {
    return driver.find<QLineEdit>(key)->text();
}

QStringList armsListed(Driver& driver) {
    QStringList names;
    const auto* list = driver.find<QListWidget>("Arms");
    for (int row = 1; row < list->count(); ++row) names << list->item(row)->text();
    return names;
}

bool needsRestart(Driver& driver) {
    return driver.visibleText().contains("These settings need a new run.");
}

const Plot& plotOf(Driver& driver, const char* panel) {
    return std::get<Plot>(driver.figure(panel).figure().blocks.at(0).content);
}

}  // namespace

class UndoTest : public QObject {
    Q_OBJECT

private slots:
    void init() { Driver::forgetEverything(); }

    void aLiveChangeIsUndoneByALiveChangeBack() {
        Driver driver;
        QVERIFY(startPaused(driver, smallExperiment("pace = 20\nsteps = 1e5")));
        QCOMPARE(entry(driver, 0), "");
        const Step changed = driver.recording().step();
        driver.chooseArm(1);
        driver.type("train.rate", "0.2");
        QVERIFY(steps(driver));
        QCOMPARE(entry(driver, 0), "Undo Change Learning rate of pcd");

        driver.chooseArm(0);
        driver.press("Ctrl+Z");
        QVERIFY(steps(driver));
        QCOMPARE(driver.find<QListWidget>("Arms")->currentItem()->text(), "pcd");
        QCOMPARE(shown(driver, "train.rate"), "0.05");
        QCOMPARE(entry(driver, 1), "Redo Change Learning rate of pcd");
        driver.press("Ctrl+Shift+Z");
        QVERIFY(driver.rests());
        QVERIFY(driver.recording().arms[1].changes ==
                (std::vector<Change>{{changed, {{"train.rate", 0.2}}},
                                     {changed + 1, {{"train.rate", 0.05}}},
                                     {changed + 2, {{"train.rate", 0.2}}}}));
        QVERIFY(driver.recording().arms[0].changes.empty() && !needsRestart(driver));
    }

    void aFieldKeepsUndoOnlyUntilItsTextIsEntered() {
        Driver driver;
        QVERIFY(startPaused(driver, smallExperiment("pace = 20\nsteps = 1e5")));
        driver.activate();
        auto* rate = driver.find<QLineEdit>("train.rate");
        QTest::mouseClick(rate, Qt::LeftButton);
        QVERIFY(rate->hasFocus());
        Driver::type(rate, "0.25");
        QTest::keyClick(rate, Qt::Key_End);
        QTest::keyClicks(rate, "9");
        QTest::keyClick(rate, Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(driver.rests());
        QCOMPARE(rate->text(), "0.25");
        QCOMPARE(running(driver)[kLearningRate], 0.25);
        QTest::keyClick(rate, Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(driver.rests());
        QCOMPARE(rate->text(), "0.05");
        QCOMPARE(running(driver)[kLearningRate], 0.05);
    }

    void aDraftIsUndoneBeforeAndAfterItIsApplied() {
        Driver driver;
        QVERIFY(startPaused(driver, smallExperiment("pace = 20\nsteps = 1e5")));
        const QString hidden = shown(driver, "model.hidden");
        driver.type("model.hidden", "7");
        driver.type("train.rate", "0.2");
        driver.click("discard-draft");
        QVERIFY(!needsRestart(driver));
        driver.press("Ctrl+Z");
        QCOMPARE(shown(driver, "train.rate"), "0.2");
        driver.press("Ctrl+Z");
        QVERIFY(needsRestart(driver));
        driver.press("Ctrl+Z");
        QVERIFY(driver.rests() && !needsRestart(driver));
        QVERIFY(driver.recording().arms[0].changes.empty());

        driver.press("Ctrl+Y");
        driver.click("apply-draft");
        QVERIFY(driver.rests());
        QCOMPARE(running(driver)[kHidden], 7);
        driver.press("Ctrl+Z");
        QCOMPARE(shown(driver, "model.hidden"), hidden);
        QVERIFY(driver.rests() && needsRestart(driver));
        QCOMPARE(running(driver)[kHidden], 7);
        driver.press("Ctrl+Y");
        QVERIFY(!needsRestart(driver));
    }

    void nudgesOfASliderAreOneStepAndADragIsAnother() {
        Driver driver;
        QVERIFY(startPaused(driver,
                            smallSampling("steps = 1e5\npace = 50\ntarget.name = 'correlated'")));
        auto* slider = driver.find<QSlider>("Correlation slider");
        QTest::keyClick(slider, Qt::Key_Left);
        QTest::keyClick(slider, Qt::Key_Home);
        QTest::mousePress(slider, Qt::LeftButton, {}, {4, slider->height() / 2});
        for (const int x : {40, 80, 120}) QTest::mouseMove(slider, {x, slider->height() / 2});
        QTest::mouseRelease(slider, Qt::LeftButton, {}, {120, slider->height() / 2});
        QVERIFY(driver.rests());
        VERIFY_NEAR(std::get<double>(running(driver).at("target.correlation")), 0, 0.3);
        driver.press("Ctrl+Z");
        QVERIFY(driver.rests());
        QCOMPARE(std::get<double>(running(driver).at("target.correlation")), -0.99);
        driver.press("Ctrl+Z");
        QVERIFY(driver.rests());
        QCOMPARE(std::get<double>(running(driver).at("target.correlation")), 0.9);
        QCOMPARE(entry(driver, 0), "");
    }

    void extendingIsAStep() {
        Driver driver;
        QVERIFY(startPaused(driver, smallSampling("steps = 1e5\npace = 50")));
        driver.press("Ctrl+L");
        QVERIFY(Driver::until([&] { return entry(driver, 0) == "Undo Extend"; }));
        driver.press("Space");
        driver.press("Ctrl+Z");
        QVERIFY(driver.rests());
        QCOMPARE(running(driver)[kSteps], 100'000);
        driver.press("Ctrl+Y");
        QVERIFY(driver.rests());
        QCOMPARE(running(driver)[kSteps], 200'000);
    }

    void extendingStretchesARateThatWasToReachZero() {
        Driver driver;
        QVERIFY(driver.start(smallExperiment("steps = 400\ntrain.schedule = 'linear'")) &&
                driver.rests());
        driver.press("Ctrl+L");
        QVERIFY(Driver::until([&] { return driver.recording().step() == 800; }) && driver.rests());
        const Series& rate = *driver.recording().arms[0].findSeries("rate");
        QVERIFY(rate.at(600)->value > 0.2 * rate[0].value);
        QVERIFY(rate.back().value < 0.01 * rate[0].value);
    }

    void whatTheRunSchedulesItselfIsNotUndone() {
        Driver driver;
        Experiment experiment = smallExperiment("pace = 20");
        addChange(experiment.arms[0].changes, {250, {{"train.momentum", 0.7}}});
        QVERIFY(startPaused(driver, experiment));
        driver.type("model.hidden", "7");
        QTest::keyClick(driver.find<QSlider>("Pace"), Qt::Key_End);
        driver.click("Play or pause");
        QVERIFY(driver.rests());
        driver.press("Ctrl+Z");
        QVERIFY(driver.rests() && !needsRestart(driver));
        QVERIFY(driver.recording().arms[0].changes == experiment.arms[0].changes);
    }

    void armsAreUndoneAndRedone() {
        Driver driver;
        QVERIFY(driver.start(parseExperiment("pace = 1")));
        driver.click("Add an arm");
        auto* list = driver.find<QListWidget>("Arms");
        const QPoint second = list->visualItemRect(list->item(2)).center();
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, second);
        QTest::mouseDClick(list->viewport(), Qt::LeftButton, {}, second);
        Driver::type(list->findChild<QLineEdit*>(), "Mine");
        QVERIFY(Driver::until([&] { return entry(driver, 0) == "Undo Rename an arm"; }));
        driver.chooseArm(0);
        driver.click("Remove the chosen arm");
        const std::vector<QStringList> history{
            {"Tempering"}, {"Tempering", "Tempering (2)"}, {"Tempering", "Mine"}, {"Mine"}};
        for (std::size_t step = history.size() - 1; step-- > 0;) {
            driver.press("Ctrl+Z");
            QCOMPARE(armsListed(driver), history[step]);
        }
        QVERIFY(!needsRestart(driver));
        for (std::size_t step = 1; step < history.size(); ++step) {
            driver.press("Ctrl+Shift+Z");
            QCOMPARE(armsListed(driver), history[step]);
        }

        driver.click("Compare methods");
        QVERIFY(driver.loaded());
        QCOMPARE(entry(driver, 0), "Undo Compare methods");
        driver.press("Ctrl+Z");
        driver.click("apply-draft");
        QVERIFY(driver.loaded());
        QCOMPARE(driver.recording().arms.size(), 1U);
        QCOMPARE(driver.recording().arms[0].name, "Mine");
    }

    void aLayoutIsUndoneOnThePageWhereItChanged() {
        Driver driver;
        QVERIFY(driver.start(smallExperiment()));
        driver.press("Ctrl+5");
        const QStringList whole = driver.panels();
        QCOMPARE(entry(driver, 0), "");
        QTest::mouseClick(&driver.figure("differences"), Qt::LeftButton);
        driver.press("Alt+Left");
        const QStringList moved = driver.panels();
        driver.press("Ctrl+W");
        driver.press("Ctrl+1");
        driver.press("Alt+E");
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_U);
        QCOMPARE(driver.panels(), moved);
        driver.press("Ctrl+Z");
        QCOMPARE(driver.panels(), whole);
        driver.press("Ctrl+Y");
        driver.press("Ctrl+Y");
        QCOMPARE(driver.panels(), (QStringList{"filters", "likelihood", "reconstruction"}));
        driver.press("Ctrl+Shift+0");
        QCOMPARE(driver.panels(), whole);
        driver.press("Ctrl+Z");
        QCOMPARE(driver.panels().size(), 3);
    }

    void aViewIsUndoneAndTheWheelIsOneStep() {
        Driver driver;
        QVERIFY(driver.start(smallExperiment()) && driver.rests());
        FigureView& curves = driver.figure("likelihood");
        for (int turn = 0; turn < 2; ++turn) {
            turnWheel(&curves, curves.placement().plots.at(0).area.center());
            curves.repaint();
        }
        VERIFY_NEAR(plotOf(driver, "likelihood").x.high, 246, 2);
        QMenu* against = driver.find<PanelCard>("likelihood")->optionMenus().at(0);
        against->popup(driver.window.pos());
        Driver::choose(against, against->actions().at(2));
        QCOMPARE(plotOf(driver, "likelihood").x.title, "Gibbs sweeps, all chains");

        driver.press("Ctrl+Z");
        VERIFY_NEAR(plotOf(driver, "likelihood").x.high, 246, 2);
        QCOMPARE(entry(driver, 0), "Undo Zoom in Likelihood");
        driver.press("Ctrl+Z");
        QCOMPARE(plotOf(driver, "likelihood").x.high, 300);
        driver.press("Ctrl+Y");
        VERIFY_NEAR(plotOf(driver, "likelihood").x.high, 246, 2);
        driver.press("Ctrl+Y");
        QCOMPARE(plotOf(driver, "likelihood").x.title, "Gibbs sweeps, all chains");
    }

    void anotherDocumentHasAHistoryOfItsOwn() {
        Driver driver;
        QVERIFY(driver.start(smallExperiment()));
        driver.press("Ctrl+W");
        driver.type("model.hidden", "7");
        driver.press("Ctrl+Z");
        QVERIFY(!entry(driver, 0).isEmpty() && !entry(driver, 1).isEmpty());
        QVERIFY(Driver::until([&] { return !driver.window.gallery().empty(); }));
        driver.click("Gallery");
        driver.click("four-modes");
        QVERIFY(driver.loaded());
        QCOMPARE(entry(driver, 0) + entry(driver, 1), "");
    }
};

}  // namespace tempera

QTEST_MAIN(tempera::UndoTest)
#include "undo_test.moc"
