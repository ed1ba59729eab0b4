#include <QTextBrowser>

#include "dialogs/history_dialog.h"
#include "engine/run_file/run_file.h"
#include "kinds/rbm/training/trainer_settings.h"
#include "window/driver.h"
#include "window/last_session.h"

// Trying things without losing the last try, and finding one's way.
namespace tempera {
namespace {

Experiment twoShortArms() {
    Experiment experiment = smallExperiment("title = 'Mine'\ndiagnostics.sweeps = 0");
    experiment.arms.resize(2);
    return experiment;
}

bool isKept(Driver& driver) {
    return driver.rests() &&
           Driver::until([&] { return !driver.window.session().history.file().empty(); });
}

std::vector<Curve> curvesIn(Driver& driver, Ink::Role role) {
    auto curves = std::get<Plot>(driver.figure("likelihood").figure().blocks.at(0).content).curves;
    std::erase_if(curves, [&](const Curve& curve) { return curve.ink.role != role; });
    return curves;
}

void restartWithRate(Driver& driver, const QString& rate) {
    driver.type("train.rate", rate);
    driver.click("Restart with it");
    const auto hasIt = [&] {
        return driver.recording().arms[0].settings[kLearningRate] == rate.toDouble();
    };
    QVERIFY(Driver::until(hasIt) && isKept(driver));
}

}  // namespace

class TryingTest : public QObject {
    Q_OBJECT

private slots:
    void init() { Driver::forgetEverything(); }

    void aRestartLeavesGhostsAndTheHistorySaysWhatChanged() {
        Driver driver;
        QVERIFY(driver.start(twoShortArms()) && isKept(driver));
        const std::vector<QPointF> first = curvesIn(driver, Ink::Arm).at(0).points;
        restartWithRate(driver, "0.25");
        QCOMPARE(curvesIn(driver, Ink::Ghost).at(0).points, first);
        driver.press("Ctrl+Alt+C");
        QVERIFY(curvesIn(driver, Ink::Ghost).empty());

        driver.press("Ctrl+H");
        auto* table = driver.find<QTableWidget>("Finished runs");
        QVERIFY(Driver::until([&] { return table->rowCount() == 2; }));
        VERIFY_SAYS(table->item(0, 3)->text(), "Test log-likelihood: pt −");
        QCOMPARE(table->item(0, 4)->text().remove(QRegularExpression("0\\.0\\d+")),
                 "Learning rate  → 0.25");
        QTest::keyClick(table, Qt::Key_Down);
        driver.click("Compare settings");
        auto* differences = driver.find<QTableWidget>("Settings that differ");
        QCOMPARE(differences->rowCount(), 1);
        QCOMPARE(differences->item(0, 2)->text(), "0.25");
        driver.click("Close");
        driver.click("Draw beside this run");
        QVERIFY(Driver::until([&] { return driver.window.session().scene().armCount() == 4; }));

        driver.press("Ctrl+H");
        table = driver.find<QTableWidget>("Finished runs");
        QVERIFY(Driver::until([&] { return table->rowCount() == 2; }));
        QTest::keyClick(table, Qt::Key_Down);
        driver.click("Open");
        QVERIFY(driver.loaded() && driver.rests());
        QCOMPARE(curvesIn(driver, Ink::Arm).at(0).points, first);
        QVERIFY(driver.window.session().document.path().empty());
        QCOMPARE(readHistory().size(), 2);
    }

    void theOldestRunsGiveWayToTheBudget() {
        std::filesystem::path newest;
        Experiment experiment = twoShortArms();
        const auto size =
            static_cast<double>(file_size(addToHistory(finished(experiment), 1e9, {})));
        for (int seed = 2; seed <= 4; ++seed) {
            experiment.set("seed", seed);
            newest = addToHistory(finished(experiment), 2.5 * size, {});
        }
        QCOMPARE(readHistory().size(), 2);
        QCOMPARE(readHistory().at(0).file, newest);
        QCOMPARE(readHistory().at(0).changes, "Seed 3 → 4");
        QVERIFY(addToHistory(finished(experiment), size / 2, {}).empty());
        QCOMPARE(readHistory().size(), 2);
    }

    void aFinishedRunComesBackWithoutTraining() {
        double seconds = 0;
        {
            Driver driver;
            QVERIFY(driver.start(twoShortArms()) && isKept(driver));
            seconds = driver.recording().computeSeconds();
            saveLastSession(driver.window);
        }
        Driver driver;
        restoreLastSession(driver.window);
        QVERIFY(driver.loaded() && driver.recording().hasEnded());
        QCOMPARE(driver.recording().computeSeconds(), seconds);
    }

