#ifndef Q_MOC_RUN  // It cannot read this header.
#include <numbers>
#endif

#include "engine/experiment/experiment_file.h"
#include "engine/run_file/run_file.h"
#include "engine/runner/runner.h"
#include "kinds/density/formula.h"
#include "kinds/density/plane_recorder.h"
#include "kinds/markov/transition_matrix.h"
#include "lessons/playing.h"
#include "support/helpers.h"
#include "support/oracle.h"

namespace tempera {
namespace {

Experiment ofKind(const std::string& kind, const std::string& lines) {
    return parseExperiment("kind = '" + kind + "'\nsteps = 60\nrecord.every = 10\n" + lines);
}

Quadrature summed(const std::string& lines) {
    return Quadrature(densityOf(ofKind("density", lines).baseSettings()));
}

}  // namespace

// The two small kinds that the first lessons use.
class PlaneTest : public QObject {
    Q_OBJECT

private slots:
    void quadratureGivesClosedForms() {
        const Quadrature normal = summed("density.log = '-((x - 0.5)^2 + 4*y^2)/2'");
        VERIFY_NEAR(normal.logMass(), std::log(std::numbers::pi), 1e-6);
        VERIFY_NEAR(normal.mean().x, 0.5, 1e-6);
        VERIFY_NEAR(normal.sd().y, 0.5, 1e-6);
        VERIFY_NEAR(normal.marginalOfY()[32], std::erf(0.375 / std::numbers::sqrt2) / 2, 1e-4);
        QCOMPARE(normal.modeWeights().size(), 1);
        QCOMPARE(summed("density.name = 'ring'").modeWeights().size(), 1);
        const Quadrature mixture = summed("density.name = 'mixture'");
        QCOMPARE(mixture.modeWeights().size(), 3);
        VERIFY_NEAR(mixture.modeWeights()[mixture.modeOf({4, -2})], 0.3, 1e-6);
    }

    void aFormulaReadsAsMathematicsDoes() {
        const Vec2 at{3, 2};
        QCOMPARE(compileFormula("-x^2")(at), -9);
        QCOMPARE(compileFormula("2^x^y")(at), 512);
        QCOMPARE(compileFormula("log(e^y) + cos(pi)")(at), 1);
        QCOMPARE(compileFormula("x >= 3 && y != 1 ? max(x, y) : 0")(at), 3);
    }

    void aBadDensityIsRefusedByItsCause_data() {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<QString>("words");
        for (const auto& [formula, words] :
             {std::pair("-(x^2", "lacks a closing bracket"),
              {"x + ", "ends too early"},
              {"0 < x <= 1 ? -y^2 : log(0)", "joins two comparisons"},
              {"−x^2", "typographic minus"},
              {"", "ends too early"},
              {"-z^2", "cannot be read at “z^2”. It may have x, y"},
              {"2x", "Write a product"},
              {"x**2", "a power as x^2"},
              {"-0,5*x", "comma"},
              {"x = 2", "right of the ="},
              {"log(x)", "not a number at x = -5.99"},
              {"exp(1000*x)", "is infinite at"},
              {"log(0)", "no mass in its box"},
              {"-log(abs(x))", "infinite"},
              {"-(x - 100)^2 - y^2", "outside the box"},
              {"-1e6*(x^2 + y^2)", "too sharp"}})
            QTest::newRow(*formula ? formula : "nothing")
                << QString("density.log = '%1'").arg(formula) << words;
        QTest::newRow("box") << "density.x = [6, -6]" << "a low end and a high end";
        QTest::newRow("start") << "walk.start = [50, 0]" << "x from -6 to 6";
        QTest::newRow("weights") << "density = { name = 'mixture', centres = [0, 0] }"
                                 << "3 numbers";
    }
    void aBadDensityIsRefusedByItsCause() {
        QFETCH(const QString, lines);
        QFETCH(const QString, words);
        VERIFY_SAYS(refusalOf([&] { prepareRun(ofKind("density", lines.toStdString())); }), words);
    }

    void aBoxThatCutsTheDensityIsMentioned() {
        QCOMPARE(prepareRun(ofKind("density", "density.log = '-x^2'"))
                     .recording.arms[0]
                     .data.warnings.size(),
                 1);
    }

