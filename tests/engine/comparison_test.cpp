#include "data/sources.h"
#include "engine/experiment/experiment_file.h"
#include "engine/grid/grid_results.h"
#include "numeric/quick_random.h"
#include "support/helpers.h"

namespace tempera {
namespace {

Experiment twoArms(const std::vector<Value>& seeds,
                   const std::string& settings = "data.validation = 0.2") {
    Experiment experiment = smallExperiment(settings);
    experiment.set("diagnostics.sweeps", 0);
    experiment.arms.resize(2);
    experiment.vary("seed", seeds);
    return experiment;
}

// The cells of a sweep with these last scores, as if they had run.
Recording scored(const Experiment& experiment, const std::vector<Values>& scores) {
    Recording recording = prepareRun(experiment).recording;
    for (std::size_t cell = 0; cell < scores.size(); ++cell)
        recording.arms[cell].add({.step = recording.lastStep(), .values = scores[cell]});
    return recording;
}

// The other sets would rank them the other way round.
std::vector<Values> exactly(const std::vector<double>& validation) {
    std::vector<Values> scores;
    scores.reserve(validation.size());
    for (const double each : validation) {
        scores.push_back({{"log_likelihood_validation", each},
                          {"log_likelihood", -each},
                          {"log_likelihood_test", -each}});
    }
    return scores;
}

QString marksOf(const Recording& recording) {
    QStringList marks;
    const GridResults results = gridResults(recording);
    for (const GridGroup& group : results.groups)
        marks << (group.isTied ? "tied" : asQString(group.mark()));
    return marks.join('|');
}

}  // namespace

class ComparisonTest : public QObject {
    Q_OBJECT

private slots:
    void winnersAreChosenOnValidationAlone() {
        Experiment grid = twoArms({});
        grid.vary("train.rate", {0.05, 0.01});
        grid.vary("seed", {1, 2});
        std::vector<double> scores{-9, -8.9, -4, -4, -2, -2.1, -7};
        QCOMPARE(marksOf(scored(grid, exactly(scores))), "|best of its arm||");
        scores.push_back(-7);
        Recording recording = scored(grid, exactly(scores));
        QCOMPARE(marksOf(recording), "|best of its arm|winner|");
        const Spread spread = spreadOf(recording, std::vector{0, 2}, "log_likelihood_test");
        QCOMPARE(spread.mean, 6.5);
        QCOMPARE(spread.sd, std::sqrt(12.5));

        recording.arms[5].diverged = true;
        QCOMPARE(marksOf(recording), "|winner||best of its arm");
        QCOMPARE(gridResults(recording).groups[2].status(), "1 finished, 1 diverged");

        const Recording unsplit = scored(twoArms({1, 2}, ""), {4, {{"log_likelihood_test", -1}}});
        QCOMPARE(marksOf(unsplit), "|");
        VERIFY_SAYS(gridResults(unsplit).conclusion(), "Set data.validation");
    }

    void eachDataSetIsRankedAlone() {
        Experiment noises = twoArms({});
        noises.vary("data.flip", {0.1, 0.01});
        noises.vary("seed", {1, 2});
        QCOMPARE(marksOf(scored(noises, exactly({-7, -7, -2, -2, -6, -6.01, -3, -3.01}))),
                 "|winner|winner|");
    }

    // The differences are 0.3, 0.5 and 0.4, whose standard error is 0.1 over the root of 3.
    void samplersOfDifferentPeaksAreNotRivalsAndAlarmsAreNamed() {
        const GridResults results = gridResults(
            finished(parseExperiment("kind = 'peaks'\nsteps = 2000\npeaks.temperatures = 1\n"
                                     "sweep = { peaks.gap = [1, 2, 14], seed = [1, 2] }"))
                .recording);
        QVERIFY(results.differences.empty());
        VERIFY_SAYS(results.groups.at(2).status(), "2 stuck");
    }

