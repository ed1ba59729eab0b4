#include <QTextDocumentFragment>

#include "engine/experiment/experiment_file.h"
#include "figure/field_painter.h"
#include "kinds/rbm/model/model_settings.h"
#include "kinds/rbm/training/trainer_settings.h"
#include "window/driver.h"

namespace tempera {
namespace {

Experiment slowExperiment() {
    return smallExperiment("pace = 50\nsteps = 100000");
}

const Plot& plotIn(const FigureView& view) {
    return std::get<Plot>(view.figure().blocks.at(0).content);
}

}  // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void init() { Driver::forgetEverything(); }

    void everyWidgetStartsInTheThemesTypeface() {
        qApp->setStyleSheet({});
        QApplication::setFont(QFont("DejaVu Sans"));
        Driver driver;
        QVERIFY(driver.start(smallExperiment("")));
        QVERIFY(driver.rests());
        QVERIFY(QApplication::font().family() != "DejaVu Sans");
        for (const QWidget* widget : driver.window.findChildren<QWidget*>()) {
            QVERIFY2(
                !widget->isVisible() || widget->font().family() == QApplication::font().family(),
                widget->metaObject()->className());
        }
    }

    void aClickOnTheModeMapDropsAParticle() {
        Driver driver;
        QVERIFY(driver.start(smallExperiment("measure.modes = true")));
        QVERIFY(driver.rests());
        FigureView& view = driver.figure("mode-map");
        const auto dropped = [&] {
            view.repaint();
            const Spots& last = std::get<Field>(view.figure().blocks.at(0).content).spots.back();
            return last.look == Spots::Path ? last.points : std::vector<QPointF>();
        };
        QVERIFY(
            driver.until([&] { return driver.figure("mode-map").placement().fields.size() == 4; }));
        QVERIFY(dropped().empty());
        const QPoint place = placeIn(view.placement().fields[0],
                                     std::get<Field>(view.figure().blocks[0].content), {6, 3})
                                 .toPoint();
        QTest::mouseClick(&view, Qt::LeftButton, {}, place);
        QCOMPARE(dropped(), std::vector{QPointF(6, 3)});
        QVERIFY(driver.until([&] { return dropped().size() > 5; }));
        QCOMPARE(dropped().front(), QPointF(6, 3));
        QVERIFY(std::ranges::count(dropped(), QPointF(6, 3)) < std::ssize(dropped()));
    }

    void playsPausesStepsAndReplays() {
        Driver driver;
        QVERIFY(driver.start(smallExperiment("pace = 20")));
        QVERIFY(driver.until([&] { return driver.recording().step() > 2; }));
        driver.click("Play or pause");
        QVERIFY(driver.rests());
        const Step paused = driver.recording().step();
        driver.click("Step");
        driver.press(".");
        QVERIFY(driver.rests());
        QCOMPARE(driver.recording().step(), paused + 2);
        VERIFY_SAYS(driver.visibleText(), "paused");

        QTest::keyClick(driver.find<QSlider>("Pace"), Qt::Key_End);
        driver.press("Space");
        QVERIFY(driver.rests());
        const Recording first = driver.recording();
        QCOMPARE(first.step(), 300);
        driver.click("Reset");
        QVERIFY(driver.rests());
        QCOMPARE(firstDifference(first, driver.recording()), "");
        driver.click("New seed");
        QVERIFY(driver.rests());
        QVERIFY(!firstDifference(first, driver.recording()).empty());
    }

    void aLiveChangeReachesTheChosenArmAndIsMarked() {
        Driver driver;
        QVERIFY(driver.start(slowExperiment()));
        QVERIFY(driver.until([&] { return driver.recording().step() > 0; }));
        driver.chooseArm(1);
        driver.type("train.rate", "0");
        driver.pick("train.method", "Tempering");
        QVERIFY(driver.until([&] { return driver.recording().arms[1].frames.contains("swaps"); }));
        QCOMPARE(driver.recording().arms[1].settingsAfter(kLatest)[kLearningRate], 0.0);
        QVERIFY(driver.recording().arms[0].changes.empty());
        VERIFY_SAYS(plotIn(driver.figure("likelihood")).rules.at(1).label, "Learning rate → 0");
        QCOMPARE(driver.figure("swaps").figure().blocks.at(0).heading, "pcd");
    }

