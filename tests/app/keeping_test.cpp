#include <QThread>

#include <csignal>

#include "app/program.h"
#include "engine/run_file/run_file.h"
#include "numeric/random.h"
#include "system/files.h"
#include "system/paths.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

// Spins, as a save lasts only milliseconds.
bool waitUntil(const std::function<bool()>& condition) {
    const QDeadlineTimer deadline(60'000);
    while (!condition()) {
        if (deadline.hasExpired()) return false;
        QThread::usleep(100);
    }
    return true;
}

// An unfinished file has no name, so it is looked for among those that the process has open.
bool isWritingIn(const QProcess& process, const fs::path& folder) {
    const QDir open(QString("/proc/%1/fd").arg(process.processId()));
    return std::ranges::any_of(
        open.entryList(QDir::Files | QDir::System), [&](const QString& number) {
            std::error_code closed;
            const fs::path file = fs::read_symlink(open.filePath(number).toStdString(), closed);
            return file.parent_path() == canonical(folder) && file.filename() != "a.tempera";
        });
}

Program::Result python(const std::string& code, const fs::path& folder) {
    QProcess process;
    process.setWorkingDirectory(QString::fromStdString(asText(folder)));
    process.start(TEMPERA_PYTHON, {"-c", QString::fromStdString(code)});
    process.waitForFinished();
    return {process.exitCode(), process.readAllStandardOutput(),
            QString::fromUtf8(process.readAllStandardError())};
}

}  // namespace

class KeepingTest : public QObject {
    Q_OBJECT

private slots:
    void anAsynchronousRunIsASmallFile() {
        const Scratch scratch;
        QCOMPARE(invoke("run async-silent --out run.tempera", scratch.path()).status, 0);
        VERIFY_BELOW(static_cast<double>(file_size(scratch.path("run.tempera"))), 5e6);
    }

    void aSavedRunContinuesExtendsAndBranches() {
        const Scratch scratch;
        const QString start = "run four-modes --compare --json --set record.every=50 ";
        QCOMPARE(
            invoke(start + "--set steps=600 --until 275 --out a.tempera", scratch.path()).status,
            0);
        const std::string stopped = readFile(scratch.path("a.tempera"), 10'000'000);
        QCOMPARE(invoke("run a.tempera --json --out b.tempera", scratch.path()).out,
                 invoke(start + "--set steps=600").out);
        QVERIFY(readFile(scratch.path("a.tempera"), 10'000'000) == stopped);

        const auto extended = invoke("run b.tempera --json --set steps=900", scratch.path());
        QCOMPARE(extended.arm(2)["series"], invoke(start + "--set steps=900").arm(2)["series"]);
        const auto branched = invoke(
            "run b.tempera --json --branch B --from CD-10 --at 300 --arm-set B train.method=pt",
            scratch.path());
        QCOMPARE(branched.arm(4)["series"]["round_trips"]["step"][0], 350);
        const auto refused = invoke("run b.tempera --set model.hidden=3", scratch.path());
        QCOMPARE(refused.status, 2);
        VERIFY_SAYS(refused.err, "model.hidden cannot change during a run");
        QCOMPARE(invoke("run four-modes --out absent/a.tempera", scratch.path()).status, 1);
    }

    void anInterruptSavesWhatThereIs() {
        const Scratch scratch;
        Program program(
            QProcess::splitCommand(
                u"run four-modes --set steps=1e9 --out a.tempera --save-every 0.2 --json"),
            scratch.path());
        QVERIFY(waitUntil([&] { return exists(scratch.path("a.tempera")); }));
        kill(static_cast<pid_t>(program.process.processId()), SIGINT);
        const auto result = program.finish();
        QCOMPARE(result.status, 130);
        QCOMPARE(result.arm(0)["status"], "stopped");
        QCOMPARE(readRun(scratch.path("a.tempera")).recording.step(),
                 result.arm(0)["steps"].toInteger());
    }

    void aHundredKillsDuringSavingLeaveAReadableFile() {
        const Scratch scratch;
        invoke(
            "run four-modes --set steps=1e9 --set record.every=20000 --until 1e5 --out a.tempera",
            scratch.path());
        Random random({1});
        Step reached = 0;
        int midSave = 0;
        for (int attempt = 0; attempt < 1000 && midSave < 100; ++attempt) {
            Program program(QProcess::splitCommand(
                                u"run a.tempera --out a.tempera --save-every 0.001 --threads 1"),
                            scratch.path());
            QVERIFY(waitUntil([&] { return isWritingIn(program.process, scratch.path()); }));
            QThread::usleep(random.below(30'000));
            kill(static_cast<pid_t>(program.process.processId()), SIGSTOP);
            if (isWritingIn(program.process, scratch.path())) ++midSave;
            program.process.kill();
            program.finish();
            const Step step = readRun(scratch.path("a.tempera")).recording.step();
            QVERIFY(step >= reached);
            reached = step;
        }
        QCOMPARE(midSave, 100);
        // A kill just before the last rename leaves a second file, but never a part of one.
        for (const auto& file : fs::directory_iterator(scratch.path()))
            QVERIFY(readRun(file).recording.step() >= 100'000);
    }

    void theManualsNumPyExampleRuns() {
        const Scratch scratch;
        const auto run =
            invoke("run four-modes --until 2500 --out run.tempera --json", scratch.path());
        const std::string page = readFile(TEMPERA_SOURCE "/docs/run-files.md", 1'000'000);
        const auto start = page.find("import numpy");
        const auto result =
            python(page.substr(start, page.find("```", start) - start), scratch.path());
        QCOMPARE(result.err, "");
        QVERIFY2(result.out.startsWith("(10, 16) 2500.0 "), result.out);
        QCOMPARE(result.out.simplified().split(' ').back().toDouble(),
                 run.arm(0)["metrics"]["log_likelihood"].toDouble());
    }

    void modelsPassThroughNumPy() {
        const Scratch scratch;
        const auto run =
            invoke("run four-modes --until 30000 --out a.tempera --json", scratch.path());
        const auto early = invoke(
            "export a.tempera --model --arm PCD-10 --at 20000 --out m.npz --json", scratch.path());
        QCOMPARE(early.json()["step"], 12'500);
        invoke("export a.tempera --model --arm PCD-10 --out m.npz", scratch.path());
        const auto converted = python(R"(
import numpy as np
m = np.load("m.npz")
assert m["weights"].shape == (10, 16) and m["hidden_bias"].shape == (10,)
np.savez_compressed("s.npz", components_=np.asfortranarray(m["weights"].astype("f8")),
    intercept_hidden_=m["hidden_bias"].astype(">f4"), intercept_visible_=m["visible_bias"])
np.savez("turned.npz", **{**m, "weights": m["weights"].T})
np.savez("objects.npz", **{**m, "weights": np.array([None])}))",
                                      scratch.path());
        QCOMPARE(converted.err, "");
        QCOMPARE(invoke("run four-modes --set model.start=s.npz --until 0 --json", scratch.path())
                     .arm(0)["metrics"]["log_likelihood"],
                 run.arm(1)["metrics"]["log_likelihood"]);
        QCOMPARE(invoke("run s.npz --until 1 --json", scratch.path()).arm(5)["settings"]["kind"],
                 "sample");
        VERIFY_SAYS(invoke("run turned.npz", scratch.path()).err, "has the shape (16, 10)");
        VERIFY_SAYS(invoke("run objects.npz", scratch.path()).err, "of type \"|O\"");
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::KeepingTest)
#include "keeping_test.moc"
