#include <fmt/format.h>

#include "kinds/gibbs/samplers/block_sampler.h"
#include "kinds/gibbs/targets/coupling.h"
#include "kinds/gibbs/targets/gaussian/gaussian_theory.h"
#include "kinds/gibbs/targets/gaussian/gp_regression.h"
#include "kinds/gibbs/targets/gaussian/precisions.h"
#include "kinds/gibbs/targets/ising_problem.h"
#include "kinds/gibbs/targets/problem.h"
#include "kinds/gibbs/targets/two_bits.h"
#include "kinds/gibbs/transports/simulated_network.h"
#include "kinds/rbm/methods/asynchronous.h"
#include "kinds/rbm/workers/rbm_problem.h"
#include "support/helpers.h"
#include "support/oracle.h"

namespace tempera {
namespace {

using oracle::kMostStandardErrors;

GaussianTarget gaussian(const SquareMatrix& precision, int block = 1) {
    return {nonZerosOf(precision), Point(precision.size), block};
}

// The worst score of 100 batches of 1,000 rounds, after one more for burn-in.
template <class Add>
double scoreOf(const Target& target, const Sampler& sampler, const std::vector<double>& expected,
               const Add& add) {
    const auto chain = sampler.start(target, {Point(target.size(), 1), {7}});
    oracle::Averages averages(expected.size(), 1000);
    WorkerLog log;
    for (int round = -1000; round < 100'000; ++round) {
        chain->advance(target, log);
        if (round >= 0) add(averages, chain->state());
    }
    return averages.worstScore(expected);
}

double covarianceScore(const Target& target, const Sampler& sampler, const SquareMatrix& expected) {
    std::vector<double> products(expected.values.size());
    return scoreOf(target, sampler, expected.values,
                   [&](oracle::Averages& averages, const Point& x) {
                       for (std::size_t k = 0; k < products.size(); ++k)
                           products[k] = x[k / x.size()] * x[k % x.size()];
                       averages.add(products);
                   });
}

std::uint64_t asBits(const Point& state) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < state.size(); ++i) bits |= std::uint64_t{state[i] > 0} << i;
    return bits;
}

double lawScore(const Target& target, const Sampler& sampler, const std::vector<double>& law) {
    return scoreOf(target, sampler, law, [](oracle::Averages& averages, const Point& state) {
        averages.addIndicator(asBits(state));
    });
}

std::vector<double> exactLawOf(const Problem& problem) {
    Report report;
    problem.estimate(std::vector<double>(problem.statisticCount()), {}, report);
    const auto law = report.frames.at("frequencies").row<double>(1);
    return {law.begin(), law.end()};
}

double quadratic(const SquareMatrix& precision, const Point& x) {
    double sum = 0;
    for (int k = 0; k < std::ssize(precision.values); ++k)
        sum += precision.values[k] * x[k / precision.size] * x[k % precision.size];
    return sum;
}

// Draws the block under the sender's copy, into `proposed`, and judges it under the receiver's.
double alphaOf(BlockSampler& blockSampler, const Target& target, int block, const Point& sender,
               const Point& own, Point& proposed) {
    const Draw drawn = blockSampler.propose(target, sender, block);
    proposed = own;
    put(target, block, drawn.values, proposed);
    WorkerLog log;
    return blockSampler.acceptance(target, own, block, drawn, log);
}

// Samplers in which no draw is made from a stale value.
std::vector<Sampler> exactSamplers() {
    return {samplerWith("sampler.method = 'sequential'"),
            samplerWith("sampler = { method = 'sequential', scan = 'fixed' }"),
            samplerWith("sampler = { method = 'synchronous', workers = 1 }"),
            samplerWith("sampler = { method = 'async', slowdown = 3 }"),
            samplerWith("sampler.method = 'async-mh'"),
            samplerWith("sampler = { method = 'async', memory = 'shared' }"),
            samplerWith("sampler = { method = 'async-mh', keeps = 'needed' }")};
}

}  // namespace

