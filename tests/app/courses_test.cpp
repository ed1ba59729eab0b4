#include "app/program.h"
#include "system/paths.h"

namespace tempera {
namespace {

QString textOfPdf(const std::filesystem::path& file) {
    QProcess reader;
    reader.start("pdftotext", {asQString(asText(file)), "-"});
    reader.waitForFinished();
    return QString::fromUtf8(reader.readAllStandardOutput()).simplified();
}

constexpr const char* kSample = "\"" TEMPERA_SOURCE "/tests/lessons/sample.md\"";

}  // namespace

// The lessons that come with the program, and the command that lists, checks and exports them.
class CoursesTest : public QObject {
    Q_OBJECT

private slots:
    void theCourseHasItsLessonsAndThreeAssignments() {
        const QJsonArray lessons = invoke("lessons --json").json().array();
        const QByteArray presets = invoke("presets --json").out;
        int assignments = 0;
        for (const QJsonValue lesson : lessons) {
            QVERIFY(!lesson["title"].toString().isEmpty());
            QVERIFY(!presets.contains('"' + lesson["name"].toString().toUtf8() + '"'));
            assignments += lesson["homework"].toBool() ? 1 : 0;
        }
        QCOMPARE(assignments, 3);
        QVERIFY(lessons.size() >= 13);
    }

    void aFalseClaimFailsTheCheck() {
        const Scratch scratch;
        const std::string text =
            "# Wrong\n## Only\n```experiment four-modes\n```\n```step\npanels = 'modes'\n"
            "until = 1250\n```\n### Explain\n[It is perfect]{{log_likelihood > ceiling}}\n";
        scratch.write("wrong.md", text);
        const Program::Result result = invoke("lessons wrong.md --check", scratch.path());
        QCOMPARE(result.status, 1);
        VERIFY_SAYS(QString(result.out), "FALSE  line 10: It is perfect");

        scratch.write("faulty.md", text + "### Oops\n");
        const Program::Result faulty = invoke("lessons faulty.md", scratch.path());
        QCOMPARE(faulty.status, 2);
        VERIFY_SAYS(faulty.err, "faulty.md: line 11");
    }

    void aHandoutHasFiguresAndSolutionsOnlyIfAsked() {
        const Scratch scratch;
        for (const bool solved : {false, true}) {
            const QString command = QString("lessons %1 --out handout.pdf %2")
                                        .arg(kSample, solved ? "--solutions" : "");
            QCOMPARE(invoke(command, scratch.path()).status, 0);
            const QString text = textOfPdf(scratch.path("handout.pdf"));
            for (const char* part : {"A small lesson", "<b>this</b>", "Exact log-likelihood",
                                     "Which way", "with seed 1", "Terms"})
                VERIFY_SAYS(text, part);
            QCOMPARE(text.contains("The rate is zero"), solved);
        }
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::CoursesTest)
#include "courses_test.moc"
