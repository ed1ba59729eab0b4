#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/experiment/experiment_file.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/workers/rbm_problem.h"
#include "kinds/source.h"
#include "mcmc/diagnostics/analysis.h"
#include "numeric/quick_random.h"
#include "support/helpers.h"
#include "system/paths.h"

// The verdicts of runs whose truth is known without the judge. Each case runs long and short, with
// one seed or TEMPERA_SEEDS of them, and the table that the manual gives is printed.
namespace tempera {
namespace {

// A right sampler leaves its target unchanged, and mixes well within the long run. A wrong one has
// another stationary law, by a closed form or by enumeration, or cannot cross between the modes.
enum Truth : std::uint8_t { Right, Wrong };

struct Case {
    Truth truth;
    const char* kind;
    Step steps;
    std::string settings;  // A path in it is from the scratch folder, which is @.
};

constexpr Step kShorter = 50;

std::vector<Case> gibbsCases() {
    const auto jacobi = [](int workers) {
        return fmt::format("sampler = {{ method = 'synchronous', workers = {} }}", workers);
    };
    const std::string sequential = "sampler.method = 'sequential'";
    std::vector<Case> cases;
    const auto add = [&](const std::string& target, Step steps, const std::string& wrong) {
        cases.push_back({Right, "async", 4 * steps, target + '\n' + sequential});
        cases.push_back({Wrong, "async", steps, target + '\n' + wrong});
    };
    add("target.name = 'exponential'", 10'000, jacobi(8));
    add("target.name = 'near-singular'", 60'000, "sampler.transmit = 0.9");
    add("target.name = 'correlated'", 5000, jacobi(2));
    add("target = { name = 'gaussian', covariance = '@/lopsided.csv' }", 5000, jacobi(3));
    add("target = { name = 'gaussian', precision = '@/chain.mtx' }", 2000, jacobi(400));
    add("target = { name = 'gp', points = 60, block = 15 }", 8000, "sampler.delay = [0, 4]");
    add("target.name = 'two-bits'", 5000,
        "sampler = { workers = 2, memory = 'shared', delay = 1 }");
    add("target = { name = 'ising', side = 4 }", 20'000, jacobi(16));
    add("target = { name = 'ising', side = 32, beta = 0.3 }", 6000, jacobi(1024));
    cases.insert(
        cases.end(),
        {{Right, "async", 20'000, "sampler.transmit = 1"},
         {Wrong, "async", 30'000, "sampler = { workers = 8, delay = 5 }"},
         {Right, "async", 120'000, "target = { name = 'rbm', strength = 0.5 }\n" + sequential},
         {Wrong, "async", 30'000, "target = { name = 'rbm', strength = 9 }\n" + sequential},
         {Right, "async", 4000,
          "target = { name = 'lda', corpus = '@/corpus.dat', topics = 2, topic_prior = 1, "
          "word_prior = 1 }\n" +
              sequential}});
    // A round of the sequential sampler is four draws, whatever the target's size.
    for (Case& each : cases) {
        const auto has = [&](const char* part) {
            return each.settings.find(part) != std::string::npos;
        };
        if (each.truth == Right && (has("mtx") || has("side = 32"))) each.steps *= 50;
    }
    return cases;
}

std::vector<Case> allCases() {
    std::vector<Case> cases = gibbsCases();
    const std::string deep = "sample.model = '@/deep.npz'\n";
    cases.insert(
        cases.end(),
        {{Right, "peaks", 5000, "peaks = { gap = 2, step = 2.5 }"},
         {Right, "peaks", 5000, "peaks = { gap = 12, temperatures = 5, right_weight = 0.8 }"},
         {Wrong, "peaks", 5000, "peaks = { gap = 12, right_weight = 0.8 }"},
         {Wrong, "peaks", 5000, "peaks = { gap = 14, chains = 1 }"},
         {Right, "density", 5000, "walk = { method = 'hmc', step = 0.15 }"},
         {Right, "density", 20'000,
          "density.name = 'mixture'\nwalk = { step = 1, temperatures = 5 }"},
         {Wrong, "density", 5000, "density.name = 'mixture'\nwalk.start = [0, 4]"},
         {Right, "markov", 5000, ""},
         {Wrong, "markov", 5000, "markov.matrix = [[0.999999999, 1e-9], [3e-9, 0.999999997]]"},
         {Right, "sample", 3000, "sample.model = '@/shallow.npz'"},
         {Right, "sample", 6000, deep + "sample.method = 'pt'"},
         {Right, "sample", 3000,
          "sample = { model = '@/shallow.npz', method = 'tempered-transitions' }"},
         {Wrong, "sample", 3000, deep},
         {Wrong, "sample", 3000, deep + "sample.method = 'fast-weights'\nsample.fast_rate = 1"},
         {Right, "rbm", 4000, "model.start = '@/deep.npz'\ntrain = { rate = 0, chains = 4 }"},
         {Right, "rbm", 4000,
          "model.start = '@/shallow.npz'\ntrain = { rate = 0, chains = 4, method = 'pcd' }"},
         {Wrong, "rbm", 4000,
          "model.start = '@/deep.npz'\ntrain = { rate = 0, chains = 3, method = 'pcd' }"},
         {Right, "chains", 2000, "0"},
         {Wrong, "chains", 2000, "1"}});
    return cases;
}

struct Tally {
    std::array<int, 3> verdicts{};  // Cannot tell, looks fine, an alarm.
    int fineByDiagnostics = 0;
    std::vector<std::string> surprises;

    int runs() const { return verdicts[0] + verdicts[1] + verdicts[2]; }
};

}  // namespace

class CalibrationTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::array<std::array<Tally, 2>, 2> tallies_;  // By truth, and then long or short.

    // Autoregressive chains of a standard normal, each shifted by its number times the setting.
    Experiment importedChains(const Case& each, Step draws, std::uint64_t seed) {
        QuickRandom random({seed});
        std::string table = "chain,x\n";
        for (int chain = 0; chain < 4; ++chain) {
            double value = random.normal();
            for (Step draw = 0; draw < draws; ++draw) {
                value = 0.6 * value + 0.8 * random.normal();
                table += fmt::format("{},{}\n", chain, value + chain * std::stod(each.settings));
            }
        }
        return std::get<Experiment>(loadSource(asText(scratch_.write("chains.csv", table))));
    }

    Experiment experimentOf(const Case& each, Step steps, int seed) {
        if (each.kind == std::string("chains")) return importedChains(each, steps, seed);
        const QString settings =
            asQString(each.settings).replace('@', asQString(asText(scratch_.path())));
        Experiment experiment =
            parseExperiment(fmt::format("kind = '{}'\n{}", each.kind, settings.toStdString()));
        for (const char* key : {"steps", "diagnostics.every"}) experiment.set(key, steps);
        experiment.set("seed", seed);
        if (each.kind == std::string("rbm")) experiment.set("diagnostics.own_steps", steps);
        return experiment;
    }

    void judgeRun(const Case& each, bool isShort, int seed) {
        const Step steps = isShort ? each.steps / kShorter : each.steps;
        const ArmRecording arm = finished(experimentOf(each, steps, seed), 2).recording.arms[0];
        const auto finding = [&](const Frame<std::uint8_t>& frame) {
            const char* prefix = each.kind == std::string("rbm") ? kOwnPrefix : "";
            return Verdict::fromFrame(*arm.frameAt(frame.prefixed(prefix), kLatest));
        };
        const Verdict verdict = finding(frames::kVerdict);
        Tally& tally = tallies_[each.truth][isShort ? 1 : 0];
        ++tally.verdicts[std::min<int>(verdict.level, 2)];
        if (finding(frames::kDiagnosticFinding).level == Verdict::LooksFine)
            ++tally.fineByDiagnostics;
        if (each.truth == Right ? verdict.isAlarm() : verdict.level == Verdict::LooksFine) {
            tally.surprises.push_back(fmt::format("{}, {} steps, seed {}: {}: {}", each.settings,
                                                  steps, seed, verdict.words(), verdict.reason));
        }
    }

private slots:
    void initTestCase() {
        scratch_.write("lopsided.csv", "10000,0,0\n0,1,0.7\n0,0.7,1\n");
        std::string chain = "%%MatrixMarket matrix coordinate real symmetric\n400 400 799\n1 1 1\n";
        for (int row = 2; row <= 400; ++row)
            chain += fmt::format("{0} {0} 1\n{0} {1} -0.45\n", row, row - 1);
        scratch_.write("chain.mtx", chain);
        scratch_.write("corpus.dat",
                       "3 0:5 1:4 2:3\n3 1:4 2:5 3:3\n3 0:3 2:4 3:5\n3 0:4 1:3 3:5\n");
        writeModel(fourModeModel(0.5), scratch_.path("shallow.npz"));
        writeModel(fourModeModel(6), scratch_.path("deep.npz"));

        for (int seed = 1; seed <= std::max(1, qEnvironmentVariableIntValue("TEMPERA_SEEDS"));
             ++seed) {
            for (const Case& each : allCases()) {
                for (const bool isShort : {false, true}) judgeRun(each, isShort, seed);
            }
        }
        fmt::print("sampler, run: cannot tell, looks fine, alarm; fine by the diagnostics alone\n");
        for (const Truth truth : {Right, Wrong}) {
            for (const char* length = "long"; const Tally& tally : tallies_[truth]) {
                fmt::print("{}, {}: {}; {}\n", truth == Right ? "right" : "wrong",
                           std::exchange(length, "short"), fmt::join(tally.verdicts, ", "),
                           tally.fineByDiagnostics);
                for (const std::string& surprise : tally.surprises) fmt::print("  {}\n", surprise);
            }
        }
    }

    void noWrongRunLooksFine() {
        for (const Tally& tally : tallies_[Wrong]) QCOMPARE(tally.verdicts[Verdict::LooksFine], 0);
    }

    void rightRunsSeldomRaiseAnAlarm() {
        const Tally& right = tallies_[Right][0];
        QVERIFY(20 * right.verdicts[2] <= right.runs());
    }

    // A judge that always said "cannot tell" would pass the two above.
    void longRunsAreToldApart() {
        QVERIFY(tallies_[Right][0].verdicts[Verdict::LooksFine] > 0.8 * tallies_[Right][0].runs());
        QVERIFY(tallies_[Wrong][0].verdicts[2] > 0.9 * tallies_[Wrong][0].runs());
    }

    void theDiagnosticsAloneWouldBeFooled() { QVERIFY(tallies_[Wrong][0].fineByDiagnostics >= 4); }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::CalibrationTest)
#include "calibration_test.moc"
