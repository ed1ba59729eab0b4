#include "app/program.h"
#include "data/sources.h"

namespace tempera {

class EvaluateTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    QJsonValue trained_;

    Program::Result scoring(const QString& arguments) const {
        return invoke("evaluate --json " + arguments, scratch_.path());
    }

private slots:
    void initTestCase() {
        const QString quickly = " --set diagnostics.sweeps=0 --set record.every=1e6 --json --out ";
        trained_ = invoke("run four-modes --set seed=3 --until 40000" + quickly + "toy.tempera",
                          scratch_.path())
                       .arm(1);
        QCOMPARE(invoke("run mnist-exact --set model.hidden=20 --until 1200" + quickly +
                            "digits.tempera",
                        scratch_.path())
                     .status,
                 0);
        QCOMPARE(invoke("run four-modes --set model.hidden=26 --set data.source=mnist --until 0" +
                            quickly + "wide.tempera",
                        scratch_.path())
                     .status,
                 0);
        QCOMPARE(
            invoke("export toy.tempera --model --arm PCD-10 --out toy.npz", scratch_.path()).status,
            0);
    }

    void aRunAndItsModelFileScoreAsTheCurveDoes() {
        const QJsonDocument ofRun =
            scoring("toy.tempera --arm PCD-10 --method exact --split test").json();
        QCOMPARE(ofRun["log_likelihood"], trained_["metrics"]["log_likelihood_test"]);
        QCOMPARE(ofRun["step"], 40'000);
        const QJsonDocument ofFile =
            scoring("toy.npz --data four-modes --set seed=3 --method exact").json();
        QCOMPARE(ofFile["log_likelihood"], trained_["metrics"]["log_likelihood"]);
        QCOMPARE(ofFile["split"], "train");
        QCOMPARE(ofFile["log_z"], ofRun["log_z"]);
    }

    void estimatesOfATrainedDigitModelAreNearTheExactSum() {
        const QJsonDocument exact = scoring("digits.tempera --method exact").json();
        const QJsonDocument fine = scoring("digits.tempera --method ais").json();
        VERIFY_NEAR(fine["log_z"].toDouble(), exact["log_z"].toDouble(), 0.3);
        VERIFY_NEAR(scoring("digits.tempera --method stepping-stones").json()["log_z"].toDouble(),
                    exact["log_z"].toDouble(), 1);

        const auto rough = scoring("digits.tempera --method ais --set evaluate.steps=5");
        VERIFY_SAYS(rough.err, "nats apart");
        VERIFY_BELOW(rough.json()["log_likelihood_reverse"].toDouble(),
                     fine["log_likelihood_reverse"].toDouble());
        VERIFY_SAYS(scoring("digits.tempera --method stepping-stones --set evaluate.scans=50").err,
                    "0 round trips");
        VERIFY_SAYS(
            scoring("digits.tempera --method stepping-stones --set evaluate.scans=1000").err,
            "several times the standard error");
    }

    void theTrainingImagesHaveTheirKnownParzenScore() {
        const QJsonDocument found = scoring(
                                        "digits.tempera --method parzen --split test --set "
                                        "evaluate.samples_from=training-set")
                                        .json();
        QCOMPARE(found["sigma"], 0.18);
        VERIFY_NEAR(found["log_likelihood"].toDouble(), 242.70, 0.005);
        VERIFY_NEAR(found["standard_error"].toDouble(), 1.83, 0.005);
    }

    void aTrainedModelsSamplesBeatAnUntrainedOnes() {
        const auto score = [&](const QString& more) {
            return scoring(
                       "toy.tempera --method parzen --set evaluate.samples=500 --set "
                       "evaluate.sigma=0.2 " +
                       more)
                .json()["log_likelihood"]
                .toDouble(NAN);
        };
        const double untrained = score("--at 0");
        for (const QString source : {"random", "tempered", "fast-weights"})
            QVERIFY(score("--set evaluate.samples_from=" + source) > untrained + 10);
    }

    void greyImagesAreTheOnesThatWereBinarised() {
        const Settings settings =
            Experiment{{{"data.source", "mnist"}, {"data.validation", 0.1}}}.baseSettings();
        const auto data = loadData(settings);
        for (const char* part : {"train", "validation", "test"}) {
            const Matrix grey = greyImages(settings, *data, part, 20);
            for (int cell = 0; cell < 20 * 784; ++cell)
                QCOMPARE(grey(cell / 784, cell % 784) > 0.5,
                         data->part(part).pixels(cell / 784, cell % 784));
        }
    }

    void badInputIsRefusedWithItsNumbers() {
        for (const auto& [arguments, cause] : std::vector<std::pair<const char*, const char*>>{
                 {"wide.tempera --method exact", "2^26 terms"},
                 {"toy.npz --data mnist",
                  "16 visible units, but the data \"mnist\" has 784 pixels"},
                 {"toy.npz", "--data is required"},
                 {"toy.tempera --split validation", "no validation set"},
                 {"toy.tempera --method best", "one of auto, exact, ais"},
                 {"absent.npz --data mnist", "absent.npz"}}) {
            const auto result = scoring(arguments);
            VERIFY_SAYS(result.err, cause);
            QCOMPARE(result.status, 2);
            QCOMPARE(result.out, "");
        }
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::EvaluateTest)
#include "evaluate_test.moc"