class GibbsTest : public QObject {
    Q_OBJECT

private slots:
    void theTalksTargetsHaveTheirCovariances() {
        const SquareMatrix exponential = inverseOf(exponentialPrecision());
        for (int k = 0; k < 64; ++k)
            VERIFY_NEAR(exponential.values[k], std::exp(-std::abs(k % 8 - (k >> 3)) / 2.0), 1e-12);
        VERIFY_NEAR(inverseOf(nearSingularPrecision())(3, 3), 87.515605, 1e-6);
        VERIFY_NEAR(inverseOf(nearSingularPrecision())(3, 4), -12.484395, 1e-6);
    }

    void closedFormsMatchTheReference() {
        struct Row {
            int workers, block;
            double radius, error, nearSingularRadius;
        };
        const SquareMatrix good = exponentialPrecision();
        const SquareMatrix bad = nearSingularPrecision();
        for (const Row& row :
             {Row{1, 1, 0.723600, 0, 0.997064}, Row{8, 1, 0.850647, 0.606478, 6.930693},
              Row{4, 1, 0.804781, 0.273489, 2.999778}, Row{4, 2, 0.732257, 0.518251, 2.985075}}) {
            const RoundTheory theory =
                synchronousTheory(good, gaussian(good, row.block), row.workers, 1);
            VERIFY_NEAR(theory.spectralRadius, row.radius, 1e-6);
            VERIFY_NEAR(relativeError(*theory.covariance, inverseOf(good)), row.error, 1e-6);
            const RoundTheory other =
                synchronousTheory(bad, gaussian(bad, row.block), row.workers, 1);
            VERIFY_NEAR(other.spectralRadius, row.nearSingularRadius, 1e-6);
            QCOMPARE(other.covariance.has_value(), row.workers == 1);
        }
        VERIFY_NEAR(dominanceRadius(bad), 7 / 1.01, 1e-9);
        SquareMatrix doubled = inverseOf(good);
        for (double& value : doubled.values) value *= 2;
        VERIFY_NEAR(klDivergence(doubled, good), 4 * (1 - std::log(2)), 1e-9);
    }

    void withoutStalenessEverySamplerIsExact() {
        const SquareMatrix precision = exponentialPrecision();
        const Rbm rbm(oracle::irregularModel(3, 2, 1.2, 4));
        for (const Sampler& sampler : exactSamplers()) {
            for (const int block : {1, 3}) {
                VERIFY_BELOW(
                    covarianceScore(gaussian(precision, block), sampler, inverseOf(precision)),
                    kMostStandardErrors);
            }
            VERIFY_BELOW(lawScore(RbmTarget(rbm), sampler, oracle::joint(rbm.parameters(), 1)),
                         kMostStandardErrors);
        }
    }

    void synchronousWorkersReachThePredictedCovarianceAndNotTheTrueOne() {
        const SquareMatrix precision = exponentialPrecision();
        const GaussianTarget target = gaussian(precision);
        for (const auto& [workers, sweeps] : {std::pair(8, 1), std::pair(4, 1), std::pair(3, 3)}) {
            const Sampler sampler = samplerWith(fmt::format(
                "sampler = {{ method = 'synchronous', workers = {}, inner_sweeps = {} }}", workers,
                sweeps));
            const SquareMatrix predicted =
                *synchronousTheory(precision, target, workers, sweeps).covariance;
            VERIFY_BELOW(covarianceScore(target, sampler, predicted), kMostStandardErrors);
            QVERIFY(covarianceScore(target, sampler, inverseOf(precision)) >
                    4 * kMostStandardErrors);
        }
    }

    // A worker has drawn its own coordinate from the other's value of the round before.
    void inLockstepACopyIsHalfAJacobiStepAhead() {
        const SquareMatrix precision = correlatedPrecision(0.8);
        const GaussianTarget target = gaussian(precision);
        const auto chain =
            samplerWith("sampler = { workers = 2, lockstep = true }").start(target, {{0, 0}, {3}});
        oracle::Averages averages(2, 1000);
        WorkerLog log;
        for (int round = 0; round < 100'000; ++round) {
            chain->advance(target, log);
            const Point& first = chain->copyOf(0);
            averages.add({first[0] * first[1], first[0] * chain->copyOf(1)[1]});
        }
        VERIFY_BELOW(averages.worstScore({0.8, 0}), kMostStandardErrors);
    }