    void differencesArePairedBySeed() {
        const GridResults results =
            gridResults(scored(twoArms({1, 2, 3}), exactly({-1, -5, -9, -1.3, -5.5, -9.4})));
        VERIFY_NEAR(results.differences.at(0).mean, 0.4, 1e-12);
        VERIFY_NEAR(results.differences[0].low, 0.4 - 4.3027 * 0.1 / std::sqrt(3), 1e-4);
        QCOMPARE(results.groups[0].mark(), "winner");
        VERIFY_SAYS(results.conclusion(), "0.15 to 0.65");
    }

    void aLeadWithinTheNoiseIsTooCloseToCall() {
        const Recording close =
            scored(twoArms({1, 2, 3}), exactly({-5, -5.1, -4.94, -5.2, -4.9, -5}));
        QCOMPARE(marksOf(close), "tied|tied");
        VERIFY_SAYS(gridResults(close).conclusion(), "Too close to call");

        const auto banded = [](double width) {
            std::vector<Values> scores;
            for (const double each : {-90.0, -90.1, -92.0, -92.1}) {
                scores.push_back({{"log_likelihood_validation_ais", each},
                                  {"log_likelihood_validation_reverse", each - width}});
            }
            return marksOf(scored(twoArms({1, 2}), scores));
        };
        QCOMPARE(banded(1), "winner|");
        QCOMPARE(banded(3), "tied|tied");
    }

    void oneSeedDecidesNothingAndIsOfferedMore() {
        const Experiment single = twoArms({}, "seed = 3");
        const Recording recording = scored(single, exactly({-1, -9}));
        QCOMPARE(marksOf(recording), "|");
        VERIFY_SAYS(gridResults(recording).conclusion(), "one seed");
        const Experiment more = withMoreSeeds(prepareRun(single));
        QVERIFY(more.grid.at(0).values == (std::vector<Value>{3, 4, 5, 6, 7}));
        QCOMPARE(more.baseSettings()[kDataValidation], 0.1);
        QCOMPARE(withMoreSeeds(prepareRun(more)).grid.at(0).values.size(), 10);
    }

    // The count is binomial, with a standard deviation of 14.
    void intervalsMissTheTruthOneTimeInTwenty() {
        QuickRandom random({1});
        for (const int seeds : {2, 3, 6, 7, 30}) {
            int clear = 0;
            for (int trial = 0; trial < 4000; ++trial) {
                std::array<ScoresBySeed, 2> arms;
                for (int seed = 0; seed < seeds; ++seed) {
                    const double shared = 5 * random.normal();
                    for (ScoresBySeed& arm : arms) {
                        const double score = shared + random.normal();
                        arm[std::to_string(seed)] = {score, score, score};
                    }
                }
                const PairedDifference found = pairedDifference(arms[0], arms[1]);
                clear += found.low > 0 || found.high < 0 ? 1 : 0;
            }
            VERIFY_NEAR(clear, 200, 4 * 14);
        }
    }

    // The arms differ only in their seeds. Five are expected, and over 12 have a chance of 0.15%.
    void ofSweepsBetweenEqualArmsFewAreCalledClear() {
        int clear = 0;
        for (int sweep = 0; sweep < 100; ++sweep) {
            Experiment experiment = parseExperiment(
                "steps = 150\ndata = { examples = 100, validation = 0.2 }\nrecord.every = 150\n"
                "train = { method = 'pcd', rate = 0.1 }\ndiagnostics.sweeps = 0\n"
                "sweep.seed = [1, 2, 3]\narm = [{ name = 'A' }, { name = 'B' }]");
            Recording recording = prepareRun(experiment).recording;
            experiment.arms.resize(1);
            std::vector<Value> seeds(6);
            for (int cell = 0; cell < 6; ++cell) seeds[cell] = Value(6 * sweep + cell);
            experiment.vary("seed", seeds);
            const Run run = finished(experiment, 2);
            for (int cell = 0; const ArmRecording& arm : run.recording.arms) {
                const char* score = "log_likelihood_validation";
                recording.arms[cell++].add(
                    {.step = 150, .values = {{score, arm.series.at(score).back().value}}});
            }
            clear += marksOf(recording).contains("winner") ? 1 : 0;
        }
        qInfo("%d of 100 are called clear", clear);
        QVERIFY(clear <= 12);
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::ComparisonTest)
#include "comparison_test.moc"
