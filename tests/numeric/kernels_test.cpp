#include "numeric/kernels.h"

#include <hwy/targets.h>
#include <rapidcheck.h>

#include "kinds/rbm/model/rounded_weights.h"
#include "numeric/log_space.h"
#include "support/helpers.h"

namespace tempera {
namespace {

int anySize(int most) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(1, most + 1));
}

Matrix anyMatrix(int rows, int columns, double scale) {
    Random random({*rc::gen::arbitrary<std::uint64_t>()});
    Matrix matrix(rows, columns);
    for (int row = 0; row < rows; ++row) {
        for (float& x : matrix.row(row)) x = static_cast<float>(scale * (2 * random.uniform() - 1));
    }
    return matrix;
}

UnitMatrix anyBits(int rows, int columns) {
    const double density = *rc::gen::element(0.0, 0.1, 0.5, 1.0);
    Random random({*rc::gen::arbitrary<std::uint64_t>()});
    UnitMatrix bits(rows, columns);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column)
            bits.set(row, column, random.chance(density));
    }
    return bits;
}

// xoshiro128+ as its authors state it, on one lane.
double naiveUniform(LaneRandom& stream, int lane) {
    const auto s = [&](int word) -> std::uint32_t& { return stream.state[word * kLanes + lane]; };
    const std::uint32_t result = s(0) + s(3);
    const std::uint32_t t = s(1) << 9U;
    s(2) ^= s(0);
    s(3) ^= s(1);
    s(1) ^= s(2);
    s(0) ^= s(3);
    s(2) ^= t;
    s(3) = std::rotl(s(3), 11);
    return ((result >> 9U) + 0.5) * 0x1p-23;
}

std::vector<Range> anyStrips(int columns) {
    if (columns < kStripColumns * 3 / 2 || *rc::gen::arbitrary<bool>()) return {kAllColumns};
    return {{kStripColumns, kAllColumns.end}, {0, kStripColumns}};
}

// The largest distance of these sums from those of the terms, found one by one.
template <class Term>
double worstSum(const UnitMatrix& selectors, Range rows, const Term& term, const Matrix& sums) {
    double worst = 0;
    for (int r = rows.begin; r < rows.end; ++r) {
        for (int j = 0; j < sums.columns(); ++j) {
            double sum = 0;
            forEachOn(selectors.row(r), [&](int i) { sum += term(i, j); });
            worst = std::max(worst, std::abs(sums(r, j) - sum));
        }
    }
    return worst;
}

}  // namespace

