#include <iterator>
#include <set>

#include "kinds/rbm/methods/exact_gradient.h"
#include "kinds/rbm/methods/fast_pcd.h"
#include "kinds/rbm/methods/parallel_tempering.h"
#include "kinds/rbm/model/model.h"
#include "kinds/rbm/training/trainer.h"
#include "numeric/matrix.h"
#include "support/helpers.h"
#include "support/oracle.h"

namespace tempera {
namespace {

constexpr int kVisible = 4;
constexpr int kHidden = 3;

std::vector<std::uint64_t> statesOf(const UnitMatrix& rows) {
    return {rows.words().begin(), rows.words().end()};
}

}  // namespace

class TrainerTest : public QObject {
    Q_OBJECT

    Parameters start_ = oracle::irregularModel(kVisible, kHidden, 1, 5);
    Examples data_{oracle::rowsOf({1, 2, 3, 5, 8, 13, 14}, kVisible)};
    ThreadPool pool_;

private slots:
    void anEpochHasEveryRowOnceAndAShortLastBatch() {
        Batches batches(data_, 3, 1);
        std::array<std::vector<std::uint64_t>, 2> epochs;
        for (Step step = 0; step < 6; ++step) {
            QCOMPARE(batches.at(step).rows(), step % 3 == 2 ? 1 : 3);
            std::ranges::copy(batches.at(step).words(), std::back_inserter(epochs[step / 3]));
        }
        QVERIFY(std::ranges::is_permutation(epochs[0], statesOf(data_.pixels)));
        QVERIFY(std::ranges::is_permutation(epochs[1], statesOf(data_.pixels)));
        QVERIFY(epochs[0] != epochs[1]);
    }

    void fewerRowsThanABatchAreOneBatch() {
        Batches batches(data_, 100, 1);
        QVERIFY(std::ranges::is_permutation(statesOf(batches.at(4)), statesOf(data_.pixels)));
    }

    // Each update is checked against the formula, given the samples that the trainer drew. That
    // covers a short last batch, a batch unlike the chain count, and hidden means that are left
    // over from the previous visible state.
    void updatesFollowTheFormula_data() {
        QTest::addColumn<QString>("method");
        for (const char* method : {"cd", "pcd", "pt"}) QTest::newRow(method) << method;
    }

    void updatesFollowTheFormula() {
        QFETCH(const QString, method);
        TrainerOptions options{
            .seed = 4,
            .batch = 3,
            .schedule = {0.3, RateSchedule::Shape::Linear, 10},
            .momentum = 0.6,
            .weightDecay = 0.1,
            .method = methodWith("train = { batch = 3, chains = 5, fast_rate = 0, method = '" +
                                 method.toStdString() + "' }\ntempering.betas = [1, 0.5]")};
        Trainer trainer(start_, data_, options);
        Batches batches(data_, 3, 4);
        std::vector<double> velocity(oracle::flattened(start_).size());
        for (Step step = 0; step < 7; ++step) {
            const Parameters before = trainer.model().parameters();
            QVERIFY(trainer.update(pool_));
            const UnitMatrix& batch = batches.at(step);
            const UnitMatrix drawn =
                trainer.sampler().chains().visible.slice({0, method == "cd" ? batch.rows() : 5});
            const auto positive =
                oracle::statistics(before, oracle::empirical(statesOf(batch), kVisible));
            const auto negative =
                oracle::statistics(before, oracle::empirical(statesOf(drawn), kVisible));
            const auto old = oracle::flattened(before);
            const auto now = oracle::flattened(trainer.model().parameters());
            for (std::size_t i = 0; i < old.size(); ++i) {
                const double decay = i < std::size_t{kVisible} * kHidden ? 0.1 * old[i] : 0;
                velocity[i] = 0.6 * velocity[i] + positive[i] - negative[i] - decay;
                VERIFY_NEAR(now[i],
                            old[i] + 0.3 * (1 - static_cast<double>(step) / 10) * velocity[i],
                            1e-5);
            }
            QVERIFY(trainer.model().weightsByHiddenUnit() ==
                    Rbm(trainer.model().parameters()).weightsByHiddenUnit());
        }
    }

    // The centred energy's own gradient, carried back to the usual parameters term by term.
    void theCentredExactUpdateFollowsTheFormula() {
        constexpr double kRate = 0.5;
        Trainer trainer(
            start_, data_,
            {.batch = 7, .schedule = {kRate}, .method = exactGradient({}), .centred = true});
        QVERIFY(trainer.update(pool_));
        const auto shaped = [&](const oracle::Distribution& law) {
            const std::vector<double> flat = oracle::statistics(start_, law);
            Parameters result(kVisible, kHidden);
            auto next = flat.begin();
            for (Matrix* part : {&result.weights, &result.hiddenBias, &result.visibleBias}) {
                for (int row = 0; row < part->rows(); ++row) {
                    for (float& value : part->row(row)) value = static_cast<float>(*next++);
                }
            }
            return result;
        };
        const Parameters data = shaped(oracle::empirical(statesOf(data_.pixels), kVisible));
        const Parameters model = shaped(oracle::visibleMarginal(start_));
        const auto mu = data.visibleBias.row(0);
        const auto lambda = data.hiddenBias.row(0);
        Parameters step(kVisible, kHidden);
        step.assign(1, data, -1, model, pool_);
        for (int i = 0; i < kVisible; ++i) {
            for (int j = 0; j < kHidden; ++j) {
                const auto covariance = [&](const Parameters& means) {
                    return means.weights(i, j) - mu[i] * means.hiddenBias(0, j) -
                           lambda[j] * means.visibleBias(0, i) + mu[i] * lambda[j];
                };
                step.weights(i, j) = covariance(data) - covariance(model);
                step.visibleBias(0, i) -= step.weights(i, j) * lambda[j];
                step.hiddenBias(0, j) -= step.weights(i, j) * mu[i];
            }
        }
        step.assign(1, start_, kRate, step, pool_);
        const auto expected = oracle::flattened(step);
        const auto found = oracle::flattened(trainer.model().parameters());
        for (std::size_t k = 0; k < found.size(); ++k) VERIFY_NEAR(found[k], expected[k], 1e-5);
    }

