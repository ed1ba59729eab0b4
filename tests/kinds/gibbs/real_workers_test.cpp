#include <fmt/format.h>

#include "engine/experiment/experiment_file.h"
#include "engine/run_file/run_file.h"
#include "engine/runner/runner.h"
#include "kinds/gibbs/replay.h"
#include "kinds/gibbs/samplers/asynchronous_settings.h"
#include "kinds/gibbs/samplers/block_sampler.h"
#include "kinds/gibbs/samplers/partition.h"
#include "kinds/gibbs/samplers/sampler.h"
#include "kinds/gibbs/targets/gaussian/gaussian_theory.h"
#include "kinds/gibbs/targets/gaussian/gp_regression.h"
#include "kinds/gibbs/targets/gaussian/precisions.h"
#include "kinds/gibbs/targets/gaussian/sparse_gaussian.h"
#include "kinds/gibbs/targets/ising.h"
#include "kinds/gibbs/targets/two_bits.h"
#include "kinds/gibbs/transports/delays.h"
#include "kinds/rbm/workers/rbm_target.h"
#include "support/helpers.h"
#include "support/oracle.h"
#include "system/paths.h"

namespace tempera {
namespace {

using oracle::kMostStandardErrors;

ArmRecording played(const std::string& toml) {
    return finished(parseExperiment("kind = 'async'\ndiagnostics.every = 1e9\n" + toml))
        .recording.arms.front();
}

double last(const ArmRecording& arm, const char* series) {
    return arm.series.at(series).back().value;
}

// The five-point Laplacian of a ring of `rows` rings, plus the identity.
std::string torusMatrix(int rows, int columns, double diagonal = 5) {
    const int size = rows * columns;
    std::string text =
        fmt::format("%%MatrixMarket matrix coordinate real symmetric\n% a torus\n{0} {0} {1}\n",
                    size, 3 * size);
    for (int site = 0; site < size; ++site) {
        text += fmt::format("{0} {0} {1}\n", site + 1, diagonal);
        for (const int other :
             {(site + columns) % size, site - site % columns + (site + 1) % columns})
            text += fmt::format("{} {} -1\n", std::max(site, other) + 1, std::min(site, other) + 1);
    }
    return text;
}

// The log density of the data, with the function summed out: a Kalman filter.
double gpEvidence(const Point& observed, const GpParameters& given) {
    const double decay = std::exp(-GpRegression::kSpacing / 2);
    double mean = 0;
    double variance = given.signalVariance;
    double sum = 0;
    for (const double value : observed) {
        const double spread = variance + given.noiseVariance;
        const double surprise = value - given.mean - mean;
        sum -= (std::log(spread) + surprise * surprise / spread) / 2;
        mean = decay * (mean + variance / spread * surprise);
        variance = decay * decay * variance * given.noiseVariance / spread +
                   (1 - decay * decay) * given.signalVariance;
    }
    return sum;
}

}  // namespace

// Threads, workers that keep only what they need, and the large targets.
class RealWorkersTest : public QObject {
    Q_OBJECT

private slots:
    void everyPartHasTheFieldsOfItsTarget() {
        const Rbm rbm(oracle::irregularModel(5, 3, 1.2, 4));
        const Ising ising(randomCubicGraph(60, 1), 0.3);
        const PlainTarget gp(GpRegression(103, 1).tables({0.3, 2, 0.1}, 5));
        const RbmTarget units(rbm);
        const TwoBits bits;
        for (const Target* target :
             std::initializer_list<const Target*>{&ising, &gp, &units, &bits}) {
            QuickRandom random({1});
            Point state(target->size());
            for (double& value : state) value = random.below(2);
            const int workers = std::min(7, target->blocks());
            const Partition partition(*target, {.workers = workers, .keepsAll = false});
            for (int worker = 0; worker < workers; ++worker) {
                const Subdomain& subdomain = partition.subdomainOf(worker);
                Point copy;
                for (const int block : subdomain.held) {
                    const auto [first, end] = target->coordinates(block);
                    copy.insert(copy.end(), state.begin() + first, state.begin() + end);
                }
                for (const int block : subdomain.own) {
                    BlockSampler here(*target, {2});
                    BlockSampler there(*target, {2});
                    const Draw local = here.propose(partition.partOf(worker), copy, block);
                    const Draw whole = there.propose(*target, state, subdomain.held[block]);
                    VERIFY_NEAR(local.field.back(), whole.field.back(), 1e-6);
                    VERIFY_NEAR(local.values.front(), whole.values.front(), 1e-6);
                }
            }
        }
        QCOMPARE(Partition(gp, {.workers = 7, .keepsAll = false}).subdomainOf(3).held,
                 (std::vector{7, 8, 9, 10, 11, 12, 13}));
    }

