#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <random>

#include "mcmc/diagnostics/autocorrelation.h"
#include "mcmc/diagnostics/convergence.h"
#include "mcmc/diagnostics/rank_normalization.h"
#include "mcmc/short_frames.h"
#include "support/helpers.h"

namespace tempera {
namespace {

struct Recurrence {
    int chains = 4;
    int draws = 1000;
    int keptPerMille = 0;
    int spread = 1000003;
    int shift = 0;  // Of each chain from the one before.
    int widen = 0;
};

// Whole numbers, so that R makes the very same. With s <- 1, and x <- 0 for each chain c from 0:
//   s <- (s * 48271) %% 2147483647; x <- (x * kept) %/% 1000 + s %% spread
//   draw <- x * (1 + widen * c) + shift * c
Draws drawsOf(const Recurrence& recipe) {
    std::minstd_rand next(1);
    Draws draws(recipe.chains);
    for (int chain = 0; chain < recipe.chains; ++chain) {
        std::int64_t x = 0;
        for (int i = 0; i < recipe.draws; ++i) {
            x = x * recipe.keptPerMille / 1000 + static_cast<std::int64_t>(next() % recipe.spread);
            draws[chain].push_back(
                static_cast<double>(x * (1 + recipe.widen * chain) + recipe.shift * chain));
        }
    }
    return draws;
}

// Gaussian AR(1) with unit innovations, stationary from its first draw.
Draws autoregressive(int chains, int length, double rho) {
    std::mt19937 next(1);
    const auto uniform = [&] { return (static_cast<double>(next()) + 0.5) / 4294967296.0; };
    const auto normal = [&] {
        const double radius = std::sqrt(-2 * std::log(uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    };
    Draws draws(chains);
    for (auto& chain : draws) {
        chain.push_back(normal() / std::sqrt(1 - rho * rho));
        while (std::ssize(chain) < length) chain.push_back(rho * chain.back() + normal());
    }
    return draws;
}

std::string verdictOn(const Draws& draws, const MixingLimits& limits = {}) {
    const Diagnosis found = diagnose(draws, limits);
    return fmt::format("{}: {}", nameOf(found.verdict), found.reason);
}

struct Pinned {
    Recurrence recipe;
    std::array<double, 6> figures;  // mean, sd, rhat, ess_bulk, ess_tail, mcse_mean
};

// From R's posterior 1.4.0.
const std::vector<Pinned> kPinned{
    {{4, 1000, 500},
     {995202.16375, 329212.967441, 0.999653913071, 1345.80121647, 2092.79438993, 8950.61366792}},
    // Odd, and slow enough to need the FFT.
    {{4, 1001, 995},
     {80395641.9276, 24678862.08, 1.76151062064, 6.01312972569, 58.8696685015, 8799825.35939}},
    // Apart; then with one centre and two widths, which only the folded R-hat sees.
    {{4, 500, 0, 1001, 300},
     {945.7055, 453.152620448, 1.58465683056, 6.89095861732, 29.3525896587, 174.772686011}},
    {{2, 501, 0, 1001, -1000, 2},
     {495.01996008, 656.554746739, 1.23420796726, 822.600379676, 136.618344613, 22.3771015917}},
    // Counts and bits.
    {{4, 1000, 600, 4},
     {2.65375, 1.4367940116, 0.999815159178, 1056.1085559, 2155.00092512, 0.0442845081105}},
    {{4, 1000, 0, 2},
     {0.5165, 0.499790153514, 1.00002662329, 3757.06862427, NAN, 0.00815385777427}},
    // Single, and short.
    {{1, 999, 300},
     {703863.351351, 304164.199245, 0.999821950777, 523.528506796, 778.655430534, 13024.631291}},
    {{3, 9}, {538530.62963, 279932.485409, 0.951693229177, 12, 12, 80809.5479029}},
    {{4, 13, 500},
     {931484.923077, 323654.022023, 1.04348865169, 38.8953308665, 66.2068965517, 52058.0531501}},
};

}  // namespace

class ConvergenceTest : public QObject {
    Q_OBJECT

private slots:
    void figuresAreThoseOfR() {
        for (const auto& [recipe, expected] : kPinned) {
            const Diagnosis found = diagnose(drawsOf(recipe));
            const std::array figures{found.mean,    found.sd,      found.rhat,
                                     found.essBulk, found.essTail, found.mcseMean};
            for (std::size_t i = 0; i < figures.size(); ++i) {
                QCOMPARE(std::isnan(figures[i]), std::isnan(expected[i]));
                if (!std::isnan(expected[i])) VERIFY_NEAR(figures[i] / expected[i], 1, 1e-10);
            }
        }
    }

    void essOfAnAutoregressionIsItsClosedForm() {
        constexpr double kDraws = 4 * 25'000;
        for (const double rho : {0.0, 0.5, 0.9}) {
            const Diagnosis found = diagnose(autoregressive(4, 25'000, rho));
            const double time = (1 + rho) / (1 - rho);
            // Madras and Sokal's relative error for a window of three autocorrelation times.
            const double error = std::sqrt(2 * (6 * time + 1) / kDraws);
            VERIFY_NEAR(found.essBulk * time / kDraws, 1, 3 * error);
            VERIFY_NEAR(found.mcseMean * (1 - rho) * std::sqrt(kDraws), 1, 2 * error);
        }
    }

    // The first variable mixes, the second creeps, and the third has no known sd.
    void aTraceIsShortenedByLessThanCanBeSeen() {
        const std::vector<double> noise = autoregressive(1, 300, 0.5)[0];
        Tensor<float> trace{{3, 1, 300}, {}};
        for (const double scale : {1.0, 1e-6, 1.0}) {
            for (const double draw : noise)
                trace.values.push_back(static_cast<float>(scale * draw));
        }
        const Tensor<float> shorter = shortenedTrace(trace, {{.sd = 1}, {.sd = 1}, {}});
        QVERIFY(!std::ranges::equal(shorter.row(0), trace.row(0)));
        QVERIFY(std::ranges::equal(shorter.row(2), trace.row(2)));
        for (int draw = 0; draw < 300; ++draw) {
            VERIFY_NEAR(shorter.row(0)[draw], trace.row(0)[draw], 1.0 / 4096);
            VERIFY_NEAR(shorter.row(1)[draw], trace.row(1)[draw], 1e-6 / 512);
        }
    }

    void antitheticChainsGainButOnlyUpToTheCap() {
        VERIFY_NEAR(diagnose(autoregressive(4, 2500, -0.7)).essBulk, 10'000 * 4, 1e-6);
    }

    void autocorrelationOfAnAutoregressionIsGeometric() {
        const std::vector<double> found = autocorrelation(autoregressive(1, 50'000, 0.8)[0], 20);
        const double error = std::sqrt((1 + 0.64) / (1 - 0.64) / 50'000);  // Bartlett's bound.
        QCOMPARE(std::ssize(found), 21);
        for (int lag = 0; lag <= 20; ++lag) VERIFY_NEAR(found[lag], std::pow(0.8, lag), 3 * error);
    }

    void autocorrelationOfShortChains() {
        const std::vector<double> found = autocorrelation(std::array{1.0, 2.0, 3.0, 4.0}, 4);
        const std::array expected{1.0, 0.25, -0.3, -0.45};
        for (int lag = 0; lag < 4; ++lag) VERIFY_NEAR(found[lag], expected[lag], 1e-14);
        QVERIFY(std::isnan(found[4]));
        for (const auto& chain : Draws{{}, {1}, {0.1, 0.1, 0.1}, {1, HUGE_VAL, 2}}) {
            QVERIFY(std::isnan(autocorrelation(chain, 2)[0]));
        }
    }

    void normalScoresInvertTheNormalDistribution() {
        const std::vector<double> values = autoregressive(1, 20'000, 0)[0];
        const SortedDraws sorted = sortedDraws(values);
        QVERIFY(std::ranges::is_sorted(sorted, {}, &PlacedDraw::value));
        const std::vector<double> scores = normalScores(sorted);
        for (int i = 0; i < 20'000; ++i) {
            const double share = std::erfc(-scores[sorted[i].place] / std::numbers::sqrt2) / 2;
            VERIFY_NEAR(share * 20'000.25 / (i + 0.625), 1, 1e-13);
        }
    }

    void unitsDoNotMatter() {
        const Diagnosis plain = diagnose(drawsOf({}));
        for (const int exponent : {-900, 900}) {
            Draws draws = drawsOf({});
            for (auto& chain : draws) {
                for (double& draw : chain) draw = std::ldexp(draw, exponent);
            }
            const Diagnosis scaled = diagnose(draws);
            QCOMPARE(scaled.rhat, plain.rhat);
            QCOMPARE(std::ldexp(scaled.mcseMean, -exponent), plain.mcseMean);
        }
    }

    void verdictsFollowTheLimits() {
        VERIFY_SAYS(verdictOn(drawsOf({})), "ok: ");
        VERIFY_SAYS(verdictOn(drawsOf({4, 500, 0, 1001, 300})), "not-mixed: the chains disagree");
        const Draws mixed = drawsOf({4, 1000, 500});
        VERIFY_SAYS(verdictOn(mixed, {1.01, 336}), "ok: ");
        VERIFY_SAYS(verdictOn(mixed, {1.01, 337}),
                    "too-few-draws: the bulk ESS is 1345, under the 1348");
        VERIFY_SAYS(verdictOn(drawsOf({2, 501, 0, 1001, -1000, 2}), {1.3, 100}),
                    "too-few-draws: the tail ESS is 136");
    }

    void tiesDoNotSpoilTheVerdict() {
        Draws bits = drawsOf({4, 1000, 0, 2});
        VERIFY_SAYS(verdictOn(bits), "ok: ");
        // Exactly half are ones, so all lie equally far from the median.
        bits.resize(2);
        std::ranges::transform(bits[0], bits[1].begin(), [](double bit) { return 1 - bit; });
        VERIFY_NEAR(diagnose(bits).rhat, 1, 0.01);
    }

    void degenerateDrawsAreNamed() {
        const std::vector<double> still(100, 0.1);
        VERIFY_SAYS(verdictOn({still, still}), "constant: every draw is 0.1");
        VERIFY_SAYS(verdictOn({still, std::vector(100, 0.3)}), "stuck: 2 of the 2 chains");
        QVERIFY(std::isnan(diagnose({still, std::vector(100, 0.3)}).rhat));
        Draws draws = drawsOf({3, 100});
        draws[1] = still;
        VERIFY_SAYS(verdictOn(draws), "stuck: chain 2 never moves from 0.1");
        for (const double bad : {std::nan(""), -HUGE_VAL}) {
            draws[2].back() = bad;
            VERIFY_SAYS(verdictOn(draws), "not-finite: chain 3");
            QVERIFY(std::isnan(diagnose(draws).mean));
        }
        std::vector<double> jump = still;
        jump.resize(200, 5);
        VERIFY_SAYS(verdictOn({jump}), "not-mixed: the halves of the chain never meet");
    }

    void shortSingleAndUnequalChainsSaySo() {
        VERIFY_SAYS(verdictOn({}), "too-few-draws");
        for (int length = 0; length < 12; ++length) {
            VERIFY_SAYS(verdictOn(drawsOf({1, length})), "too short to judge");
            VERIFY_SAYS(verdictOn(drawsOf({4, length}), {9, 0}), "too-few-draws");
        }
        VERIFY_SAYS(verdictOn(drawsOf({1, 999})), "one chain cannot show");
        Draws unequal = drawsOf({});
        unequal[2].resize(1500, 1e9);
        QCOMPARE(diagnose(unequal).essBulk, diagnose(drawsOf({})).essBulk);
        VERIFY_SAYS(verdictOn(unequal), "the first 1,000 draws of each chain");
    }

    void rankHistogramsSpreadTies() {
        QCOMPARE(rankHistogram({{1, 2}, {4, 3}}, 2), Draws({{1, 0}, {0, 1}}));
        QCOMPARE(rankHistogram({{0.0, -0.0, 0.0}, {-0.0}}, 4)[1], std::vector(4, 0.25));
        // The three zeros share three quarters of the ranks.
        const Draws shares = rankHistogram({{0, 0}, {0, 1}}, 2);
        QCOMPARE(shares[0][0], 2.0 / 3);
        QCOMPARE(shares[1][1], 2.0 / 3);
        QVERIFY(std::isnan(rankHistogram({{1, NAN}, {2, 3}}, 2)[1][0]));
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::ConvergenceTest)
#include "convergence_test.moc"
