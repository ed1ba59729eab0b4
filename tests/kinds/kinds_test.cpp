#include <fmt/format.h>

#include "data/sources.h"
#include "engine/combined.h"
#include "engine/run_data.h"
#include "engine/run_file/run_file.h"
#include "engine/runner/runner.h"
#include "formats/arrays/array.h"
#include "kinds/gibbs/samplers/block_sampler.h"
#include "kinds/gibbs/targets/gaussian/dense_problem.h"
#include "kinds/gibbs/targets/target_type.h"
#include "kinds/gibbs/transports/staleness.h"
#include "kinds/rbm/workers/monitor.h"
#include "kinds/source.h"
#include "mcmc/diagnostics/verdict.h"
#include "mcmc/traces.h"
#include "numeric/quick_random.h"
#include "support/helpers.h"
#include "system/paths.h"

// Runs of workers, alone and during training, and of chains from files.
namespace tempera {
namespace {

constexpr const char* kSharedIsing =
    "sampler = { memory = 'shared', delay = [1, 9] }\n"
    "target = { name = 'ising', graph = 'random', sites = 40 }";

Verdict verdictIn(const ArmRecording& arm) {
    return Verdict::fromFrame(*arm.frameAt(frames::kVerdict, kLatest));
}

double lastOf(const ArmRecording& arm, const char* series) {
    return arm.series.at(series).back().value;
}

// A table of four chains, with one variable.
template <class Draw>
std::string chainsTable(int draws, const Draw& draw) {
    std::string table = "chain,x\n";
    for (int chain = 0; chain < 4; ++chain) {
        for (int index = 0; index < draws; ++index)
            table += fmt::format("{},{}\n", chain, draw(chain));
    }
    return table;
}

}  // namespace

class KindsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    Experiment onMatrix(const char* key, const std::string& text) const {
        Experiment experiment = smallSampling("target.name = 'gaussian'");
        experiment.set(key, asText(scratch_.write("matrix.csv", text)));
        return experiment;
    }

    Verdict verdictOnTable(const std::string& table) const {
        const Source source = loadSource(asText(scratch_.write("chains.csv", table)));
        return verdictIn(finished(std::get<Experiment>(source)).recording.arms[0]);
    }

private slots:
    void stoppingSavingAndContinuingEqualsOneStraightRun() {
        for (const char* settings :
             {"sampler = { delay = [0, 30], slowdown = 4 }",
              "sampler = { method = 'async-mh', lockstep = true }\ntarget.name = 'correlated'",
              "sampler.delay = 5\ntarget = { name = 'gp', points = 50 }",
              "sampler.method = 'synchronous'\ntarget.name = 'rbm'",
              "sampler = { method = 'sequential', scan = 'fixed' }\ntarget.name = 'two-bits'",
              kSharedIsing}) {
            Experiment experiment = smallSampling(settings);
            addChange(experiment.arms[0].changes,
                      {70, {{"sampler.workers", 3}, {"target.correlation", -0.5}}});
            addChange(experiment.arms[0].changes,
                      {210, {{"sampler.method", "async"}, {"target.beta", 0.1}}});
            const Recording straight = finished(experiment, 2).recording;
            for (const Step stop : {70, 133}) {
                writeRun(finished(experiment, 1, stop), scratch_.path("run.tempera"));
                const Run continued = runToEnd(readRun(scratch_.path("run.tempera")), 1);
                QCOMPARE(firstDifference(continued.recording, straight), "");
            }
        }
    }

    void theFirstFormatStillOpensAndContinues() {
        const Run run = readRun(TEMPERA_SOURCE "/tests/engine/format-1-async.tempera");
        QCOMPARE(run.recording.arms.at(0).step, 30);
        QCOMPARE(run.recording.arms[0].data.variables.back(), "Energy");
        for (const ArmRecording& arm : runToEnd(run, 1).recording.arms) {
            QCOMPARE(arm.status(), "finished");
            QCOMPARE(arm.frameAt(frames::kWholeTrace, kLatest)->shape, (Array::Shape{4, 4, 61}));
        }
    }

