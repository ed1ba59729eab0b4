#include "kinds/rbm/likelihood/annealing.h"
#include "kinds/rbm/likelihood/exact.h"
#include "kinds/rbm/likelihood/proxies.h"
#include "kinds/rbm/methods/exact_gradient.h"
#include "kinds/rbm/methods/parallel_tempering.h"
#include "kinds/rbm/methods/tempered_transitions.h"
#include "kinds/rbm/stack/footing.h"
#include "kinds/rbm/training/trainer.h"
#include "kinds/rbm/uses/clamped_chains.h"
#include "support/helpers.h"
#include "support/oracle.h"

namespace tempera {
namespace {

using Levels = std::vector<double>;
using oracle::kMostStandardErrors;

constexpr int kHiddenUnits = 3;

// Binary units, categorical ones, Gaussian ones, and a table of all three.
VisibleLayer layerNamed(const QString& name) {
    if (name == "binary") return 4;
    if (name == "categorical") return {7, {{3, 4}}};
    if (name == "gaussian") return {2, {{}, {{10, 2}, {-1, 0.25}}}};
    return {6, {{3}, {{5, 3}}}};
}

Parameters irregular(const VisibleLayer& layer, std::uint64_t seed, int hidden = kHiddenUnits) {
    const Parameters bits =
        oracle::irregularModel(layer.width(), hidden, hidden == 1 ? 1 : 1.2, seed);
    Parameters model(layer, hidden);
    if (hidden > 1) model.weights = bits.weights;
    if (hidden > 1) model.hiddenBias = bits.hiddenBias;
    model.visibleBias = bits.visibleBias;
    for (int real = 0; real < layer.reals(); ++real)
        model.logVariance(0, real) = 0.2F * static_cast<float>(real + hidden) - 0.7F;
    return model;
}

// Every discrete state, with each real value on a grid so fine that sums are integrals.
constexpr double kGridStep = 0.4;
std::vector<Levels> allStates(const VisibleLayer& layer) {
    std::vector<Levels> states{{}};
    const auto extend = [&](const std::vector<Levels>& parts) {
        std::vector<Levels> longer;
        for (const Levels& state : states) {
            for (const Levels& part : parts)
                std::ranges::copy(part, std::back_inserter(longer.emplace_back(state)));
        }
        states = longer;
    };
    for (int bit = 0; bit < layer.layout().binaryOf(layer.width()); ++bit) extend({{0}, {1}});
    for (const int size : layer.layout().siteSizes()) {
        std::vector parts(size, Levels(size));
        for (int value = 0; value < size; ++value) parts[value][value] = 1;
        extend(parts);
    }
    std::vector<Levels> grid(51);
    for (int point = -25; Levels & value : grid) value = {kGridStep * point++};
    for (int real = 0; real < layer.reals(); ++real) extend(grid);
    return states;
}

double energyOf(const Parameters& model, const Levels& visible, unsigned hidden) {
    const int bits = model.visible() - model.layer.reals();
    double energy = 0;
    for (int j = 0; j < model.hidden(); ++j)
        energy -= (hidden >> j & 1U) * double{model.hiddenBias(0, j)};
    for (int i = 0; i < model.visible(); ++i) {
        const double variance = i < bits ? 1 : std::exp(double{model.logVariance(0, i - bits)});
        energy += i < bits ? -model.visibleBias(0, i) * visible[i]
                           : std::pow(visible[i] - model.visibleBias(0, i), 2) / (2 * variance);
        for (int j = 0; j < model.hidden(); ++j)
            energy -= (hidden >> j & 1U) * double{model.weights(i, j)} * visible[i] / variance;
    }
    return energy;
}

double weightOf(const Parameters& model, const Levels& visible, double beta = 1,
                const Parameters* hot = nullptr) {
    double weight = 0;
    for (unsigned hidden = 0; hidden < 1U << model.hidden(); ++hidden)
        weight += std::exp(-beta * energyOf(model, visible, hidden) -
                           (hot ? (1 - beta) * energyOf(*hot, visible, 0) : 0));
    return weight;
}

// In the data's own units.
double logPartitionOf(const Parameters& model) {
    double sum = 0;
    for (const Levels& state : allStates(model.layer)) sum += weightOf(model, state);
    for (const auto& column : model.layer.layout().standardisations()) sum *= kGridStep * column.sd;
    return std::log(sum);
}

// Each level, and the product of each with the last.
Levels momentsOf(Levels state) {
    const std::size_t units = state.size();
    for (std::size_t unit = 0; unit < units; ++unit)
        state.push_back(state[unit] * state[units - 1]);
    return state;
}

template <class Weight>
Levels exactMoments(const std::vector<Levels>& states, const Weight& weight) {
    Levels sums(2 * states[0].size());
    double total = 0;
    for (const Levels& state : states) {
        const double own = weight(state);
        total += own;
        std::ranges::transform(sums, momentsOf(state), sums.begin(),
                               [&](double sum, double value) { return sum + own * value; });
    }
    for (double& sum : sums) sum /= total;
    return sums;
}

Levels levelsIn(const UnitMatrix& states, int row) {
    Levels levels(states.columns());
    for (int unit = 0; unit < states.columns(); ++unit) levels[unit] = states.value(row, unit);
    return levels;
}

Examples someData(const VisibleLayer& layer, int rows) {
    ThreadPool pool;
    return {cooledChains(Rbm(irregular(layer, 9)), rows, 20, {4}, pool).visible};
}

double logLikelihoodOf(const Parameters& model, const UnitMatrix& data) {
    double sum = 0;
    for (int row = 0; row < data.rows(); ++row)
        sum += std::log(weightOf(model, levelsIn(data, row)));
    return sum / data.rows() - logPartitionOf(model);
}

// Constant moments have no standard error, so each gets the same small noise.
class Moments {
public:
    explicit Moments(int units) : averages_(std::size_t{2} * units, 200) {}

