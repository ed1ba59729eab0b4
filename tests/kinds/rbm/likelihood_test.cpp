#include "kinds/rbm/likelihood/annealing.h"
#include "kinds/rbm/likelihood/exact.h"
#include "kinds/rbm/likelihood/parzen.h"
#include "kinds/rbm/likelihood/proxies.h"
#include "numeric/log_space.h"
#include "support/helpers.h"
#include "support/oracle.h"

namespace tempera {

class LikelihoodTest : public QObject {
    Q_OBJECT

    ThreadPool pool_{2};

private slots:
    void exactMatchesEnumeration_data() {
        QTest::addColumn<int>("visible");
        QTest::addColumn<int>("hidden");
        QTest::addColumn<double>("scale");
        for (const auto& [visible, hidden] : {std::pair(1, 1), {5, 3}, {3, 6}, {9, 8}, {8, 9}}) {
            // Past 88 exp overflows a float, and past 709 a double.
            for (const double scale : {0.0, 1.0, 90.0, 400.0, 1e6}) {
                QTest::addRow("%dx%d scale %g", visible, hidden, scale)
                    << visible << hidden << scale;
            }
        }
    }

    void exactMatchesEnumeration() {
        QFETCH(const int, visible);
        QFETCH(const int, hidden);
        QFETCH(const double, scale);
        const Parameters parameters = oracle::irregularModel(visible, hidden, scale, 11);
        const Rbm model(parameters);
        const double tolerance = 1e-11 * (1 + scale);
        const double logPartition = exactLogPartition(model, pool_);
        VERIFY_NEAR(logPartition, oracle::logPartition(parameters), tolerance);

        const std::uint64_t allOn = (1U << visible) - 1;
        const DistinctRows data(Examples{oracle::rowsOf({0, allOn, 0}, visible)});
        QCOMPARE(data.rows.rows(), 2);
        VERIFY_NEAR(-meanFreeEnergy(model, data, pool_) - logPartition,
                    (2 * oracle::logProbability(parameters, 0) +
                     oracle::logProbability(parameters, allOn)) /
                        3,
                    tolerance);
    }