    void aCorpusOrAMatrixOpensAsItsTarget() {
        const Scratch scratch;
        std::filesystem::create_directory(scratch.path("texts"));
        scratch.write("texts/a.txt", "The cat sat. Then it slept!\n");
        scratch.write("texts/b.txt", "A dog barked, twice.\n");
        const auto targetOf = [](const std::filesystem::path& path) {
            return std::get<Experiment>(loadSource(asText(path))).baseSettings()[kTargetName];
        };
        QCOMPARE(targetOf(scratch.path("texts")), "lda");
        QCOMPARE(targetOf(scratch.write("counts.dat", "2 0:1 3:2\n1 1:4\n")), "lda");
        QCOMPARE(
            targetOf(scratch.write("j.mtx", "%%MatrixMarket matrix array real general\n1 1\n2\n")),
            "gaussian");
        QCOMPARE(identify(asText(scratch.write("bits.txt", "0101\n1100\n0011\n"))).kind,
                 SourceKind::Data);
    }

    void savedTopicsAndThreadsStillOpenAndContinue() {
        const Run run = readRun(TEMPERA_SOURCE "/tests/engine/format-3-topics.tempera");
        QCOMPARE(run.recording.arms.at(0).data.words, 25);
        QVERIFY(run.recording.arms.at(0).frameAt(frames::kStaleness, kLatest));
        for (const ArmRecording& arm : runToEnd(run, 1).recording.arms) {
            QCOMPARE(arm.status(), "finished");
            QCOMPARE(arm.step, 20);
        }
    }

    void aLiveChangeStartsTheEstimatesAfresh() {
        Experiment experiment =
            smallSampling("steps = 6000\nrecord.every = 1000\nsampler.transmit = 0.3");
        addChange(experiment.arms[0].changes, {3000, {{"sampler.transmit", 1}}});
        const ArmRecording arm = finished(experiment).recording.arms[0];
        VERIFY_BELOW(arm.series.at("mean_acceptance").at(3000)->value, 0.9);
        VERIFY_NEAR(lastOf(arm, "mean_acceptance"), 1, 1e-12);
        QCOMPARE(arm.series.at("estimated_from").at(3000)->value, 600);
        QCOMPARE(lastOf(arm, "estimated_from"), 3600);
    }

    void watchingWorkersDoNotDisturbTraining() {
        const Recording unwatched = finished(smallExperiment("diagnostics.sweeps = 0")).recording;
        Recording watched = finished(smallExperiment("sampler.workers = 7"), 2).recording;
        for (std::size_t index = 0; index < watched.arms.size(); ++index) {
            ArmRecording& arm = watched.arms[index];
            QCOMPARE(arm.series.at("rhat").size(), 6);
            QCOMPARE(arm.series.at("reference_ess_bulk").size(), 6);
            const ArmRecording& plain = unwatched.arms[index];
            std::erase_if(arm.series,
                          [&](const auto& each) { return !plain.series.contains(each.first); });
            std::erase_if(arm.frames,
                          [&](const auto& each) { return !plain.frames.contains(each.first); });
        }
        QCOMPARE(firstDifference(watched, unwatched), "");
    }