// Every test runs once for each instruction set that this machine has.
class KernelsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<qint64>("target");
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            QTest::newRow(hwy::TargetName(target)) << qint64{target};
        }
    }

    void init() {
        QFETCH_GLOBAL(const qint64, target);
        hwy::SetSupportedTargetsForTest(target);
    }

    void sumsRowsInOrder() {
        QVERIFY(rc::check([] {
            const int rows = anySize(*rc::gen::element(5, 30, 30, 450));
            const Matrix terms = anyMatrix(anySize(rows > 30 ? 70 : *rc::gen::element(26, 200)),
                                           anySize(*rc::gen::element(17, 250)), 3);
            const Matrix start = anyMatrix(1, terms.columns(), *rc::gen::element(0, 3));
            const UnitMatrix selectors = anyBits(rows, terms.rows());
            const Range range{anySize(rows) - 1, rows};
            Matrix out = anyMatrix(rows, terms.columns(), 1);
            Matrix expected = out;
            for (int r = range.begin; r < range.end; ++r) {
                for (int j = 0; j < terms.columns(); ++j) {
                    expected(r, j) = start(0, j);
                    for (int i = 0; i < terms.rows(); ++i) {
                        if (selectors(r, i)) expected(r, j) += terms(i, j);
                    }
                }
            }
            for (const Range columns : anyStrips(terms.columns())) {
                kernels::sumRows(selectors, terms,
                                 start(0, 0) == 0 ? std::span<const float>() : start.row(0), out,
                                 range, columns);
            }
            RC_ASSERT(out == expected);
        }));
    }

    void addsWeightedRows() {
        QVERIFY(rc::check([] {
            const Matrix factors = anyMatrix(anySize(30), anySize(20), 1);
            const Matrix terms = anyMatrix(factors.columns() + 2, anySize(300), 1);
            const Matrix before = anyMatrix(factors.rows() + 2, terms.columns(), 1);
            Matrix out = before;
            for (const Range columns : anyStrips(terms.columns()))
                kernels::addWeightedRows(factors, terms, 2, out, 1, columns);
            double worst = 0;
            for (int cell = 0; cell < out.rows() * out.columns(); ++cell) {
                const auto [r, j] = std::div(cell, out.columns());
                double sum = before(r, j);
                for (int k = 0; k < factors.columns() && r > 0 && r <= factors.rows(); ++k)
                    sum += double{factors(r - 1, k)} * terms(2 + k, j);
                worst = std::max(worst, std::abs(out(r, j) - sum));
            }
            RC_ASSERT(worst < 1e-5);
        }));
    }

    void sumsRoundedRowsExactlyOverTheWholeRange() {
        QVERIFY(rc::check([] {
            const int rows = anySize(*rc::gen::element(5, 40, 170));
            Matrix terms = anyMatrix(anySize(rows > 40 ? 70 : 200), anySize(300), 3);
            // With one sign, the sums of none and of all lie at the two ends of the range.
            const float sign = *rc::gen::element(0.F, 1.F, -1.F);
            for (int i = 0; i < terms.rows() && sign != 0; ++i) {
                for (float& term : terms.row(i)) term = std::copysign(term, sign);
            }
            const float step = RoundedWeights::leastStepFor(terms);
            RoundedWeights both(terms.rows(), terms.columns());
            ThreadPool pool;
            RC_ASSERT(!both.take(terms, 0.9F * step, pool));
            RC_ASSERT(both.take(terms, step, pool));
            const RoundedMatrix& rounded = both.byVisibleUnit();
            bool isNearest = true;
            for (int cell = 0; cell < terms.rows() * terms.columns(); ++cell) {
                const auto [i, j] = std::div(cell, terms.columns());
                isNearest &= std::abs(rounded.wholes(i, j) - 1.0 * terms(i, j) / step) < 0.51 &&
                             rounded.wholes(i, j) == both.byHiddenUnit().wholes(j, i);
            }
            RC_ASSERT(isNearest);

            // The later sums go on from the earlier ones, where few units have changed.
            UnitMatrix selectors = anyBits(rows, terms.rows());
            const Matrix zeros(1, terms.columns());
            Matrix out(rows, terms.columns());
            KeptSums kept(rows, terms.rows(), terms.columns());
            Random random({1});
            for (int sweep = 0; sweep < 3; ++sweep) {
                const Range range{anySize(rows) - 1, rows};
                for (const Range columns : anyStrips(terms.columns()))
                    kernels::sumRoundedRows(selectors, rounded, zeros.row(0), out, range, columns,
                                            &kept);
                kept.confirm(selectors, rounded, range);
                RC_ASSERT(worstSum(
                              selectors, range,
                              [&](int i, int j) { return 1.0 * step * rounded.wholes(i, j); },
                              out) < 0.1 * step);
                for (int flip = 0; flip < 4 * rows; ++flip)
                    selectors.set(random.below(rows), random.below(terms.rows()),
                                  random.chance(0.5));
            }
        }));
    }

    void blendsTheSumsOfRoundedSigmoids() {
        QVERIFY(rc::check([] {
            const Matrix inputs = anyMatrix(anySize(100), anySize(300), *rc::gen::element(3, 100));
            WholeMatrix means(inputs.rows(), inputs.columns());
            const UnitMatrix selectors = anyBits(anySize(*rc::gen::element(5, 170)), inputs.rows());
            Matrix out(selectors.rows(), inputs.columns());
            double worst = 0;
            for (int row = 0; row < inputs.rows(); ++row) {
                kernels::roundSigmoids(inputs, row, -300, 0.25F, means);
                for (int j = 0; j < inputs.columns(); ++j)
                    worst = std::max(
                        worst, std::abs(means(row, j) + 300 * sigmoid(inputs(row, j)) - 0.25));
            }
            RC_ASSERT(worst < 0.5 + 300 * 2e-5);
            for (const Range columns : anyStrips(inputs.columns())) {
                kernels::blendWholeRows(selectors, means, {0, 4}, out, out.allRows(), columns);
                kernels::blendWholeRows(selectors, means, {0.5F, -1}, out, out.allRows(), columns);
            }
            RC_ASSERT(worstSum(selectors, out.allRows(), means, out) == 0);
        }));
    }

    // Saved runs go on from these streams. The values are those of the authors' Random123.
    void streamsArePhilox() {
        QCOMPARE(Random({0, static_cast<Purpose>(0)}).bits(), std::uint64_t{0x16554D9ECA36314C});
        Random random({0x243F6A8885A308D3, Purpose::Chain, 0x13198A2E03707344, 7});
        QCOMPARE(random.bits(), std::uint64_t{0x46BD66310A02C891});
        QCOMPARE(random.bits(), std::uint64_t{0x416FF689E8F26223});
    }

    void drawsLikeTheNaiveGenerator() {
        QVERIFY(rc::check([] {
            const Matrix input =
                anyMatrix(1, anySize(200), *rc::gen::element(1.0, 8.0, 200.0, 1e20));
            const std::vector betas{*rc::gen::element(0.F, 0.3F, 1.F)};
            std::vector streams{LaneRandom({*rc::gen::arbitrary<std::uint64_t>()})};
            LaneRandom naive = streams[0];
            UnitMatrix out = anyBits(1, input.columns());
            kernels::drawUnits(input, betas, streams, out, {0, 1});
            for (int j = 0; j < input.paddedColumns(); ++j) {
                const double u = naiveUniform(naive, j % kLanes);
                const double p = j < input.columns() ? sigmoid(betas[0] * input(0, j)) : 0;
                if (std::abs(u - p) > 1e-6) RC_ASSERT(out(0, j) == (u < p));
            }
            RC_ASSERT(streams[0] == naive);
        }));
    }

    void sigmoidAndSoftplusHoldAtAnySize() {
        QVERIFY(rc::check([] {
            // exp overflows single precision near 88.
            const Matrix input =
                anyMatrix(2, anySize(1500), *rc::gen::element(0.01, 3.0, 95.0, 1e25));
            Matrix means = input;
            kernels::scaledSigmoid(means, -0.5F, {0, 1});
            double expected = 0;
            for (int j = 0; j < input.columns(); ++j) {
                RC_ASSERT(std::abs(means(0, j) + 0.5 * sigmoid(input(0, j))) < 2e-7);
                expected += softplus(input(0, j) - input(1, j));
            }
            for (int j = input.columns(); j < input.paddedColumns(); ++j)
                RC_ASSERT(means(0, j) == 0);
            const double sum = kernels::sumSoftplus(input.row(0), -1, input.row(1));
            RC_ASSERT(std::abs(sum - expected) < 2e-6 * (expected + input.columns()));
        }));
    }

    void sumsWhereOn() {
        QVERIFY(rc::check([] {
            const Matrix values = anyMatrix(1, anySize(300), 1);
            const UnitMatrix bits = anyBits(1, values.columns());
            double expected = 0;
            for (int j = 0; j < values.columns(); ++j) expected += bits(0, j) ? values(0, j) : 0;
            RC_ASSERT(std::abs(kernels::sumWhereOn(bits.row(0), values.row(0)) - expected) < 1e-4);

            std::vector<double> asNumbers(values.columns());
            forEachOn(bits.row(0), [&](int j) { asNumbers[j] = 1; });
            RC_ASSERT(std::abs(kernels::dot(values.row(0), asNumbers) - expected) < 1e-9);
        }));
    }

    void combinesAndNoticesWhatIsNotFinite() {
        QVERIFY(rc::check([] {
            Matrix x = anyMatrix(anySize(4), anySize(70), 1);
            const Matrix y = anyMatrix(x.rows(), x.columns(), 1);
            const int row = anySize(x.rows()) - 1;
            const int column = anySize(x.columns()) - 1;
            Matrix out = y;
            RC_ASSERT(kernels::combine(2, x, -0.25F, out, out, x.allRows()));
            RC_ASSERT(out(row, column) == 2 * x(row, column) - 0.25F * y(row, column));
            x(row, column) = *rc::gen::element(std::nanf(""), -HUGE_VALF, 1e35F);
            RC_ASSERT_FALSE(kernels::combine(2, x, 1, y, out, x.allRows()));
        }));
    }

    void transposesInParts() {
        QVERIFY(rc::check([] {
            const Matrix in = anyMatrix(anySize(50), anySize(50), 1);
            Matrix out(in.columns(), in.rows());
            const int split = anySize(out.rows());
            kernels::transpose(in, out, {split, out.rows()});
            kernels::transpose(in, out, {0, split});
            for (int i = 0; i < in.rows(); ++i) {
                for (int j = 0; j < in.columns(); ++j) RC_ASSERT(out(j, i) == in(i, j));
            }
        }));
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::KernelsTest)
#include "kernels_test.moc"