    void synchronousThreadsReachThePredictedCovariance() {
        const SquareMatrix precision = exponentialPrecision();
        const GaussianTarget target(nonZerosOf(precision), Point(8), 1);
        const auto chain =
            samplerWith("sampler = { method = 'synchronous', workers = 2, transport = 'threads' }")
                .start(target, {Point(8), {1}});
        const SquareMatrix predicted = *synchronousTheory(precision, target, 2, 1).covariance;
        oracle::Averages averages(2, 100);
        WorkerLog log;
        for (int round = 0; round < 4000; ++round) {
            chain->advance(target, log);
            averages.add(
                {chain->state()[3] * chain->state()[4], chain->state()[2] * chain->state()[3]});
        }
        VERIFY_BELOW(averages.worstScore({predicted(3, 4), predicted(2, 3)}), kMostStandardErrors);
        QVERIFY(averages.worstScore({inverseOf(precision)(3, 4), predicted(2, 3)}) >
                kMostStandardErrors);
    }

    void threadsWithFreshDrawsFindOnsagersEnergyInEveryCopy() {
        const Ising model(periodicGrid(16), 0.2);
        const auto chain =
            samplerWith("sampler = { workers = 3, transport = 'threads', method = 'async-exact' }")
                .start(model, {Point(256, 1), {1}});
        WorkerLog log(true);
        chain->advance(model, log, 5000);
        oracle::Averages energies(3, 10);
        for (int look = 0; look < 300; ++look) {
            chain->advance(model, log, 300);
            std::vector<double> ofCopies(3);
            std::ranges::transform(chain->copies(), ofCopies.begin(),
                                   [&](const Point& copy) { return -model.edgeSum(copy) / 256; });
            energies.add(ofCopies);
        }
        VERIFY_BELOW(energies.worstScore(std::vector(3, *exactGridEnergy(16, 0.2))),
                     kMostStandardErrors);
        QVERIFY(chain->copyOf(0) != chain->copyOf(1) && log.staleness.count() > 0 &&
                log.events().extent(0) > 0);
    }

