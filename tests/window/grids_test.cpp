#include <QMenu>

#include "engine/grid/grid_results.h"
#include "export/formats.h"
#include "kinds/rbm/training/trainer_settings.h"
#include "window/driver.h"

namespace tempera {
namespace {

template <class Content>
Content contentOf(const Figure& figure) {
    return std::get<Content>(figure.blocks.at(0).content);
}

Experiment quickExperiment(const std::string& settings = {}) {
    Experiment experiment = smallExperiment(settings);
    experiment.set("steps", 60);
    experiment.set("diagnostics.sweeps", 0);
    experiment.arms.resize(2);
    return experiment;
}

}  // namespace

class GridsTest : public QObject {
    Q_OBJECT

    Recording swept_;  // Two arms, five decays of which the last diverges, and two seeds.

private slots:
    void initTestCase() {
        Experiment sweep = quickExperiment("data.validation = 0.2");
        sweep.rename(0, "[a_1 & 5%]\\");
        sweep.vary("train.weight_decay", {3.0, 0.0, 1.0, 2.0, 1e5});
        sweep.vary("seed", {1, 2});
        swept_ = finished(sweep, 2).recording;
    }
    void init() { Driver::forgetEverything(); }

    void theDialogSetsUpASweepAndThePageShowsIt() {
        Driver driver;
        QVERIFY(driver.start(quickExperiment()) && driver.rests());
        driver.click("edit-sweep");
        driver.type("Swept values 2", "0.05, fast");
        VERIFY_SAYS(driver.visibleText(), "“Learning rate” must be a number");
        QVERIFY(!driver.find("start-sweep")->isEnabled());
        driver.type("Swept values 2", "0, 0.05");
        VERIFY_SAYS(driver.visibleText(), "12 runs. Winners are chosen on validation data");
        driver.type("data.validation", "0.2");
        driver.click("add-swept");
        driver.pick("Swept setting 3", "Hidden units (model.hidden)");
        driver.type("Swept values 3", "2, 3");
        driver.click("Remove swept setting 1");
        driver.click("start-sweep");
        QVERIFY(Driver::until([&] { return driver.recording().isGrid(); }) && driver.rests());
        QCOMPARE(driver.recording().arms.at(7).name, "pcd, train.rate=0.05, model.hidden=3");
        VERIFY_SAYS(driver.visibleText(), "8 of 8 runs");
        VERIFY_SAYS(driver.figure("sweep-table").figure().note, "With one seed");
        QVERIFY(!driver.find("Branch")->isEnabled());

        QTest::mouseClick(&driver.figure("sweep-table"), Qt::LeftButton);
        driver.press("Ctrl+M");
        QMenu* metrics = driver.find<QToolButton>("Metric")->menu();
        const auto chooseLast = [metrics] { Driver::choose(metrics, metrics->actions().back()); };
        // The click returns only once the menu has closed.
        connect(metrics, &QMenu::aboutToShow, metrics, chooseLast, Qt::QueuedConnection);
        driver.click("Metric");
        QCOMPARE(contentOf<Table>(driver.figure("sweep-table").figure()).header[3].text, "Steps");

        // A live setting waits for a restart, and one value takes the place of the swept ones.
        driver.type("train.rate", "0.02");
        driver.click("apply-draft");
        QVERIFY(Driver::until([&] { return driver.recording().arms.size() == 4; }));
        QCOMPARE(driver.recording().arms[3].settings[kLearningRate], 0.02);
    }

    void oneSeedNamesNoWinnerAndMoreAreAKeyAway() {
        Driver driver;
        Experiment sweep = quickExperiment("data.validation = 0.2");
        sweep.vary("seed", {1});
        QVERIFY(driver.start(sweep) && driver.rests());
        const Figure table = driver.figure("sweep-table").figure();
        VERIFY_SAYS(table.note, "With one seed");
        QVERIFY(!toLatex({.figures = {table}}).contains("winner"));
        driver.press("Ctrl+Shift+K");
        QVERIFY(Driver::until([&] { return driver.recording().arms.size() == 10; }));
        QVERIFY(driver.rests());
        QVERIFY(!driver.figure("sweep-table").figure().note.contains("one seed"));
    }