    // Z is unbiased even with few steps, so a wrong intermediate model cannot hide behind many.
    void annealingFindsTheExactPartition() {
        const Rbm model(oracle::irregularModel(6, 4, 1.5, 3));
        const Parameters base = oracle::irregularModel(6, 1, 1, 5);
        const double exact = oracle::logPartition(model.parameters());
        WorkDone work;
        for (const int steps : {1, 4, 30}) {
            const LogPartition found =
                annealedLogPartition(model, base, {steps, 40'000, 1}, pool_, work);
            VERIFY_NEAR(found.value, exact, oracle::kMostStandardErrors * found.standardError);
            VERIFY_BELOW(found.standardError, 0.03);
        }
        QCOMPARE(work.done, 35 * 40'000);
        const LogPartition stones =
            steppingStoneLogPartition(model, base, 5, {1500, 40, 1}, pool_, work);
        VERIFY_NEAR(stones.value, exact, oracle::kMostStandardErrors * stones.standardError);
        VERIFY_BELOW(stones.standardError, 0.01);
        QVERIFY(stones.roundTrips > 1000);

        ThreadPool alone;
        QCOMPARE(annealedLogPartition(model, base, {5, 60, 2}, alone, work).value,
                 annealedLogPartition(model, base, {5, 60, 2}, pool_, work).value);
    }

    // The annealed model gives an image the probability that reverse AIS estimates without bias, so
    // over all images those estimates sum to 1.
    void reverseAnnealingIsUnbiasedAndClosesIn() {
        const Rbm model(oracle::irregularModel(3, 3, 2, 3));
        const Parameters base = oracle::irregularModel(3, 1, 1, 5);
        const double exact = oracle::logPartition(model.parameters());
        WorkDone work;
        ThreadPool alone;
        oracle::Averages total(1, 40);
        for (std::uint64_t seed = 0; seed < 4000; ++seed) {
            double sum = 0;
            for (std::uint64_t image = 0; image < 8; ++image) {
                const double logZ = reverseLogPartition(model, base, oracle::rowsOf({image}, 3),
                                                        {2, 1, 8 * seed + image}, alone, work)
                                        .value;
                sum += std::exp(oracle::logProbability(model.parameters(), image) + exact - logZ);
            }
            total.add({sum});
        }
        VERIFY_BELOW(total.worstScore({1}), oracle::kMostStandardErrors);

        const UnitMatrix examples = oracle::rowsOf(std::vector<std::uint64_t>(2000, 5), 3);
        const auto excess = [&](int steps) {
            return std::abs(
                reverseLogPartition(model, base, examples, {steps, 1, 1}, pool_, work).value -
                exact);
        };
        VERIFY_BELOW(excess(300), excess(3) / 10);
    }

    void parzenMatchesTheDirectSum() {
        const Matrix samples = oracle::irregularModel(7, 21, 1, 1).weights;
        const Matrix images = oracle::irregularModel(130, 21, 1, 2).weights;
        const std::array sigmas{0.02, 0.3, 4.0};
        WorkDone work;
        const std::vector<Mean> found = parzenScores(samples, images, sigmas, pool_, work);
        for (std::size_t k = 0; k < sigmas.size(); ++k) {
            double expected = 0;
            for (int image = 0; image < images.rows(); ++image) {
                std::vector<double> logs(samples.rows());
                for (int cell = 0; cell < 7 * 21; ++cell) {
                    const double z =
                        (images(image, cell % 21) - samples(cell / 21, cell % 21)) / sigmas[k];
                    logs[cell / 21] -=
                        z * z / 2 + std::log(sigmas[k] * std::sqrt(2 * std::acos(-1.0)));
                }
                expected += (logSumExp(logs) - std::log(7.0)) / images.rows();
            }
            VERIFY_NEAR(found[k].value / expected, 1, 1e-5);
        }
    }

    // With a private group of visible units for each hidden unit, Z is a product.
    void exactMatchesAClosedFormOnAWideModel() {
        constexpr int kHidden = 12;
        constexpr int kGroup = 150;
        Parameters parameters(kHidden * kGroup, kHidden);
        for (int unit = 0; unit < parameters.visible(); ++unit) {
            parameters.weights(unit, unit / kGroup) = 3;
            parameters.visibleBias(0, unit) = -1.5F;
        }
        std::ranges::fill(parameters.hiddenBias.row(0), -1.5F * kGroup);
        const double ofGroup = std::log(2.0) + kGroup * std::log1p(std::exp(-1.5));
        VERIFY_NEAR(exactLogPartition(Rbm(parameters), pool_), kHidden * ofGroup, 1e-9);
    }

    void pseudoLikelihoodIsTheSumOfConditionalsAndNotTheLikelihood() {
        const Parameters parameters = oracle::irregularModel(4, 3, 3, 2);
        const oracle::Distribution p = oracle::visibleMarginal(parameters);
        constexpr std::uint64_t kExample = 0b0110;
        double expected = 0;
        for (int unit = 0; unit < 4; ++unit) {
            expected += std::log(p[kExample] / (p[kExample] + p[kExample ^ (1U << unit)]));
        }
        const UnitMatrix data = oracle::rowsOf(std::vector(100, kExample), 4);
        VERIFY_NEAR(pseudoLikelihood(Rbm(parameters), data, 32, pool_), expected, 1e-5);
        // Scoring fewer units of each example covers all units over the examples.
        VERIFY_NEAR(pseudoLikelihood(Rbm(parameters), data, 1, pool_), expected, 1e-5);
        QVERIFY(std::abs(expected - std::log(p[kExample])) > 0.05);
    }

    void reconstructionErrorMatchesEnumeration() {
        const Parameters parameters = oracle::irregularModel(3, 2, 2, 9);
        const oracle::Distribution both = oracle::joint(parameters, 1);
        constexpr std::uint64_t kExample = 0b101;
        double expected = 0;
        for (std::uint64_t h = 0; h < 4; ++h) {
            for (std::uint64_t unit = 1; unit < 8; unit *= 2) {
                const double flipped = both[(kExample ^ unit) + 8 * h];
                const double miss = flipped / (flipped + both[kExample + 8 * h]);
                expected += both[kExample + 8 * h] / oracle::visibleMarginal(parameters)[kExample] *
                            miss * miss / 3;
            }
        }
        const UnitMatrix data = oracle::rowsOf(std::vector(200, kExample), 3);
        oracle::Averages errors(1, 1);
        for (std::uint64_t seed = 0; seed < 100; ++seed) {
            errors.add({reconstructionError(Rbm(parameters), data, seed, pool_)});
        }
        VERIFY_BELOW(errors.worstScore({expected}), oracle::kMostStandardErrors);
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::LikelihoodTest)
#include "likelihood_test.moc"
