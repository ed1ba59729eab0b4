#include <fmt/format.h>

#include <random>

#include "app/program.h"

namespace tempera {
namespace {

// Two chains, with a variable for each of several verdicts. The last name is not valid UTF-8.
std::string mixedBag() {
    std::minstd_rand next(1);
    std::string text = ",chain,good,apart,fixed,caf\xE9\n";
    for (int row = 0; row < 2000; ++row) {
        const auto noise = next() % 1000;
        text += fmt::format("{},{},{},{},3,NA\n", row, row / 1000, noise, noise + row / 1000 * 900);
    }
    return text;
}

}  // namespace

class DiagnoseTest : public QObject {
    Q_OBJECT

private slots:
    void printsTheDocumentedJsonOnAnyThreads() {
        const Scratch scratch;
        scratch.write("draws.csv", mixedBag());
        const auto result = invoke("diagnose draws.csv --json --threads 1", scratch.path());
        QCOMPARE(result.status, 0);
        const QJsonValue variables = result.json()["variables"];
        QCOMPARE(variables[0].toObject().keys().join(' '),
                 "chains draws ess_bulk ess_tail mcse_mean mean name reason rhat sd verdict");
        QCOMPARE(variables[0]["chains"], 2);
        QCOMPARE(variables[0]["draws"], 1000);
        QCOMPARE(variables[0]["verdict"], "ok");
        QCOMPARE(variables[1]["verdict"], "not-mixed");
        QCOMPARE(variables[2]["mean"], 3);
        QVERIFY(variables[2]["rhat"].isNull());
        QCOMPARE(variables[3]["name"].toString(), u"caf\u00E9");
        QCOMPARE(result.json()["notes"][0], "Left out the row names.");
        QCOMPARE(result.err, "tempera: note: Left out the row names.\n");
        QCOMPARE(invoke("diagnose . --json --threads 3", scratch.path()).out, result.out);
    }

    void theTableGivesReasons() {
        const Scratch scratch;
        scratch.write("draws.csv", mixedBag());
        const auto result = invoke("diagnose draws.csv", scratch.path());
        QCOMPARE(result.status, 0);
        for (const char* part :
             {"2 chains of 1,000 draws", " ok\n", "not-mixed: the chains disagree",
              "constant: every draw is 3", "not-finite: chain 1"}) {
            VERIFY_SAYS(result.out.toStdString(), part);
        }
    }

    void badInputExitsWithTwo() {
        const Scratch scratch;
        scratch.write("bad.csv", "a,b\n1,2\n3,x\n");
        const auto result = invoke("diagnose bad.csv --json", scratch.path());
        QCOMPARE(result.status, 2);
        QCOMPARE(result.out, "");
        VERIFY_SAYS(result.err, "bad.csv, line 3");
        QCOMPARE(invoke("diagnose").status, 2);
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::DiagnoseTest)
#include "diagnose_test.moc"
