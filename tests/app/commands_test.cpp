#include "app/program.h"
#include "system/files.h"

namespace tempera {

class CommandsTest : public QObject {
    Q_OBJECT

private slots:
    void aFolderOfImagesIsInspectedAndLearned() {
        const Scratch scratch;
        scratch.write("my pictures/train/dark/a.pgm", "P2 2 2 255 0 0 0 255\n");
        scratch.write("my pictures/train/é light/b.jpg.txt",
                      "P2 4 4 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1\n");
        scratch.write("my pictures/train/dark/notes.txt", "No picture.");
        scratch.write("my pictures/test/dark/c.pgm", "P2 2 2 255 0 0 0 0\n");
        const QJsonDocument found =
            invoke("inspect \"my pictures\" --set data.shape=2,2 --json", scratch.path()).json();
        QCOMPARE(found["shape"], (QJsonArray{2, 2}));
        QCOMPARE(found["on_fraction"], 5.0 / 8);
        QCOMPARE(found["labels"], (QJsonObject{{"dark", 1}, {"é light", 1}}));
        QCOMPARE(found["splits"]["test"], 1);
        QVERIFY(found["label_column"].isNull());
        QCOMPARE(invoke("run \"my pictures\" --until 5 --json", scratch.path()).arm(0)["steps"], 5);

        scratch.write("my pictures/train/dark/cut.png", "");
        const auto refused = invoke("inspect \"my pictures\"", scratch.path());
        QCOMPARE(refused.status, 2);
        VERIFY_SAYS(refused.err, "cut.png cannot be read as an image");
        scratch.write("lone.png", "P2 2 2 255 0 0 0 255\n");
        VERIFY_SAYS(invoke("run lone.png", scratch.path()).err, "is one image; give the folder");
    }

    void runPrintsTheDocumentedJson() {
        const auto result = invoke("run four-modes --set steps=1003 --set record.every=10 --json");
        QCOMPARE(result.status, 0);
        QCOMPARE(result.err, "");
        const QJsonValue tempered = result.arm(0);
        QCOMPARE(tempered["name"], "Tempered");
        QCOMPARE(tempered["status"], "finished");
        QCOMPARE(tempered["steps"], 1003);
        QCOMPARE(tempered["settings"]["train"]["schedule_steps"], 1003);
        for (const char* name : {"log_likelihood", "log_likelihood_test", "pseudo_likelihood",
                                 "reconstruction_error", "swap_acceptance", "round_trips"}) {
            const QJsonArray steps = tempered["series"][name]["step"].toArray();
            QCOMPARE(steps.size(), 102);
            QCOMPARE(steps.first(), 0);
            QCOMPARE(steps.last(), 1003);
            QVERIFY(tempered["metrics"][name].isDouble());
            QCOMPARE(tempered["series"][name]["value"].toArray().last(), tempered["metrics"][name]);
        }
        QVERIFY(tempered["series"]["swap_acceptance"]["value"][0].isNull());
        QVERIFY(result.arm(1)["metrics"]["round_trips"].isUndefined());
    }