    void aFrozenTrainerMovesOnlyItsFastWeights() {
        const UnitMatrix starts = oracle::rowsOf({9, 6}, kVisible);
        Trainer trainer(start_, data_,
                        {.schedule = {1},
                         .method = fastPcd({.chains = 3}, {.rate = 0.1, .decay = 0}),
                         .frozen = true},
                        starts);
        QCOMPARE(statesOf(trainer.sampler().chains().visible),
                 (std::vector<std::uint64_t>{9, 6, 9}));
        for (int step = 0; step < 3; ++step) trainer.update(pool_);
        QVERIFY(trainer.model().parameters() == start_);
        QVERIFY(trainer.sampler().samplingModel(trainer.model()).parameters() != start_);
    }

    void schedulesHoldTheirLastValue() {
        using enum RateSchedule::Shape;
        QCOMPARE((RateSchedule{0.4, Constant, 100}).after(1000), 0.4);
        QCOMPARE((RateSchedule{0.4, Linear, 100}).after(25), 0.3);
        QCOMPARE((RateSchedule{0.4, Linear, 100}).after(1000), 0.0);
        QCOMPARE((RateSchedule{0.4, InverseTime, 30, 10}).after(10), 0.2);
        QCOMPARE((RateSchedule{0.4, InverseTime, 30, 10}).after(1000), 0.1);
    }

    void aRateOfZeroFreezesTheModelButNotTheChains() {
        TrainerOptions options{.schedule = {0.1}, .momentum = 0.9};
        Trainer trainer(start_, data_, options);
        for (int update = 0; update < 10; ++update) trainer.update(pool_);
        options.schedule.rate = 0;
        QVERIFY(!trainer.reconfigure(options));
        const Parameters frozen = trainer.model().parameters();
        std::set<std::uint64_t> visited;
        for (int update = 0; update < 50; ++update) {
            trainer.update(pool_);
            visited.insert(trainer.sampler().chains().visible.row(0)[0]);
        }
        QVERIFY(trainer.model().parameters() == frozen);
        QVERIFY(visited.size() > 3);
    }

    void aNewMethodGoesOnFromTheOldChains() {
        TrainerOptions options{.schedule = {0.1},
                               .method = parallelTempering({.chains = 2, .betas = {1, 0.5, 0}})};
        const Examples wide{UnitMatrix(1, 60)};
        Trainer trainer(oracle::irregularModel(60, kHidden, 1, 5), wide, options);
        trainer.update(pool_);
        const auto old = statesOf(trainer.sampler().chains().visible);
        options.method = parallelTempering({.chains = 2, .betas = {1, 0.1}});
        QVERIFY(trainer.reconfigure(options));
        QCOMPARE(statesOf(trainer.sampler().chains().visible),
                 (std::vector{old[0], old[1], old[4], old[5]}));
        options.method = pcd({.chains = 3});
        QVERIFY(trainer.reconfigure(options));
        QCOMPARE(statesOf(trainer.sampler().chains().visible),
                 (std::vector{old[0], old[1], old[0]}));
    }

    void divergenceKeepsTheLastGoodModel() {
        Trainer trainer(start_, data_, {.schedule = {100}, .weightDecay = 100});
        Parameters lastGood = start_;
        while (trainer.step() < 100 && trainer.update(pool_))
            lastGood = trainer.model().parameters();
        QVERIFY(trainer.step() > 1 && trainer.step() < 100);
        QVERIFY(trainer.model().parameters() == lastGood);
        QVERIFY(std::ranges::all_of(oracle::flattened(lastGood),
                                    [](double x) { return std::isfinite(x); }));
    }

    void constantPixelsGiveFiniteBiases() {
        const Matrix logOdds =
            independentModel(3, {oracle::rowsOf({0b001, 0b101, 0b001}, 3)}).visibleBias;
        VERIFY_NEAR(logOdds(0, 0), std::log(4.0), 1e-6);
        VERIFY_NEAR(logOdds(0, 1), -std::log(4.0), 1e-6);
        VERIFY_NEAR(logOdds(0, 2), std::log(2.0 / 3), 1e-6);
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::TrainerTest)
#include "trainer_test.moc"
