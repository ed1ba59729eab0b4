#include <QProcess>
#include <QToolBar>

#include "engine/experiment/experiment_file.h"
#include "kinds/rbm/methods/ladder_settings.h"
#include "kinds/rbm/model/model_settings.h"
#include "system/files.h"
#include "system/paths.h"
#include "teaching/prose_view.h"
#include "widgets/theme.h"
#include "window/driver.h"
#include "window/last_session.h"

namespace tempera {

using Phase = LessonPlayer::Phase;

class TeachingTest : public QObject {
    Q_OBJECT

    static std::filesystem::path sample() {
        return std::filesystem::path(TEMPERA_SOURCE) / "tests" / "lessons" / "sample.md";
    }
    static bool opens(Driver& driver, const std::filesystem::path& file = sample()) {
        driver.press("Ctrl+O");
        driver.answerFileDialog(file);
        return Driver::until([&] { return driver.window.player().isOpen(); }) && driver.rests();
    }
    static bool arrives(Driver& driver) {
        return driver.rests() && driver.window.player().phase() == Phase::Arrived;
    }
    static QString prose(const QWidget& top) {
        QApplication::processEvents();
        QStringList texts;
        for (const ProseView* view : top.findChildren<ProseView*>()) {
            if (view->isVisible()) texts << view->text();
        }
        return texts.join('\n');
    }

private slots:
    void init() {
        Driver::forgetEverything();
        std::filesystem::remove_all(workFileOf(Lesson()).parent_path());
    }

    void aStudentPredictsRunsAndGoesBack() {
        Driver driver;
        QVERIFY(opens(driver));
        QCOMPARE(driver.panels(), QStringList({"likelihood", "samples"}));
        VERIFY_SAYS(prose(driver.window), "<b>this</b>");
        QVERIFY(!prose(driver.window).contains("It has risen"));
        driver.click("Down");
        driver.click("Run");
        QVERIFY(arrives(driver));
        const Step moment = driver.recording().step();
        QVERIFY(moment > 0 && moment < 3000);
        VERIFY_SAYS(prose(driver.window), "It has risen, by update");
        QVERIFY(driver.find("Down")->property("wrong").toBool());
        QVERIFY(driver.find("Up")->property("right").toBool());

        driver.click("Next");
        QVERIFY(driver.rests());
        QCOMPARE(driver.recording().step(), moment);
        driver.click("Run");
        QVERIFY(arrives(driver));
        QCOMPARE(driver.recording().step(), 3000);
        QVERIFY(!prose(driver.window).contains("The rate is zero"));
        driver.click("Show a solution");
        VERIFY_SAYS(prose(driver.window), "The rate is zero");

        driver.click("The step before");
        QVERIFY(arrives(driver));
        QCOMPARE(driver.recording().step(), moment);
        driver.click("Start this step again");
        QVERIFY(driver.rests());
        QCOMPARE(driver.recording().step(), 0);
        driver.click("Leave the lesson");
        QCOMPARE(driver.panels().size(), 4);
        driver.find("Arms");
        QCOMPARE(driver.find<QComboBox>("Arm that the panels follow")->currentText(), "PCD-10");
    }

    void aControlRunsTheStepAgainWithItsValue() {
        Driver driver;
        QVERIFY(opens(driver));
        driver.click("Run");
        QVERIFY(arrives(driver));
        driver.type("model.hidden", "none");
        VERIFY_SAYS(driver.visibleText(), "whole number");
        driver.type("model.hidden", "6");
        QVERIFY(arrives(driver));
        QCOMPARE(driver.recording().arms[1].settings[kHidden], 6);

        driver.click("Step 3");
        QVERIFY(driver.rests());
        QCOMPARE(driver.recording().step(), 3000);
        driver.type("tempering.replicas", "4");
        QVERIFY(driver.rests());
        QCOMPARE(driver.recording().arms[0].settingsAfter(3000)[kReplicas], 4);
    }

    void aTermIsOneClickFromItsMeaning() {
        Driver driver;
        QVERIFY(opens(driver));
        auto* text = driver.find("lesson")->findChild<ProseView*>();
        QTest::mouseClick(text, Qt::LeftButton, {}, QPoint(20, 8));
        QWidget* popup = driver.find("term");
        VERIFY_SAYS(prose(*popup), "several temperatures");
        popup->close();

        driver.press("F2");
        QTest::keyClicks(driver.find("Find a term"), "r-hat");
        QCOMPARE(prose(*Driver::dialog<QDialog>()).count('\n'), 0);
        VERIFY_SAYS(prose(*Driver::dialog<QDialog>()), "several chains");
    }

    void answersAreKeptAndExported() {
        const Scratch scratch;
        {
            Driver driver;
            QVERIFY(opens(driver));
            driver.press("2");
            driver.click("Run");
            QVERIFY(arrives(driver));
            driver.click("Next");
            QVERIFY(driver.rests());
            driver.click("Run");
            QVERIFY(arrives(driver));
            QTest::keyClicks(driver.find("Your answer"), "No <i>rate</i> & no learning.");
        }
        Driver driver;
        QVERIFY(opens(driver));
        QVERIFY(driver.find("Up")->property("chosen").toBool());
        driver.press("Ctrl+Alt+W");
        Driver::type(Driver::dialog<QDialog>()->findChild<QLineEdit*>(), "A. Student");
        driver.answerFileDialog(scratch.path("work.pdf"));
        QVERIFY(Driver::until([&] { return driver.message().startsWith("Saved"); }));
        QProcess reader;
        reader.start("pdftotext", {asQString(asText(scratch.path("work.pdf"))), "-"});
        reader.waitForFinished();
        const QString text = QString::fromUtf8(reader.readAllStandardOutput()).simplified();
        for (const char* part :
             {"A. Student", "No <i>rate</i> & no learning.", "with seed 1", "Learning rate: 0.02",
              "Exact log-likelihood", "This step was not run"})
            VERIFY_SAYS(text, part);
    }