    void staleReadsPutOneTwentyFirstOnTheImpossibleState() {
        const Sampler stale =
            samplerWith("sampler = { workers = 2, memory = 'shared', delay = 1 }");
        VERIFY_BELOW(lawScore(TwoBits(), stale, {1 / 21.0, 6 / 21.0, 6 / 21.0, 8 / 21.0}),
                     kMostStandardErrors);
    }

    void acceptanceIsTheMetropolisHastingsRatio() {
        const SquareMatrix precision = nearSingularPrecision();
        const GaussianTarget target = gaussian(precision, 3);
        BlockSampler blockSampler(target, {1});
        QuickRandom random({5});
        int belowOne = 0;
        for (int trial = 0; trial < 30; ++trial) {
            Point sender(8);
            Point own(8);
            Point proposed;
            for (double& value : sender) value = random.normal() / 4;
            for (double& value : own) value = random.normal() / 4;
            const double alpha = alphaOf(blockSampler, target, trial % 3, sender, own, proposed);
            // q is the target's density along the block, at the sender's other coordinates.
            const auto logQ = [&](const Point& values) {
                Point at = sender;
                const auto [first, end] = target.coordinates(trial % 3);
                std::copy(values.begin() + first, values.begin() + end, at.begin() + first);
                return -quadratic(precision, at) / 2;
            };
            const double logRatio =
                (quadratic(precision, own) - quadratic(precision, proposed)) / 2 + logQ(own) -
                logQ(proposed);
            VERIFY_NEAR(alpha, std::min(1.0, std::exp(logRatio)), 1e-10);
            belowOne += alpha < 1 ? 1 : 0;
        }
        QVERIFY(belowOne > 5);
    }

