#include "kinds/rbm/likelihood/exact.h"
#include "kinds/rbm/methods/exact_gradient.h"
#include "kinds/rbm/methods/fast_pcd.h"
#include "kinds/rbm/model/rounded_weights.h"
#include "kinds/rbm/training/gradient.h"
#include "support/helpers.h"
#include "support/oracle.h"

namespace tempera {
namespace {

using oracle::kMostStandardErrors;

constexpr int kVisible = 3;
constexpr int kHidden = 2;
constexpr int kBatchLength = 2000;
constexpr int kUpdates = 100 * kBatchLength;

const std::vector<std::uint64_t> kData{0b001, 0b001, 0b110, 0b111, 0b100};

Method methodNamed(const QString& name) {
    QString settings = "train.method = '" + name.section(' ', 0, 0) + "'\ntrain.chains = 2\n";
    settings += QString("train.batch = %1\n").arg(kData.size());
    settings += name.startsWith("pt") && !name.contains("geometric") ? "tempering.replicas = 4\n"
                                                                     : "tempering.replicas = 3\n";
    if (name.contains("base")) settings += "tempering.hot_end = 'base-rates'\n";
    if (name.contains("geometric"))
        settings += "tempering.spacing = 'geometric'\ntempering.beta_min = 0.2\n";
    if (name.contains("random")) settings += "tempering.swaps = 'random'\n";
    if (name.contains("k=3")) settings += "train.gibbs_steps = 3\n";
    if (name.contains("averaged")) settings += "train.average_steps = true\n";
    return methodWith(settings.toStdString());
}

void addRows(std::initializer_list<const char*> names) {
    QTest::addColumn<QString>("name");
    for (const char* name : names) QTest::newRow(name) << name;
}

// The joint states that each chain visits, whatever its temperature.
std::vector<oracle::Averages> visits(NegativePhase& sampler, const Rbm& model) {
    ThreadPool pool;
    const UnitMatrix batch = oracle::rowsOf(kData, kVisible);
    const Chains& chains = sampler.chains();
    std::vector<oracle::Averages> counts(chains.size(), {1U << (kVisible + kHidden), kBatchLength});
    for (int update = 0; update < kUpdates; ++update) {
        sampler.sample(model, batch, pool);
        for (int row = 0; row < chains.size(); ++row) {
            counts[row].addIndicator(chains.visible.row(row)[0] | chains.hidden.row(row)[0]
                                                                      << kVisible);
        }
    }
    return counts;
}

// At beta, a ladder to the base rates samples this model at 1.
Parameters blended(Parameters model, double beta, bool withBaseRates) {
    Parameters base(kVisible, kHidden);
    if (withBaseRates)
        base.visibleBias =
            independentModel(kVisible, {oracle::rowsOf(kData, kVisible)}).visibleBias;
    ThreadPool pool;
    model.assign(static_cast<float>(beta), model, static_cast<float>(1 - beta), base, pool);
    return model;
}

std::vector<double> gradientAgainst(const Parameters& model, const oracle::Distribution& negative) {
    std::vector<double> gradient = oracle::statistics(model, oracle::empirical(kData, kVisible));
    std::ranges::transform(gradient, oracle::statistics(model, negative), gradient.begin(),
                           std::minus());
    return gradient;
}

}  // namespace

class SamplingTest : public QObject {
    Q_OBJECT

    Parameters parameters_ = oracle::irregularModel(kVisible, kHidden, 2, 7);
    Rbm model_{parameters_};

private slots:
    void frequenciesMatchEnumeration_data() {
        addRows({"pcd", "pcd k=3", "fpcd", "pt", "pt random", "pt geometric k=3", "pt base",
                 "tempered-transitions", "tempered-transitions base", "exact"});
    }

    void frequenciesMatchEnumeration() {
        QFETCH(const QString, name);
        const auto sampler =
            methodNamed(name).start(model_, {oracle::rowsOf(kData, kVisible)}, {1});
        const auto lawAt = [&](double beta) {
            return oracle::joint(blended(parameters_, beta, name.contains("base")), 1);
        };
        const auto counts = visits(*sampler, model_);
        for (std::size_t row = 0; row < counts.size(); ++row) {
            const double beta = sampler->chains().betas[row];
            VERIFY_BELOW(counts[row].worstScore(lawAt(beta)), kMostStandardErrors);
            // The test is sharp enough to tell a temperature that is a little off.
            QVERIFY(counts[row].worstScore(lawAt(beta + 0.08)) > kMostStandardErrors);
        }
    }

    void fastPcdSamplesUnderSlowPlusFast() {
        ThreadPool pool;
        const auto sampler = fastPcd({}, {.rate = 0.5, .decay = 0.25}).start(model_, {}, {1});
        const Parameters push = oracle::irregularModel(kVisible, kHidden, 1, 8);
        sampler->learn(push, pool);
        sampler->learn(push, pool);
        Parameters sum = parameters_;
        sum.assign(1, parameters_, 0.5F * (1 + 0.25F), push, pool);
        VERIFY_BELOW(visits(*sampler, model_)[0].worstScore(oracle::joint(sum, 1)),
                     kMostStandardErrors);
    }

    void averageGradientMatchesEnumeration_data() {
        addRows({"pcd", "pcd k=3 averaged", "pt", "pt random k=3 averaged", "cd", "cd k=3",
                 "cd k=3 averaged"});
    }

