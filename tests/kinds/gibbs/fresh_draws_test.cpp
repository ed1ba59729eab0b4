#include "engine/experiment/experiment_file.h"
#include "kinds/gibbs/samplers/sampler.h"
#include "kinds/rbm/workers/rbm_target.h"
#include "support/helpers.h"
#include "support/oracle.h"

namespace tempera {
namespace {

using oracle::Distribution;

// Two workers own one bit each of a target on two bits. A state is the first's copy, plus four
// times the second's. This is the law after one step, in which a message is handled at once.
Distribution afterStep(const Distribution& law, const Distribution& target, double transmit,
                       bool isFresh) {
    Distribution next(16);
    for (unsigned outcome = 0; outcome < 16 * 8; ++outcome) {
        const unsigned state = outcome % 16;
        const unsigned worker = outcome >> 4U & 1U;
        const unsigned bit = 1U << worker;
        const unsigned own = state >> 2 * worker & 3U;
        const unsigned other = state >> 2 * (1 - worker) & 3U;
        const unsigned kept = (outcome >> 5U & 1U) * bit;
        const unsigned sent = (outcome >> 6U) * bit;
        const auto q = [&](unsigned value) {
            return target[(own & ~bit) | value] / (target[own & ~bit] + target[own | bit]);
        };
        const double chance =
            law[state] / 2 * q(kept) * (isFresh ? q(sent) : static_cast<double>(sent == kept));
        const unsigned proposed = (other & ~bit) | sent;
        const double taken =
            transmit * std::min(1.0, target[proposed] * q(other & bit) / (target[other] * q(sent)));
        const unsigned ownPart = ((own & ~bit) | kept) << 2 * worker;
        next[ownPart | proposed << 2 * (1 - worker)] += chance * taken;
        next[ownPart | other << 2 * (1 - worker)] += chance * (1 - taken);
    }
    return next;
}

Distribution stationaryLawOfFirstCopy(const Distribution& target, bool isFresh) {
    Distribution law(16, 1.0 / 16);
    for (int step = 0; step < 5000; ++step) law = afterStep(law, target, 0.4, isFresh);
    Distribution first(4);
    for (std::size_t state = 0; state < law.size(); ++state) first[state % 4] += law[state];
    return first;
}

double varianceRatio(const std::string& sampler, Step rounds) {
    return finished(
               parseExperiment(fmt::format("kind = 'async'\nsteps = {0}\ndiagnostics.every = {0}\n"
                                           "sampler = {{ chains = 1, {1} }}",
                                           rounds, sampler)))
        .recording.arms[0]
        .series.at("variance_ratio")
        .back()
        .value;
}

}  // namespace

class FreshDrawsTest : public QObject {
    Q_OBJECT

private slots:
    void theStationaryLawIsTheTargetsOnlyWithFreshDraws() {
        Parameters model(1, 1);
        model.weights(0, 0) = 4;
        model.visibleBias(0, 0) = -1;
        model.hiddenBias(0, 0) = -1;
        const Distribution target = oracle::joint(model, 1);
        const Distribution fresh = stationaryLawOfFirstCopy(target, true);
        const Distribution shared = stationaryLawOfFirstCopy(target, false);
        for (int state = 0; state < 4; ++state) VERIFY_NEAR(fresh[state], target[state], 1e-12);

        // The sampler has that law, and the one that shares its draws has not.
        const Rbm rbm(model);
        const RbmTarget bits(rbm);
        for (const bool isFresh : {true, false}) {
            const auto chain =
                samplerWith(
                    fmt::format("sampler = {{ method = '{}', workers = 2, transmit = 0.4 }}",
                                isFresh ? "async-exact" : "async-mh"))
                    .start(bits, {{0, 0}, {5}});
            oracle::Averages visits(4, 20'000);
            WorkerLog log;
            for (int round = 0; round < 4'000'000; ++round) {
                chain->advance(bits, log);
                visits.addIndicator(
                    static_cast<std::size_t>(chain->state()[0] + 2 * chain->state()[1]));
            }
            if (isFresh) VERIFY_BELOW(visits.worstScore(fresh), oracle::kMostStandardErrors);
            QVERIFY(visits.worstScore(isFresh ? shared : fresh) > oracle::kMostStandardErrors);
        }
    }

    void theVariancesAreRightWithAndWithoutDelay() {
        for (const std::string delay : {"0", "[0, 4]"}) {
            VERIFY_NEAR(varianceRatio("method = 'async-exact', delay = " + delay, 1'000'000), 1,
                        0.02);
            QVERIFY(varianceRatio("method = 'async-mh', delay = " + delay, 1'000'000) > 1.08);
        }
    }

    void onlyTheProvedCaseIsCalledExact() {
        const auto isExact = [](const std::string& more) {
            return samplerWith("sampler = { method = 'async-exact', " + more + " }").isExact();
        };
        QVERIFY(isExact("transmit = 0.3"));
        QVERIFY(!isExact("delay = 1") && !isExact("lockstep = true"));
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::FreshDrawsTest)
#include "fresh_draws_test.moc"