    void namesColoursAndTitlesChangeWithNoRetraining() {
        Driver driver;
        QVERIFY(driver.start(twoShortArms()) && isKept(driver));
        const double seconds = driver.recording().computeSeconds();
        QCOMPARE(driver.figure("likelihood").figure().arms, (std::vector<ArmLook>{{0}, {1}}));
        driver.chooseArm(1);
        auto* arms = driver.find<QListWidget>("Arms");
        QTest::mouseDClick(arms->viewport(), Qt::LeftButton, {},
                           arms->visualItemRect(arms->item(2)).center());
        Driver::type(arms->findChild<QLineEdit*>(), "Plain");
        driver.type("title", "Renamed");
        QMenu* colours = driver.find<QToolButton>("Colour of the chosen arm")->menu();
        connect(
            colours, &QMenu::aboutToShow, colours,
            [=] { Driver::choose(colours, colours->actions().at(3)); }, Qt::QueuedConnection);
        driver.click("Colour of the chosen arm");
        QVERIFY(Driver::until([&] { return driver.recording().arms[1].colour == "green"; }) &&
                isKept(driver));
        QVERIFY(!driver.window.session().workspace().isDraft);
        QCOMPARE(driver.recording().computeSeconds(), seconds);
        QCOMPARE(driver.figure("likelihood").figure().arms.at(1).slot, 2);
        VERIFY_SAYS(driver.window.windowTitle(), "Renamed");
        const Run kept = readRun(driver.window.session().history.file());
        QCOMPARE(kept.recording.arms[1].name, "Plain");
        QCOMPARE(kept.recording.arms[1].colour, "green");
        QCOMPARE(readHistory().size(), 1);
    }

    void aTitleThatNoLongerHoldsIsReplaced() {
        Driver driver;
        QVERIFY(driver.start(twoShortArms()) && driver.rests());
        driver.pick("data.source", "Bars and stripes");
        driver.click("apply-draft");
        QVERIFY(Driver::until(
            [&] { return driver.window.windowTitle().startsWith("pt, pcd on bars"); }));
    }

    void aMessageFloatsUsesLabelsAndLeadsToItsSetting() {
        Driver driver;
        QVERIFY(driver.start(twoShortArms()) && driver.rests());
        const QRect page = driver.window.dashboard().geometry();
        driver.window.session().messages.alarm("raise model.weight_scale in data.test.csv");
        QCOMPARE(driver.message(),
                 "Raise “" + asQString(experimentSchema().at("model.weight_scale").label) +
                     "” in data.test.csv");
        QTest::mouseClick(driver.find("messages")->findChild<QPushButton*>(), Qt::LeftButton);
        QCOMPARE(driver.window.dashboard().geometry(), page);
        QVERIFY(Driver::until(
            [&] { return driver.window.focusWidget()->objectName() == "model.weight_scale"; }));
    }

    void aPageComesWithWhatItShows() {
        Experiment alone =
            smallExperiment("steps = 1e9\nrecord.every = 100\npace = 500\ndiagnostics.sweeps = 0");
        alone.arms = {alone.arms[1]};
        Driver driver;
        const auto hasPage = [&](const char* name) {
            return std::ranges::count(driver.window.session().workspace().layout.pages, name,
                                      &Page::name) > 0;
        };
        QVERIFY(driver.start(alone) && Driver::until([&] { return !hasPage("Tempering"); }));
        QVERIFY(!hasPage("Diagnostics") && !hasPage("Ladder"));
        driver.pick("train.method", "Tempering");
        QVERIFY(Driver::until([&] { return hasPage("Tempering"); }));
    }

    void theWelcomeLeadsToTheGalleryAndStaysDismissed() {
        {
            Driver driver;
            QVERIFY(driver.start(twoShortArms()) &&
                    Driver::until([&] { return !driver.window.gallery().empty(); }));
            driver.click("Dismiss the welcome");
            driver.click("Gallery");
            QTest::keyClicks(driver.find("Search the gallery"), "impossible BITS");
            VERIFY_SAYS(driver.visibleText(), "1 experiment found.");
            driver.click("two-bits");
            QVERIFY(
                Driver::until([&] { return driver.window.windowTitle().startsWith("Two bits"); }));
        }
        Driver driver;
        QVERIFY(driver.start(twoShortArms()));
        QVERIFY(!driver.visibleText().contains("New here?"));
    }

    void helpHasTheManualAndTheKeys() {
        Driver driver;
        driver.press("Ctrl+/");
        auto* text = driver.find<QTextBrowser>("The manual");
        QVERIFY(Driver::until([&] { return text->toPlainText().contains("Ctrl+Shift+K"); }));
        QTest::keyClicks(driver.find("Search the manual"), "calibration_test");
        VERIFY_SAYS(text->textCursor().selectedText(), "calibration_test");
    }
};

}  // namespace tempera

QTEST_MAIN(tempera::TryingTest)
#include "trying_test.moc"
