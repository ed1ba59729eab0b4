#include <numeric>

#include "data/sources.h"
#include "engine/experiment/experiment_file.h"
#include "engine/experiment/presets.h"
#include "engine/kind.h"
#include "engine/run_file/run_file.h"
#include "engine/runner/runner.h"
#include "formats/arrays/array.h"
#include "kinds/density/two_peaks.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/recorders/pictures.h"
#include "kinds/rbm/recorders/slow_motion.h"
#include "kinds/rbm/truth/burn_in_measure.h"
#include "kinds/rbm/truth/state_map.h"
#include "mcmc/diagnostics/verdict.h"
#include "support/helpers.h"
#include "support/oracle.h"
#include "system/paths.h"

// The pictures of the truth, against brute force and closed forms.
namespace tempera {
namespace {

constexpr const char* kEveryMeasurement =
    "model.hidden = 3\nmeasure = { modes = true, relaxation = true, phase_error = true, burn_in = "
    "true, slow_motion = true, mode_steps = 300 }\n";

double halfDistance(std::span<const double> first, std::span<const double> second) {
    double sum = first.size() == second.size() ? 0 : 1e9;
    for (std::size_t k = 0; k < std::min(first.size(), second.size()); ++k)
        sum += std::abs(first[k] - second[k]) / 2;
    return sum;
}

// Of visible states, or of joint ones.
oracle::Distribution onGrid(const oracle::Distribution& states) {
    oracle::Distribution cells(81);
    for (std::size_t state = 0; state < states.size(); ++state) {
        int cell = 0;
        for (int pixel = 0; pixel < 16; ++pixel)
            cell += static_cast<int>((state >> pixel) & 1U) * (pixel % 4 < 2 ? 1 : 9);
        cells[cell] += states[state];
    }
    return cells;
}

// Squares the whole kernel from v to v, less the target, until one eigenvalue is left.
double relaxationBySquaring(const Parameters& model) {
    const oracle::Distribution target = oracle::visibleMarginal(model);
    const std::size_t size = target.size();
    std::vector<oracle::Distribution> power;
    for (std::size_t from = 0; from < size; ++from) {
        power.push_back(oracle::afterSweep(model, oracle::empirical({from}, model.visible())));
        for (std::size_t to = 0; to < size; ++to) power[from][to] -= target[to];
    }
    double logEigenvalue = 0;
    for (int squarings = 1; squarings <= 45; ++squarings) {
        std::vector square(size, oracle::Distribution(size));
        double trace = 0;
        for (std::size_t from = 0; from < size; ++from) {
            for (std::size_t via = 0; via < size; ++via) {
                for (std::size_t to = 0; to < size; ++to)
                    square[from][to] += power[from][via] * power[via][to];
            }
            trace += square[from][from];
        }
        for (auto& row : square)
            std::ranges::transform(row, row.begin(), [&](double each) { return each / trace; });
        logEigenvalue += std::ldexp(std::log(trace), -squarings);
        power = std::move(square);
    }
    return -1 / std::expm1(logEigenvalue);
}

// Its biases cancel half of the weights, which gives it modes of like weight.
Parameters modelWithModes(int visible, int hidden, double scale) {
    Parameters model = oracle::irregularModel(visible, hidden, scale, 3);
    for (const auto row : {model.visibleBias.row(0), model.hiddenBias.row(0)})
        std::ranges::transform(row, row.begin(), [](float bias) { return bias / 10; });
    for (int i = 0; i < visible; ++i) {
        for (int j = 0; j < hidden; ++j) {
            model.visibleBias(0, i) -= model.weights(i, j) / 2;
            model.hiddenBias(0, j) -= model.weights(i, j) / 2;
        }
    }
    return model;
}

Parameters lastModel(const ArmRecording& arm) {
    return modelIn(*arm.checkpoints.back().value);
}

const Array& lastFrame(const ArmRecording& arm, const char* name) {
    return *arm.frames.at(name).back().value;
}

double lastValue(const ArmRecording& arm, const char* name) {
    return arm.series.at(name).back().value;
}

Experiment smallPeaks() {
    return parseExperiment(
        "kind = 'peaks'\nsteps = 300\nrecord.every = 20\npeaks.temperatures = 3");
}

// How far the cold walker's visits to four stretches are from the normal distribution function's.
double scoreOfWalk(const PeakWalkOptions& options, const TwoPeaks& expected) {
    const std::array edges{-expected.gap / 2 - 1, 0.0, expected.gap / 2 + 0.5};
    PeakWalkers walkers(options, {7});
    oracle::Averages averages(edges.size(), 2000);
    for (int step = 0; step < 200'000; ++step) {
        walkers.advance();
        std::vector<double> below(edges.size());
        std::ranges::transform(edges, below.begin(),
                               [&](double edge) { return walkers.position(0) < edge ? 1 : 0; });
        averages.add(below);
    }
    const auto normal = [](double z) { return std::erfc(-z / std::sqrt(2.0)) / 2; };
    std::vector<double> shares(edges.size());
    std::ranges::transform(edges, shares.begin(), [&](double edge) {
        return std::lerp(normal(edge + expected.gap / 2), normal(edge - expected.gap / 2),
                         expected.rightWeight);
    });
    return averages.worstScore(shares);
}

}  // namespace

class TruthTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Recording trained_;

private slots:
    void initTestCase() { trained_ = finished(smallExperiment(kEveryMeasurement), 2).recording; }

