#include "rbm/gradient.h"
#include "rbm/methods.h"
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

SamplerOptions optionsNamed(const QString& name) {
    SamplerOptions options{.method = name.section(' ', 0, 0).toStdString(), .chains = 2};
    if (options.method == "cd") options.chains = static_cast<int>(kData.size());
    if (options.method == "pt") options.betas = evenBetas(4, 0);
    if (name.contains("geometric")) options.betas = geometricBetas(3, 0.2);
    if (name.contains("random")) options.swapOrder = SwapOrder::Random;
    if (name.contains("k=3")) options.sweeps = 3;
    options.averageSteps = name.contains("averaged");
    return options;
}

void addRows(std::initializer_list<const char*> names) {
    QTest::addColumn<QString>("name");
    for (const char* name : names) QTest::newRow(name) << name;
}

// The joint states that each chain visits, whatever its temperature.
std::vector<oracle::Averages> visits(NegativePhase& sampler, const Rbm& model) {
    Workers workers;
    const BitMatrix batch = oracle::rowsOf(kData, kVisible);
    const Chains& chains = sampler.chains();
    std::vector<oracle::Averages> counts(chains.size(), {1U << (kVisible + kHidden), kBatchLength});
    for (int update = 0; update < kUpdates; ++update) {
        sampler.sample(model, batch, workers);
        for (int row = 0; row < chains.size(); ++row) {
            counts[row].addIndicator(chains.visible.row(row)[0] | chains.hidden.row(row)[0]
                                                                      << kVisible);
        }
    }
    return counts;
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
        addRows({"pcd", "pcd k=3", "fpcd", "pt", "pt random", "pt geometric k=3"});
    }

    void frequenciesMatchEnumeration() {
        QFETCH(const QString, name);
        const auto sampler = makeNegativePhase(model_, optionsNamed(name), {1});
        const auto counts = visits(*sampler, model_);
        for (std::size_t row = 0; row < counts.size(); ++row) {
            const double beta = sampler->chains().betas[row];
            VERIFY_BELOW(counts[row].worstScore(oracle::joint(parameters_, beta)),
                         kMostStandardErrors);
            // The test is sharp enough to tell a temperature that is a little off.
            QVERIFY(counts[row].worstScore(oracle::joint(parameters_, beta + 0.08)) >
                    kMostStandardErrors);
        }
    }

    void fastPcdSamplesUnderSlowPlusFast() {
        Workers workers;
        const auto sampler =
            makeNegativePhase(model_, {.method = "fpcd", .fastRate = 0.5, .fastDecay = 0.25}, {1});
        const Parameters push = oracle::irregularModel(kVisible, kHidden, 1, 8);
        sampler->learn(push, workers);
        sampler->learn(push, workers);
        Parameters sum = parameters_;
        sum.assign(1, parameters_, 0.5F * (1 + 0.25F), push, workers);
        VERIFY_BELOW(visits(*sampler, model_)[0].worstScore(oracle::joint(sum, 1)),
                     kMostStandardErrors);
    }

    void averageGradientMatchesEnumeration_data() {
        addRows({"pcd", "pcd k=3 averaged", "pt", "pt random k=3 averaged", "cd", "cd k=3",
                 "cd k=3 averaged"});
    }

    void averageGradientMatchesEnumeration() {
        QFETCH(const QString, name);
        const SamplerOptions options = optionsNamed(name);
        const auto sampler = makeNegativePhase(model_, options, {2});
        const BitMatrix batch = oracle::rowsOf(kData, kVisible);
        Workers workers;
        GradientEstimator estimator;
        Parameters gradient(kVisible, kHidden);
        oracle::Averages average(oracle::flattened(gradient).size(), kBatchLength);
        for (int update = 0; update < kUpdates; ++update) {
            estimator.estimate(model_, batch, model_, sampler->sample(model_, batch, workers),
                               gradient, workers);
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
        const bool isCd = options.method == "cd";
        VERIFY_BELOW(average.worstScore(gradientAgainst(parameters_, isCd ? used : exact)),
                     kMostStandardErrors);
        if (options.sweeps == 1 || options.averageSteps) {
            // CD's bias is large enough for this test to see.
            QVERIFY(average.worstScore(gradientAgainst(parameters_, isCd ? exact : used)) >
                    kMostStandardErrors);
        }
    }

    void energyIsThatOfTheState() {
        const Parameters parameters = oracle::irregularModel(37, 21, 1, 3);
        const Rbm model(parameters);
        Workers workers;
        Chains chains(model, {1, 0.5F, 0}, {1});
        chains.sweep(model, {0, 3}, workers);
        for (int row = 0; row < 3; ++row) {
            VERIFY_NEAR(
                chains.energy(model, row),
                oracle::energy(parameters, chains.visible.row(row)[0], chains.hidden.row(row)[0]),
                1e-4);
        }
    }

    // Syed and others, non-reversible tempering: over N + 1 rungs, with S the sum of r / (1 - r).
    void roundTripsMatchTheory_data() { addRows({"alternating", "random"}); }

    void roundTripsMatchTheory() {
        QFETCH(const QString, name);
        constexpr int kPairs = 5;
        constexpr double kRejection = 0.3;
        const bool alternating = name == "alternating";
        Ladder ladder(evenBetas(kPairs + 1, 0), 1,
                      alternating ? SwapOrder::Alternating : SwapOrder::Random, {3});
        const auto energy = [&](int rung) { return -rung * kPairs * std::log(1 - kRejection); };
        oracle::Averages trips(1, kBatchLength);
        for (int scan = 0; scan < kUpdates; ++scan) {
            const std::int64_t before = ladder.roundTrips();
            ladder.scan(energy, [](int, int) {});
            trips.add({static_cast<double>(ladder.roundTrips() - before)});
        }
        const double s = kPairs * kRejection / (1 - kRejection);
        VERIFY_BELOW(trips.worstScore({1 / (2 * (alternating ? 1 : kPairs) + 2 * s)}),
                     kMostStandardErrors);
    }

    void laddersSpanTheirRange() {
        QCOMPARE(evenBetas(4, 0.25), (std::vector{1.0, 0.75, 0.5, 0.25}));
        QCOMPARE(geometricBetas(3, 0.25), (std::vector{1.0, 0.5, 0.25}));
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::SamplingTest)
#include "sampling_test.moc"
