#include <QMenu>

#include "engine/run_file/run_file.h"
#include "engine/runner/runner.h"
#include "kinds/gibbs/samplers/sampler.h"
#include "kinds/gibbs/targets/gaussian/dense_problem.h"
#include "system/paths.h"
#include "window/driver.h"

namespace tempera {

class WorkersTest : public QObject {
    Q_OBJECT

    static const Plot& plotIn(Driver& driver, const char* panel) {
        return std::get<Plot>(driver.figure(panel).figure().blocks.at(0).content);
    }

private slots:
    void init() { Driver::forgetEverything(); }

    void theTimelineStepsOneEventAtATime() {
        Driver driver;
        QVERIFY(driver.start(smallSampling("steps = 100000\npace = 50")));
        QVERIFY(Driver::until([&] { return driver.recording().step() > 2; }));
        driver.press("Space");
        QVERIFY(driver.rests());
        const Step round = driver.recording().step();
        const auto shown = [&] {
            return driver.figure("workers")
                .figure()
                .note.section(':', 0, 0)
                .remove("Event ")
                .remove(',')
                .toInt();
        };
        const int newest = shown();
        driver.click("Previous event");
        driver.press("Shift+Left");
        QCOMPARE(shown(), newest - 2);
        driver.click("Next event");
        driver.press("Shift+Right");
        QCOMPARE(shown(), newest);
        QCOMPARE(driver.recording().step(), round);

        driver.click("Next event");
        QVERIFY(driver.rests());
        QCOMPARE(driver.recording().step(), round + 1);
        QCOMPARE(shown(), newest + 1);
        // A round has at least four draws, each with three messages.
        driver.click("Step");
        QVERIFY(driver.rests());
        QVERIFY(shown() >= newest + 32);
    }

    void theSliderAndTheFormChangeARunningSampler() {
        Driver driver;
        QVERIFY(
            driver.start(smallSampling("steps = 100000\npace = 200\ntarget.name = 'correlated'")));
        const auto now = [&] { return driver.recording().arms[0].settingsAfter(kLatest); };
        QVERIFY(Driver::until([&] { return driver.recording().step() > 2; }));
        QTest::keyClick(driver.find<QSlider>("Correlation slider"), Qt::Key_Home);
        QVERIFY(Driver::until(
            [&] { return std::get<double>(now().at("target.correlation")) == -0.99; }));
        QVERIFY(Driver::until([&] {
            return driver.recording().arms[0].frameAt(frames::kCovariance, kLatest)->row(1)[1] <
                   -0.98;
        }));
        driver.type("sampler.delay", "3, 1");
        VERIFY_SAYS(driver.visibleText(), "the least and the most");
        driver.pick("sampler.method", "Sequential");
        QVERIFY(Driver::until([&] {
            return driver.figure("traces").figure().banner->reason.startsWith("Sequential Gibbs");
        }));
        QVERIFY(!plotIn(driver, "traces").rules.empty());
        VERIFY_SAYS(driver.visibleText(), "round ");
    }

    void oneClickReplaysTheDelaysOfRealThreads() {
        Driver driver;
        QVERIFY(driver.start(smallSampling(
            "steps = 2000\nsampler.transport = 'threads'\ndiagnostics.spacing = 200")));
        QVERIFY(driver.rests());
        driver.click("Simulate");
        QVERIFY(Driver::until([&] { return driver.recording().arms[0].name == "replay"; }) &&
                driver.rests());
        const Figure figure = driver.figure("staleness").figure();
        QCOMPARE(figure.legend.size(), 2U);
        QCOMPARE(figure.legend.back().label, "real");
        QVERIFY(!driver.find<QAbstractButton>("Simulate")->isEnabled());

        driver.pick("Transport", "MPI ranks");
        driver.press("Ctrl+Return");
        QVERIFY(Driver::until([&] { return driver.visibleText().contains("MPI"); }) &&
                driver.rests());
        QCOMPARE(driver.recording().arms[0].settings[kTransport], Transport::Simulated);
    }

    void aFileThatAnotherProcessWritesIsFollowed() {
        const Scratch scratch;
        const std::filesystem::path file = scratch.path("run.tempera");
        const Run early = finished(smallSampling("steps = 400"), 1, 100);
        writeRun(early, file);
        Driver driver;
        driver.window.files().open(asText(file));
        QVERIFY(driver.loaded() && driver.rests());
        driver.press("Ctrl+2");
        for (const Step step : {200, 400}) {
            writeRun(runToEnd(early, 1, step), file);
            QVERIFY(Driver::until([&] { return driver.recording().step() == step; }));
        }
        QCOMPARE(driver.window.session().workspace().layout.page, 1);
        QVERIFY(!driver.window.session().document.isModified());

        writeRun(finished(smallExperiment()), file);
        QVERIFY(Driver::until([&] { return driver.message().contains("another run"); }));
        QCOMPARE(driver.recording().step(), 400);
    }

    void severalFilesOpenAsChains() {
        const Scratch scratch;
        scratch.write("a.csv", "mu,<b>&tau\n1,5.5\n2,6.5\n4,7.5\n");
        scratch.write("b.csv", "mu,<b>&tau\n3,8.5\n5,9.5\n");
        Driver driver;
        QVERIFY(driver.start(smallExperiment()));
        QVERIFY(driver.rests());
        driver.press("Ctrl+O");
        Driver::dialog<QFileDialog>()->setDirectory(QString::fromStdString(scratch.path()));
        driver.type("fileNameEdit", QString("%1a.csv%1 %1b.csv%1").arg(QChar(34)));
        QVERIFY(Driver::until(
            [&] { return kindOf(*driver.window.session().scene().recording).name == "chains"; }));
        QVERIFY(driver.rests());
        QCOMPARE(plotIn(driver, "traces").curves.at(1).points,
                 (std::vector<QPointF>{{1, 3}, {2, 5}}));
        VERIFY_SAYS(driver.figure("summary").figure().note, "from 2 to 3 draws");

        QMenu* variables = driver.find<PanelCard>("traces")->optionMenus().at(0);
        variables->popup(driver.window.pos());
        Driver::choose(variables, variables->actions().at(1));
        QCOMPARE(plotIn(driver, "traces").y.title, "<b>&tau");
    }
};

}  // namespace tempera

QTEST_MAIN(tempera::WorkersTest)
#include "workers_test.moc"
