#include <csignal>

#include "app/program.h"
#include "cluster/wire.h"
#include "engine/run_file/run_file.h"

namespace tempera {
namespace {

// Four real ranks, which talk through shared memory alone.
class Job : public Program {
public:
    Job(const QString& arguments, const Scratch& scratch, int ranks = 4)
        : Program(
              QProcess::splitCommand(
                  QString("--allow-run-as-root --oversubscribe --mca btl self,vader --mca pml ob1 "
                          "--mca btl_vader_single_copy_mechanism none -n %1")
                      .arg(ranks))
                  << path() << "run" << QProcess::splitCommand(arguments),
              scratch.path(), "mpirun") {}

    std::vector<int> ranks() const {
        QFile list(QString("/proc/%1/task/%1/children").arg(process.processId()));
        std::vector<int> children;
        if (!list.open(QIODevice::ReadOnly)) return children;
        for (const QByteArray& id : list.readAll().simplified().split(' '))
            children.push_back(id.toInt());
        return children;
    }
};

}  // namespace

class RanksTest : public QObject {
    Q_OBJECT

private slots:
    // As a flag, Open MPI 5 would refuse this. On one machine it sends nothing by that road.
    void initTestCase() { qputenv("OMPI_MCA_oob_tcp_if_include", "lo"); }

    void withoutMpirunItSaysWhatToDo() {
        const auto result = invoke("run async-works --set sampler.transport=mpi");
        QCOMPARE(result.status, 2);
        VERIFY_SAYS(result.err, isBuiltWithMpi() ? "mpirun --oversubscribe -n 4 tempera run"
                                                 : "built without MPI");
    }

    void ranksSampleTheGpAndTimeTheirReads() {
        scratch_.write("gp.toml",
                       "kind = 'async'\nsteps = 6000\ndiagnostics = { spacing = 30, every = 6000 "
                       "}\n[target]\nname = 'gp'\n"
                       "[sampler]\ntransport = 'mpi'\nworkers = 2\nkeeps = 'needed'\ntransmit = "
                       "1\nchains = 1");
        QCOMPARE(Job("gp.toml --until 3000 --out gp.tempera", scratch_).finish().status, 0);
        const auto result = Job("gp.tempera --out gp.tempera --json", scratch_).finish();
        QVERIFY2(result.status == 0, qPrintable(result.err));
        const QJsonValue arm = result.arm(0);
        QCOMPARE(arm["settings"]["sampler"]["workers"], 4);
        // 180 looks, each after ten draws of every block: the RMS error of 240 means is 1 /
        // sqrt(180).
        VERIFY_BELOW(arm["metrics"]["mean_error"].toDouble(), 1.4 / std::sqrt(180));
        // Ranks that never heard from each other would have no acceptance, and none of the
        // correlation.
        QVERIFY(arm["metrics"]["mean_acceptance"].toDouble() > 0.5);
        QVERIFY(arm["metrics"]["boundary_correlation"].toDouble() > 0);
        const QJsonArray staleness = arm["staleness"].toArray();
        double timed = 0;
        for (const QJsonValue count : staleness) timed += count.toDouble();
        QVERIFY(timed > 6000);

        const auto replay =
            invoke("run gp.tempera --replay-delays --until 500 --json", scratch_.path());
        QCOMPARE(replay.arm(0)["settings"]["sampler"]["delay_shares"][0].toDouble(),
                 staleness[0].toDouble() / timed);
        VERIFY_SAYS(Job("gp.tempera --set steps=7000", scratch_, 2).finish().err, "needs 4 ranks");
    }

    void synchronousRanksReachThePredictedCovariance() {
        const auto result = Job("async-works --set sampler.transport=mpi --set "
                                "sampler.method=synchronous --set steps=10000 "
                                "--set sampler.chains=1 --set diagnostics.every=10000 --json",
                                scratch_)
                                .finish();
        const QJsonValue metrics = result.arm(0)["metrics"];
        // The error of 9,000 rounds varies between seeds with a standard deviation of 0.013.
        VERIFY_NEAR(metrics["covariance_error"].toDouble(), 0.273489, 0.05);
    }

