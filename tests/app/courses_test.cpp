#include "app/program.h"
#include "system/files.h"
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
            QCOMPARE(text.indexOf("It has risen") < text.indexOf("It is yours"), solved);
        }
    }

    void everyLessonIsOnATrackAndTheClassesHaveFiftyMinutes() {
        QStringList listed;
        int classes = 0;
        for (const QJsonValue playlist : invoke("lessons --playlists --json").json().array()) {
            if (!playlist["class"].toBool())
                listed << playlist["playlist"].toVariant().toStringList();
            classes += playlist["class"].toBool() && playlist["minutes"] == 50 ? 1 : 0;
        }
        QCOMPARE(classes, 2);
        for (const QJsonValue lesson : invoke("lessons --json").json().array())
            QCOMPARE(listed.count(lesson["name"].toString()), lesson["homework"].toBool() ? 0 : 1);
    }

    void aFaultyPlaylistNamesItsPart() {
        const Scratch scratch;
        for (const auto& [part, words] : {std::pair("stuck 2-9", "it has steps 1-4"),
                                          {"stuk", "Did you mean"},
                                          {"build-a-ladder", "an assignment"},
                                          {"list.md", "a playlist itself"}}) {
            scratch.write("list.md",
                          std::string("# L\n```lesson\nplaylist = ['") + part + "']\n```\n");
            const Program::Result result = invoke("lessons list.md", scratch.path());
            QCOMPARE(result.status, 2);
            VERIFY_SAYS(result.err, words);
        }
    }

    void aTaskThatDoesItselfOrHasAWrongAnswerFailsTheCheck() {
        const Scratch scratch;
        const auto write = [&](const std::string& task) {
            scratch.write(
                "t.md",
                "# T\n## Only\n```experiment own-density\nsteps = 200\n```\n```step\npanels = "
                "'plane'\n"
                "controls = 'walk.step'\nuntil = 'end'\nanswer = 'walk.step = 0.01'\ntask = '" +
                    task + "'\n```\n");
        };
        write("acceptance > 0.1");
        VERIFY_SAYS(QString(invoke("lessons t.md --check", scratch.path()).out),
                    "FALSE  line 11: the task fails if nothing");
        write("acceptance < 0.1");
        VERIFY_SAYS(QString(invoke("lessons t.md --check", scratch.path()).out),
                    "FALSE  line 11: its answer does the task");
        write("acceptance > 0.9");
        QCOMPARE(invoke("lessons t.md --check", scratch.path()).status, 0);
        scratch.write("h.md", "# T\n```lesson\nhomework = true\n```" +
                                  readFile(scratch.path("t.md"), 1000).substr(3));
        QCOMPARE(invoke("lessons h.md --out h.lesson", scratch.path()).status, 0);
        const QByteArray handedOut = invoke("lessons h.lesson", scratch.path()).out;
        QVERIFY(handedOut.contains("task =") && !handedOut.contains("answer"));
    }

    void handInsAreMarkedAndTheOthersNamed() {
        const Scratch scratch;
        const QString good =
            asQString(readFile(TEMPERA_SOURCE "/tests/lessons/format-1.handin", 1000));
        std::filesystem::create_directories(scratch.path("in/b"));
        scratch.write("in/a.handin", good.toStdString());
        scratch.write("in/b/b.txt", "\xEF\xBB\xBF" + QString(good)
                                                         .replace("A student", "@B")
                                                         .replace("Up", "Down")
                                                         .replace('\n', "\r\n")
                                                         .toStdString());
        scratch.write("in/cut.handin", good.left(good.lastIndexOf("[[step]]")).toStdString());
        scratch.write("in/other.handin", QString(good).replace("A small", "Another").toStdString());
        scratch.write("in/essay.pdf", "%PDF-1.4");
        const QString command = QString("mark in --lesson %1 --out ").arg(kSample);
        const Program::Result result = invoke(command + "marks.csv", scratch.path());
        QCOMPARE(result.status, 0);
        for (const char* words :
             {"cut.handin is not marked: it is damaged", "essay.pdf is not marked",
              "other.handin is not marked: it answers another lesson"})
            VERIFY_SAYS(result.err, words);
        const std::string rest = ",\"'=1+1, \"\"so\"\" <b>it</b>\nstands\",\"\"\r\n";
        QCOMPARE(readFile(scratch.path("marks.csv"), 1000),
                 "student,file,seed,score,out_of,blank,step1_settings,step1_q1,step1_q1_right,"
                 "step2_q1,step3_settings\r\n"
                 "\"'@B\",\"b/b.txt\",7,0,1,0,\"Learning rate: 0.02\",\"Down\",0" +
                     rest + "\"A student\",\"a.handin\",7,1,1,0,\"Learning rate: 0.02\",\"Up\",1" +
                     rest);
        QCOMPARE(invoke(command + "answers.pdf", scratch.path()).status, 0);
        const QString text = textOfPdf(scratch.path("answers.pdf"));
        VERIFY_SAYS(text, "Down (1) @B Right: Up (1) A student Step 2, question 1");
        QCOMPARE(text.count("<b>it</b>"), 2);
        VERIFY_SAYS(invoke("mark in", scratch.path()).err, "no built-in lesson");
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::CoursesTest)
#include "courses_test.moc"