    void theWindowOpensOnTheExperimentsFigureAndTablesScroll() {
        Driver driver;
        Experiment sweep =
            quickExperiment("figure = 'rate,sweep-table,swaps'\nfigure_options = 'against=sweeps'");
        sweep.vary("model.hidden", {1, 2, 3, 4, 5, 6, 7, 8, 9, 10});
        QVERIFY(driver.start(sweep) && driver.rests());
        QCOMPARE(contentOf<Plot>(driver.figure("rate").figure()).x.title,
                 "Gibbs sweeps, all chains");
        FigureView& table = driver.figure("sweep-table");
        VERIFY_SAYS(table.figure().note, "Set “Validation share”");
        QWheelEvent wheel({50, 50}, {}, {}, {0, -120}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&table, &wheel);
        QCOMPARE(table.firstRow(), 3);
    }

    void curvesShowTheWinnersAsMeanAndRange() {
        const Figure figure = panelNamed("likelihood").figure({&swept_}, {{"sets", "training"}});
        QCOMPARE(figure.legend.size(), 2);
        QCOMPARE(figure.legend[1].label, "pcd, weight decay 0");
        VERIFY_SAYS(figure.note, "2 of 10 settings");
        const auto plot = contentOf<Plot>(figure);
        const Spread spread = spreadOf(swept_, std::vector{12, 13}, "log_likelihood");
        QCOMPARE(plot.curves.at(1).points.back().y(), spread.mean);
        QCOMPARE(plot.bands.at(1).lower.back().y(), spread.least);
        QCOMPARE(plot.bands.at(1).upper.back().y(), spread.most);
        QCOMPARE(panelNamed("likelihood")
                     .figure({&swept_, kLatest, 5}, {{"sets", "training"}})
                     .legend.size(),
                 3);
        QCOMPARE(panelNamed("sweep-curves").figure({&swept_}, {{"groups", "all"}}).legend.size(),
                 10);
        VERIFY_BELOW(static_cast<double>(panelNamed("samples").figure({&swept_}).blocks.size()), 5);
    }

    void theHeatMapShowsEverySettingAndWhichDiverged() {
        const Figure figure = panelNamed("sweep-map").figure({&swept_}, {{"metric", "rate"}});
        const Raster raster = *contentOf<Plot>(figure).raster;
        QCOMPARE(raster.cells, QSize(5, 2));
        QCOMPARE(raster.values[5], 0.05F);
        // Two seeds of sixty updates tell no setting from the best.
        QVERIFY(std::ranges::none_of(raster.captions, &Raster::Caption::outlined));
        VERIFY_SAYS(figure.note, "Too close to call");
        QCOMPARE(raster.captions[9].text, "diverged");
        VERIFY_SAYS(figure.note, "4 runs diverged");
        const Figure bySeed =
            panelNamed("sweep-map").figure({&swept_}, {{"across", "seed"}, {"metric", "rat"}});
        QCOMPARE(contentOf<Plot>(bySeed).raster->cells, QSize(2, 10));
        VERIFY_SAYS(bySeed.unmet, "Did you mean \"rate\"?");
    }

    void theTableExportsWithItsTextEscaped() {
        const Sheet sheet{
            .figures = {panelNamed("sweep-table").figure({&swept_}, {{"order", "grid"}})}};
        const QString latex = toLatex(sheet);
        VERIFY_SAYS(latex, "\\begin{tabular}{llrrrrrr}");
        VERIFY_SAYS(latex, "\n{[}a\\_1 \\& 5\\%{]}\\textbackslash{} & 3 & $-$");
        VERIFY_SAYS(latex, "pcd & 100000 & -- & -- & -- & -- & 2 diverged &  \\\\\n");
        const QString row = "\"Arm pcd, Weight decay 0, Test log-likelihood\",,,";
        QCOMPARE(QString(toCsv(sheet)).section(row, 1).section('\r', 0, 0).toDouble(),
                 spreadOf(swept_, std::vector{12, 13}, "log_likelihood_test").mean);
    }
};

}  // namespace tempera

QTEST_MAIN(tempera::GridsTest)
#include "grids_test.moc"
