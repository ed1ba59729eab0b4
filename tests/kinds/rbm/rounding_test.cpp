#include "engine/run_file/run_file.h"
#include "kinds/rbm/likelihood/annealing.h"
#include "kinds/rbm/likelihood/exact.h"
#include "kinds/rbm/methods/method.h"
#include "kinds/rbm/training/trainer.h"
#include "numeric/log_space.h"
#include "support/helpers.h"
#include "support/oracle.h"

namespace tempera {
namespace {

constexpr int kVisibleCount = 300;
constexpr int kHiddenCount = 270;

Examples speckles(int rows, int units) {
    Examples data{UnitMatrix(rows, units)};
    Random random({2});
    for (int cell = 0; cell < rows * units; ++cell)
        data.pixels.set(cell / units, cell % units, random.chance(0.2));
    return data;
}

// Rounding leaves these as they are, so that chains draw the same with and without it.
Parameters weightsOnTheGrid() {
    Parameters model = randomParameters(kVisibleCount, kHiddenCount, 0.1, 4);
    for (int unit = 0; unit < kVisibleCount; ++unit) {
        for (float& weight : model.weights.row(unit)) weight = std::round(weight * 1024) / 1024;
    }
    return model;
}

}  // namespace

class RoundingTest : public QObject {
    Q_OBJECT

    Examples data_ = speckles(200, kVisibleCount);
    ThreadPool pool_;

    static void addWaysToTrain() {
        QTest::addColumn<QString>("method");
        QTest::addColumn<double>("momentum");
        QTest::addColumn<bool>("centred");
        for (const char* method : {"cd", "pcd", "fpcd", "pt"})
            QTest::newRow(method) << method << 0.0 << false;
        QTest::newRow("momentum") << "pcd" << 0.5 << false;
        QTest::newRow("centred") << "pcd" << 0.0 << true;
    }

    static TrainerOptions optionsOfRow(bool rounds) {
        QFETCH(const QString, method);
        QFETCH(const double, momentum);
        QFETCH(const bool, centred);
        Method chosen = methodWith(
            "tempering.replicas = 3\ntrain = { chains = 20, gibbs_steps = 2, method = '" +
            method.toStdString() + "' }");
        if (method == "cd") chosen.options.chains = 50;
        chosen.options.roundsWeights = rounds;
        return {.seed = 3,
                .batch = 50,
                .schedule = {.rate = 0.05},
                .momentum = momentum,
                .weightDecay = 0.1,
                .method = chosen,
                .centred = centred};
    }

private slots:
    void anUpdateIsThatOfFloats_data() { addWaysToTrain(); }
    void anUpdateIsThatOfFloats() {
        Trainer rounded(weightsOnTheGrid(), data_, optionsOfRow(true));
        Trainer plain(weightsOnTheGrid(), data_, optionsOfRow(false));
        QVERIFY(rounded.model().rounded() && !plain.model().rounded());
        QVERIFY(rounded.update(pool_) && plain.update(pool_));
        QVERIFY(rounded.sampler().samples() == plain.sampler().samples());
        const std::vector<double> before = oracle::flattened(weightsOnTheGrid());
        const std::vector<double> ours = oracle::flattened(rounded.model().parameters());
        const std::vector<double> theirs = oracle::flattened(plain.model().parameters());
        double squaredError = 0;
        double squaredStep = 0;
        for (std::size_t index = 0; index < ours.size(); ++index) {
            squaredError += std::pow(ours[index] - theirs[index], 2);
            squaredStep += std::pow(before[index] - theirs[index], 2);
        }
        // Each mean is within 1/600; leaving out the decay would give 0.03.
        VERIFY_BELOW(std::sqrt(squaredError / squaredStep), 0.003);
    }

    void threadsAndSavingChangeNoBit_data() { addWaysToTrain(); }
    void threadsAndSavingChangeNoBit() {
        Trainer whole(weightsOnTheGrid(), data_, optionsOfRow(true));
        while (whole.step() < 6) whole.update(pool_);
        Trainer first(weightsOnTheGrid(), data_, optionsOfRow(true));
        State state = stateOf(first);
        for (const int threads : {2, 3, 8}) {
            ThreadPool pool(threads);
            Trainer part(Parameters(kVisibleCount, kHiddenCount), data_, optionsOfRow(true));
            part.archive(Archive::restoring(state));
            QVERIFY(part.update(pool) && part.update(pool));
            state = stateOf(part);
        }
        QVERIFY(state == stateOf(whole));
    }

