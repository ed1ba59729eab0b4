#include <fmt/format.h>

#include <QMessageBox>
#include <atomic>
#include <semaphore>

#include "data/guesses/column_roles.h"
#include "data/image_folder.h"
#include "data/sources.h"
#include "dialogs/import_dialog.h"
#include "dialogs/pattern_dialog.h"
#include "engine/experiment/experiment_file.h"
#include "kinds/rbm/methods/method.h"
#include "kinds/rbm/model/model_settings.h"
#include "system/paths.h"
#include "window/driver.h"

// Bringing data of one's own into the window: from files, and drawn.
namespace tempera {
namespace {

namespace fs = std::filesystem;

using Texts = std::vector<std::string>;

constexpr const char* kSurvey =
    "id,party,<b>tax</b>,roads,age\n7,left,yes,no,31\n9,right,no,no,45\n4,left,yes,yes,28\n";

// All that the window and the import dialog say, once that has read its file.
QString textOnceRead(Driver& driver) {
    const auto* dialog = Driver::dialog<ImportDialog>();
    return Driver::until([&] { return !dialog->isReading(); }) ? driver.visibleText() : "";
}

bool learns(Driver& driver, const std::string& name) {
    const auto isUnderWay = [&] {
        return driver.window.session().playback.hasRun() &&
               driver.recording().arms[0].data.name == name && driver.recording().step() > 0;
    };
    return Driver::until(isUnderWay);
}

void pressInDialog(const char* keys) {
    QWidget* dialog = Driver::dialog<QDialog>();
    dialog->activateWindow();
    if (!Driver::until([&] { return dialog->isActiveWindow(); })) qFatal("it is not active");
    QTest::keySequence(dialog, QKeySequence(keys));
}

// A folder whose reading stands still at one file until it is let go on.
class SlowPictures {
public:
    static constexpr int kFiles = 250;
    static constexpr int kHeldAt = 150;

    explicit SlowPictures(const Scratch& scratch) : folder(scratch.path("pictures")) {
        for (int file = 0; file < kFiles; ++file)
            scratch.write(fmt::format("pictures/{}.png", file), "");
        setImageDecoder({[](const fs::path& /*file*/) { return ImageShape{2, 2}; },
                         [this](const fs::path& /*file*/, ImageShape /*shape*/) {
                             if (++decoded == kHeldAt)
                                 std::ignore = gate_.try_acquire_for(std::chrono::minutes(2));
                             return std::vector<std::uint8_t>{0, 255, 0, 0};
                         }});
    }
    ~SlowPictures() { setImageDecoder({}); }
    SlowPictures(const SlowPictures&) = delete;
    SlowPictures& operator=(const SlowPictures&) = delete;

    void letGo() { gate_.release(); }

    fs::path folder;
    std::atomic<int> decoded = 0;

private:
    std::binary_semaphore gate_{0};
};

}  // namespace

class ImportingTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

private slots:
    void init() { Driver::forgetEverything(); }

    void aDoubtIsAskedAboutAndAWarningIsShown() {
        const auto answer = [](const QString& label) {
            for (QAbstractButton* button : Driver::dialog<QMessageBox>()->buttons()) {
                if (button->text() == label) QTest::mouseClick(button, Qt::LeftButton);
            }
        };
        Driver driver;
        driver.drop({scratch_.write("t.csv", "a,b\n0.123456,0.654321\n0.423456,0.054321\n")});
        answer("Data");
        VERIFY_SAYS(textOnceRead(driver), "makes 1 of the 2 columns that vary constant");
        pressInDialog("Esc");
        driver.press("Ctrl+Alt+K");
        driver.answerFileDialog(scratch_.write("w.csv", "weight,x\n0.5,1\n0.25,0\n"));
        answer("Chains");
        QVERIFY(learns(driver, "w.csv"));
        VERIFY_SAYS(driver.message(), "If it weights the rows");
        driver.type("chains.warmup", "1");
        driver.click("Apply and restart");
        QVERIFY(
            driver.until([&] { return driver.recording().arms[0].data.trainingExamples == 1; }));
    }