    void theNetworkLosesDelaysAndKeepsTheOrderOfSending() {
        SimulatedNetwork network({TwoBits(), {.workers = 2}, {.key = {9}}}, 0.6, {2, 5});
        WorkerLog log;
        oracle::Averages fates(5, 200);
        std::map<std::int64_t, std::int64_t> due;  // By the step of sending.
        for (std::int64_t now = 0; now < 20'010; ++now) {
            std::int64_t previous = -1;
            for (const Message& message : network.collect(1, now)) {
                QVERIFY(std::exchange(previous, message.sentAt) < message.sentAt);
                QCOMPARE(message.values[0], static_cast<double>(message.sentAt));
                QCOMPARE(due.extract(message.sentAt).mapped(), now);
            }
            if (now >= 20'000) continue;
            const std::array value{static_cast<double>(now)};
            const auto fate = network.send(1, {0, 0, now, value, value}, log);
            fates.addIndicator(fate ? *fate - now - 2 : 0);
            if (fate) due[now] = *fate;
        }
        QVERIFY(due.empty());
        VERIFY_BELOW(fates.worstScore({0.4, 0.15, 0.15, 0.15, 0.15}), kMostStandardErrors);
    }

    void aSlowWorkerActsLessOften() {
        const GaussianTarget target = gaussian(exponentialPrecision());
        for (const bool lockstep : {false, true}) {
            const auto chain =
                samplerWith(fmt::format("sampler = {{ lockstep = {}, slowdown = 5 }}", lockstep))
                    .start(target, {Point(8), {2}});
            oracle::Averages actors(4, 200);
            for (int round = 0; round < 6000; ++round) {
                WorkerLog log(true);
                chain->advance(target, log);
                const auto events = log.events();
                for (int index = 0; index < events.extent(0); ++index) {
                    const WorkerEvent event = WorkerEvent::fromRow(events.row(index));
                    if (event.kind == WorkerEvent::Update) actors.addIndicator(event.worker);
                }
            }
            VERIFY_BELOW(actors.worstScore({5 / 16.0, 5 / 16.0, 5 / 16.0, 1 / 16.0}),
                         kMostStandardErrors);
        }
    }

    // On four sites, the one cubic graph is complete, so the edge sum is (m^2 - 4) / 2.
    void theIsingModelHasItsLaw() {
        const IsingProblem problem(randomCubicGraph(4, 1), 0.3, 0);
        std::vector<double> law(16);
        for (unsigned up = 0; up < 16; ++up)
            law[up] = std::exp(0.15 * std::pow(2 * std::popcount(up) - 4, 2));
        const double total = std::reduce(law.begin(), law.end());
        for (double& weight : law) weight /= total;
        VERIFY_BELOW(lawScore(problem.target(), samplerWith("sampler.method = 'sequential'"), law),
                     kMostStandardErrors);
        VERIFY_NEAR(exactLawOf(problem)[2], 6 * law[3], 1e-12);

        Point stripes(16, 1);
        std::fill_n(stripes.begin(), 4, -1);
        QCOMPARE(Ising(periodicGrid(4), 1).edgeSum(stripes), 32 - 2 * 8);
    }

    // With no coupling, the chains meet once every site has been drawn: n (1 + 1/2 + ... + 1/n).
    void independentSpinsCoupleLikeCollectedCoupons() {
        const Ising model(randomCubicGraph(20, 1), 0);
        double expected = 0;
        for (int k = 1; k <= 20; ++k) expected += 20.0 / k;
        oracle::Averages times(1, 40);
        const ThreadPool pool;
        for (std::uint64_t trial = 0; trial < 4000; ++trial)
            times.add({couplingTime(model, {0, 7}, {1, Purpose::Coupling, trial}, 10'000, pool)});
        VERIFY_BELOW(times.worstScore({expected}), kMostStandardErrors);
        QVERIFY(std::isinf(couplingTime(Ising(periodicGrid(8), 1), {}, {1}, 2000, pool)));
    }

    void theModeMapIsTheModelsExactLaw() {
        const Parameters model = oracle::irregularModel(9, 3, 1.5, 2);
        RbmProblem problem(model, plainVisibleSpace(9, 4));
        problem.countOnModeMap();
        std::vector<double> map(28);
        const oracle::Distribution visible = oracle::visibleMarginal(model);
        constexpr unsigned kLeftColumn = 0b001'001'001;
        for (unsigned image = 0; image < 512; ++image)
            map[7 * std::popcount(image & kLeftColumn) + std::popcount(image & ~kLeftColumn)] +=
                visible[image];
        const std::vector<double> law = exactLawOf(problem);
        for (int cell = 0; cell < 28; ++cell) VERIFY_NEAR(law.at(cell), map[cell], 1e-6);
    }

    void theAsynchronousNegativePhaseIsExactOnAPerfectNetwork() {
        const Rbm model(oracle::irregularModel(4, 3, 1.2, 8));
        const auto phase =
            asynchronous({.chains = 2, .sweeps = 2}, samplerWith("")).start(model, {}, {3});
        ThreadPool pool;
        oracle::Averages averages(16, 1000);
        for (int update = 0; update < 50'000; ++update) {
            const UnitMatrix& samples = phase->sample(model, {}, pool);
            for (int row = 0; row < 2; ++row) averages.addIndicator(samples.row(row)[0]);
        }
        VERIFY_BELOW(averages.worstScore(oracle::visibleMarginal(model.parameters())),
                     kMostStandardErrors);
    }

    void theGpPosteriorEqualsTheDenseOne() {
        constexpr int kPoints = 40;
        const GpRegression model(kPoints, 1);
        const GpPosterior gp = model.posterior({});
        SquareMatrix kernel(kPoints);
        for (int k = 0; k < kPoints * kPoints; ++k) {
            const int apart = std::abs(k / kPoints - k % kPoints);
            kernel.values[k] = std::exp(-0.03 * apart);
        }
        SquareMatrix precision = inverseOf(kernel);
        for (int i = 0; i < kPoints; ++i) precision(i, i) += 25;
        const SquareMatrix covariance = inverseOf(precision);
        for (int i = 0; i + 1 < kPoints; ++i) {
            double mean = 0;
            for (int j = 0; j < kPoints; ++j) mean += covariance(i, j) * 25 * model.observed()[j];
            VERIFY_NEAR(gp.mean[i], mean, 1e-9);
            VERIFY_NEAR(gp.sd[i], std::sqrt(covariance(i, i)), 1e-9);
            VERIFY_NEAR(gp.correlationWithNext[i] * gp.sd[i] * gp.sd[i + 1], covariance(i, i + 1),
                        1e-9);
        }
        VERIFY_NEAR(gp.sd[20], 0.144508, 1e-6);
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::GibbsTest)
#include "gibbs_test.moc"