    void badValuesAreMarkedWhereTheyStandAndTheRunGoesOn() {
        Driver driver;
        QVERIFY(driver.start(slowExperiment()));
        driver.type("train.rate", "fast");
        VERIFY_SAYS(driver.visibleText(),
                    "Learning rate must be a number of 0 or more, not \"fast\"");
        driver.pick("tempering.spacing", "Geometric");
        VERIFY_SAYS(driver.visibleText(), "set “Hottest β” above 0");
        driver.type("model.hidden", "2e9");
        driver.click("apply-draft");
        QVERIFY(driver.loaded());
        VERIFY_SAYS(driver.visibleText(), "Too large for memory");
        QVERIFY(driver.find("model.hidden")->property("invalid").toBool());
        QVERIFY(driver.window.session().playback.isPlaying());

        driver.type("model.hidden", "7");
        driver.click("apply-draft");
        QVERIFY(driver.loaded());
        QCOMPARE(driver.recording().arms[3].settings[kHidden], 7);
        QVERIFY(!driver.visibleText().contains("must be"));
    }

    void aBadFileIsNamedAndChangesNothing() {
        const Scratch scratch;
        Driver driver;
        QVERIFY(driver.start(slowExperiment()));
        driver.click("Open");
        driver.answerFileDialog(scratch.write("typo.toml", "\nsede = 3"));
        QVERIFY(driver.until([&] { return !driver.message().isEmpty(); }));
        VERIFY_SAYS(driver.message(), "typo.toml: line 2: there is no setting \"sede\"");
        QCOMPARE(driver.recording().arms.size(), 4);
    }

    void armsAreAddedRemovedAndCompared() {
        Driver driver;
        QVERIFY(driver.start(parseExperiment("pace = 1")));
        driver.click("Add an arm");
        driver.pick("train.method", "Fast PCD");
        driver.pick("train.method", "CD");
        driver.chooseArm(0);
        driver.click("Remove the chosen arm");
        driver.click("apply-draft");
        QVERIFY(driver.loaded());
        QCOMPARE(driver.recording().arms.at(0).name, "CD");
        QCOMPARE(driver.recording().arms.at(0).settings[kTrainMethod], "cd");
        driver.click("Compare methods");
        QVERIFY(driver.loaded());
        QCOMPARE(driver.recording().arms.at(3).name, "CD-10");
    }

