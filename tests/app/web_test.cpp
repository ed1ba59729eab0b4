#include "app/program.h"
#include "system/files.h"

namespace tempera {
namespace {

// What went wrong in a headless Chromium; empty if nothing did.
QString faultsInBrowser(const std::filesystem::path& page, const std::filesystem::path& handIns) {
    std::filesystem::create_directories(handIns);
    const Program::Result result =
        Program({QString(TEMPERA_SOURCE) + "/tests/web/play_page.py", asQString(asText(page)),
                 asQString(asText(handIns)), TEMPERA_CHROMIUM, TEMPERA_CHROMEDRIVER},
                {}, TEMPERA_PYTHON)
            .finish();
    return result.status == 0 ? QString() : "failed: " + result.err.left(3000);
}

}  // namespace

class WebTest : public QObject {
    Q_OBJECT

private slots:
    void aLessonIsPlayedHandedInAndMarked_data() {
        QTest::addColumn<QString>("name");
        for (const QJsonValue lesson : invoke("lessons --json").json().array())
            QTest::newRow(qPrintable(lesson["name"].toString())) << lesson["name"].toString();
    }
    void aLessonIsPlayedHandedInAndMarked() {
        QFETCH(const QString, name);
        const Scratch scratch;
        const Program::Result made =
            invoke("lessons --out page.html --frames 2 --threads 1 " + name, scratch.path());
        QVERIFY2(made.status == 0, qPrintable(made.err));
        const QString faults = faultsInBrowser(scratch.path("page.html"), scratch.path("in"));
        QVERIFY2(faults.isEmpty(), qPrintable(faults));
        const QJsonDocument marks = invoke("mark in --json --out marks.csv", scratch.path()).json();
        QCOMPARE(marks["skipped"].toArray().size(), 0);
        QCOMPARE(marks["students"].toArray().size(), 2);
        QCOMPARE(marks["students"][0]["student"], "Zoë 1280");
        QCOMPARE(marks["students"][0]["blank"], 0);
        QVERIFY(marks["students"][0]["seed"].toInt() > 0);
        QVERIFY(!marks.toJson().contains("version of the lesson"));
    }

    // Noisy traces make the largest pictures.
    void aPageKeepsToItsSizeHoweverManyFramesAreWanted() {
        const Scratch scratch;
        QCOMPARE(invoke("lessons step-size --out page.html --frames 1000", scratch.path()).status,
                 0);
        const auto bytes = static_cast<double>(file_size(scratch.path("page.html")));
        QVERIFY(bytes > 5e6);
        VERIFY_BELOW(bytes, 10e6);
    }

    void aRunIsPlayed() {
        const Scratch scratch;
        QCOMPARE(invoke("run few-states --out r.tempera", scratch.path()).status, 0);
        QCOMPARE(invoke("export r.tempera --out r.html --set frames=5", scratch.path()).status, 0);
        const QString faults = faultsInBrowser(scratch.path("r.html"), scratch.path("in"));
        QVERIFY2(faults.isEmpty(), qPrintable(faults));
    }

    void aTeachersTextStaysTextAndAnAssignmentHasNoSolutions() {
        const Scratch scratch;
        scratch.write("mine.md", R"(# A </title><script>alert(1)</script> %3
```lesson
homework = true
```
## <img src=x onerror=alert(2)>
```experiment few-states
steps = 10
```
```step
panels = "state-laws"
until = "end"
```
</script> [away](https://example.invalid/) $\frac{a}{b}$

| a | b |
| --- | --- |
| 1 | 2 |
### Question
Which?
- [ ] "<b>"
- [x] \\
### Solution
Top secret.
)");
        QCOMPARE(invoke("lessons mine.md --out page.html --frames 2", scratch.path()).status, 0);
        const QString page = asQString(readFile(scratch.path("page.html"), 10'000'000));
        QVERIFY(!page.contains("Top secret") && !page.contains("\"right\":"));
        QVERIFY(!page.contains("example.invalid") && page.contains("\\u003ctable>"));
        QCOMPARE(page.count("<script"), 2);
        const QString faults = faultsInBrowser(scratch.path("page.html"), scratch.path("in"));
        QVERIFY2(faults.isEmpty(), qPrintable(faults));
        const QJsonDocument marks =
            invoke("mark in --lesson mine.md --json", scratch.path()).json();
        QCOMPARE(marks["students"][1]["out_of"], 1);
        QCOMPARE(marks["warnings"].toArray().size(), 0);
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::WebTest)
#include "web_test.moc"