    void add(const UnitMatrix& states, int row) {
        Levels values = momentsOf(levelsIn(states, row));
        const double noise = 1e-3 * random_.normal();
        for (double& value : values) value += noise;
        averages_.add(values);
    }
    double score(const Levels& exact) const { return averages_.worstScore(exact); }

    static constexpr int kDraws = 20'000;

private:
    oracle::Averages averages_;
    QuickRandom random_{{8}};
};

}  // namespace

class UnitsTest : public QObject {
    Q_OBJECT

    ThreadPool pool_;

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("type");
        for (const char* type : {"binary", "categorical", "gaussian", "mixed"})
            QTest::newRow(type) << type;
    }

    void everyRungOfALadderHasItsTemperedLaw() {
        QFETCH_GLOBAL(const QString, type);
        const VisibleLayer layer = layerNamed(type);
        const Rbm model(irregular(layer, 2));
        const Examples data = someData(layer, 30);
        const std::vector betas{1.0, 0.6, 0.25, 0.0};
        for (const bool hasBaseRates : {false, true}) {
            const Parameters hot =
                hasBaseRates ? independentModel(layer, data) : Parameters(layer, 1);
            const auto ladder = parallelTempering({.betas = betas, .baseRateHotEnd = hasBaseRates})
                                    .start(model, data, {3});
            std::vector rungs(betas.size(), Moments(layer.width()));
            for (int draw = 0; draw < Moments::kDraws; ++draw) {
                ladder->sample(model, {}, pool_);
                for (int rung = 0; Moments & moments : rungs)
                    moments.add(ladder->chains().visible, rung++);
            }
            const auto exactAt = [&](double beta) {
                return exactMoments(allStates(layer), [&](const Levels& state) {
                    return weightOf(model.parameters(), state, beta, &hot);
                });
            };
            for (std::size_t rung = 0; rung < betas.size(); ++rung)
                VERIFY_BELOW(rungs[rung].score(exactAt(betas[rung])), kMostStandardErrors);
            QVERIFY(rungs[1].score(exactAt(0.25)) > kMostStandardErrors);
        }
    }

    void theOtherSamplersHaveTheModelsLaw() {
        QFETCH_GLOBAL(const QString, type);
        const VisibleLayer layer = layerNamed(type);
        const Rbm model(irregular(layer, 2));
        const Levels exact = exactMoments(allStates(layer), [&](const Levels& state) {
            return weightOf(model.parameters(), state);
        });
        for (const Method& method :
             {pcd({}), temperedTransitions({}, {1, 0.6, 0.2}), exactGradient({})}) {
            const auto sampler = method.start(model, {}, {5});
            Moments moments(layer.width());
            for (int draw = 0; draw < Moments::kDraws; ++draw)
                moments.add(sampler->sample(model, {}, pool_), 0);
            VERIFY_BELOW(moments.score(exact), kMostStandardErrors);
        }
    }

    void theExactSumAndAisGiveTheLikelihood() {
        QFETCH_GLOBAL(const QString, type);
        const VisibleLayer layer = layerNamed(type);
        const Rbm model(irregular(layer, 2));
        const Examples data = someData(layer, 7);
        const double exact = logPartitionOf(model.parameters());
        VERIFY_NEAR(exactLogPartition(model, pool_), exact, 1e-5);
        VERIFY_NEAR(-meanFreeEnergy(model, DistinctRows(data), pool_) - exact,
                    logLikelihoodOf(model.parameters(), data.pixels), 1e-5);
        WorkDone work;
        const LogPartition estimate =
            annealedLogPartition(model, irregular(layer, 6, 1), {30, 2000, 1}, pool_, work);
        VERIFY_NEAR(estimate.value, exact, kMostStandardErrors * estimate.standardError);
        VERIFY_BELOW(estimate.standardError, 0.05);
    }