    void unreadableWorkIsSetAside() {
        const std::filesystem::path file = workFileOf(loadMaterial(sample())->lesson);
        std::filesystem::create_directories(file.parent_path());
        std::filesystem::copy_file(sample(), file);
        Driver driver;
        QVERIFY(opens(driver));
        VERIFY_SAYS(driver.message(), "earlier work cannot be read");
        QVERIFY(exists(std::filesystem::path(file).replace_extension(".unread-1")));
    }

    void aFaultyLessonLeavesTheRunAlone() {
        const Scratch scratch;
        Driver driver;
        QVERIFY(driver.start(smallExperiment()) && driver.rests());
        const Step step = driver.recording().step();
        driver.press("Ctrl+O");
        driver.answerFileDialog(scratch.write("bad.md", "# Title\n\n## Step\n\nNo experiment.\n"));
        QVERIFY(Driver::until([&] { return !driver.message().isEmpty(); }));
        VERIFY_SAYS(driver.message(), "line 3");
        QVERIFY(!driver.window.player().isOpen());
        QCOMPARE(driver.recording().step(), step);
    }

    void aSavedViewOpensAsALesson() {
        const Scratch scratch;
        Driver driver;
        QVERIFY(driver.start(smallExperiment()) && driver.rests());
        const Recording shown = driver.recording();
        driver.press("PgDown");
        const QStringList panels = driver.panels();
        driver.press("Ctrl+Alt+V");
        driver.answerFileDialog(scratch.path("mine.md"));
        QVERIFY(Driver::until([&] { return driver.message().startsWith("Saved"); }));
        QVERIFY(opens(driver, scratch.path("mine.md")));
        QCOMPARE(driver.panels(), panels);
        driver.click("Run");
        QVERIFY(arrives(driver));
        QCOMPARE(driver.recording().step(), shown.step());
    }

    void aClickerGivesALessonInLargeType() {
        Driver driver;
        driver.click("Lessons");
        driver.click("stuck");
        QVERIFY(Driver::until([&] { return driver.window.player().isOpen(); }));
        QVERIFY(opens(driver));
        QVERIFY(Driver::until([&] { return driver.window.player().lesson().minutes == 2; }));
        driver.press("F5");
        QVERIFY(driver.window.isFullScreen());
        driver.window.setWindowState({});
        driver.window.resize(1024, 768);
        QVERIFY(Driver::until([] { return screenStyle().fontPixels == 17; }));
        QVERIFY(!driver.window.findChild<QToolBar*>()->isVisible());
        QVERIFY(driver.window.minimumSizeHint().width() <= 1024);
        for (int presses = 0; driver.window.player().index() < 2; ++presses) {
            QVERIFY(presses < 12);
            driver.press("PgDown");
            QVERIFY(driver.rests());
        }
        driver.press("PgUp");
        QCOMPARE(driver.window.player().index(), 1U);
        driver.press("Esc");
        QCOMPARE(screenStyle().fontPixels, 12);
        driver.click("Leave the lesson");
        const QToolBar* tools = driver.window.findChild<QToolBar*>();
        driver.window.resize(1000, 700);
        QVERIFY(Driver::until([&] { return tools->isVisible() && tools->width() == 1000; }));
        VERIFY_BELOW(tools->sizeHint().width(), 1001);
    }

    void layoutsAreSavedAndTheWindowReopensAsItWasLeft() {
        QStringList arranged;
        {
            Driver driver;
            QVERIFY(driver.start(smallExperiment("title = 'Mine'")) && driver.rests());
            driver.press("Ctrl+2");
            driver.press("Ctrl+W");
            arranged = driver.panels();
            driver.press("Ctrl+Alt+L");
            Driver::type(Driver::dialog<QDialog>()->findChild<QLineEdit*>(), "Three & a/b");
            QVERIFY(Driver::until([&] { return driver.visibleText().contains("Saved."); }));
            driver.press("Ctrl+Shift+0");
            QVERIFY(driver.panels() != arranged);
            driver.press("Alt+1");
            QCOMPARE(driver.panels(), arranged);
            driver.press("Ctrl+Q");
        }
        {
            Driver driver;
            restoreLastSession(driver.window);
            QVERIFY(driver.loaded());
            VERIFY_SAYS(driver.window.windowTitle(), "Mine");
            QCOMPARE(driver.panels(), arranged);
            QVERIFY(opens(driver));
            driver.click("Step 2");
            QVERIFY(driver.rests());
            driver.press("Ctrl+Q");
        }
        Driver driver;
        restoreLastSession(driver.window);
        QVERIFY(driver.loaded());
        QCOMPARE(driver.window.player().step().title, "Freeze");
    }

    void whatIsGoneGivesWayToTheFirstPreset() {
        QSettings().setValue("left/run", "/no/such/run.tempera");
        Driver driver;
        restoreLastSession(driver.window);
        QVERIFY(Driver::until([&] { return driver.window.session().playback.hasRun(); }));
        VERIFY_SAYS(driver.message(), "last time");
    }

    void aLayoutOfFormatOneOpens() {
        const Layout layout = parseLayout(
            "format = 1\nshown = 0\n[[page]]\nname = 'Mine'\npanels = ['likelihood']\n"
            "view.likelihood.y_min = -8.0\n");
        QCOMPARE(layout.views.at("likelihood")[kYAxisKeys.least], -8);
        QCOMPARE(toToml(parseLayout(toToml(layout))), toToml(layout));
    }
};

}  // namespace tempera

QTEST_MAIN(tempera::TeachingTest)
#include "teaching_test.moc"