    void landscapesAreTheSumsOverAllStatesAtEachTemperature() {
        const ArmRecording& arm = trained_.arms[0];
        const Array& landscapes = lastFrame(arm, "landscapes");
        QCOMPARE(landscapes.extent(0), 4);
        for (int rung = 0; rung < 4; ++rung) {
            const auto row = landscapes.row<double>(rung);
            VERIFY_NEAR(row[0], 1 - rung / 3.0, 1e-12);
            VERIFY_BELOW(
                halfDistance(row.subspan(1), onGrid(oracle::joint(lastModel(arm), row[0]))), 1e-6);
        }
        // The particles are where their replicas are.
        const Array& trails = lastFrame(arm, "map_trails");
        const Array& replicas = lastFrame(arm, "ladder_states");
        for (int rung = 0; rung < 4; ++rung) {
            std::array<int, 2> lit{};
            for (int pixel = 0; pixel < 16; ++pixel)
                lit[pixel % 4 / 2] += replicas.row<std::uint8_t>(rung)[pixel] & 1;
            const auto place =
                trails.row<float>(trails.extent(0) - 1).subspan(std::size_t{6} * rung);
            QCOMPARE(place[0], lit[0]);
            QCOMPARE(place[1], lit[1]);
        }
    }

    void aDroppedParticleStartsInItsCellAndSamplesTheLandscape() {
        const Parameters model = oracle::irregularModel(16, 3, 1, 5);
        const std::vector<int> path =
            droppedParticle(modelFrame(model, std::vector<float>(16)), 0.6, 25, 50'000, 1);
        QCOMPARE(path[0], 25);
        oracle::Averages averages(2, 500);
        for (const int cell : path) averages.add({1.0 * (cell % 9), std::floor(cell / 9.0)});
        const auto meansAt = [&](double beta) {
            const oracle::Distribution cells = onGrid(oracle::joint(model, beta));
            std::vector<double> means(2);
            for (int cell = 0; cell < 81; ++cell) {
                means[0] += cells[cell] * (cell % 9);
                means[1] += cells[cell] * std::floor(cell / 9.0);
            }
            return means;
        };
        VERIFY_BELOW(averages.worstScore(meansAt(0.6)), oracle::kMostStandardErrors);
        QVERIFY(averages.worstScore(meansAt(1)) > oracle::kMostStandardErrors);
    }

    void modeBarsAreTheSharesOfTheDataTheModelAndTheChains() {
        const ArmRecording& arm = trained_.arms[1];
        const auto data = loadData(arm.settings, {});
        std::vector<double> ofData(4);
        std::vector<double> ofModel(4);
        std::vector<double> ofChains(4);
        for (int row = 0; row < 103; ++row)
            ofData[data->modeOf(data->train.pixels[row])] += 1.0 / 103;
        const oracle::Distribution exact = oracle::visibleMarginal(lastModel(arm));
        for (std::uint64_t state = 0; state < exact.size(); ++state)
            ofModel[data->modeOf({{&state, 1}})] += exact[state];
        for (const std::uint8_t mode : lastFrame(arm, "mode_trace").as<std::uint8_t>())
            ofChains[mode] += 1.0 / 900;

        const Array& shares = lastFrame(arm, "mode_shares");
        VERIFY_BELOW(halfDistance(shares.row<double>(0), ofData), 1e-12);
        VERIFY_BELOW(halfDistance(shares.row<double>(1), ofModel), 1e-9);
        VERIFY_BELOW(halfDistance(shares.row<double>(2), ofChains), 1e-9);
        VERIFY_NEAR(lastValue(arm, "mode_error"), halfDistance(ofData, ofModel), 1e-9);
        VERIFY_NEAR(lastValue(arm, "chain_mode_error"), halfDistance(ofChains, ofModel), 1e-9);
    }

    void relaxationTimeIsThatOfTheWholeKernel() {
        double longest = 0;
        for (const auto& [visible, hidden] : {std::pair(6, 6), {5, 1}, {1, 3}, {5, 7}}) {
            for (const double scale : {0.5, 4.0, 14.0}) {
                const Parameters model = modelWithModes(visible, hidden, scale);
                const double expected = relaxationBySquaring(model);
                VERIFY_NEAR(relaxationTime(ExactSweep(model), ThreadPool()) / expected, 1, 0.01);
                longest = std::max(longest, expected);
            }
        }
        QVERIFY(longest > 1000);
        QCOMPARE(lastValue(trained_.arms[0], "relaxation_time"),
                 relaxationTime(ExactSweep(lastModel(trained_.arms[0])), ThreadPool()));
    }

    void burnInIsSweepAfterSweep() {
        for (const double scale : {1.0, 7.0}) {
            const Parameters model = modelWithModes(5, 5, scale);
            oracle::Distribution expected = oracle::empirical({9}, 5);
            const BurnIn burnIn(ExactSweep(model), expected, ThreadPool());
            for (int sweeps = 0; sweeps < 300; ++sweeps) {
                VERIFY_BELOW(halfDistance(burnIn.after(sweeps), expected), 1e-5);
                expected = oracle::afterSweep(model, expected);
            }
            VERIFY_BELOW(halfDistance(burnIn.after(1'000'000'000), oracle::visibleMarginal(model)),
                         1e-5);
        }
    }

    void aFixedModelRecordsItsBurnInAtEachStep() {
        const Parameters model = modelWithModes(16, 2, 3);
        writeModel(model, scratch_.path("model.npz"));
        Experiment experiment = parseExperiment(
            "kind = 'sample'\nsteps = 5\nmeasure = { burn_in = true, burn_in_start = 'left' }");
        experiment.set("sample.model", asText(scratch_.path("model.npz")));
        const ArmRecording arm = finished(experiment).recording.arms[0];
        const oracle::Distribution target = oracle::visibleMarginal(model);
        oracle::Distribution expected = oracle::empirical({0x3333}, 16);
        for (int step = 0; step <= 5; ++step, expected = oracle::afterSweep(model, expected)) {
            VERIFY_NEAR(arm.series.at("total_variation").at(step)->value,
                        halfDistance(expected, target), 1e-5);
            VERIFY_BELOW(halfDistance(arm.frameAt(frames::kBurnInNow, step)->values.subspan(2),
                                      onGrid(expected)),
                         1e-5);
        }
        const auto fifth = lastFrame(arm, "burn_in").row<double>(4);
        QVERIFY(std::ranges::equal(fifth, lastFrame(arm, "burn_in_now").as<double>()));
    }

    void phaseErrorComparesTheSamplesThatWereUsedWithTheExactSums() {
        Experiment experiment = smallExperiment(
            "steps = 30\nrecord.every = 1\nmodel = { hidden = 3, weight_scale = 1 "
            "}\nmeasure.phase_error = true");
        const ArmRecording arm = finished(experiment).recording.arms[1];
        std::vector<std::uint64_t> samples;
        for (Step step = 1; step <= 30; ++step) {
            for (int chain = 0; chain < 3; ++chain) {
                const auto pixels = arm.frameAt(frames::kSamples, step)->row(chain);
                std::uint64_t& state = samples.emplace_back();
                for (int pixel = 0; pixel < 16; ++pixel)
                    state |= std::uint64_t{pixels[pixel] & 1U} << pixel;
            }
        }
        const Parameters model = lastModel(arm);
        const auto sampled = oracle::statistics(model, oracle::empirical(samples, 16));
        const auto exact = oracle::statistics(model, oracle::visibleMarginal(model));
        double squares = 0;
        for (int weight = 0; weight < 48; ++weight)
            squares += std::pow(sampled[weight] - exact[weight], 2);
        VERIFY_NEAR(lastValue(arm, "phase_error"), std::sqrt(squares / 48), 1e-9);
    }

    void slowMotionTellsWhatTheNextUpdateDoes() {
        const Recording recording =
            finished(
                smallExperiment(
                    "steps = 30\nrecord.every = 1\ntrain.momentum = 0\nmodel.weight_scale = 1\n"
                    "train.gibbs_steps = 3\nmeasure.slow_motion = true"))
                .recording;
        std::array<int, 2> outcomes{};
        for (const ArmRecording& arm : recording.arms) {
            for (Step step = 0; step < 30; ++step) {
                const UpdateStages story =
                    UpdateStages::fromFrame(*arm.frameAt(frames::kNextUpdate, step), 16)
                        .value_or(UpdateStages());
                QCOMPARE(story.units.size(), 10U);
                std::vector<float> cold = story.visible.state;
                for (const auto& [colder, hotter, chance, accepted] : story.swaps) {
                    VERIFY_NEAR(chance,
                                std::min(1.F, std::exp((colder.beta - hotter.beta) *
                                                       (colder.energy - hotter.energy))),
                                1e-5);
                    if (colder.beta == 1 && accepted > 0) cold = hotter.state;
                    ++outcomes[accepted > 0 ? 1 : 0];
                }
                const UpdateStages::Unit& unit = story.units[2];
                const auto weightsAt = [&](Step at) {
                    return arm.frameAt(frames::kFilters, at)->row(2);
                };
                for (int pixel = 0; pixel < 16; ++pixel) {
                    QCOMPARE(cold[pixel],
                             arm.frameAt(frames::kSamples, step + 1)->values[pixel] & 1);
                    QCOMPARE(unit.change[pixel],
                             weightsAt(step + 1)[pixel] - weightsAt(step)[pixel]);
                    VERIFY_NEAR(unit.change[pixel],
                                story.rate * (unit.ofData[pixel] - unit.ofSamples[pixel]), 1e-6);
                }
                VERIFY_NEAR(std::inner_product(unit.weights.begin(), unit.weights.end(),
                                               story.start.begin(), story.hidden.bias[2]),
                            story.hidden.input[2], 1e-5);
            }
        }
        QVERIFY(outcomes[0] > 0 && outcomes[1] > 0);
    }

    void measuringDoesNotChangeTraining() {
        const Recording plain = finished(smallExperiment("model.hidden = 3")).recording;
        for (std::size_t arm = 0; arm < plain.arms.size(); ++arm) {
            QVERIFY(lastModel(plain.arms[arm]) == lastModel(trained_.arms[arm]));
            QVERIFY(!plain.arms[arm].frames.contains("landscapes"));
        }
    }

    void stoppingSavingAndContinuingEqualsOneStraightRun() {
        Experiment training = smallExperiment(kEveryMeasurement);
        training.arms.resize(1);
        addChange(training.arms[0].changes, {70, {{"tempering.replicas", 6}}});
        Experiment peaks = smallPeaks();
        addChange(peaks.arms[0].changes, {70, {{"peaks.temperatures", 5}, {"peaks.gap", 6.0}}});
        for (const Experiment& experiment : {training, peaks}) {
            writeRun(finished(experiment, 1, 133), scratch_.path("run.tempera"));
            QCOMPARE(firstDifference(runToEnd(readRun(scratch_.path("run.tempera")), 1).recording,
                                     finished(experiment, 2).recording),
                     "");
        }
    }

    void framesOfTheWrongShapeAreRefused() {
        const ArmRecording peaks = finished(smallPeaks()).recording.arms[0];
        for (const std::string name :
             {"map_data", "map_trails", "map_model", "landscapes", "mode_shares", "burn_in",
              "next_update", "peak_histogram", "peak_walkers"}) {
            ArmRecording arm = name.starts_with("peak") ? peaks : trained_.arms[0];
            QCOMPARE(refusalOf([&] { checkRecording(arm); }), "accepted");
            Array frame = lastFrame(arm, name.c_str());
            --frame.shape[name == "peak_walkers" ? 0 : frame.shape.size() - 1];
            const auto size =
                std::reduce(frame.shape.begin(), frame.shape.end(), Step{1}, std::multiplies());
            std::visit([&](auto& values) { values.resize(size); }, frame.values);
            arm.frames[name].add(400, std::make_shared<const Array>(frame), false);
            VERIFY_SAYS(refusalOf([&] { checkRecording(arm); }), asQString(name));
        }
    }

    void walkersOnTwoPeaksHaveTheRightDistribution() {
        for (const PeakWalkOptions& options : {PeakWalkOptions{.target = {3, 0.3}, .step = 2},
                                               PeakWalkOptions{.target = {12, 0.3},
                                                               .step = 1.5,
                                                               .betas = geometricBetas(4, 0.05),
                                                               .chains = 2}}) {
            VERIFY_BELOW(scoreOfWalk(options, options.target), oracle::kMostStandardErrors);
            QVERIFY(scoreOfWalk(options, {options.target.gap, 0.36}) > oracle::kMostStandardErrors);
        }
    }

    void theRandomWalkIsStuckAndTheLadderFreesIt() {
        const Recording recording = finished(loadExperiment("two-peaks"), 2).recording;
        const auto levelOf = [&](int arm) {
            return Verdict::fromFrame(*recording.arms[arm].frameAt(frames::kVerdict, kLatest))
                .level;
        };
        QCOMPARE(levelOf(0), Verdict::Stuck);
        QCOMPARE(lastValue(recording.arms[0], "peak_changes"), 0);
        QCOMPARE(lastValue(recording.arms[0], "right_share"), 0);
        QCOMPARE(levelOf(1), Verdict::LooksFine);
        QVERIFY(lastValue(recording.arms[1], "peak_changes") > 100);
        const Array& histogram = lastFrame(recording.arms[1], "peak_histogram");
        const auto right = histogram.row<double>(1).subspan(histogram.extent(1) / 2);
        const double width = histogram.row<double>(0)[1] - histogram.row<double>(0)[0];
        // A step in a thousand may lie beyond the last bin.
        VERIFY_NEAR(std::reduce(right.begin(), right.end()) * width,
                    lastValue(recording.arms[1], "right_share"), 1e-3);
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::TruthTest)
#include "truth_test.moc"
