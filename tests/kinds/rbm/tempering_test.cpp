#include "kinds/rbm/methods/parallel_tempering.h"
#include "kinds/rbm/methods/tempered_transitions.h"
#include "mcmc/tempering/ladder.h"
#include "numeric/moments.h"
#include "support/helpers.h"
#include "support/oracle.h"

namespace tempera {
namespace {

using oracle::kMostStandardErrors;

constexpr int kBatchLength = 2000;
constexpr int kScans = 100 * kBatchLength;
constexpr int kVisible = 6;

// All off or all on, with a wall between that a plain sweep all but never crosses. The modes differ
// in width, so their shares change with the temperature.
Parameters twoWells() {
    Parameters model(kVisible, 1);
    for (int unit = 0; unit < kVisible; ++unit) {
        model.weights(unit, 0) = 16;
        model.visibleBias(0, unit) = -5;
    }
    model.hiddenBias(0, 0) = -65;
    return model;
}

double shareOfUpperWell(const Parameters& model) {
    const oracle::Distribution joint = oracle::joint(model, 1);
    return std::reduce(joint.begin() + (1 << kVisible), joint.end());
}

}  // namespace

class TemperingTest : public QObject {
    Q_OBJECT

    ThreadPool pool_;

private slots:
    void wellsGetTheirExactShares_data() {
        QTest::addColumn<QString>("name");
        for (const char* name :
             {"tempered-transitions", "tempered-transitions base", "pt tuned", "pt tuned base"})
            QTest::newRow(name) << name;
    }

    void wellsGetTheirExactShares() {
        QFETCH(const QString, name);
        const Parameters parameters = twoWells();
        const Rbm model(parameters);
        const bool base = name.contains("base");
        const Method method =
            name.startsWith("pt")
                ? parallelTempering({.betas = evenBetas(8, 0), .baseRateHotEnd = base},
                                    SwapOrder::Alternating, kMostSteps)
                : temperedTransitions({.baseRateHotEnd = base}, evenBetas(8, 0));
        const auto sampler = method.start(model, {oracle::rowsOf({1, 3, 7}, kVisible)}, {5});
        oracle::Averages upper(1, kBatchLength);
        for (int step = 0; step < kScans; ++step) {
            sampler->sample(model, {}, pool_);
            upper.add({static_cast<double>(sampler->chains().hidden(0, 0))});
        }
        const double exact = shareOfUpperWell(parameters);
        VERIFY_BELOW(upper.worstScore({exact}), kMostStandardErrors);
        QVERIFY(upper.worstScore({exact + 0.06}) > kMostStandardErrors);
    }

    void tuningEvensOutTheRejections() {
        const Rbm model(twoWells());
        const auto spreadAfter = [&](std::int64_t round) {
            const auto sampler =
                parallelTempering({.betas = evenBetas(6, 0)}, SwapOrder::Alternating, round)
                    .start(model, {}, {2});
            const auto scan = [&](int count) {
                for (; count > 0; --count) sampler->sample(model, {}, pool_);
            };
            // The rounds end at 32 (2^k - 1) scans, so the second stretch lies within one.
            scan(32 * 1023);
            const Ladder before = *sampler->ladder();
            scan(30'000);
            const Ladder& after = *sampler->ladder();
            std::vector<double> shares;
            for (int pair = 0; pair + 1 < after.rungs(); ++pair) {
                shares.push_back(
                    static_cast<double>(after.accepted()[pair] - before.accepted()[pair]) / 15'000);
                if (sampler->chains().betas[pair] != static_cast<float>(after.betas()[pair]))
                    return 1.0;
            }
            return std::ranges::max(shares) - std::ranges::min(shares);
        };
        QVERIFY(spreadAfter(0) > 0.3);
        VERIFY_BELOW(spreadAfter(kMostSteps), 0.05);
    }

    void betasAreSpacedByCumulativeRejection() {
        const std::vector<double> spaced =
            betasOfEvenRejection(std::vector{1.0, 0.6, 0.4, 0.0}, std::vector{0.1, 0.2, 0.6});
        const std::vector expected{1.0, 0.4, 0.2, 0.0};
        for (std::size_t rung = 0; rung < spaced.size(); ++rung)
            VERIFY_NEAR(spaced[rung], expected[rung], 1e-12);
        // Pairs that never reject keep their places.
        VERIFY_NEAR(betasOfEvenRejection(std::vector{1.0, 0.7, 0.0}, std::vector{0.0, 0.0})[1], 0.7,
                    1e-12);
        QCOMPARE(suggestedReplicas(23), 47);
        QCOMPARE(suggestedReplicas(0), 2);
    }

    // Syed and others, non-reversible tempering: over N + 1 rungs, with S the sum of r / (1 - r).
    void roundTripsMatchTheory_data() {
        QTest::addColumn<bool>("alternating");
        QTest::newRow("alternating") << true;
        QTest::newRow("random") << false;
    }

    void roundTripsMatchTheory() {
        QFETCH(const bool, alternating);
        constexpr int kPairs = 5;
        constexpr double kRejection = 0.3;
        Ladder ladder(evenBetas(kPairs + 1, 0), 1,
                      alternating ? SwapOrder::Alternating : SwapOrder::Random, {3});
        const auto energy = [&](int rung) { return -rung * kPairs * std::log(1 - kRejection); };
        oracle::Averages trips(1, kBatchLength);
        for (int scan = 0; scan < kScans; ++scan) {
            const std::int64_t before = ladder.roundTrips();
            ladder.scan(energy, [](int, int) {});
            trips.add({static_cast<double>(ladder.roundTrips() - before)});
        }
        const double s = kPairs * kRejection / (1 - kRejection);
        VERIFY_BELOW(trips.worstScore({1 / (2 * (alternating ? 1 : kPairs) + 2 * s)}),
                     kMostStandardErrors);

        const auto times = ladder.paths().tripTimes();
        const std::vector<double> scans(times.values.begin(), times.values.end());
        const Mean time = meanOf(scans);
        VERIFY_NEAR(time.value, (kPairs + 1) * (2 * (alternating ? 1 : kPairs) + 2 * s),
                    kMostStandardErrors * time.standardError);
        // With equal rejection rates, particles are spread evenly, and the flow is antisymmetric.
        const auto flow = ladder.paths().flow();
        const auto fromCold = [&](int rung) {
            return static_cast<double>(flow.row(0)[rung]) / kScans;
        };
        for (int rung = 0; rung < kPairs; ++rung) {
            QVERIFY(fromCold(rung) > fromCold(rung + 1));
            VERIFY_NEAR(fromCold(rung) + fromCold(kPairs - rung), 1, 0.03);
        }
        const auto stays = ladder.paths().stays();
        for (const std::int64_t stay : stays.values)
            VERIFY_NEAR(static_cast<double>(stay) / kScans, 1.0 / (kPairs + 1), 0.02);
    }

    void laddersSpanTheirRange() {
        QCOMPARE(evenBetas(4, 0.25), (std::vector{1.0, 0.75, 0.5, 0.25}));
        QCOMPARE(geometricBetas(3, 0.25), (std::vector{1.0, 0.5, 0.25}));
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::TemperingTest)
#include "tempering_test.moc"
