#include <fmt/format.h>

#include <QImage>
#include <QImageWriter>
#include <QJsonArray>

#include <csignal>

#include "app/program.h"
#include "engine/run_file/run_file.h"
#include "support/own_data.h"
#include "system/files.h"

// No command loses a file, or misreads one in silence.
namespace tempera {
namespace {

namespace fs = std::filesystem;

constexpr const char* kVotes = "a,b,c,d\n0,1,1,0\n1,0,0,1\n1,1,0,0\n";
constexpr const char* kShort = " --set steps=20 ";

std::string measurements(int rows, bool isReversed, int times = 1) {
    std::string text = isReversed ? "target,c,b,a\n" : "a,b,c,target\n";
    for (int row = 0; row < rows; ++row) {
        text += fmt::format(fmt::runtime(isReversed ? "0,{2},{1},{0}\n" : "{0},{1},{2},0\n"),
                            (row + 1) * times, (row * row % 17 + 1) * times, (90 - row) * times);
    }
    return text;
}

}  // namespace

class TrustTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> scratch_;

    Program::Result tempera(const QString& line) const { return invoke(line, scratch_->path()); }
    Program::Result shell(const QString& script) const {
        return Program({"-c", script, Program::path()}, scratch_->path(), "bash").finish();
    }
    std::string contentOf(const std::string& name) const {
        return readFile(scratch_->path(name), 100'000'000);
    }

private slots:
    void init() {
        scratch_.emplace();
        scratch_->write("train.csv", kVotes);
    }

    void noInputIsWrittenOver() {
        scratch_->write("test.csv", kVotes);
        scratch_->write("mine.toml", "steps = 20\n");
        fs::create_symlink("train.csv", scratch_->path("link.csv"));
        QCOMPARE(tempera(QString("run train.csv --out a.tempera") + kShort).status, 0);
        const std::string run = contentOf("a.tempera");
        scratch_->write("coda/CODAindex.txt", "a 1 2\n");
        scratch_->write("coda/CODAchain1.txt", "1 0.5\n2 0.25\n");
        for (const char* line :
             {"run coda --out coda/CODAchain1.txt",
              "run coda/CODAindex.txt --out coda/CODAchain1.txt", "run train.csv --out train.csv",
              "run train.csv --out link.csv", "run mine.toml --out mine.toml",
              "export a.tempera --out train.csv", "export a.tempera --samples --out test.csv",
              "export a.tempera --format pdf --out a.tempera"}) {
            const auto result = tempera(line + QString(" --force"));
            QCOMPARE(result.status, 2);
            VERIFY_SAYS(result.err, "is an input");
        }
        QCOMPARE(contentOf("train.csv") + contentOf("test.csv"), std::string(kVotes) + kVotes);
        QCOMPARE(contentOf("a.tempera"), run);
    }

    void aFileOfAnotherKindNeedsForce() {
        const QString run = QString("run four-modes") + kShort + "--out ";
        scratch_->write("thesis.docx", "my thesis");
        VERIFY_SAYS(tempera(run + "thesis.docx").err, "add --force");
        QCOMPARE(contentOf("thesis.docx"), "my thesis");
        scratch_->write("empty", "");
        for (const char* out : {"thesis.docx --force", "thesis.docx", "empty"})
            QCOMPARE(tempera(run + out).status, 0);
        scratch_->write("all/likelihood.pdf", "notes");
        VERIFY_SAYS(tempera("export empty --all --out all").err, "add --force");
        QCOMPARE(filesIn(scratch_->path("all")).size(), 1U);
    }

    void aVideoIsWholeOrAbsent() {
        tempera("run four-modes --set steps=200 --set record.every=20 --out a.tempera");
        const QString video = "export a.tempera --figure likelihood --set dpi=40 ";
        for (const std::string name : {"v.mp4", "v.gif"}) {
            scratch_->write(name, "old");
            QCOMPARE(shell("ulimit -f 2; $0 " + video + "--force --out " + asQString(name)).status,
                     1);
            QCOMPARE(contentOf(name), "old");
        }
        const QString longName = QString(34, u'学') + ".gif";
        QCOMPARE(tempera(video + "--out " + longName).status, 0);
        QVERIFY(contentOf(longName.toStdString()).ends_with(';'));
        for (const unsigned count : {6U, 3U}) {
            tempera(video + QString("--format frames --out f --set frames=%1").arg(count));
            QCOMPARE(filesIn(scratch_->path("f")).size(), count);
        }
    }