    // Strong biases let few units change, so that inputs go on from the last ones. From a model's
    // second sweep on, threads share out the chains and not the units.
    void keptSumsFollowTheStatesAndTheWeights() {
        ThreadPool three(3);
        std::optional<Chains> chains;
        for (const std::uint64_t seed : {1, 2}) {
            Parameters parameters = randomParameters(kVisibleCount, kHiddenCount, 0.1, seed);
            for (int unit = 0; float& bias : parameters.hiddenBias.row(0))
                bias = unit++ % 2 == 0 ? 4 : -4;
            Rbm model(parameters);
            model.roundFixed();
            QVERIFY(model.rounded());
            if (!chains) chains.emplace(model, std::vector(100, 1.F), StreamKey{1});
            for (int sweep = 0; sweep < 4; ++sweep) {
                chains->sweep(model, chains->all(), three);
                Matrix afresh(chains->size(), kVisibleCount);
                model.quickVisibleInput(chains->hidden, afresh, afresh.allRows());
                QVERIFY(chains->visibleInput() == afresh);
            }
        }
    }

    void aMeanFarBelowOneStepStillCounts() {
        Parameters parameters(kVisibleCount, kHiddenCount);
        std::ranges::fill(parameters.hiddenBias.row(0), -8.F);
        Rbm model(parameters);
        model.roundTo(Rbm::kMostFractionBits, pool_);
        GradientEstimator estimator;
        double mean = 0;
        for (int step = 0; step < 100; ++step) {
            estimator.setStep(step);
            estimator.estimate(model, data_.pixels, model, data_.pixels.blank(0), parameters,
                               pool_);
            mean += parameters.hiddenBias(0, 5) / 100;
        }
        VERIFY_NEAR(mean / sigmoid(-8.0), 1, 0.01);
    }

    void growingWeightsGetCoarserStepsAndThenFloats() {
        TrainerOptions options{.batch = 50,
                               .schedule = {.rate = 1},
                               .weightDecay = 3,
                               .method = pcd({.chains = 4, .roundsWeights = true})};
        // With that decay, every update doubles the weights and turns their signs.
        Trainer trainer(weightsOnTheGrid(), data_, options);
        std::vector<int> bits;
        while (trainer.update(pool_)) {
            const Rbm& model = trainer.model();
            bits.push_back(model.fractionBits());
            if (!model.rounded()) continue;
            UnitMatrix extreme(1, kVisibleCount);
            for (int unit = 0; unit < kVisibleCount; ++unit)
                extreme.set(0, unit, model.parameters().weights(unit, 0) > 0);
            Matrix quick(1, kHiddenCount);
            Matrix exact = quick;
            model.quickHiddenInput(extreme, quick, {0, 1});
            model.hiddenInput(extreme, exact, {0, 1});
            VERIFY_NEAR(quick(0, 0), exact(0, 0), std::ldexp(kVisibleCount / 2, -bits.back()));
        }
        QVERIFY(std::ranges::is_sorted(bits, std::greater()) &&
                bits.front() > Rbm::kLeastFractionBits && bits.back() == 0);
        QVERIFY(std::isfinite(trainer.model().parameters().weights(0, 0)));
    }

    // These weights are all rounded to zero, which would lower log Z by 0.6.
    void annealingEndsAtTheUnroundedModel() {
        Parameters parameters(2000, 10);
        for (int unit = 0; unit < parameters.visible(); ++unit)
            std::ranges::fill(parameters.weights.row(unit), 0.00012F);
        const Rbm model(parameters);
        const Parameters uniform(2000, 1);
        WorkDone work;
        UnitMatrix examples(30, 2000);
        Random random({1});
        for (int cell = 0; cell < 30 * 2000; ++cell)
            examples.set(cell / 2000, cell % 2000, random.chance(0.5));
        const AnnealedBounds bounds =
            annealedBothWays(model, uniform, examples, {.steps = 10, .repeats = 30}, pool_, work);
        for (const LogPartition& estimate : {bounds.forward, bounds.reverse}) {
            VERIFY_BELOW(estimate.standardError, 0.01);
            VERIFY_NEAR(estimate.value, exactLogPartition(model, pool_),
                        oracle::kMostStandardErrors * estimate.standardError);
        }
    }

    void runsFromBeforeTheKeyGoOnInFloats() {
        const Scratch scratch;
        writeRun(finished(smallExperiment("steps = 1")), scratch.path("new.tempera"));
        QVERIFY(
            readRun(scratch.path("new.tempera")).recording.arms[0].settings[kTrainRoundsWeights]);
        QVERIFY(!readRun(TEMPERA_SOURCE "/tests/engine/format-3.tempera")
                     .recording.arms[0]
                     .settings[kTrainRoundsWeights]);
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::RoundingTest)
#include "rounding_test.moc"
