#include <cmath>

#include "engine/experiment/presets.h"
#include "export/sheet.h"
#include "figure/scale.h"
#include "kinds/imported/imported_kind.h"
#include "kinds/source.h"
#include "panels/panel.h"
#include "panels/rbm/truth/truth_view.h"
#include "support/helpers.h"

namespace tempera {
namespace {

const Plot& plotOf(const Figure& figure, int block = 0) {
    return std::get<Plot>(figure.blocks.at(block).content);
}

std::vector<Figure> everyViewOf(const Panel& panel, const Recording& recording) {
    std::vector<Settings> views{
        {}, {{"x_log", true}, {"y_log", true}}, {{"x_min", 3.0}, {"y_max", 2.0}}};
    for (const Setting& option : panel.options) {
        for (const Choice& choice : option.choices) views.push_back({{option.key, choice.value}});
    }
    if (const auto& names = recording.arms[0].data.variables; !names.empty())
        views.push_back({{"variable", names.back()}});
    std::vector<Figure> figures(views.size());
    std::ranges::transform(views, figures.begin(),
                           [&](const Settings& view) { return panel.figure({&recording}, view); });
    for (const Step cursor : {0, 1, 115, 120, 155, 160, 255, 260})
        figures.push_back(panel.figure({&recording, cursor, recording.arms.size() > 1 ? 1 : 0}));
    return figures;
}

double inkShare(const QImage& image) {
    const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
    const int count = image.width() * image.height();
    return 1 - static_cast<double>(std::count(pixels, pixels + count, pixels[0])) / count;
}

QStringList labelsOf(const Axis& axis, int most) {
    QStringList labels;
    for (const Tick& tick : ticksFor(axis, most)) labels << tick.label;
    return labels;
}

}  // namespace

class PanelsTest : public QObject {
    Q_OBJECT

    Recording recording_;
    Scene scene_{&recording_};

private slots:
    void initTestCase() {
        Experiment experiment = smallExperiment("measure.features = 'always'");
        addChange(experiment.arms[0].changes, {110, {{"tempering.replicas", 7}}});
        addChange(experiment.arms[1].changes, {150, {{"train.method", "pt"}, {"train.chains", 1}}});
        addChange(experiment.arms[1].changes, {250, {{"train.method", "cd"}}});
        experiment.setForArm(2, "train.weight_decay", 1000.0);
        recording_ = finished(experiment).recording;
    }

    void everyPanelDrawsOrSaysWhyNotAtEveryMoment() {
        std::vector<Recording> recordings{recording_, prepareRun(smallExperiment()).recording,
                                          prepareRun(smallSampling()).recording};
        for (const char* settings :
             {"target.name = 'near-singular'\nsampler.method = 'synchronous'", "target.name = 'gp'",
              "target.name = 'rbm'", "target = { name = 'ising', graph = 'random', sites = 10 }"}) {
            Experiment experiment = smallSampling(settings);
            addChange(experiment.arms[0].changes,
                      {150, {{"sampler.memory", "shared"}, {"sampler.workers", 3}}});
            recordings.push_back(finished(experiment).recording);
        }
        for (const char* settings :
             {"steps = 4\ntarget.name = 'lda'", "steps = 4\ntarget.name = 'hdp'",
              "sampler.transport = 'threads'"})
            recordings.push_back(finished(smallSampling(settings)).recording);
        recordings.push_back(finished(smallFixedModel()).recording);
        for (Experiment experiment :
             {smallExperiment("model.hidden = 3"), smallFixedModel(),
              smallExperiment("data = { source = 'bars-and-stripes', side = 3 }")}) {
            for (const std::string key :
                 {"modes", "relaxation", "phase_error", "burn_in", "slow_motion"})
                experiment.set("measure." + key, true);
            experiment.arms.resize(2);
            experiment.set("steps", 160);
            recordings.push_back(finished(experiment, 2).recording);
        }
        for (const char* preset :
             {"two-peaks", "banana", "unequal-peaks", "neals-funnel", "few-states"})
            recordings.push_back(finished(loadExperiment(preset), 2, 300).recording);
        recordings.push_back(
            finished(smallExperiment("steps = 40\nmeasure = { exact_units = 0, ais_steps = 5, "
                                     "parzen = true, parzen_samples = 10 }"))
                .recording);
        // A sweep that has not begun, and one with cells that diverge and cells that are cut short.
        Experiment grid = smallExperiment("record.budget = 8\ndata.validation = 0.2");
        grid.vary("train.weight_decay", {0.0, 1000.0});
        grid.vary("steps", {20, 300});
        recordings.push_back(prepareRun(grid).recording);
        recordings.push_back(finished(grid, 2, 120).recording);
        const Scratch scratch;
        recordings.push_back(finished(smallAlignment(scratch.path("family.fasta"))).recording);
        recordings.push_back(finished(smallProbing(scratch.path("pets.csv"))).recording);
        recordings.push_back(
            finished(showingChains({scratch.write("odd.csv", "a,b,c\n1,nan,2\n1,2,3\n1,inf,5\n")}))
                .recording);

        for (const Recording& recording : recordings) {
            for (const Page& page : defaultPages(recording)) {
                for (const std::string& name : page.panels)
                    QVERIFY2(panelNamed(name).suits({&recording}), name.c_str());
            }
        }
        for (const Panel& panel : panels()) {
            bool everDrawn = false;
            for (const Recording& recording : recordings) {
                const Sheet sheet{
                    .figures = everyViewOf(panel, recording), .columns = 5, .size = {1500, 600}};
                for (const Figure& figure : sheet.figures) {
                    QVERIFY2(!figure.blocks.empty() || !figure.note.isEmpty(), panel.name.c_str());
                    const Plot* plot = figure.blocks.empty()
                                           ? nullptr
                                           : std::get_if<Plot>(&figure.blocks[0].content);
                    QVERIFY(!plot || (!plot->x.title.isEmpty() &&
                                      (plot->y.namesCells || !plot->y.title.isEmpty())));
                }
                if (!sheet.figures[0].blocks.empty())
                    everDrawn |= inkShare(toImage(sheet, 96)) > 0.01;
            }
            QVERIFY2(everDrawn, panel.name.c_str());
        }
    }