    void mergedTopicsAreTheSameOnRanksAndAsynchronousOnesAsGood() {
        scratch_.write(
            "lda.toml",
            "kind = 'async'\nsteps = 60\n[target]\nname = 'lda'\ntopic_prior = 1\n[[arm]]\nname = "
            "'merged'\n"
            "sampler.method = 'synchronous'\n[[arm]]\nname = 'free'\ndiagnostics.spacing = 2");
        const auto real = Job("lda.toml --set sampler.transport=mpi --json", scratch_).finish();
        const auto simulated = invoke("run lda.toml --json", scratch_.path());
        QCOMPARE(real.arm(0)["series"], simulated.arm(0)["series"]);
        QCOMPARE(real.arm(0)["top_words"].toArray().size(), 10);
        const auto perplexity = [](const QJsonValue& arm) {
            return arm["metrics"]["perplexity"].toDouble();
        };
        VERIFY_NEAR(perplexity(real.arm(1)) / perplexity(simulated.arm(1)), 1, 0.02);
        QVERIFY(real.arm(1)["metrics"].toObject().contains("mean_staleness"));
    }

    void theHierarchicalTopicModelsAreTheSameOnRanks() {
        scratch_.write(
            "models.toml",
            "kind = 'async'\nsteps = 20\nsampler.method = 'synchronous'\n[[arm]]\nname = 'hd-lda'\n"
            "target.name = 'hd-lda'\n[[arm]]\nname = 'hdp'\ntarget.name = 'hdp'");
        const auto real = Job("models.toml --set sampler.transport=mpi --json", scratch_).finish();
        const auto simulated = invoke("run models.toml --json", scratch_.path());
        for (const int arm : {0, 1})
            QCOMPARE(real.arm(arm)["series"], simulated.arm(arm)["series"]);
        QVERIFY(real.arm(1)["metrics"]["topics_opened"].toDouble() > 0);
    }

    // However the ranks are scheduled, a copy only ever takes what passes its own test.
    void ranksWithFreshDrawsSampleTheTarget() {
        const auto result = Job("async-works --set sampler.transport=mpi --set "
                                "sampler.method=async-exact --set steps=100000 "
                                "--set sampler.chains=1 --set diagnostics.every=100000 --json",
                                scratch_)
                                .finish();
        QCOMPARE(result.status, 0);
        VERIFY_NEAR(result.arm(0)["metrics"]["variance_ratio"].toDouble(), 1, 0.35);
    }

    void aSweepOverRanksEqualsOneOnOne() {
        const QString sweep =
            "four-modes --set steps=600 --set sweep.seed=[1,2,3] --set sweep.train.rate=[0.1,0.01] "
            "--json";
        const auto alone = invoke("run " + sweep);
        QCOMPARE(alone.json()["arms"].toArray().size(), 12);
        QCOMPARE(Job(sweep, scratch_).finish().out, alone.out);
        QCOMPARE(Job(sweep + " --until 250 --out half.tempera", scratch_).finish().status, 0);
        QCOMPARE(Job("half.tempera --json", scratch_).finish().out, alone.out);
    }

    void badInputEndsEveryRank() {
        const auto result = Job("async-works --set sampler.wrokers=2", scratch_).finish();
        QCOMPARE(result.status, 2);
        QCOMPARE(result.err.count("Did you mean"), 1);
    }

    void ifARankDiesTheJobFailsAndItsLastSaveOpens() {
        const std::filesystem::path file = scratch_.path("dying.tempera");
        Job job(
            "async-works --set sampler.transport=mpi --set steps=1e9 --save-every 0.2 --out "
            "dying.tempera",
            scratch_);
        QVERIFY(QTest::qWaitFor([&] { return exists(file) && readRun(file).recording.step() > 0; },
                                60'000));
        const std::vector<int> ranks = job.ranks();
        QCOMPARE(ranks.size(), 4U);
        kill(ranks.back(), SIGKILL);
        QVERIFY(job.finish().status > 0);
        QVERIFY(readRun(file).recording.step() > 0);
    }

    void init() {
        if (!isBuiltWithMpi() &&
            qstrcmp(QTest::currentTestFunction(), "withoutMpirunItSaysWhatToDo") != 0)
            QSKIP("this build has no MPI");
    }

private:
    Scratch scratch_;
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::RanksTest)
#include "ranks_test.moc"