    // However the threads interleave, few edges cross between them, so their bias is below the
    // noise.
    void hogwildThreadsFindOnsagersEnergy() {
        const Ising model(periodicGrid(32), 0.3);
        for (const std::string method : {"async", "async-mh"}) {
            const auto chain =
                samplerWith("sampler = { workers = 3, transport = 'threads', method = '" + method +
                            "' }")
                    .start(model, {Point(1024, 1), {1}});
            WorkerLog log(true);
            chain->advance(model, log, 20'000);
            oracle::Averages energies(1, 10);
            for (int look = 0; look < 300; ++look) {
                chain->advance(model, log, 700);
                energies.add({-model.edgeSum(chain->state()) / 1024});
            }
            VERIFY_BELOW(energies.worstScore({*exactGridEnergy(32, 0.3)}), kMostStandardErrors);
            QCOMPARE(log.acceptance.all.count(), 3 * 230'000);
            QVERIFY(log.staleness.count() > 2000 && log.events().extent(0) > 0);
        }
        VERIFY_NEAR(*exactGridEnergy(1 << 30, 0.4406868 - 1e-7), -std::sqrt(2), 1e-4);
        QVERIFY(!exactGridEnergy(32, 0.43));
    }

    void aRunOfThreadsIsSavedContinuedAndReplayed() {
        const Scratch scratch;
        const Experiment experiment = parseExperiment(
            "kind = 'async'\nsteps = 6000\ndiagnostics.spacing = 500\nsampler = { transport = "
            "'threads', workers = 50 }");
        QVERIFY(!hasMeasuredDelays(prepareRun(experiment).recording.arms[0]));
        writeRun(finished(experiment, 1, 2222), scratch.path("real.tempera"));
        const Run run = runToEnd(readRun(scratch.path("real.tempera")), 2);
        const ArmRecording& real = run.recording.arms[0];
        QCOMPARE(real.settings[kWorkers], 8);
        const auto judged = real.frames.at("acceptance_counts").back().value->row<double>(0);
        QCOMPARE(std::reduce(judged.begin(), judged.end()), 8 * 6000);

        const Experiment replay = replayingDelays(run);
        const Settings simulated = replay.settingsOf(replay.arms[0]);
        const auto counts = real.frames.at("staleness").back().value->as<double>();
        QCOMPARE(simulated[kDelayShares][0], counts[0] / std::reduce(counts.begin(), counts.end()));
        QCOMPARE(simulated[kWorkerMemory], WorkerMemory::Shared);
        VERIFY_SAYS(refusalOf([&] { replayingDelays(finished(replay, 1, 100)); }),
                    "no delays have been measured");
    }

    void theSimulatorDrawsTheDelaysItIsGiven() {
        const Delays replayed{.bins = {2, 3, 6, 8}};
        QuickRandom random({3});
        oracle::Averages delays(8, 200);
        for (int draw = 0; draw < 20'000; ++draw) delays.addIndicator(replayed.draw(random));
        VERIFY_BELOW(
            delays.worstScore({0.25, 0.125, 0.1875, 0.1875, 0.0625, 0.0625, 0.0625, 0.0625}),
            kMostStandardErrors);

        const std::string twoBits =
            "steps = 500\ntarget.name = 'two-bits'\nsampler.memory = "
            "'shared'\nsampler.delay_shares = ";
        QCOMPARE(last(played(twoBits + "[1]"), "impossible_share"), 0);
        QCOMPARE(last(played(twoBits + "[1]"), "mean_staleness"), 0);
        QVERIFY(last(played(twoBits + "[0, 1]"), "impossible_share") > 0);
        VERIFY_SAYS(refusalOf([&] { played(twoBits + "[0]"); }), "not all zero");
    }

    void theGpsParametersHaveTheirPosterior() {
        const GpRegression model(30, 1);
        // A grid in the mean and the logarithms of the variances.
        std::vector<double> exact(3);
        double total = 0;
        for (int cell = 0; cell < 40 * 40 * 40; ++cell) {
            const auto along = [&](int stride) {
                return std::floor(cell % (40 * stride) / static_cast<double>(stride)) / 39;
            };
            const std::array place{-4 + 9.5 * along(1), -4.5 + 7.5 * along(40),
                                   -6 + 5 * along(1600)};
            double logWeight =
                gpEvidence(model.observed(), {place[0], std::exp(place[1]), std::exp(place[2])});
            for (const double logVariance : {place[1], place[2]})
                logWeight -= GpRegression::kPriorShape * logVariance +
                             GpRegression::kPriorScale * std::exp(-logVariance);
            total += std::exp(logWeight);
            for (int k = 0; k < 3; ++k) exact[k] += std::exp(logWeight) * place[k];
        }
        for (double& mean : exact) mean /= total;

        QuickRandom random({1});
        GpParameters drawn;
        Point values = model.observed();
        oracle::Averages averages(3, 400);
        for (int sweep = -200; sweep < 20'000; ++sweep) {
            const PlainTarget target(model.tables(drawn, 30));
            Point field(30);
            target.field(values, 0, field);
            target.draw(0, field, random, values);
            model.drawParameters(values, random, drawn);
            if (sweep >= 0)
                averages.add(
                    {drawn.mean, std::log(drawn.signalVariance), std::log(drawn.noiseVariance)});
        }
        VERIFY_BELOW(averages.worstScore(exact), kMostStandardErrors);
    }

    void simulatedPartsContinueBitForBit() {
        const Scratch scratch;
        const Experiment experiment = parseExperiment(
            "kind = 'async'\nsteps = 60\ntarget = { name = 'gp', points = 2101, sample_parameters "
            "= true }\n"
            "sampler = { workers = 9, delay = [0, 30], chains = 2 }\ndiagnostics.every = 60");
        writeRun(finished(experiment, 1, 23), scratch.path("half.tempera"));
        const Recording whole = finished(experiment).recording;
        QCOMPARE(whole.arms[0].settings[kKeeps], Keeps::Needed);
        QCOMPARE(
            firstDifference(runToEnd(readRun(scratch.path("half.tempera")), 1).recording, whole),
            "");
    }

    // A torus has the eigenvalues 5 - 2 cos a - 2 cos b, and every variance is the mean of their
    // inverses.
    void aSparseGaussianIsReadSolvedAndSampled() {
        const Scratch scratch;
        const SparseGaussian model(
            readMatrixMarket(scratch.write("torus.mtx", torusMatrix(16, 20))), {});
        double variance = 0;
        for (int wave = 0; wave < 320; ++wave) {
            const double turn = 2 * std::acos(-1.0);
            variance += 1 /
                        (5 - 2 * std::cos(turn * (wave % 16) / 16) -
                         2 * std::cos(turn * (wave >> 4) / 20)) /
                        320;
        }
        QCOMPARE(model.variances.size(), 32U);
        for (const auto& [row, solved] : model.variances) VERIFY_NEAR(solved, variance, 1e-7);

        const ArmRecording arm =
            played(fmt::format("epochs = 500\nsampler = {{ method = 'sequential', scan = 'fixed', "
                               "chains = 1 }}\ndiagnostics.spacing = 160\n"
                               "target = {{ name = 'gaussian', precision = '{}' }}",
                               asText(scratch.path("torus.mtx"))));
        QCOMPARE(arm.step, 500 * 80);
        // 225 looks, two sweeps apart, are worth over 150 independent ones.
        VERIFY_BELOW(last(arm, "energy_error"), kMostStandardErrors * std::sqrt(2.0 / 320 / 150));
        VERIFY_NEAR(last(arm, "variance_ratio"), 1,
                    kMostStandardErrors * std::sqrt(2.0 / 32 / 150));
    }

    void badMatricesAreRefusedByCause_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const QString general = "%%MatrixMarket matrix coordinate real general\n";
        const auto add = [](const QString& text, const char* cause) {
            QTest::newRow(cause) << text << QString(cause);
        };
        add("%%MatrixMarket matrix coordinate pattern general\n2 2 0", "needs real or integer");
        add(general + "2 3 0", "line 2: the matrix is not square");
        add(general + "2000000 2000000 1", "from 1 to 1,000,000");
        add(general + "2 2 2\n1 1 1", "ends after 1 of its 2 entries");
        add(general + "2 2 1\n1 1 1\n2 2 1", "more entries than the 1 promised");
        add(general + "2 2 1\n1 3 1", "line 3: \"3\" is not a column");
        add(general + "2 2 1\n1 1 NaN", "is not a number");
        add(general + "2 2 3\n1 1 1\n2 2 1\n1 2 0.5", "not symmetric");
        add(general + "400 400 1\n1 1 1", "row 2 has 0 on the diagonal");
        add(asQString(torusMatrix(16, 20, 3.9)), "x'Jx is negative");
        add(asQString(torusMatrix(16, 20, 4)), "x'Jx is zero");
        add("%%MatrixMarket matrix array real symmetric\r\n2 2\r\n1\r\n0.5\r\n1\r\n", "accepted");
    }
    void badMatricesAreRefusedByCause() {
        QFETCH(const QString, text);
        QFETCH(const QString, cause);
        const Scratch scratch;
        Experiment experiment = parseExperiment("kind = 'async'\ntarget.name = 'gaussian'");
        experiment.set("target.precision", asText(scratch.write("J.mtx", text.toStdString())));
        VERIFY_SAYS(refusalOf([&] { prepareRun(experiment); }), cause);
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::RealWorkersTest)
#include "real_workers_test.moc"
