#include "engine/experiment/experiment_file.h"
#include "kinds/density/walkers.h"
#include "mcmc/diagnostics/analysis.h"
#include "support/helpers.h"
#include "support/oracle.h"

namespace tempera {
namespace {

using oracle::kMostStandardErrors;

Experiment onThePlane(const QString& lines) {
    return parseExperiment("kind = 'density'\n" + lines.toStdString());
}

// The first two moments, and the quadrants.
std::vector<double> statisticsAt(Vec2 at) {
    std::vector<double> values{at.x, at.y, at.x * at.x, at.y * at.y, at.x * at.y, 0, 0, 0, 0};
    values[5 + (at.x > 0 ? 1 : 0) + (at.y > 0 ? 2 : 0)] = 1;
    return values;
}

std::vector<double> summedNaively(const Density& density) {
    constexpr int kSide = 600;
    std::vector<double> sums(statisticsAt({}).size());
    double mass = 0;
    for (int row = 0; row < kSide; ++row) {
        for (int column = 0; column < kSide; ++column) {
            const Vec2 at = density.box.at((column + 0.5) / kSide, (row + 0.5) / kSide);
            const double weight = std::exp(density.log(at));
            mass += weight;
            for (std::size_t k = 0; const double value : statisticsAt(at))
                sums[k++] += weight * value;
        }
    }
    for (double& sum : sums) sum /= mass;
    return sums;
}

double scoreOfDraws(const Density& density, int steps, const std::function<Vec2()>& draw) {
    const std::vector<double> exact = summedNaively(density);
    oracle::Averages averages(exact.size(), steps / 100);
    for (int step = 0; step < steps; ++step) averages.add(statisticsAt(draw()));
    return averages.worstScore(exact);
}

double last(const ArmRecording& arm, const std::string& name) {
    return arm.findSeries(name)->back().value;
}

}  // namespace

class PlaneSamplersTest : public QObject {
    Q_OBJECT

private slots:
    void drawsAgreeWithQuadrature_data() {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<int>("steps");
        const std::map<QString, QString> targets{
            {"banana", "density.name = 'banana'"},
            {"ring", "density.name = 'ring'"},
            {"correlated", "density.name = 'correlated'"},
            {"funnel", "density.name = 'funnel'\nwalk.non_centring = 1"},
            {"a box that cuts",
             "density = { log = '-x - y^2/2 + x*y/2', x = [-1, 2], y = [-1, 2] }"},
            {"a wall", "density = { log = 'x + y < 1 ? -(x^2 + y^2)/2 : log(0)' }"},
            {"a ladder", "density.name = 'mixture'\nwalk.temperatures = 5"}};
        for (const auto& [target, lines] : targets) {
            for (const WalkMethod& method : walkMethods()) {
                const QString name = asQString(method.choice.value);
                const bool isCheap = name == "metropolis" || name == "mala";
                QTest::addRow("%s, %s", qPrintable(target), qPrintable(name))
                    << QString("%1\nwalk.method = '%2'\nwalk.step = %3\nwalk.chains = 1\n")
                           .arg(lines, name)
                           .arg(method.usualStep)
                    << (isCheap ? 400'000 : 20'000) / (target == "a ladder" ? 2 : 1);
            }
        }
    }
    void drawsAgreeWithQuadrature() {
        QFETCH(const QString, lines);
        QFETCH(const int, steps);
        const Settings settings = onThePlane(lines).baseSettings();
        PlaneWalkers walkers(settings, {1});
        walkers.start(settings, Quadrature(walkers.density()));
        const auto draw = [&] {
            walkers.advance();
            return walkers.position(0);
        };
        VERIFY_BELOW(scoreOfDraws(walkers.density(), steps, draw), kMostStandardErrors);
    }

    void aRunsTotalVariationIsWhatItsEssLeadsOneToExpect_data() { drawsAgreeWithQuadrature_data(); }
    void aRunsTotalVariationIsWhatItsEssLeadsOneToExpect() {
        QFETCH(const QString, lines);
        QFETCH(const int, steps);
        Experiment experiment = onThePlane(lines);
        experiment.set("steps", steps);
        experiment.set("record.every", steps);
        const ArmRecording arm = finished(experiment).recording.arms[0];
        // No estimate is taken to be better than the slowest variable's, or than independent draws.
        const double ess = std::min(last(arm, "ess_bulk"), last(arm, "ess_tail"));
        double errors = 0;
        for (const double share : Quadrature(densityOf(arm.settings)).cells())
            errors += std::sqrt(share * (1 - share) / ess);
        VERIFY_BELOW(last(arm, "total_variation"), errors);
        for (const std::string axis : {"x", "y"}) {
            VERIFY_NEAR(last(arm, "mean_" + axis), last(arm, "exact_mean_" + axis),
                        kMostStandardErrors * last(arm, "exact_sd_" + axis) / std::sqrt(ess));
        }
        if (!lines.contains("mixture")) return;
        for (int mode = 0; const double weight : {0.6, 0.1, 0.3}) {
            VERIFY_NEAR(last(arm, "weight_" + std::to_string(++mode)), weight,
                        kMostStandardErrors * std::sqrt(weight * (1 - weight) / ess));
        }
    }

    void aSlightlyWrongTargetIsFoundOut() {
        const Density density = densityOf(onThePlane("density.name = 'correlated'").baseSettings());
        for (const WalkMethod& method : walkMethods()) {
            QuickRandom random({1});
            Vec2 at;
            const auto draw = [&] {
                return at = method.step({density, 0.85, 0}, at, {method.usualStep, 20}, random).to;
            };
            QVERIFY2(scoreOfDraws(density, 100'000, draw) > kMostStandardErrors,
                     method.choice.label.c_str());
        }
    }

    void aRatioWithoutItsSecondFactorIsFoundOut() {
        const Density density = densityOf(onThePlane("density.name = 'correlated'").baseSettings());
        const TemperedDensity target(density, 1, 0);
        for (const char* name : {"mala", "hmc"}) {
            const WalkMethod& method = walkMethodOf({{kWalkMethod, name}});
            QuickRandom random({1});
            Vec2 at;
            const auto draw = [&] {
                const Vec2 proposed =
                    method.step(target, at, {method.usualStep, 20}, random).proposed;
                return at = tested({at, proposed}, target, random).to;
            };
            QVERIFY2(scoreOfDraws(density, 20'000, draw) > kMostStandardErrors, name);
        }
    }

    void withoutALadderTheWeightsAreWrongAndTheVerdictSaysSo() {
        const ArmRecording arm =
            finished(onThePlane("density.name = 'mixture'\nsteps = 2000")).recording.arms[0];
        QVERIFY(last(arm, "mode_error") > 0.1 && last(arm, "total_variation") > 0.1);
        QCOMPARE(alarmOn(arm), "stuck");
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::PlaneSamplersTest)
#include "plane_samplers_test.moc"