    void aHangUpOrAClosedPipeSavesTheRun() {
        shell("exec > >(true) 2>&1; wait $!; $0 run train.csv --set steps=20 --out a.tempera");
        QCOMPARE(readRun(scratch_->path("a.tempera")).recording.step(), 20);

        Program program({"run", "four-modes", "--set", "steps=1e9", "--save-every", "0.05", "--out",
                         "b.tempera"},
                        scratch_->path());
        QTRY_VERIFY_WITH_TIMEOUT(isFile(scratch_->path("b.tempera")), 60'000);
        kill(static_cast<pid_t>(program.process.processId()), SIGHUP);
        QCOMPARE(program.finish().status, 130);
    }

    void aRunFindsItsDataAfterAMove() {
        fs::rename(scratch_->write("here/data/d.csv", kVotes),
                   scratch_->path("here/data/d\xE9.csv"));
        QCOMPARE(
            shell("$0 run here/data/*.csv --set steps=20 --until 5 --out here/a.tempera").status,
            0);
        QCOMPARE(tempera("run here/a.tempera --json").arm(0)["steps"], 20);
        fs::rename(scratch_->path("here"), scratch_->path("there"));
        QCOMPARE(tempera("run there/a.tempera --json").arm(0)["steps"], 20);
    }

    void aChoiceIsExplainedAndCanBeOverruled() {
        scratch_->write("t.csv", "a,b\n0.123456,0.654321\n0.923456,0.054321\n");
        const auto guessed = tempera("run t.csv --json");
        VERIFY_SAYS(guessed.err, "settle it with --as chains or --as data");
        QCOMPARE(guessed.arm(0)["settings"]["kind"], "chains");
        const auto told = tempera(QString("run t.csv --as data --json") + kShort);
        QCOMPARE(told.err, "");
        QCOMPARE(told.arm(0)["settings"]["kind"], "rbm");

        scratch_->write("g.csv", "0,1,2,0\n2,2,0,1\n1,0,1,2\n");
        for (const char* line : {"inspect g.csv --json", "run g.csv --json --set steps=20"}) {
            const auto result = tempera(line);
            VERIFY_SAYS(result.err, "warning: The columns take 3 whole values");
            VERIFY_SAYS(result.json()["warnings"][0].toString(), "3 whole values");
        }
        scratch_->write("deep.toml", QString("a.").repeated(50'000).toStdString() + "b = 1\n");
        VERIFY_SAYS(tempera("run deep.toml").err, "dotted parts");
    }

    void aModelReadsOtherDataAsItReadItsOwn() {
        scratch_->write("own.csv", measurements(40, false));
        scratch_->write("reversed.csv", measurements(40, true));
        scratch_->write("scaled.csv", measurements(40, false, 100));
        QCOMPARE(tempera("run own.csv --set data.per_column=true --set steps=500 --out a.tempera")
                     .status,
                 0);
        tempera("export a.tempera --model --out m.npz");
        const auto score = [&](const QString& more) {
            return tempera("evaluate --method exact --json " + more);
        };
        const QJsonValue own = score("a.tempera").json()["log_likelihood"];
        QVERIFY(own.isDouble());
        for (const QString model : {"a.tempera", "m.npz"}) {
            QCOMPARE(score(model + " --data reversed.csv").json()["log_likelihood"], own);
            const auto scaled = score(model + " --data scaled.csv");
            QVERIFY(scaled.json()["log_likelihood"].toDouble() < own.toDouble());
            VERIFY_SAYS(scaled.err, "another scale");
        }
        scratch_->write("own.csv", measurements(39, false));
        VERIFY_SAYS(score("a.tempera").err, "has the checksum");
    }

    void anImportedModelSeesPixelsAsTheyAreStored() {
        QCOMPARE(python(*scratch_, R"(
r = np.random.default_rng(1); x = np.zeros((300, 8, 8))
x[:, 3:5] = np.kron(r.random((300, 1, 4)) < .5, np.ones((2, 2))); x = x.reshape(300, 64); np.save('wide', x)
np.savez('m', weights=np.zeros((1, 64)), hidden_bias=[0.], visible_bias=np.where(x.any(0), 0., -30))
)"),
                 "");
        VERIFY_SAYS(QString(tempera("inspect wide.npy").out), "column by column");
        const auto result = tempera("evaluate m.npz --data wide.npy --method exact --json");
        VERIFY_NEAR(result.json()["log_likelihood"].toDouble(), -16 * std::log(2), 1e-4);
        VERIFY_SAYS(result.err, "data.order");
    }

    void picturesAreUprightAndOfAnyUsualKind() {
        QImage wide(32, 16, QImage::Format_Grayscale8);
        wide.fill(0);
        scratch_->write(
            "photos/legend.svg",
            "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><text>a</text></svg>");
        QImageWriter turned(asQString(asText(scratch_->path("photos/0.tif"))));
        turned.setTransformation(QImageIOHandler::TransformationRotate90);
        QVERIFY2(turned.write(wide), qPrintable(turned.errorString()));
        const auto result = tempera("inspect photos --json");
        QCOMPARE(result.json()["shape"].toArray(), (QJsonArray{32, 16}));
        QCOMPARE(result.json()["rows"], 1);

        for (const char* name : {"photos/c1.csv", "photos/c2.csv"})
            scratch_->write(name, "lp__,mu\n-1.5,0.5\n");
        QCOMPARE(tempera("run photos --json").arm(0)["settings"]["kind"], "chains");
    }

    void aPhotographOfFortyEightMegapixelsIsRead() {
        QImage large(8000, 6000, QImage::Format_Grayscale8);
        large.fill(0);
        scratch_->write("phone/notes.txt", "");
        QVERIFY(large.save(asQString(asText(scratch_->path("phone/0.jpg")))));
        QCOMPARE(tempera("inspect phone --json").json()["shape"].toArray(), (QJsonArray{24, 32}));
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::TrustTest)
#include "trust_test.moc"