    void theGalleryAndTheNextLinkOpenPresets() {
        Driver driver;
        QVERIFY(driver.until([&] { return !driver.window.gallery().empty(); }));
        driver.click("Gallery");
        driver.click("four-modes");
        QVERIFY(driver.loaded());
        QCOMPARE(driver.window.session().playback.pace(), 12'500);
        driver.click("next-preset");
        QVERIFY(driver.loaded());
        QCOMPARE(driver.panels(), (QStringList{"peaks", "traces"}));
        driver.click("Gallery");
        QTest::keyClicks(driver.find("Search the gallery"), "digits");
        driver.click("mnist-pcd");
        QVERIFY(driver.loaded());
        QCOMPARE(driver.recording().arms[0].settings[kHidden], 500);
        QCOMPARE(driver.panels(), (QStringList{"samples", "likelihood", "filters", "traces"}));
    }

    void thePointerFollowsAParticleAndZooms() {
        Driver driver;
        QVERIFY(driver.start(smallExperiment()) && driver.rests());
        FigureView& swaps = driver.figure("swaps");
        const QPoint coldNow =
            swaps.placement().plots.at(0).area.bottomRight().toPoint() + QPoint(-2, -5);
        QTest::mouseClick(&swaps, Qt::LeftButton, {}, coldNow);
        QCOMPARE(plotIn(driver.figure("swaps")).curves.at(0).points.back().y(), 0);

        FigureView& curves = driver.figure("likelihood");
        const QPoint centre = curves.placement().plots.at(0).area.center().toPoint();
        VERIFY_SAYS(pointAt(curves.figure(), curves.placement(), centre).text, "fpcd, test: −");
        turnWheel(&curves, centre);
        VERIFY_NEAR(plotIn(driver.figure("likelihood")).x.high, 270, 2);
        QTest::mousePress(&curves, Qt::LeftButton, {}, centre);
        QTest::mouseMove(&curves, centre + QPoint(60, 30));
        QTest::mouseRelease(&curves, Qt::LeftButton, {}, centre + QPoint(60, 30));
        VERIFY_NEAR(plotIn(driver.figure("likelihood")).x.low, 150, 2);
        QTest::mouseDClick(&curves, Qt::LeftButton, {}, centre);
        QCOMPARE(plotIn(driver.figure("likelihood")).x.high, 300);
    }

    void panelsAreMaximisedMovedAndClosed() {
        Driver driver;
        QVERIFY(driver.start(smallExperiment()));
        driver.press("Ctrl+5");
        QTest::mouseClick(&driver.figure("differences"), Qt::LeftButton);
        driver.press("Ctrl+M");
        QCOMPARE(driver.panels(), QStringList{"differences"});
        driver.click("Restore the page");
        driver.press("Alt+Left");
        QCOMPARE(driver.panels(),
                 (QStringList{"filters", "differences", "likelihood", "reconstruction"}));
        driver.press("Ctrl+W");
        QCOMPARE(driver.panels(), (QStringList{"filters", "likelihood", "reconstruction"}));
    }

    void scrollingTheFormChangesNothing() {
        Driver driver;
        QVERIFY(driver.start(slowExperiment()));
        auto* combo = driver.find<QComboBox>("tempering.swaps");
        QTest::keyClick(combo, Qt::Key_End);
        turnWheel(combo, combo->rect().center());
        QCOMPARE(combo->currentText(), "Random");
    }

    void itFitsAndEveryControlHasAName() {
        Driver driver;
        QVERIFY(driver.start(smallExperiment()) && driver.rests());
        driver.click("more-settings");
        QCOMPARE(driver.window.size(), QSize(1280, 720));
        for (const QWidget* widget : driver.window.findChildren<QWidget*>()) {
            if (!widget->isVisible()) continue;
            const auto* label = qobject_cast<const QLabel*>(widget);
            if (label && !label->wordWrap()) {
                const QString text =
                    label->textFormat() == Qt::RichText
                        ? QTextDocumentFragment::fromHtml(label->text()).toPlainText()
                        : label->text();
                QVERIFY2(label->fontMetrics().horizontalAdvance(text) <= label->width(),
                         qPrintable(text));
            }
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            const bool named =
                !widget->accessibleName().isEmpty() || (button && !button->text().isEmpty());
            QVERIFY2(named || (widget->focusPolicy() & Qt::TabFocus) == 0,
                     widget->metaObject()->className());
        }
    }

    void aDivergedArmIsAnnounced() {
        Driver driver;
        Experiment experiment = smallExperiment();
        experiment.setForArm(3, "train.rate", 1e300);
        QVERIFY(driver.start(experiment) && driver.rests());
        VERIFY_SAYS(driver.message(), "\"cd\" diverged");
    }

    // One update here would take hours.
    void closingAbandonsTheStepInHand() {
        Driver driver;
        QVERIFY(driver.start(
            smallExperiment("model.hidden = 2000\ntrain = { gibbs_steps = 1e6, chains = 200 }")));
        QVERIFY(driver.until([&] { return !driver.recording().arms[3].frames.empty(); }));
        driver.press("Ctrl+Q");
        QVERIFY(!driver.window.isVisible());
    }
};

}  // namespace tempera

QTEST_MAIN(tempera::WindowTest)
#include "window_test.moc"
