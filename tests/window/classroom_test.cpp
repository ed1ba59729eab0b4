#include <QToolBar>

#include "engine/experiment/experiment_file.h"
#include "figure/field_painter.h"
#include "kinds/density/densities.h"
#include "kinds/markov/markov_kind.h"
#include "system/atomic_file.h"
#include "system/files.h"
#include "window/driver.h"

// The first track's controls, and what a teacher does in class and after it.
namespace tempera {
namespace {

bool opens(Driver& driver, const std::string& lesson) {
    driver.click("Lessons");
    driver.click(asQString(lesson));
    return Driver::until([&] { return driver.window.player().isOpen(); }) && driver.rests();
}

bool hurries(Driver& driver) {
    driver.click("Run");
    driver.window.session().playback.setPace(0);
    return driver.rests() && driver.window.player().phase() == LessonPlayer::Phase::Arrived;
}

void drag(QWidget* widget, QPoint from, QPoint to) {
    QTest::mousePress(widget, Qt::LeftButton, {}, from);
    QTest::mouseMove(widget, to);
    QTest::mouseRelease(widget, Qt::LeftButton, {}, to);
}

Settings present(Driver& driver) {
    return driver.recording().arms[0].settingsAfter(driver.recording().step());
}

bool startsPaused(Driver& driver, const std::string& toml) {
    if (!driver.start(parseExperiment("steps = 1e6\npace = 5\n" + toml))) return false;
    driver.press("Space");
    return driver.rests();
}

}  // namespace

class ClassroomTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        Driver::forgetEverything();
        std::filesystem::remove_all(workFileOf(Lesson()).parent_path());
    }

    void aPeakIsDraggedAndThatIsUndone() {
        Driver driver;
        QVERIFY(startsPaused(driver, "kind = 'density'\ndensity.name = 'mixture'"));
        FigureView& view = driver.figure("plane");
        const Field field = std::get<Field>(view.figure().blocks[0].content);
        const auto place = [&](QPointF at) {
            return placeIn(view.placement().fields[0], field, at).toPoint();
        };
        drag(&view, place({0, 4}), place({-5, 5}));
        QVERIFY(driver.rests());
        VERIFY_NEAR(present(driver)[kPeakCentres][4], -5, 0.15);
        VERIFY_NEAR(
            std::get<Field>(driver.figure("plane").figure().blocks[0].content).handles[2].y(), 5,
            0.15);
        driver.press("Ctrl+Z");
        QVERIFY(driver.rests());
        QCOMPARE(present(driver)[kPeakCentres][4], 0);
    }

    void aFormulasFaultsAreShownUnderIt() {
        Driver driver;
        QVERIFY(startsPaused(driver, "kind = 'density'\ndensity.name = 'formula'"));
        driver.type("density.log", "-(x^2 + z^2)");
        VERIFY_SAYS(driver.visibleText(), "Log density cannot be read at “z^2)”");
        driver.type("density.log", "sqrt(x)");
        driver.click("apply-draft");
        QVERIFY(Driver::until(
            [&] { return driver.visibleText().contains("Log density is not a number"); }));
        QVERIFY(driver.find("density.log")->property("invalid").toBool());
    }

    void aMatrixIsEditedCellByCell() {
        Driver driver;
        QVERIFY(startsPaused(driver, "kind = 'markov'"));
        driver.type("From 1 to 3", "0.9");
        VERIFY_SAYS(driver.visibleText(), "leaving state 1 add up to more than 1");
        driver.type("From 1 to 3", "0.5");
        driver.click("Add a state");
        driver.press(".");
        QVERIFY(driver.rests());
        const std::vector<double> matrix = present(driver)[kTransitions];
        QCOMPARE(std::vector(matrix.begin(), matrix.begin() + 4),
                 (std::vector{0.2, 0.3, 0.5, 0.0}));
        QCOMPARE(
            std::get<Diagram>(driver.figure("state-graph").figure().blocks[0].content).nodes.size(),
            4);
    }

    void aTaskIsDoneHandedInAndMarked() {
        const Scratch scratch;
        Driver driver;
        QVERIFY(opens(driver, "step-size"));
        QVERIFY(!driver.window.findChild<QToolBar*>()->isVisible());
        QVERIFY(!driver.visibleText().contains("should fill the"));
        driver.click("The middle one");
        QVERIFY(hurries(driver));
        VERIFY_SAYS(driver.visibleText(), "should fill the");
        driver.click("Next");
        QVERIFY(driver.rests() && hurries(driver));
        VERIFY_SAYS(driver.visibleText(), "Not yet");
        driver.type("walk.step", "1.5");
        QVERIFY(Driver::until([&] { return driver.visibleText().contains("The task is done"); }));

        driver.press("Ctrl+Alt+I");
        VERIFY_SAYS(driver.visibleText(), "An answer is blank in step 2.");
        Driver::type(Driver::dialog<QDialog>()->findChild<QLineEdit*>(), "A. Student");
        std::filesystem::create_directory(scratch.path("in"));
        driver.answerFileDialog(scratch.path("in/a.handin"));
        QVERIFY(Driver::until([&] { return driver.message().startsWith("Saved"); }));
        driver.press("Ctrl+Alt+M");
        driver.answerFileDialog(scratch.path("in"));
        QVERIFY(Driver::until(
            [] { return Driver::dialog<QFileDialog>()->windowTitle().startsWith("Save"); }));
        driver.answerFileDialog(scratch.path("marks.csv"));
        QVERIFY(Driver::until([&] { return driver.message().startsWith("Marked 1 hand-in"); }));
        VERIFY_SAYS(
            readFile(scratch.path("marks.csv"), 10'000),
            R"("A. Student","a.handin",1,1,2,1,"The middle one",1,"Step size: 1.5",1,"",0)");
        QVERIFY(exists(scratch.path("marks.pdf")));
    }

    void anAnswerFollowsItsStepToANewTitle() {
        const Lesson lesson = loadMaterial("swap-plots")->lesson;
        writeWork({.steps = {{"Not hot enough", {{"No"}}}}}, lesson, workFileOf(lesson));
        Driver driver;
        QVERIFY(opens(driver, "swap-plots"));
        QCOMPARE(driver.window.player().work().answerTo(lesson.steps[3], 0), "No");
    }

    void eachStudentOfAnAssignmentHasASeed() {
        Driver driver;
        QVERIFY(opens(driver, "trust-the-chain"));
        QVERIFY(driver.window.player().work().seed > 1);
        QCOMPARE(present(driver).at("seed"), Value(*driver.window.player().work().seed));
    }

    void aClassIsWalkedThroughAfreshWithAPenAndABlankScreen() {
        Driver driver;
        QVERIFY(opens(driver, "class-mcmc"));
        driver.press("F5");
        driver.press("2");
        QVERIFY(driver.find("Come to rest")->property("chosen").toBool());
        const QPoint middle = driver.window.rect().center();
        const auto colourInMiddle = [&] {
            return driver.window.grab().toImage().pixelColor(middle);
        };
        driver.press("P");
        drag(driver.find("annotations"), middle - QPoint(50, 0), middle + QPoint(50, 0));
        QCOMPARE(colourInMiddle(), QColor(0xE5243B));
        driver.press("B");
        QCOMPARE(colourInMiddle(), QColor(Qt::black));
        const LessonPlayer& player = driver.window.player();
        for (int presses = 0; player.step().lessonTitle != "Detailed balance"; ++presses) {
            QVERIFY(presses < 30);
            driver.press("PgDown");
            driver.window.session().playback.setPace(0);
            QVERIFY(driver.rests());
        }
        QVERIFY(colourInMiddle() != QColor(Qt::black) && colourInMiddle() != QColor(0xE5243B));
        driver.press("Esc");
        driver.click("Leave the lesson");
        QVERIFY(opens(driver, "class-mcmc"));
        QVERIFY(!driver.find("Come to rest")->property("chosen").toBool());
    }

    void aRehearsalsAnswersAreHiddenWhilePresentingAndKept() {
        Driver driver;
        QVERIFY(opens(driver, "settling"));
        driver.click("Come to rest");
        driver.press("F5");
        QVERIFY(!driver.find("Come to rest")->property("chosen").toBool());
        driver.press("1");
        driver.press("Esc");
        QVERIFY(driver.find("Come to rest")->property("chosen").toBool());
    }

    void aLessonIsWrittenBesideItsPreviewAndJoinsTheList() {
        const Scratch scratch;
        const std::filesystem::path file = scratch.path("mine.md");
        Driver driver;
        const auto hasTitle = [&](const std::string& title) {
            return Driver::until([&] {
                return driver.window.player().isOpen() &&
                       driver.window.player().lesson().title == title;
            });
        };
        driver.press("Ctrl+Alt+N");
        driver.answerFileDialog(file);
        QVERIFY(hasTitle("My lesson"));
        auto* text = driver.find<QPlainTextEdit>("The lesson's text");
        QTest::keyClick(text, Qt::Key_End);
        QTest::keyClicks(text, " on bananas");
        QVERIFY(hasTitle("My lesson on bananas"));
        driver.click("Check its claims and tasks");
        QVERIFY(
            Driver::until([&] { return driver.visibleText().contains("All holds: 5 claims."); }));
        QTest::keyClick(text, Qt::Key_End, Qt::ControlModifier);
        QTest::keyClicks(text, "### Oops");
        QVERIFY(Driver::until(
            [&] { return driver.find<QLabel>("lesson-report")->text().startsWith("Line 62:"); }));
        QVERIFY(readFile(file, 10'000).ends_with("### Oops\n"));

        writeFile(file,
                  "# Elsewhere\n## One\n```experiment few-states\n```\n```step\npanels = "
                  "'traces'\n```\n");
        QVERIFY(hasTitle("Elsewhere") && text->toPlainText().startsWith("# Elsewhere"));
        driver.press("Ctrl+T");
        driver.find<QPushButton>("Elsewhere");
    }
};

}  // namespace tempera

QTEST_MAIN(tempera::ClassroomTest)
#include "classroom_test.moc"