    void aRunIsOfferedThePanelsAndOptionsOfItsKind() {
        const Recording gaussian = prepareRun(smallSampling()).recording;
        const Recording topics = prepareRun(smallSampling("target.name = 'lda'")).recording;
        const Recording fixed = prepareRun(smallFixedModel()).recording;
        Recording both = gaussian;
        both.arms.push_back(topics.arms[0]);
        const std::vector<const Recording*> runs{&recording_, &fixed, &gaussian, &topics, &both};
        // A digit for each of those runs.
        const auto offered = [&](const char* name, const char* option = nullptr) {
            const Panel& panel = panelNamed(name);
            QString digits;
            for (const Recording* run : runs) {
                const bool hasOption =
                    option == nullptr || panel.offersOption({run}, panel.viewSchema().at(option));
                digits += panel.suits({run}) && hasOption ? '1' : '0';
            }
            return digits;
        };
        QCOMPARE(offered("likelihood"), "10000");
        QCOMPARE(offered("samplers"), "01101");
        QCOMPARE(offered("contours"), "00101");
        QCOMPARE(offered("top-words"), "00011");
        QCOMPARE(offered("traces", "variable"), "11111");
        QCOMPARE(offered("traces", "span"), "01111");
        QCOMPARE(offered("traces", "lines"), "10101");
        QCOMPARE(offered("ranks", "sampler"), "10000");
        QCOMPARE(offered("burn-in", "moments"), "01000");
        VERIFY_SAYS(panelNamed("top-words").figure({&both}).note, "another kind of experiment");
    }

    void theVerdictNamesTheSamplerThatItJudges() {
        const Scene second{&recording_, kLatest, 1};
        const auto bannerOf = [&](const char* panel) {
            return panelNamed(panel).figure(second).banner.value_or(Banner());
        };
        VERIFY_SAYS(bannerOf("own-traces").reason, "The negative chains of pcd. ");
        VERIFY_SAYS(bannerOf("traces").reason, "4 asynchronous workers that train nothing: ");
        VERIFY_SAYS(bannerOf("reference-traces").reason, "Block Gibbs chains that train nothing: ");
        QCOMPARE(bannerOf("traces").words, "Side test");
        QCOMPARE(bannerOf("traces").ink, Ink{Ink::Muted});
    }

    void aDivergedTraceStillShowsItsCalmStart() {
        const Recording diverged = finished(loadExperiment("async-diverges")).recording;
        const Figure figure = panelNamed("traces").figure({&diverged});
        const Plot& plot = plotOf(figure);
        QCOMPARE(figure.banner->words, "Diverging");
        QCOMPARE(plot.rules.at(0).label, "diverged");
        // The true sd is 9.4, and the last values are near a million.
        QVERIFY(plot.y.high >= 1e5);
        QVERIFY(shareAlong(plot.y, 20) - shareAlong(plot.y, -20) > 0.05);
        VERIFY_NEAR(valueAlong(plot.y, shareAlong(plot.y, -20)), -20, 1e-9);
    }

