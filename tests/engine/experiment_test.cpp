#include "data/sources.h"
#include "engine/experiment/experiment_file.h"
#include "engine/experiment/presets.h"
#include "engine/run.h"
#include "kinds/rbm/methods/method.h"
#include "kinds/rbm/training/trainer_settings.h"
#include "record/run_keys.h"
#include "support/helpers.h"
#include "system/paths.h"

namespace tempera {

class ExperimentTest : public QObject {
    Q_OBJECT

private slots:
    void armsOverrideTheBaseKeyByKey() {
        const Experiment experiment = parseExperiment(R"(
            epochs = 2
            [train]
            rate = 0.5
            batch = 3000
            [[arm]]
            name = "a"
            train = { method = "cd" }
            [[arm]]
            name = "b"
            steps = 7)");
        const auto arms = prepareRun(experiment).recording.arms;
        QCOMPARE(arms[0].settings[kTrainMethod], "cd");
        QCOMPARE(arms[0].settings[kLearningRate], 0.5);
        QCOMPARE(arms[0].settings[kSteps], 8);
        QCOMPARE(arms[0].settings[kScheduleSteps], 8);
        QCOMPARE(arms[1].settings[kTrainMethod], "pt");
        QCOMPARE(arms[1].settings[kSteps], 7);
        QCOMPARE(parseExperiment("").arms.at(0).name, "main");
    }

    void handTypedFilesReadLikeCleanOnes() {
        QVERIFY(parseExperiment(
                    "\xEF\xBB\xBFsteps = 5e5\r\n[train]\r\nmethod = 'PCD'\r\nrate = 1\r\n") ==
                parseExperiment("steps = 500000\ntrain = { method = \"pcd\", rate = 1.0 }"));
        const Scratch scratch;
        const QString typed = "steps = 5e5\rdata.source = 'mes données/é 1.csv'\r";
        const std::string utf16(reinterpret_cast<const char*>(typed.utf16()), 2 * typed.size());
        for (const std::string& bytes : {typed.toStdString(), "\xFF\xFE" + utf16}) {
            const Settings read = readExperiment(scratch.write("typed.toml", bytes)).base;
            QCOMPARE(read[kSteps], 500'000);
            QCOMPARE(read[kDataSource], asText(scratch.path("mes données/é 1.csv")));
        }
    }

    void pathsAreRelativeToTheFileAndNamesWin() {
        const Scratch scratch;
        const auto sourceIn = [&](const std::string& value) {
            return readExperiment(scratch.write("sub/e.toml", "data.source = '" + value + "'"))
                .base[kDataSource];
        };
        VERIFY_SAYS(refusalOf([&] { readExperiment(scratch.write("blank.toml", "\n")); }),
                    "blank.toml is empty");
        QCOMPARE(sourceIn("mnist"), "mnist");
        QCOMPARE(sourceIn("./mnist"), asText(scratch.path("sub/mnist")));
    }

    void typedValuesAreTomlOrText() {
        const auto value = [](const char* text) {
            return parseAssignment(text, experimentSchema()).second;
        };
        QVERIFY(value("steps=1e3") == Value(1000));
        QVERIFY(value(" train.rate = .5") == Value(0.5));
        QVERIFY(value("train.method=FPCD") == Value("fpcd"));
        QVERIFY(value("train.method=\"cd\"") == Value("cd"));
        QVERIFY(value("tempering.betas=1, 0.5") == Value(std::vector{1.0, 0.5}));
        QVERIFY(value("data.shape=28x20") == Value(std::vector{28.0, 20.0}));
        QVERIFY(value("title=1.50") == Value("1.50"));
        VERIFY_SAYS(refusalOf([&] { value("steps"); }), "KEY=VALUE");
    }

    void whatIsWrittenReadsBack() {
        Experiment experiment =
            smallExperiment("tempering.betas = [1, 1e-7]\ntrain.weight_decay = 1e-5");
        experiment.rename(1, "<b>&\"=1+1 \\ é");
        experiment.set("description", "two\nlines");
        addChange(experiment.arms[1].changes, {40, {{"train.rate", 0.0}, {"train.method", "pt"}}});
        QVERIFY(parseExperiment(toToml(experiment)) == experiment);
    }

    void mistakesAreNamed_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const std::vector<std::pair<const char*, const char*>> cases{
            {"\n[train]\nrat = 1",
             R"(line 3: there is no setting "train.rat". Did you mean "train.rate"?)"},
            {"hidden = 3", R"(Did you mean "model.hidden"?)"},
            {"train.learning_rate = 3", R"(Did you mean "train.rate"?)"},
            {"train.method = 'gibbs'",
             R"(train.method must be one of cd, pcd, fpcd, pt, tempered-transitions, async, exact, not "gibbs")"},
            {"train.rate = -1", "train.rate must be a number of 0 or more, not -1"},
            {"train.rate = '0.1'", "write it with no quotes"},
            {"train.rate = nan", "not nan"},
            {"train.rate = inf", "not inf"},
            {"model.hidden = 2.5", "model.hidden must be a whole number"},
            {"seed = ", "line 1, column 8: not valid TOML"},
            {"steps = 1\nepochs = 1", "keep one"},
            {"[arm]\nname = 'a'", "[[arm]]"},
            {"[[arm]]\nseed = 1", "name must be given"},
            {"arm = [{ name = 'a' }, { name = 'a' }]", R"(two arms are named "a")"},
            {"[[arm]]\nname = 'a'\nkind = 'rbm'", "kind is one setting for all arms"},
            {"[[change]]\nstep = 5\nmodel.hidden = 3", "model.hidden cannot change during a run"},
            {"[[change]]\nstep = 5\narm = 'mian'", R"(Did you mean "main"?)"},
            {"tempering.betas = [1, 0.2, 0.5]", "start at 1 and fall"},
            {"tempering.spacing = 'geometric'", "set tempering.beta_min above 0"},
            {"[[change]]\nstep = 5\ntempering.betas = [0.5]", "from step 5: tempering.betas"},
            {"model.hidden = 2e9", "too large for memory"},
            {"train.chains = 1e9", "too large for memory"}};
        for (const auto& [text, message] : cases) QTest::newRow(text) << text << message;
    }