    void averageGradientMatchesEnumeration() {
        QFETCH(const QString, name);
        const auto sampler = methodNamed(name).start(model_, {}, {2});
        const ChainOptions& options = sampler->options();
        const UnitMatrix batch = oracle::rowsOf(kData, kVisible);
        ThreadPool pool;
        GradientEstimator estimator;
        Parameters gradient(kVisible, kHidden);
        oracle::Averages average(oracle::flattened(gradient).size(), kBatchLength);
        for (int update = 0; update < kUpdates; ++update) {
            estimator.estimate(model_, batch, model_, sampler->sample(model_, batch, pool),
                               gradient, pool);
            average.add(oracle::flattened(gradient));
        }

        const oracle::Distribution exact = oracle::visibleMarginal(parameters_);
        oracle::Distribution reached = oracle::empirical(kData, kVisible);
        oracle::Distribution used(reached.size());
        for (int sweep = 0; sweep < options.sweeps; ++sweep) {
            reached = oracle::afterSweep(parameters_, reached);
            for (std::size_t v = 0; v < used.size(); ++v) used[v] += reached[v] / options.sweeps;
        }
        if (!options.averageSteps) used = reached;
        const bool isCd = name.startsWith("cd");
        VERIFY_BELOW(average.worstScore(gradientAgainst(parameters_, isCd ? used : exact)),
                     kMostStandardErrors);
        if (options.sweeps == 1 || options.averageSteps) {
            // CD's bias is large enough for this test to see.
            QVERIFY(average.worstScore(gradientAgainst(parameters_, isCd ? exact : used)) >
                    kMostStandardErrors);
        }
    }

    void theExactPhaseSumsEitherLayer() {
        ThreadPool pool(2);
        for (const auto& [visible, hidden] : {std::pair(5, 3), {3, 5}}) {
            const Parameters parameters = oracle::irregularModel(visible, hidden, 1, 4);
            const Rbm model(parameters);
            const auto sampler = exactGradient({}).start(model, {}, {1});
            sampler->sample(model, {}, pool);
            const auto found = oracle::flattened(*sampler->exactStatistics());
            const auto expected =
                oracle::statistics(parameters, oracle::visibleMarginal(parameters));
            for (std::size_t i = 0; i < found.size(); ++i) VERIFY_NEAR(found[i], expected[i], 1e-5);
        }
    }

    // Too large for the oracle, and summed in several blocks.
    void theExactPhaseIsTheSlopeOfLogZ() {
        constexpr float kNudge = 0.01F;
        ThreadPool pool(2);
        const Parameters parameters = oracle::irregularModel(70, 12, 0.3, 4);
        const Parameters direction = oracle::irregularModel(70, 12, 0.1, 5);
        const auto logZAt = [&](float distance) {
            Parameters moved = parameters;
            moved.assign(1, parameters, distance, direction, pool);
            return exactLogPartition(Rbm(moved), pool);
        };
        const Rbm model(parameters);
        const auto sampler = exactGradient({}).start(model, {}, {1});
        sampler->sample(model, {}, pool);
        const auto found = oracle::flattened(*sampler->exactStatistics());
        VERIFY_NEAR(std::inner_product(found.begin(), found.end(),
                                       oracle::flattened(direction).begin(), 0.0),
                    (logZAt(kNudge) - logZAt(-kNudge)) / (2 * kNudge), 1e-3);
    }

    void energyIsThatOfTheState() {
        const Parameters parameters = oracle::irregularModel(37, 21, 1, 3);
        const Rbm model(parameters);
        ThreadPool pool;
        Chains chains(model, {1, 0.5F, 0}, {1});
        chains.sweep(model, {0, 3}, pool);
        for (int row = 0; row < 3; ++row) {
            VERIFY_NEAR(
                chains.energy(model, row),
                oracle::energy(parameters, chains.visible.row(row)[0], chains.hidden.row(row)[0]),
                1e-4);
        }
    }

    void roundedChainsAreThoseOfAModelWithinTheBound() {
        Parameters parameters = randomParameters(200, 120, 0.07, 3);
        const auto fixed = [](const Parameters& of) {
            Rbm model(of);
            model.roundFixed();
            return model;
        };
        const Rbm model = fixed(parameters);
        const RoundedWeights* rounded = model.rounded();
        QVERIFY(rounded);
        float worst = 0;
        for (int i = 0; i < model.visible(); ++i) {
            for (int j = 0; j < model.hidden(); ++j) {
                QCOMPARE(rounded->byVisibleUnit().wholes(i, j),
                         rounded->byHiddenUnit().wholes(j, i));
                const float weight =
                    rounded->byVisibleUnit().step * rounded->byVisibleUnit().wholes(i, j);
                worst = std::max(
                    worst, std::abs(weight - std::exchange(parameters.weights(i, j), weight)));
            }
        }
        QVERIFY(worst > 0 && worst <= Rbm::kMostErrorIfFixed);

        ThreadPool pool(2);
        const Rbm near(parameters);
        Chains fast(model, {1.F, 0.9F, 0.5F}, {7});
        Chains plain = fast;
        for (int sweep = 0; sweep < 20; ++sweep) {
            fast.sweep(model, {0, 3}, pool);
            plain.sweep(near, {0, 3}, pool);
            QVERIFY(fast.visible == plain.visible && fast.hidden == plain.hidden);
            VERIFY_NEAR(fast.energy(model, 0), plain.energy(near, 0), 1e-4);
        }
        QVERIFY(!fixed(randomParameters(200, 120, 2, 3)).rounded());
        QVERIFY(!fixed(randomParameters(16, 10, 0.07, 3)).rounded());
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::SamplingTest)
#include "sampling_test.moc"
