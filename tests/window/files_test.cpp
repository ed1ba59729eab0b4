#include <QClipboard>
#include <QMessageBox>
#include <QSettings>

#include <fmt/format.h>

#include <set>

#include "dialogs/export_dialog.h"
#include "engine/run_file/run_file.h"
#include "kinds/rbm/model/model_file.h"
#include "settings/seed.h"
#include "support/full_disk.h"
#include "system/files.h"
#include "system/paths.h"
#include "window/driver.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

void answer(Driver& driver, QMessageBox::StandardButton button) {
    QTest::mouseClick(driver.dialog<QMessageBox>()->button(button), Qt::LeftButton);
    QApplication::processEvents();
    QApplication::processEvents();
}

const Plot& curvesIn(Driver& driver) {
    return std::get<Plot>(driver.figure("likelihood").figure().blocks.at(0).content);
}

}  // namespace

class FilesTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

private slots:
    void aModelIsScoredAndTheScoringCanBeCancelled() {
        Driver driver;
        QVERIFY(driver.start(smallExperiment()));
        QVERIFY(driver.rests());
        const double exact =
            driver.recording().arms[0].series.at("log_likelihood_test").back().value;
        driver.press("Ctrl+Shift+L");
        driver.click("start-or-cancel");
        QVERIFY(Driver::until([&] { return driver.visibleText().contains("Log-likelihood: "); }));
        VERIFY_SAYS(driver.visibleText(), "Log-likelihood: −" + QString::number(-exact, 'g', 6));

        driver.pick("evaluate.method", "AIS");
        driver.type("evaluate.steps", "1e7");
        driver.click("start-or-cancel");
        QVERIFY(driver.find("Progress"));
        driver.click("start-or-cancel");
        VERIFY_SAYS(driver.visibleText(), "Cancelled.");
        driver.type("evaluate.steps", "100");
        driver.click("start-or-cancel");
        QVERIFY(Driver::until([&] { return driver.visibleText().contains("By reverse AIS: "); }));
    }

    void theShownModelIsSampledAndItsSamplesExported() {
        Driver driver;
        QVERIFY(driver.start(smallExperiment()));
        QVERIFY(driver.rests());
        driver.press("Ctrl+Tab");
        const ArmRecording trained = driver.recording().arms[1];
        driver.press("Ctrl+Shift+D");
        QVERIFY(Driver::until(
            [&] { return kindOf(*driver.window.session().scene().recording).name == "sample"; }));
        QVERIFY(Driver::until([&] { return driver.recording().step() > 0; }));
        const ArmRecording& first = driver.recording().arms[0];
        QVERIFY(modelIn(*first.checkpoints[0].value) == modelIn(*trained.checkpoints.back().value));
        QCOMPARE(first.data.checksum, trained.data.checksum);
        QVERIFY(Driver::until([&] { return driver.figure("film").figure().blocks.size() == 7; }));

        QVERIFY(driver.start(smallFixedModel()));
        QVERIFY(driver.rests());
        driver.press("Ctrl+Alt+E");
        driver.answerFileDialog(scratch_.path("drawn.csv"));
        QVERIFY(Driver::until([&] { return driver.visibleText().contains("drawn.csv"); }));
        QCOMPARE(std::ranges::count(readFile(scratch_.path("drawn.csv"), 100'000), '\n'), 57);
    }

    void init() { Driver::forgetEverything(); }

    void aSavedRunReopensPausedAndContinuesExactly() {
        const fs::path file = scratch_.path("saved.tempera");
        {
            Driver driver;
            QVERIFY(driver.start(smallExperiment("pace = 20")));
            QVERIFY(driver.until([&] { return driver.recording().step() > 2; }));
            driver.click("Save");
            driver.answerFileDialog(scratch_.path("saved"));
            QVERIFY(driver.until([&] { return driver.window.session().document.path() == file; }));
        }
        Driver driver;
        driver.press("Alt+F");
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_R);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QVERIFY(driver.loaded() && driver.rests());
        QVERIFY(driver.recording().step() > 2 && !driver.window.session().playback.isPlaying());
        QTest::keyClick(driver.find<QSlider>("Pace"), Qt::Key_End);
        driver.click("Play or pause");
        QVERIFY(driver.rests());
        QCOMPARE(firstDifference(driver.recording(), finished(smallExperiment()).recording), "");
        driver.press("Ctrl+L");
        QVERIFY(driver.rests());
        QCOMPARE(driver.recording().step(), 600);
        QVERIFY(driver.window.session().document.path() == file);
        driver.press("Ctrl+S");
        QVERIFY(driver.until([&] { return !driver.message().isEmpty(); }));
        VERIFY_SAYS(driver.message(), "Saved ");
        QVERIFY(!driver.window.session().document.isModified());
        QCOMPARE(readRun(file).recording.step(), 600);
    }

    void savingAsksIfAnotherHasSavedTheFileSince() {
        const fs::path file = scratch_.path("shared.tempera");
        writeRun(finished(smallExperiment(), 1, 100), file);
        Driver driver;
        driver.drop({file});
        QVERIFY(driver.loaded() && driver.rests());
        driver.click("Play or pause");
        QVERIFY(driver.until([&] { return driver.recording().step() == 300; }));
        writeRun(finished(smallExperiment("seed = 5"), 1, 7), file);
        driver.press("Ctrl+S");
        const auto* question = Driver::dialog<QMessageBox>();
        VERIFY_SAYS(question->text(), "shared.tempera has changed");
        QCOMPARE(readRun(file).recording.step(), 7);
        QTest::mouseClick(question->button(QMessageBox::Discard), Qt::LeftButton);
        QVERIFY(driver.until([&] { return readRun(file).recording.step() == 300; }));
    }

    void modelsThatDifferOnlyInTheirBiasesAreSampledApart() {
        std::set<std::string> files;
        for (const char* biases : {"zero", "data"}) {
            Driver driver;
            QVERIFY(
                driver.start(smallExperiment(fmt::format("model.visible_bias = '{}'", biases))));
            QVERIFY(driver.rests());
            QTest::keyClick(driver.find<QSlider>("Timeline"), Qt::Key_Home);
            driver.press("Ctrl+Shift+D");
            QVERIFY(driver.until(
                [&] { return driver.recording().arms[0].settings.has("sample.model"); }));
            files.insert(toText(driver.recording().arms[0].settings.at("sample.model")));
        }
        QCOMPARE(files.size(), 2U);
    }

    void droppedRunsAreOpenedAndCompared() {
        writeRun(finished(smallExperiment(), 1, 100), scratch_.path("one.tempera"));
        writeRun(finished(smallExperiment("seed = 2")), scratch_.path("two.tempera"));
        Driver driver;
        driver.drop({scratch_.path("one.tempera"), scratch_.path("two.tempera")});
        QVERIFY(driver.loaded() &&
                driver.until([&] { return driver.window.session().scene().armCount() == 8; }));
        QCOMPARE(curvesIn(driver).curves.back().name, "two: cd, test");
        QCOMPARE(curvesIn(driver).curves.back().points.back().x(), 300);
        driver.press("Ctrl+E");
        driver.click("Save as a figure file…");
        driver.answerFileDialog(scratch_.path("both.toml"));
        QVERIFY(driver.until([&] { return exists(scratch_.path("both.toml")); }));
        QCOMPARE(parseFigureSpec(readFile(scratch_.path("both.toml"), 1e6), scratch_.path()).runs,
                 (std::vector{scratch_.path("one.tempera"), scratch_.path("two.tempera")}));
        driver.click("Close");
        driver.press("Ctrl+Shift+W");
        QCOMPARE(curvesIn(driver).curves.size(), 8);
    }

    void openingAnythingIsCancelled_data() {
        const Run run = finished(smallExperiment("seed = 2"));
        writeRun(run, scratch_.path("other.tempera"));
        writeModel(*run.recording.arms[0].checkpoints.back().value, scratch_.path("other.npz"),
                   ModelNames::Tempera);
        QTest::addColumn<QString>("source");
        QTest::newRow("run") << asQString(asText(scratch_.path("other.tempera")));
        QTest::newRow("model") << asQString(asText(scratch_.path("other.npz")));
        QTest::newRow("experiment") << asQString(asText(scratch_.write("other.toml", "seed = 3")));
        QTest::newRow("preset") << "four-modes";
        QTest::newRow("lesson") << "stuck";
    }
    void openingAnythingIsCancelled() {
        QFETCH(const QString, source);
        Driver driver;
        QVERIFY(driver.start(smallExperiment()) && driver.rests());
        const Recording before = driver.recording();
        Jobs& loading = driver.window.session().loading;
        // The first job finds out what the file is. Esc comes just as the second begins to read it.
        driver.drop({source.toStdString()});
        std::shared_future<void> reading;
        const auto cancel = [&] {
            reading = loading.done();
            driver.press("Esc");
        };
        connect(&loading, &Jobs::busyChanged, this, cancel, Qt::SingleShotConnection);
        QVERIFY(driver.rests());
        reading.wait();
        QApplication::processEvents();
        QCOMPARE(firstDifference(driver.recording(), before), "");
        QVERIFY(driver.window.session().document.path().empty());
        QVERIFY(!driver.window.player().isOpen() && driver.message().isEmpty());

        driver.drop({source.toStdString()});
        QVERIFY(driver.loaded());
        QVERIFY(!firstDifference(driver.recording(), before).empty());
    }

    void theTimelineDrivesEveryPanelAndBranches() {
        Driver driver;
        QVERIFY(driver.start(smallExperiment()) && driver.rests());
        auto* timeline = driver.find<QSlider>("Timeline");
        QTest::mouseClick(timeline, Qt::LeftButton, {}, {1, timeline->height() / 2});
        QCOMPARE(curvesIn(driver).curves[0].points.size(), 1);
        QCOMPARE(
            std::get<Plot>(driver.figure("swaps").figure().blocks[0].content).raster->cells.width(),
            1);
        QTest::mouseClick(timeline, Qt::LeftButton, {},
                          {timeline->width() * 2 / 5, timeline->height() / 2});
        QCOMPARE(curvesIn(driver).curves[0].points.back().x(), 120);

        driver.chooseArm(1);
        driver.click("Branch");
        driver.pick("train.method", "Tempering");
        driver.click("Start the branch");
        QVERIFY(driver.rests());
        const ArmRecording& branch = driver.recording().arms.at(4);
        QVERIFY(branch.changes == (std::vector<Change>{{120, {{"train.method", "pt"}}}}));
        QCOMPARE(branch.status(), "finished");
        QCOMPARE(curvesIn(driver).curves.size(), 10);
    }

    void noBranchIsTakenFromARunThatHasGone() {
        Driver driver;
        QVERIFY(driver.start(smallExperiment()) && driver.rests());
        driver.click("Branch");
        QVERIFY(QApplication::activeModalWidget());
        QVERIFY(driver.start(smallExperiment("seed = 2")));
        QVERIFY(!QApplication::activeModalWidget());
    }

    void aLongRunIsNotDroppedUnasked() {
        QSettings().setValue("files/long_run_seconds", 0);
        Driver driver;
        QVERIFY(driver.start(smallExperiment()) && driver.rests());
        driver.click("New seed");
        answer(driver, QMessageBox::Cancel);
        QVERIFY(driver.rests());
        QCOMPARE(driver.recording().arms[0].settings[kSeed], 1);
        driver.click("New seed");
        answer(driver, QMessageBox::Discard);
        QVERIFY(driver.rests());
        QVERIFY(driver.recording().arms[0].settings[kSeed] != 1);

        driver.press("Ctrl+Q");
        answer(driver, QMessageBox::Save);
        {
            const FullDisk full;
            driver.answerFileDialog(scratch_.path("closing.tempera"));
            QVERIFY(driver.until([&] { return driver.message().contains("Cannot write"); }));
        }
        QVERIFY(driver.window.isVisible());
        driver.press("Ctrl+Q");
        answer(driver, QMessageBox::Save);
        driver.answerFileDialog(scratch_.path("closing.tempera"));
        QVERIFY(driver.until([&] { return !driver.window.isVisible(); }));
        QCOMPARE(readRun(scratch_.path("closing.tempera")).recording.step(), 300);
    }

    void workIsOfferedBackAfterACrashOnly() {
        QSettings().setValue("files/autosave_seconds", 0.05);
        const auto copies = [] { return QDir(Recovery::folder()).entryInfoList({"*.tempera"}); };
        {
            Driver driver;
            QVERIFY(driver.start(smallExperiment("pace = 20\nsteps = 1e6")));
            QVERIFY(driver.until([&] { return copies().size() == 1; }));
            QVERIFY(Recovery::newestAbandoned().empty());
            fs::copy(copies()[0].filesystemAbsoluteFilePath(), scratch_.path("crashed"));
        }
        QVERIFY(copies().isEmpty());
        fs::copy(scratch_.path("crashed"), Recovery::folder() / "crashed.tempera");

        Driver driver;
        QVERIFY(driver.until([&] { return driver.message().contains("did not close normally"); }));
        driver.click("Recover it");
        QVERIFY(driver.loaded());
        QCOMPARE(firstDifference(driver.recording(), readRun(scratch_.path("crashed")).recording),
                 "");
        QVERIFY(driver.window.session().document.path().empty() &&
                !driver.window.session().document.isSafeToDrop());
    }

    void missingDataIsAskedFor() {
        Experiment experiment = smallExperiment();
        experiment.set("data.source",
                       asText(scratch_.write(
                           "images", std::string("\0\0\x08\x02\0\0\0\x01\0\0\0\x02\1\0", 14))));
        writeRun(finished(experiment, 1, 10), scratch_.path("moved.tempera"));
        fs::rename(scratch_.path("images"), scratch_.path("elsewhere"));
        Driver driver;
        driver.window.files().open(scratch_.path("moved.tempera"));
        QVERIFY(driver.loaded() && driver.rests());
        QCOMPARE(curvesIn(driver).curves[0].points.back().x(), 10);
        driver.click("Play or pause");
        QVERIFY(driver.rests());
        driver.click("Find the data…");
        driver.answerFileDialog(scratch_.path("elsewhere"));
        QVERIFY(driver.until([&] { return driver.recording().hasEnded(); }));
    }

    void exportChoicesArePreviewedWrittenAndKept() {
        Driver driver;
        QVERIFY(driver.start(smallExperiment()) && driver.rests());
        QTest::mouseClick(&driver.figure("likelihood"), Qt::LeftButton);
        driver.press("Ctrl+Shift+P");
        driver.type("width", "2");
        VERIFY_SAYS(driver.visibleText(), "each panel needs");
        driver.type("width", "101.6");
        driver.pick("unit", "Inches");
        driver.type("dpi", "100");
        VERIFY_SAYS(driver.visibleText(), "400 × ");
        driver.click("Copy");
        QVERIFY(driver.until([] { return QApplication::clipboard()->image().width() == 400; }));
        driver.click("Export…");
        driver.answerFileDialog(scratch_.path("panel"));
        QVERIFY(driver.until([&] { return driver.visibleText().contains("Saved "); }));
        const QImage written(asQString(asText(scratch_.path("panel.png"))));
        QVERIFY(written.convertedTo(QImage::Format_RGB32) == QApplication::clipboard()->image());

        driver.pick("format", "MP4 video");
        driver.type("width", "6");
        driver.click("Export…");
        driver.answerFileDialog(scratch_.path("film.mp4"));
        QVERIFY(driver.until(
            [&] { return driver.find<QProgressBar>("Export progress")->value() > 0; }));
        driver.click("Cancel the export");
        QVERIFY(QDir(scratch_.path()).entryList({"*film*"}, QDir::Files | QDir::Hidden).isEmpty());
        driver.click("Close");
        QVERIFY(driver.rests());
        VERIFY_SAYS(driver.window.session().run().figure, "width = 4\n");
    }
};

}  // namespace tempera

QTEST_MAIN(tempera::FilesTest)
#include "files_test.moc"