    void mistakesAreNamed() {
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        VERIFY_SAYS(refusalOf([&] { prepareRun(parseExperiment(text.toStdString())); }), message);
    }

    void aKeyThatDoesNotApplyIsAccepted() {
        QCOMPARE(
            refusalOf([] {
                prepareRun(parseExperiment("train.method = 'cd'\ntempering.spacing = 'geometric'"));
            }),
            "accepted");
    }

    void comparedArmsMakeEquallyManySweeps() {
        for (const char* settings :
             {"train.batch = 1", "train.batch = 7", "train = { batch = 50, method = 'cd' }",
              "train.batch = 10\ntempering.betas = [1, 0.5, 0]"}) {
            Experiment experiment = smallExperiment(settings);
            experiment.set("steps", 2);
            const auto arms = finished(comparingMethods(experiment)).recording.arms;
            QCOMPARE(arms.size(), 4);
            QVERIFY(arms[0].clockAt(2).sweeps > 0);
            for (const ArmRecording& arm : arms)
                QCOMPARE(arm.clockAt(2).sweeps, arms[0].clockAt(2).sweeps);
        }
    }

    void everyPresetIsComplete() {
        QCOMPARE(presets().at(0).name, kOpeningPreset);
        std::vector<Run> prepared;
        for (const Preset& preset : presets()) {
            QVERIFY2(!preset.description.empty() && exists(preset.thumbnail), preset.name.c_str());
            Experiment experiment = loadExperiment(preset.name);
            experiment.set("sample.at", 0);  // A model that is trained first need not be.
            for (Arm& arm : experiment.arms) arm.overrides.erase("model.below");
            // They are kept so that their data is loaded once.
            for (const ArmRecording& arm :
                 prepared.emplace_back(prepareRun(experiment)).recording.arms) {
                QVERIFY(arm.lastStep() / arm.settings[kRecordEvery] >= 100);
            }
        }
        VERIFY_SAYS(refusalOf([] { loadExperiment("mnist-pdc"); }), "Did you mean \"mnist-p");
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::ExperimentTest)
#include "experiment_test.moc"