    void aDroppedTableIsShownOverruledAndLearned() {
        Driver driver;
        driver.drop({scratch_.write("survey.csv", kSurvey)});
        VERIFY_SAYS(textOnceRead(driver), "1 Gaussian");
        driver.pick("model.visible", "Binary");
        VERIFY_SAYS(textOnceRead(driver), "column 5 (age) runs from 28 to 45");
        driver.click("Split each column at its own median");
        VERIFY_SAYS(textOnceRead(driver), "3 examples of 3 features, in 2 classes.");
        VERIFY_SAYS(driver.visibleText(), "The label is column 2 (party).");
        QWidget* examples = driver.find("The first examples");
        const QImage withAge = examples->grab().toImage();

        auto* columns = driver.find<QListWidget>("Columns to drop");
        QCOMPARE(columns->item(0)->checkState(), Qt::Checked);
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_End, Qt::Key_Space})
            QTest::keyClick(columns, key);
        VERIFY_SAYS(textOnceRead(driver), "3 examples of 2 features");
        VERIFY_SAYS(driver.visibleText(), "on above its column's median.");
        QVERIFY(examples->grab().toImage() != withAge);
        driver.type("model.hidden", "7");
        driver.click("Train");
        QVERIFY(learns(driver, "survey.csv"));
        const ArmRecording arm = driver.recording().arms[0];
        QCOMPARE(arm.data.featureNames.all(), (Texts{"<b>tax</b>", "roads"}));
        QCOMPARE(arm.settings[kHidden], 7);
        QCOMPARE(arm.settings[kBatch], 3);
        // The keys alone repeat it.
        const Experiment written =
            parseExperiment(toToml(driver.window.session().run().experiment));
        QCOMPARE(written.baseSettings()[kDataDrop], "age");
        QCOMPARE(loadData(written.baseSettings())->summary.checksum, arm.data.checksum);

        driver.click("edit-data");
        VERIFY_SAYS(textOnceRead(driver), "Left out column 5 (age).");
        driver.pick("data.label", "roads");
        VERIFY_SAYS(textOnceRead(driver), "3 examples of 2 features");
        QTest::keyClick(driver.find<QCheckBox>("data.per_column"), Qt::Key_Space);
        VERIFY_SAYS(textOnceRead(driver), "What should be done with the column of words?");
        driver.click("Drop “party”");
        pressInDialog("Ctrl+Return");
        QVERIFY(driver.until([&] { return driver.recording().arms[0].data.shape.pixels() == 1; }));
        QCOMPARE(driver.recording().arms[0].settings[kHidden], 7);
    }

    void aTenthOfALargerTableIsHeldOutUnlessThatIsDeclined() {
        std::string rows = "party,tax,roads\n";
        for (int row = 0; row < 60; ++row)
            rows += row % 3 == 0 ? "left,yes,no\n" : "right,no,yes\n";
        Driver driver;
        driver.drop({scratch_.write("sixty.csv", rows)});
        VERIFY_SAYS(textOnceRead(driver), "54 examples");
        driver.type("data.validation", "0");
        VERIFY_SAYS(textOnceRead(driver), "60 examples");
    }

    void aGapIsAskedAboutAndATestSetIsDroppedWithIt() {
        Driver driver;
        driver.drop({scratch_.write("their test.csv", "a,b,c,d\n1,1,1,1\n"),
                     scratch_.write("train.csv", "a,b,c,d\n1,0,0,1\n0,,1,1\n1,1,0,0\n")});
        VERIFY_SAYS(textOnceRead(driver), "line 3: the value in column 2 (b) is missing");
        QVERIFY(!driver.find<QPushButton>("Train")->isEnabled());
        QTest::keyClick(Driver::dialog<ImportDialog>()->focusWidget(), Qt::Key_Space);
        VERIFY_SAYS(textOnceRead(driver), "2 examples of 4 features. The test set has 1.");
        QVERIFY(driver.find<QCheckBox>("data.drop_incomplete")->isChecked());
        driver.type("data.shape", "2x2");
        VERIFY_SAYS(textOnceRead(driver), "2 examples of 2x2 pixels");
        driver.click("Train");
        QVERIFY(learns(driver, "train.csv"));
        QCOMPARE(driver.recording().arms[0].data.shape, (ImageShape{2, 2}));
        QCOMPARE(QSettings().value("files/recent").toStringList(),
                 QStringList{asQString(asText(scratch_.path("train.csv")))});
    }

    void aFailedLoadLeavesTheRunAsItWas() {
        Driver driver;
        QVERIFY(driver.start(smallExperiment()) && driver.rests());
        const Recording before = driver.recording();
        driver.click("Open");
        driver.answerFileDialog(scratch_.write("ragged.csv", "1,0,1,1\n0,1,1,0\n1,1\n0,0,0,1\n"));
        VERIFY_SAYS(textOnceRead(driver), "ragged.csv, line 3: it has 2 values");
        pressInDialog("Ctrl+Return");
        QVERIFY(Driver::dialog<ImportDialog>()->isVisible());
        pressInDialog("Esc");
        QVERIFY(driver.until([] { return !QApplication::activeModalWidget(); }));

        driver.drop({scratch_.write("names-it.toml", "data.source = 'ragged.csv'")});
        QVERIFY(driver.until([&] { return driver.message().contains("line 3"); }));
        QVERIFY(driver.rests());
        QCOMPARE(firstDifference(driver.recording(), before), "");
    }

    void loadingShowsItsProgressAndIsCancelled_data() {
        QTest::addColumn<bool>("inDialog");
        QTest::newRow("in the import dialog") << true;
        QTest::newRow("in the window") << false;
    }
    void loadingShowsItsProgressAndIsCancelled() {
        QFETCH(const bool, inDialog);
        SlowPictures pictures(scratch_);
        {
            Driver driver;
            QVERIFY(driver.start(smallExperiment()) && driver.rests());
            const Recording before = driver.recording();
            driver.drop({inDialog ? pictures.folder
                                  : scratch_.write("slow.toml", "data.source = 'pictures'")});
            QVERIFY(driver.until([&] {
                return pictures.decoded == SlowPictures::kHeldAt &&
                       driver.visibleText().contains("Reading 100 of 250 files");
            }));
            driver.click(inDialog ? "Cancel" : "Cancel loading");
            QVERIFY(driver.until([&] { return !driver.visibleText().contains("Reading"); }));
            pictures.letGo();
            QVERIFY(driver.rests());
            QCOMPARE(firstDifference(driver.recording(), before), "");
            QCOMPARE(driver.message(), "");
        }
        // The window has waited for its readers.
        QCOMPARE(pictures.decoded.load(), SlowPictures::kHeldAt);
    }

    void patternsAreDrawnUndoneAndLearned() {
        Driver driver;
        QVERIFY(driver.start(smallExperiment()) && driver.rests());
        driver.press("Ctrl+N");
        const auto* dialog = Driver::dialog<PatternDialog>();
        const auto drawn = [&] { return keysOf(dialog->drawing())[kDataPatterns]; };
        auto* canvas = driver.find<PatternCanvas>("Pixels of the pattern");
        driver.click("Remove");
        driver.type("rows", "2");
        driver.click("Clear");
        QTest::mousePress(canvas, Qt::LeftButton, {}, canvas->boxOf({0, 1}).center());
        QTest::mouseMove(canvas, canvas->boxOf({2, 1}).center());
        QTest::mouseRelease(canvas, Qt::LeftButton, {}, canvas->boxOf({2, 1}).center());
        QCOMPARE(drawn(), "..../###.");
        pressInDialog("Ctrl+Z");
        QCOMPARE(drawn(), "..../....");
        driver.click("Redo");
        driver.type("noise", "0");

        driver.click("Add");
        QTest::keyClick(canvas, Qt::Key_Up);
        QTest::keyClick(canvas, Qt::Key_Space);
        QTest::keyClick(canvas, Qt::Key_Right, Qt::ShiftModifier);
        QCOMPARE(drawn(), "..../###.; ..##/....");
        driver.type("weight", "3");
        QCOMPARE(driver.find<QListWidget>("Patterns")->item(1)->text(), "Pattern 2 · 75%");
        driver.click("Train on them");
        QVERIFY(learns(driver, "drawn"));
        const ArmRecording arm = driver.recording().arms[0];
        QCOMPARE(arm.data.shape, (ImageShape{2, 4}));
        QCOMPARE(arm.settings[kDataWeights], (std::vector{1.0, 3.0}));
        VERIFY_NEAR(arm.data.ceiling.value_or(0), std::log(0.25) / 4 + 3 * std::log(0.75) / 4,
                    1e-9);

        driver.click("edit-data");
        driver.click("Invert");
        driver.click("Cancel");
        QVERIFY(driver.loaded());
        QCOMPARE(driver.recording().arms[0].data.checksum, arm.data.checksum);
        driver.click("edit-data");
        driver.click("Copy");
        driver.click("Train on them");
        QVERIFY(
            driver.until([&] { return driver.recording().arms[0].data.modeNames.size() == 3; }));
    }
};

}  // namespace tempera

QTEST_MAIN(tempera::ImportingTest)
#include "importing_test.moc"