    // All four modes have one energy, and hardly a message is rejected.
    void aChainStuckInOneModeNeverLooksFine() {
        ThreadPool pool;
        const auto data = loadData(Experiment().baseSettings());
        VisibleSpace together = visibleSpaceOf(*data, 4);
        for (int row = 1; row < 4; ++row) together.starts.setRow(row, together.starts[0]);
        for (const VisibleSpace& space :
             {visibleSpaceOf(*data, 4), together, plainVisibleSpace(16, 4)}) {
            for (std::uint64_t seed = 1; seed <= 5; ++seed) {
                const auto problem = std::make_shared<RbmProblem>(fourModeModel(9), space);
                problem->findLaws();
                const Report report =
                    monitor(problem, {samplerWith("sampler.transmit = 0.75"), {seed}, 200}, pool);
                QVERIFY(report.values.at("mean_acceptance") > 0.99);
                for (const char* name : {"verdict", "reference_verdict"}) {
                    const Verdict verdict =
                        Verdict::fromFrame(frames::kVerdict.view(0, report.frames.at(name)));
                    QVERIFY2(space.modeOf ? verdict.level == Verdict::Stuck : verdict.isAlarm(),
                             verdict.reason.c_str());
                }
            }
        }
        const auto easy =
            std::make_shared<RbmProblem>(fourModeModel(0.5), visibleSpaceOf(*data, 4));
        easy->findLaws();
        const Report shallow =
            monitor(easy, {samplerWith("sampler.transmit = 0.75"), {1}, 1000}, pool);
        QCOMPARE(Verdict::fromFrame(frames::kVerdict.view(0, shallow.frames.at("verdict"))).words(),
                 "looks fine");
        const Run cold =
            finished(smallSampling("steps = 3000\nrecord.every = 3000\ntarget = { name = 'ising', "
                                   "side = 8, beta = 0.7 }"));
        QCOMPARE(verdictIn(cold.recording.arms[0]).words(), "not mixed");
    }

    void aMatrixMustBeSymmetricAndPositiveDefinite() {
        std::string rounded;
        for (int k = 0; k < 64; ++k)
            rounded += std::string(k % 9 == 0 ? "87.5" : "-12.5") + (k % 8 == 7 ? '\n' : ',');
        for (const auto& [text, cause] : std::vector<std::pair<std::string, const char*>>{
                 {rounded, "it is singular"},
                 {"1,0.5\n0.4,1\n",
                  "not symmetric: row 1, column 2 is 0.5, but row 2, column 1 is 0.4"},
                 {"1,2\n2,1\n", "its smallest eigenvalue is -1"},
                 {"1,0\n0,-3\n", "row 2 has -3 on the diagonal"},
                 {"2\n", "at least two"}}) {
            for (const char* key : {"target.precision", "target.covariance"})
                VERIFY_SAYS(refusalOf([&] { prepareRun(onMatrix(key, text)); }), cause);
        }
    }

    void aUsersMatrixIsSampledInAnyUnitsAndAskedForAgain() {
        Experiment experiment = onMatrix("target.covariance", "4e16,1e5\n1e5,1e-6\n");
        experiment.set("sampler.method", "sequential");
        const Run run = finished(experiment, 1, 100);
        const auto covariance = *run.recording.arms[0].frameAt(frames::kCovariance, kLatest);
        VERIFY_NEAR(covariance.row(1)[1], 1e5, 1e-4);
        QCOMPARE(run.recording.arms[0].status(), "stopped");

        writeRun(run, scratch_.path("run.tempera"));
        std::filesystem::rename(scratch_.path("matrix.csv"), scratch_.path("moved.csv"));
        Run saved = readRun(scratch_.path("run.tempera"));
        VERIFY_SAYS(refusalOf([&] { runToEnd(saved, 1); }),
                    "Set target.covariance to where it is now");
        relocateData(saved, scratch_.path("moved.csv"));
        QVERIFY(runToEnd(saved, 1).recording.hasEnded());
    }

    void importedChainsEachGetTheirOwnVerdict() {
        QuickRandom random({4});
        const auto noise = [&](int /*chain*/) { return random.normal(); };
        QCOMPARE(verdictOnTable(chainsTable(500, noise)).words(), "looks fine");
        QCOMPARE(
            verdictOnTable(chainsTable(500, [&](int chain) { return chain + random.normal(); }))
                .words(),
            "not mixed");
        VERIFY_SAYS(
            verdictOnTable(chainsTable(500, [&](int chain) { return chain * random.normal(); }))
                .reason,
            "x never changes in one chain");
        VERIFY_SAYS(verdictOnTable(chainsTable(500, [](int /*chain*/) { return 2; })).reason,
                    "no chain moves");
        VERIFY_SAYS(verdictOnTable(chainsTable(3, noise)).reason, "only 3 draws");
        VERIFY_SAYS(verdictOnTable("chain,x\n0,nan\n" + chainsTable(500, noise).substr(8)).reason,
                    "not finite");
        std::string one = "x\n";
        for (int draw = 0; draw < 2000; ++draw) one += fmt::format("{}\n", random.normal());
        VERIFY_SAYS(verdictOnTable(one).reason, "rests on 1 chain");
    }