    // A Gaussian unit's weights and mean move by s^2 times their gradient, and log s^2 by a tenth.
    void aStepFollowsFiniteDifferencesOfTheLikelihood() {
        QFETCH_GLOBAL(const QString, type);
        const VisibleLayer layer = layerNamed(type);
        Parameters start = irregular(layer, 9);
        start.weights(0, 1) += 0.5F;
        const Examples data = someData(layer, 12);
        Trainer trainer(start, data, {.batch = 12, .schedule = {1}, .method = exactGradient({})});
        QVERIFY(trainer.update(pool_));
        const auto compare = [&](Matrix Parameters::* part, int row, int column, double factor) {
            constexpr float kStep = 1.F / 256;
            Parameters moved = start;
            (moved.*part)(row, column) += kStep;
            const double above = logLikelihoodOf(moved, data.pixels);
            (moved.*part)(row, column) -= 2 * kStep;
            const double slope = (above - logLikelihoodOf(moved, data.pixels)) / (2 * kStep);
            VERIFY_NEAR(
                (trainer.model().parameters().*part)(row, column) - (start.*part)(row, column),
                factor * slope, 2e-4);
        };
        const int bits = layer.width() - layer.reals();
        for (int unit = 0; unit < layer.width(); ++unit) {
            const double variance = unit < bits ? 1 : std::exp(start.logVariance(0, unit - bits));
            compare(&Parameters::weights, unit, unit % kHiddenUnits, variance);
            compare(&Parameters::visibleBias, 0, unit, variance);
            if (unit >= bits) compare(&Parameters::logVariance, 0, unit - bits, 0.1);
        }
        compare(&Parameters::hiddenBias, 0, 1, 1);
    }

    void clampedChainsHaveTheExactConditional() {
        QFETCH_GLOBAL(const QString, type);
        const VisibleLayer layer = layerNamed(type);
        const Rbm model(irregular(layer, 2));
        const int known = type == "categorical" ? 3 : 1;
        std::vector<Levels> states = allStates(layer);
        const Levels given = states[states.size() * 3 / 5];
        std::erase_if(states, [&](const Levels& state) {
            return !std::equal(state.begin(), state.begin() + known, given.begin());
        });
        Matrix levels(1, layer.width());
        for (int unit = 0; unit < layer.width(); ++unit)
            levels(0, unit) = unit < known ? static_cast<float>(given[unit]) : NAN;
        for (const int replicas : {1, 4}) {
            ClampedChains chain(model, levels, {7}, replicas);
            chain.cool(10, pool_);
            Moments moments(layer.width());
            for (int draw = 0; draw < Moments::kDraws; ++draw) {
                chain.sweep(pool_);
                moments.add(chain.states(), 0);
            }
            VERIFY_BELOW(moments.score(exactMoments(states,
                                                    [&](const Levels& state) {
                                                        return weightOf(model.parameters(), state);
                                                    })),
                         kMostStandardErrors);
        }
    }

    void thePseudoLikelihoodIsThatOfWholeSites() {
        const VisibleLayer layer(5, {{3}});
        const Parameters model = irregular(layer, 2);
        const UnitMatrix data = someData(layer, 1).pixels;
        const Levels given = levelsIn(data, 0);
        double expected = 0;
        for (const Range own : {Range{0, 1}, {1, 2}, {2, 5}}) {
            double total = 0;
            for (Levels state : allStates(layer)) {
                const double weight = weightOf(model, state);
                std::copy_n(&given[own.begin], own.size(), &state[own.begin]);
                total += state == given ? weight : 0;
            }
            expected += std::log(weightOf(model, given) / total);
        }
        VERIFY_NEAR(pseudoLikelihood(Rbm(model), data, 32, pool_), expected, 1e-4);
    }

    void aSecondLayerThatIsTheFirstTransposedGivesItsLikelihood() {
        const Rbm first(oracle::irregularModel(5, 4, 1.5, 3));
        Parameters second(4, 5);
        second.weights = first.weightsByHiddenUnit();
        second.hiddenBias = first.parameters().visibleBias;
        second.visibleBias = first.parameters().hiddenBias;
        const auto data = std::make_shared<const DataSet>(
            DataSet{.summary = {.shape = {1, 5}}, .train = someData(5, 300)});
        const auto boundOf = [&](const Rbm& top) {
            return -meanFreeEnergy(top, DistinctRows(footingOn(data, {first}, pool_).data->train),
                                   pool_) -
                   exactLogPartition(top, pool_);
        };
        const double likelihood = logLikelihoodOf(first.parameters(), data->train.pixels);
        VERIFY_NEAR(boundOf(Rbm(second)), likelihood, 1e-5);
        second.visibleBias(0, 0) += 2;
        QVERIFY(std::abs(boundOf(Rbm(second)) - likelihood) > 0.01);
    }

    void batchesFollowWeightsAndDrawPixelsAfresh() {
        Examples data{oracle::rowsOf({0, 1}, 1), {}, {1, 3}};
        const auto shareOn = [&] {
            Batches batches(data, 2, 1);
            oracle::Averages on(1, 100);
            for (int step = 0; step < 10'000; ++step)
                on.add({(batches.at(step).value(0, 0) + batches.at(step).value(1, 0)) / 2.0});
            return on;
        };
        VERIFY_BELOW(shareOn().worstScore({0.75}), kMostStandardErrors);
        data = {.pixels = data.pixels, .grey = {0, 51}, .isRedrawn = true};
        VERIFY_BELOW(shareOn().worstScore({0.1}), kMostStandardErrors);
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::UnitsTest)
#include "units_test.moc"