    void aPrintedPresetRunsLikeThePresetOnAnyThreads() {
        const Scratch scratch;
        scratch.write("mine.toml", invoke("presets four-modes").out.toStdString());
        const auto copy = invoke("run mine.toml --until 3e3 --threads 1 --json", scratch.path());
        QCOMPARE(copy.arm(1)["status"], "stopped");
        QCOMPARE(copy.arm(1)["settings"]["steps"], 500'000);
        QCOMPARE(copy.out, invoke("run --until 3000 four-modes --threads 3 --json").out);
        QCOMPARE(invoke("presets --json").json()[0]["name"], "four-modes");
    }

    void flagsReachTheRightArms() {
        const auto result = invoke(
            "run --set train.method=cd --arm-set PCD-10 seed=9 four-modes --change 5 train.rate=0 "
            "--until 10 --json");
        VERIFY_SAYS(result.err, "arm \"PCD-10\" has its own train.method");
        QCOMPARE(result.arm(0)["settings"]["train"]["method"], "cd");
        QCOMPARE(result.arm(1)["settings"]["train"]["method"], "pcd");
        QCOMPARE(result.arm(1)["settings"]["seed"], 9);
        QCOMPARE(result.arm(1)["metrics"]["rate"], 0);
        QCOMPARE(invoke("run four-modes --compare --until 1 --json").arm(3)["name"], "CD-10");
    }

    void divergenceIsAResult() {
        const auto result =
            invoke("run four-modes --arm-set Tempered train.rate=1e300 --set steps=9 --json");
        QCOMPARE(result.status, 0);
        QCOMPARE(result.arm(0)["status"], "diverged");
        QCOMPARE(result.arm(1)["status"], "finished");
    }

    void workersReportTheirMetricsAndVerdict() {
        const auto result = invoke("run async-diverges --compare --json");
        QCOMPARE(result.status, 0);
        QCOMPARE(result.arm(0)["status"], "finished");
        VERIFY_NEAR(result.arm(0)["metrics"]["spectral_radius"].toDouble(), 0.997064, 1e-6);
        QCOMPARE(result.arm(0)["metrics"]["mean_acceptance"], 1);
        QVERIFY(result.arm(0)["settings"]["train"].isUndefined());
        QVERIFY(result.arm(1)["metrics"]["mean_acceptance"].isUndefined());
        QCOMPARE(result.arm(2)["status"], "diverged");
        QCOMPARE(result.arm(2)["verdict"], "diverging");
        QCOMPARE(result.arm(3)["status"], "finished");
    }

    void chainsFromAFileRunSaveAndExport() {
        const Scratch scratch;
        scratch.write("draws.csv", "chain,=x\n1,0.5\n2,0.7\n1,0.1\n2,0.2\n");
        QCOMPARE(invoke("run draws.csv --out c.tempera --json", scratch.path()).arm(0)["verdict"],
                 "cannot-tell");
        QCOMPARE(invoke("export c.tempera --figure summary --out t.csv", scratch.path()).status, 0);
        VERIFY_SAYS(readFile(scratch.path("t.csv"), 10'000), "=x, Mean\",,,0.375");
        VERIFY_SAYS(invoke("export c.tempera --model --out m.npz", scratch.path()).err,
                    "trains no model");
    }

    void badInputExitsWithTwoAndItsCause() {
        const std::vector<std::pair<const char*, const char*>> cases{
            {"run four-mode --json", "Did you mean \"four-modes\"?"},
            {"run four-modes --set train.rte=1 --json", "Did you mean \"train.rate\"?"},
            {"run four-modes --arm-set Nobody seed=1", "there is no arm \"Nobody\""},
            {"run four-modes --until soon", "--until must be a whole number"},
            {"run four-modes --set data.source=absent.gz", "absent.gz"},
            {"run mnist-pcd --set model.hidden=1e9", "too large for memory"},
            {"run four-modes --threads 0", "--threads"},
            {"run async-works --set sampler.delay=4,1", "the least and the most"},
            {"run async-works --set target.name=gaussian", "needs a matrix"},
            {"run", "source is required"},
            {"presets nothing", "there is no preset"},
            {"", "there is no display"}};
        for (const auto& [commandLine, cause] : cases) {
            const auto result = invoke(commandLine);
            VERIFY_SAYS(result.err, cause);
            QCOMPARE(result.status, 2);
            QCOMPARE(result.out, "");
        }
    }

    void aSweepListsItsCellsAndSaysHowTheyCompare() {
        const QString sweep =
            "run ladder-sizes --set steps=400 --set record.every=200 --set data.examples=100 "
            "--set diagnostics.sweeps=0 --set sweep.train.rate=[0,0.05] --set sweep.seed=4,5";
        const QString judged = sweep + " --set data.validation=0.2";
        const auto result = invoke(judged + " --json");
        QCOMPARE(result.err, "");
        QCOMPARE(result.json()["arms"].toArray().size(), 12);
        QCOMPARE(result.arm(7)["name"], "4 replicas, train.rate=0.05, seed=5");
        QCOMPARE(result.arm(7)["settings"]["tempering"]["replicas"], 4);
        const QJsonValue group = result.json()["sweep"]["groups"][3];
        const auto score = [&](int arm) {
            return result.arm(arm)["metrics"]["log_likelihood"].toDouble();
        };
        QCOMPARE(group["cells"].toArray(), (QJsonArray{6, 7}));
        QCOMPARE(group["metrics"]["log_likelihood"]["mean"].toDouble(), (score(6) + score(7)) / 2);
        QCOMPARE(group["best_of_arm"], true);
        const QJsonValue winner =
            result.json()["sweep"]["groups"][result.json()["sweep"]["winners"][0].toInt()];
        QCOMPARE(winner["settings"]["train"]["rate"], 0.05);
        QVERIFY(result.json()["sweep"]["clear_winners"].toArray().isEmpty());
        VERIFY_SAYS(QString(invoke(judged).out), "Too close to call");

        const auto unjudged = invoke(sweep + " --metric round_trips --set seed=3");
        VERIFY_SAYS(QString(unjudged.out), "train.rate  round_trips");
        VERIFY_SAYS(QString(unjudged.out), "no validation data to choose on. Set data.validation");
        VERIFY_SAYS(unjudged.err, "the sweep hides the value given for seed");
    }

    void compareNamesTheSettingsThatDiffer() {
        const QJsonDocument arms = invoke("compare four-modes --json").json();
        QCOMPARE(arms["names"].toArray(), (QJsonArray{"Tempered", "PCD-10"}));
        QCOMPARE(arms["differences"]["train.gibbs_steps"].toArray(), (QJsonArray{"1", "10"}));
        QVERIFY(arms["differences"]["train.rate"].isUndefined());
        VERIFY_SAYS(QString(invoke("compare mnist-pcd mnist-quick").out), "model.hidden");
    }

    void benchReportsItsThreeRates() {
        const QJsonDocument rates = invoke("bench --json").json();
        for (const char* name :
             {"pcd_updates_per_s", "tempered_updates_per_s", "chain_sweeps_per_s"}) {
            QVERIFY(rates[name].toDouble() > 0);
        }
    }

    void thePrintedPagesAreCurrent() {
        QCOMPARE(invoke("frames").out.toStdString(),
                 readFile(TEMPERA_SOURCE "/docs/frames.md", 1'000'000));
        QCOMPARE(invoke("settings").out.toStdString(),
                 readFile(TEMPERA_SOURCE "/docs/settings.md", 1'000'000));
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::CommandsTest)
#include "commands_test.moc"