    void noFaultOfImportedChainsHidesBehindWhatIsShown() {
        QuickRandom random({5});
        const auto table = [&](const std::string& header, int longest, const auto& cells) {
            std::string text = "chain," + header + '\n';
            for (int row = 0; row < 900 + longest; ++row) {
                const int chain = std::min(3, row / 300);
                text += fmt::format("{},{}\n", chain, cells(chain));
            }
            return text;
        };
        VERIFY_SAYS(verdictOnTable(table("x", 2000, [&](int) { return random.normal(); })).reason,
                    "another has 2,000");
        VERIFY_SAYS(verdictOnTable(table("lp__,divergent__", 300,
                                         [&](int chain) {
                                             return fmt::format("{},{:d}", random.normal(),
                                                                chain == 1);
                                         }))
                        .reason,
                    "300 divergent transitions");
        VERIFY_SAYS(verdictOnTable(table("x,y", 300,
                                         [&](int chain) {
                                             return fmt::format("nan,{}", chain + random.normal());
                                         }))
                        .reason,
                    "disagree on y");
        std::string header;
        std::string constants;
        for (int variable = 0; variable < 210; ++variable) {
            header += fmt::format("v{},", variable);
            constants += "1,";
        }
        VERIFY_SAYS(verdictOnTable(table(header + "last", 300,
                                         [&](int chain) {
                                             return constants +
                                                    std::to_string(chain + random.normal());
                                         }))
                        .reason,
                    "disagree on last");
    }

    void aMeasuredBiasIsNotCalledFine() {
        const char* const delayed =
            "steps = 30000\nrecord.every = 30000\nsampler = { workers = 8, delay = 5 }";
        VERIFY_SAYS(verdictIn(finished(smallSampling(delayed)).recording.arms[0]).reason,
                    "Exact answer: the KL divergence is 0.2");
        // The first variance would hide that the other two lose their correlation.
        Experiment lopsided = onMatrix("target.covariance", "10000,0,0\n0,1,0.7\n0,0.7,1\n");
        lopsided.set("sampler.method", "synchronous");
        QCOMPARE(verdictIn(finished(lopsided).recording.arms[0]).words(), "likely biased");
    }

    void framesFromAFileMustFit() {
        const ArmRecording arm = finished(smallSampling()).recording.arms[0];
        const auto refusalWith = [&](const std::string& name, const Array& frame) {
            ArmRecording damaged = arm;
            damaged.add({.step = arm.step + 1, .frames = {{name, frame}}});
            return refusalOf([&] { checkRecording(damaged); });
        };
        for (const auto& [name, frames] : arm.frames) {
            Array frame = *frames.back().value;
            QCOMPARE(refusalWith(name, frame), "accepted");
            VERIFY_SAYS(refusalWith("undeclared", frame), "does not fit");
            frame.shape.push_back(1);
            VERIFY_SAYS(refusalWith(name, frame), "does not fit");
        }
        VERIFY_SAYS(refusalWith("verdict", Array::of(std::vector<std::uint8_t>{6})),
                    "does not fit");
        VERIFY_SAYS(refusalWith("verdict", Array::of(std::vector<float>{1})), "does not fit");
        VERIFY_SAYS(refusalWith("events", {{1, 8}, std::vector(8, 7.0)}), "does not fit");
        const Recording training = prepareRun(smallExperiment()).recording;
        VERIFY_SAYS(refusalOf([&] { combined({{"a", training}, {"b", {{arm}}}}); }),
                    "cannot be drawn with");
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::KindsTest)
#include "kinds_test.moc"