    void theRecordedStepIsTheOneThatWasTaken() {
        using enum MoveColumn::Index;
        const ArmRecording arm =
            finished(
                parseExperiment(
                    "kind = 'density'\nsteps = 40\nwalk.step = 2\ndensity.log = '-(x^2 + y^2)/2'"))
                .recording.arms[0];
        int accepted = 0;
        for (const FrameView<double>& frame : arm.allFrames(frames::kLastMove)) {
            const auto move = frame.values;
            const Vec2 proposed{move[ProposedX], move[ProposedY]};
            if (std::isfinite(move[LogProposed]))
                VERIFY_NEAR(move[LogProposed],
                            -squared(proposed) / 2 - std::log(2 * std::numbers::pi), 1e-6);
            const bool goes = move[Uniform] < std::exp(move[LogProposed] - move[LogFrom]);
            QCOMPARE(arm.frameAt(frames::kPlaneWalkers, frame.step)->values[1],
                     move[goes ? ProposedX : FromX]);
            accepted += goes ? 1 : 0;
        }
        QVERIFY(accepted > 0 && accepted < 40);
    }

    void aSavedRunWithChangesGoesOnBitForBit() {
        const Scratch scratch;
        Experiment plane = ofKind("density", "density.name = 'mixture'\nwalk.method = 'nuts'");
        addChange(plane.arms[0].changes,
                  {20, {{"walk.temperatures", 3}, {kPeakCentres, {0, 0, 3, 3, 0, 1}}}});
        Experiment markov = ofKind("markov", "");
        addChange(markov.arms[0].changes,
                  {20, {{"markov.matrix", std::vector{0.5, 0.5, 0.1, 0.9}}}});
        for (const Experiment& experiment : {plane, markov}) {
            writeRun(finished(experiment, 1, 30), scratch.path("half.tempera"));
            const Run continued = playedTo(readRun(scratch.path("half.tempera")), {}, {});
            QCOMPARE(firstDifference(continued.recording, finished(experiment, 2).recording), "");
        }
    }

    void aMatrixHasItsClosedForms() {
        const std::vector<double> first{1, 0, 0};
        const TransitionMatrix two({0.9, 0.1, 0.3, 0.7});
        const std::vector<double> settled = two.stationary(std::vector{0.0, 1.0});
        VERIFY_NEAR(settled[0], 0.75, 1e-12);
        VERIFY_NEAR(two.secondEigenvalue(settled), 0.6, 1e-9);
        QCOMPARE(two.netFlow(settled), 0);
        // Its eigenvalues are 1 and 0.2 + 0.8 exp(±2 pi i / 3).
        const TransitionMatrix circle({0.2, 0.8, 0, 0, 0.2, 0.8, 0.8, 0, 0.2});
        VERIFY_NEAR(circle.secondEigenvalue(circle.stationary(first)), std::sqrt(0.52), 1e-9);
        VERIFY_NEAR(circle.netFlow(circle.stationary(first)), 0.8 / 3, 1e-12);
        const TransitionMatrix periodic({0, 1, 0, 1, 0, 0, 0, 0, 1});
        QCOMPARE(periodic.stationary(first), (std::vector{0.5, 0.5, 0.0}));
        QCOMPARE(periodic.secondEigenvalue(periodic.stationary(first)), 1);
    }

    void aWalkersVisitsAreStationary() {
        const TransitionMatrix matrix({0.7, 0.3, 0, 0.15, 0.65, 0.2, 0, 0.4, 0.6});
        QuickRandom random({1});
        oracle::Averages visits(3, 1000);
        for (int step = 0, state = 0; step < 100'000; ++step)
            visits.addIndicator(state = matrix.next(state, random));
        VERIFY_BELOW(visits.worstScore({0.25, 0.5, 0.25}), oracle::kMostStandardErrors);
        QVERIFY(visits.worstScore({0.28, 0.47, 0.25}) > oracle::kMostStandardErrors);
    }

    void aBadMatrixIsRefusedByItsCause() {
        for (const auto& [lines, words] :
             {std::pair("markov.matrix = [[0.5, 0.5], [0.5, 0.6]]", "row 2 adds up to 1.1"),
              {"markov.matrix = [[1], [0, 0.5, 0.5]]", "differ in length"},
              {"markov.matrix = [0.5, 0.5]", "must be square"},
              {"markov.start = 5", "3 states"}})
            VERIFY_SAYS(refusalOf([text = lines] { prepareRun(ofKind("markov", text)); }), words);
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::PlaneTest)
#include "plane_test.moc"