    void aLongTraceKeepsItsSpikeAndZoomsToSingleDraws() {
        std::string table = "x\n";
        for (int draw = 1; draw <= 30'000; ++draw)
            table += draw == 12'345 ? "99\n" : std::to_string(std::sin(draw)) + '\n';
        const Scratch scratch;
        const Recording chains =
            finished(showingChains({scratch.write("long.csv", table)})).recording;
        const Panel& traces = panelNamed("traces");
        const std::vector<QPointF> whole = plotOf(traces.figure({&chains})).curves.at(0).points;
        QVERIFY(whole.size() < 2000);
        QCOMPARE(std::ranges::max(whole, {}, &QPointF::y).y(), 99);
        const std::vector<QPointF> near =
            plotOf(traces.figure({&chains}, {{"x_min", 12'340.0}, {"x_max", 12'350.0}}))
                .curves.at(0)
                .points;
        QCOMPARE(std::ranges::count(near, QPointF(12'345, 99)), 1);
        QVERIFY(near.size() < 20);
    }

    void curvesAreTheRecordedNumbersWithChangesMarked() {
        const Figure figure =
            panelNamed("likelihood").figure({&recording_, 200}, {{"against", "sweeps"}});
        const Curve& curve = plotOf(figure).curves.at(0);
        QCOMPARE(figure.title, "Exact log-likelihood");
        QCOMPARE(curve.points.size(), 11);
        // Three ladders, two sweeps an update, with four replicas and then seven.
        QCOMPARE(curve.points.back(),
                 QPointF(6 * (110 * 4 + 90 * 7),
                         recording_.arms[0].series.at("log_likelihood").at(200)->value));
        QStringList marks;
        for (const Rule& rule : plotOf(figure).rules) marks << rule.label;
        QCOMPARE(marks, (QStringList{"ceiling −2.282", "Replicas → 7",
                                     "Chains → 1, Method → Tempering", "diverged"}));
    }

    void aLargeModelsCurveIsNamedForItsEstimator() {
        const Recording large =
            finished(
                smallExperiment("measure = { exact_units = 0, ais_steps = 10, ais_every = 10 }"), 1,
                40)
                .recording;
        const Figure figure = panelNamed("likelihood").figure({&large});
        QCOMPARE(figure.title, "Log-likelihood of the test set, by AIS");
        const Plot& plot = plotOf(figure);
        VERIFY_SAYS(plot.rules.at(0).label, "independent pixels −11.");
        QCOMPARE(plot.bands.size(), large.arms.size());
        for (std::size_t arm = 0; arm < large.arms.size(); ++arm) {
            const Band& band = plot.bands[arm];
            QCOMPARE(plot.curves.at(2 * arm).points, band.upper);
            QCOMPARE(plot.curves.at(2 * arm + 1).points, band.lower);
            for (const char* edge : {"log_likelihood_test_ais", "log_likelihood_test_reverse"}) {
                const double inside = large.arms[arm].series.at(edge).back().value;
                QVERIFY(band.lower.at(2).y() < inside && inside < band.upper.at(2).y());
            }
        }
        const Recording unannealed =
            finished(smallExperiment("measure = { exact_units = 0, ais_steps = 0 }"), 1, 20)
                .recording;
        QCOMPARE(panelNamed("likelihood").figure({&unannealed}).title, "Pseudo-likelihood");
    }

    void aTunedLaddersPanelsShowTheBetasOfTheirMoment() {
        const Recording tuned = finished(smallFixedModel()).recording;
        const auto secondBeta = [&](Step cursor) {
            return plotOf(panelNamed("barrier").figure({&tuned, cursor}))
                .curves.at(0)
                .points.at(1)
                .x();
        };
        VERIFY_NEAR(secondBeta(20), 8.0 / 9, 1e-12);
        QVERIFY(std::abs(secondBeta(kLatest) - 8.0 / 9) > 1e-3);
        const Recording begun = finished(smallFixedModel(), 1, 5).recording;
        QCOMPARE(panelNamed("round-trips").figure({&begun}).note, "No round trip yet: Tempering.");
        QCOMPARE(panelNamed("round-trips").figure({&tuned}).note, "");
    }

    void anEvenModeMapHasFourEqualCorners() {
        for (const QString& corner : gridField(std::vector(81, 1.0 / 81)).corners)
            QCOMPARE(corner, "25%");
    }

    void aFollowedParticleMovesOneRungAtMost() {
        const Figure figure =
            panelNamed("swaps").figure(scene_, {{"follow", 2}, {"form", "raster"}});
        const std::vector<QPointF>& path = plotOf(figure).curves.at(0).points;
        QCOMPARE(std::ssize(path), plotOf(figure).raster->cells.height());
        double travelled = 0;
        for (std::size_t scan = 1; scan < path.size(); ++scan) {
            QVERIFY(std::abs(path[scan].x() - path[scan - 1].x()) <= 1);
            travelled += std::abs(path[scan].x() - path[scan - 1].x());
        }
        QVERIFY(travelled > 0);
    }

    void aPathIsTheRastersAndItsRoundTripsAreMarked() {
        const Settings view{{"follow", 2}, {"scans", "200"}};
        Settings asRaster = view;
        asRaster.set("form", "raster");
        const Figure paths = panelNamed("swaps").figure(scene_, view);
        const Figure raster = panelNamed("swaps").figure(scene_, asRaster);
        std::vector<QPointF> path = plotOf(paths).curves.at(0).points;
        for (QPointF& point : path) point = point.transposed();
        QCOMPARE(path, plotOf(raster).curves.at(0).points);
        const std::vector<QPointF>& trips = plotOf(paths).curves.at(1).points;
        QVERIFY(!trips.empty());
        for (double last = 0; const QPointF& trip : trips) {
            QCOMPARE(trip.y(), 0);
            QVERIFY(std::ranges::any_of(path, [&](QPointF at) {
                return at.x() == 6 && at.y() > last && at.y() < trip.x();
            }));
            last = trip.x();
        }
    }

    void aPairNeverTriedHasNoBar() {
        const Recording early = finished(smallExperiment("train.gibbs_steps = 1"), 1, 1).recording;
        const Figure figure = panelNamed("acceptance").figure({&early});
        QCOMPARE(plotOf(figure).boxes.size(), 2);
        QCOMPARE(figure.note, "1 pair not tried yet.");
    }

    void aChainThatKeepsItsModeIsCalledStuck() {
        Recording stuck = recording_;
        stuck.arms[0].add(
            {.step = 301,
             .frames = {{"mode_trace", {{500, 1}, std::vector<std::uint8_t>(500, 2)}}}});
        VERIFY_SAYS(panelNamed("modes").figure({&stuck}).blocks[0].remark, "stuck");
        VERIFY_SAYS(panelNamed("modes").figure(scene_).blocks[0].remark, "changes mode");
    }

    void curvesAreClippedAndBreakAtGaps() {
        const Plot plot{.x = {.high = 4}, .y = {.high = 2}};
        const auto pieces = visiblePieces(
            plot, {.points = {{0, 0}, {1, 4}, {2, 0}, {2.5, std::nan("")}, {3, 1}, {4, 1}}});
        QCOMPARE(pieces.size(), 3);
        VERIFY_BELOW((pieces[0].back() - QPointF(0.125, 1)).manhattanLength(), 1e-6);
        VERIFY_BELOW((pieces[1].front() - QPointF(0.375, 1)).manhattanLength(), 1e-6);
        QCOMPARE(pieces[2], QPolygonF() << QPointF(0.75, 0.5) << QPointF(1, 0.5));
    }

    void aThinnedCurveKeepsItsEndsAndExtremesInOrder() {
        const QPolygonF piece(QList<QPointF>{
            {0, 0.5}, {0.1, 0.9}, {0.2, 0.6}, {0.3, 0.1}, {0.4, 0.4}, {0.7, 0.3}, {1, 0.5}});
        QCOMPARE(thinned(piece, 2),
                 QPolygonF(QList<QPointF>{{0, 0.5}, {0.1, 0.9}, {0.3, 0.1}, {0.7, 0.3}, {1, 0.5}}));
        QCOMPARE(thinned(piece, 100), piece);
    }

    void ticksAreRoundShortAndDistinct() {
        QCOMPARE(labelsOf({.high = 500'000}, 3), (QStringList{"0", "200k", "400k"}));
        QCOMPARE(labelsOf({.low = -0.3, .high = 0.1}, 2), (QStringList{"−0.2", "0"}));
        QCOMPARE(labelsOf({.low = -1.08, .high = 1.08}, 2), (QStringList{"−1", "0", "1"}));
        QCOMPARE(labelsOf({.low = -4.9, .high = 4.9}, 2), (QStringList{"−4", "4"}));
        QCOMPARE(labelsOf({.high = 2, .whole = true}, 8), (QStringList{"0", "1", "2"}));
        QCOMPARE(labelsOf({.low = 123'456.01, .high = 123'456.031}, 3),
                 (QStringList{"123456.01", "123456.02", "123456.03"}));
        QCOMPARE(labelsOf({.low = 0.1, .high = 20'000, .log = true}, 8),
                 (QStringList{"0.1", "1", "10", "100", "1,000", "10k"}));
        QCOMPARE(labelsOf({.high = 3e8}, 3), (QStringList{"0", "10⁸", "2×10⁸", "3×10⁸"}));
    }
};

}  // namespace tempera

QTEST_MAIN(tempera::PanelsTest)
#include "panels_test.moc"
