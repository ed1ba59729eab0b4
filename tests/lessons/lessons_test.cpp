#include "data/sources.h"
#include "formats/arrays/zip.h"
#include "lessons/bundle.h"
#include "lessons/lesson_file.h"
#include "lessons/library.h"
#include "lessons/play_through.h"
#include "record/run_keys.h"
#include "support/helpers.h"
#include "system/files.h"
#include "system/input_error.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

fs::path fixture(const char* name) {
    return fs::path(TEMPERA_SOURCE) / "tests" / "lessons" / name;
}

Schema anyPanel(const std::string& name) {
    if (name == "nonsense") refuse("there is no figure \"{}\"", name);
    return {{{.key = "sets", .type = SettingType::Text}}};
}

std::string sampleText() {
    return readFile(fixture("sample.md"), kLargestLesson);
}

std::string edited(const QString& from, const QString& to) {
    return asQString(sampleText()).replace(from, to).toStdString();
}

Lesson lessonOf(const std::string& text, const fs::path& folder = {}) {
    return parseLesson(text, folder, anyPanel);
}

}  // namespace

class LessonsTest : public QObject {
    Q_OBJECT

private slots:
    void aLessonIsReadWhole() {
        const Lesson lesson = lessonOf(sampleText());
        QCOMPARE(lesson.title, "A small lesson");
        QCOMPARE(lesson.minutes, 2);
        QCOMPARE(lesson.steps.size(), 3U);
        const LessonStep& first = lesson.steps[0];
        QCOMPARE(first.experiment->baseSettings()[kDataFlip], 0.01);
        QCOMPARE(first.experiment->baseSettings()[kSteps], 4000);
        QCOMPARE(toText(first.panels[0].view.at("sets")), "training");
        QCOMPARE(first.questions[0].right, 1U);
        QCOMPARE(lesson.steps[1].arm, 1U);
        QVERIFY(lesson.steps[1].panels == first.panels);
        QCOMPARE(lesson.steps[2].controls[0].arm, 0U);
        QVERIFY(!lesson.steps[2].runsToAMoment());
    }

    void aFaultIsReportedWithItsLine_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* from, const char* to, const char* cause) {
            QTest::newRow(to) << from << to << cause;
        };
        row("minutes = 2", "minuets = 2", "minutes");
        row("experiment four-modes", "experiment four-nodes", "four-modes");
        row("train.rate = 0.02", "train.rate = -1", "train.rate");
        row("steps = 4000", "steps = = 4000", "");
        row("[\"modes\"]", "[\"nonsense\"]", "no figure");
        row("view.likelihood", "view.swaps", "not among the panels");
        row("arm = \"PCD-10\"", "arm = \"PCD-1\"", "PCD-10");
        row("> -6", "> ", "missing at the end");
        row("> -6", "+ 6", "needs a condition");
        row("{{step}}", "{{step[Nobody]}}", "no arm");
        row("{{step}}", "{{step > 1}}", "needs the words");
        row("{{step}}", "{{system(step)}}", "no function");
        row("change.train.rate = 0", "change.model.hidden = 3", "model.hidden");
        row("until = 3000", "untill = 3000", "until");
        row("## Try", "## Learn ", "two steps");
        row("### Question", "### Puzzle", "parts of a step");
        row("It is yours.", "![a](https://example.org/a.png)", "nothing remote");
        row("It is yours.", "```python", "no closing");
    }
    void aFaultIsReportedWithItsLine() {
        QFETCH(const QString, from);
        QFETCH(const QString, to);
        QFETCH(const QString, cause);
        const QString text = asQString(sampleText());
        const std::string refusal = refusalOf([&] { lessonOf(edited(from, to)); });
        VERIFY_SAYS(refusal, QString("line %1").arg(text.left(text.indexOf(from)).count('\n') + 1));
        VERIFY_SAYS(refusal, cause);
    }

    void indentationHtmlAndUnderlinesDoNotChangeTheSteps() {
        for (const std::string& text :
             {edited("\n", "\n     "), edited("### Explain", "<!--\n### Explain"),
              edited("It is yours.", "It is yours\n---\n> ## Quoted\n\n~~~\n## Code\n~~~")}) {
            const Lesson lesson = lessonOf(text);
            QCOMPARE(lesson.steps.size(), 3U);
            QCOMPARE(lesson.steps[0].questions.at(0).choices,
                     (std::vector<std::string>{"Down", "Up"}));
            QCOMPARE(lesson.steps[1].untilStep, 3000);
            QVERIFY(!lesson.steps[1].explanation.empty());
        }
    }

    void aChoiceMayTakeSeveralLines() {
        const Question question =
            lessonOf(edited("- [x] Up", "* [X] Up,\n  > *far*\n\nSay why.")).steps[0].questions[0];
        QCOMPARE(question.choices, (std::vector<std::string>{"Down", "Up, > *far*"}));
        QCOMPARE(question.right, 1U);
        QCOMPARE(asQString(question.text.at({})).simplified(), "Which way will it go? Say why.");
    }

    void codeIsLeftAsItIsWritten() {
        const std::string code = "`{{a}}` ``` {{b}} ` ![c](c.png) ```\n\n```text\n{{d}}\n```\n";
        const Lesson lesson =
            lessonOf(edited("It is yours.", asQString(code + "![e](<e f.png> 'g') {{1 + 1}}")));
        QCOMPARE(lesson.pictures.size(), 1U);
        QVERIFY(lesson.pictures.contains("e f.png"));
        VERIFY_SAYS(lesson.steps[2].text.at({}), asQString(code + "![e](<e f.png> 'g') 2"));
    }

    void aLessonReadsTheSameHoweverItWasSaved() {
        const Scratch scratch;
        const QString windows = asQString(sampleText()).replace("\n", "\r\n");
        const std::string wide(reinterpret_cast<const char*>(windows.utf16()), 2 * windows.size());
        for (const std::string& bytes :
             {"\xEF\xBB\xBF" + windows.toStdString(), "\xFF\xFE" + wide,
              asQString(sampleText()).replace('\n', '\r').trimmed().toStdString()}) {
            QCOMPARE(loadLesson(scratch.write("é lesson.md", bytes), anyPanel, {}).source,
                     sampleText());
        }
        const fs::path large = scratch.write("large.md", std::string(kLargestLesson + 1, 'a'));
        VERIFY_SAYS(refusalOf([&] { loadLesson(large, anyPanel, {}); }), "limit");
    }

    void expressionsReadTheRecording() {
        const tempera::Run run = finished(*lessonOf(sampleText()).steps[0].experiment, 1, 900);
        const Series& series = *run.recording.arms[1].findSeries("log_likelihood");
        QCOMPARE(series.size(), 10);
        const auto valueOf = [&](const char* text) {
            return Expression(text, {{"Tempered", "PCD-10"}, 1}, 1).valueAt({&run.recording, 300});
        };
        QCOMPARE(valueOf("1 + 2 * -3 - (8 / 4 - 1)"), -6);
        QCOMPARE(valueOf("not 1 > 2 and 2 > 3 or step = 900"), 1);
        QCOMPARE(valueOf("end"), 0);
        QCOMPARE(valueOf("abs(log_likelihood)"), -series.back().value);
        QCOMPARE(valueOf("gain(log_likelihood)"), series[9].value - series[3].value);
        QCOMPARE(valueOf("recent(log_likelihood[PCD-10])"),
                 (series[8].value + series[9].value) / 2);
        QVERIFY(valueOf("lowest(log_likelihood)") <= series[0].value);
        QVERIFY(valueOf("highest(log_likelihood)") > series[0].value);
        QCOMPARE(valueOf("round_trips > -1 or round_trips < 1"), 0);
    }

    void aStepStopsAtTheFirstPointThatMeetsItsCondition() {
        const Lesson lesson = lessonOf(sampleText());
        const tempera::Run whole = finished(*lesson.steps[0].experiment);
        const Series& series = *whole.recording.arms[0].findSeries("log_likelihood");
        int first = 0;
        while (series[first].value <= -6) ++first;
        QVERIFY(first > 1 && series[first].step < 3000);

        for (const RunnerOptions& options : {RunnerOptions{1, false}, RunnerOptions{2, true}}) {
            Runner runner(startOfStep(lesson, 0, {}, {}).run, options);
            runner.setPace(options.watched ? 5000 : 0);
            runner.play(goalOf(lesson.steps[0], 0));
            Runner::Snapshot now;
            while (!now.resting) now = runner.wait(0.01);
            QCOMPARE(now.run->recording.step(), series[first].step);
        }
    }

    void aFalseClaimIsFoundAndStruckOut() {
        for (const bool frozen : {true, false}) {
            const Lesson lesson =
                lessonOf(frozen ? sampleText() : edited("change.train.rate = 0", ""));
            const PlayedStep played = *playThrough(lesson, {})[1];
            QCOMPARE(played.end.run.recording.step(), 3000);
            QCOMPARE(claimsOf(lesson.steps[1], played).at(0).holds, frozen);
            QCOMPARE(asQString(lesson.steps[1].explanation.at(played.end.moment())).contains("~~"),
                     !frozen);
        }
        const Lesson misspelt = lessonOf(edited("{{step}}", "{{log_likelyhood}}"));
        VERIFY_SAYS(refusalOf([&] { playThrough(misspelt, {}); }), "log_likelihood");
    }

    void workIsKeptAndItsRunsRepeatBitForBit() {
        const Scratch scratch;
        const Lesson lesson = lessonOf(sampleText());
        const PlayedStep played = *playThrough(lesson, {.seed = 7})[1];
        Work work{"Zoë \"Z\"", 7, {}};
        work.steps["Freeze"] = {{"two\nlines \\ ''"},
                                {{played.end.run.experiment, played.end.began, 3000}}};
        writeWork(work, lesson, scratch.path("work.toml"));
        const Work read = readWork(scratch.path("work.toml"));
        QVERIFY(read == work);
        const PlayedSteps again = replay(lesson, read, {});
        QVERIFY(!again[0]);
        QCOMPARE(firstDifference(again[1]->end.run.recording, played.end.run.recording), "");
    }

    void aBundleCarriesItsDataAndCanDropItsSolutions() {
        const Scratch there;
        {
            const Scratch here;
            here.write("my bits.csv", "1,0,1\n0,1,0\n1,1,1\n");
            const std::string text = edited("data.examples = 200", "data.source = 'my bits.csv'");
            writeBundle(lessonOf(text, here.path()), false, there.path("a.lesson"));
        }
        const Lesson lesson = loadLesson(there.path("a.lesson"), anyPanel, there.path("unpacked"));
        QCOMPARE(startOfStep(lesson, 0, {}, {}).run.recording.arms[0].data.trainingExamples, 3);
        QVERIFY(!lesson.steps[0].questions[0].right);
        QVERIFY(!asQString(lesson.source).contains("The rate is zero"));

        ZipWriter zip(there.path("b.lesson"));
        zip.addText("lesson.md", sampleText());
        zip.addText("../outside", "x");
        zip.commit();
        VERIFY_SAYS(refusalOf([&] { loadLesson(there.path("b.lesson"), anyPanel, there.path()); }),
                    "outside the lesson's folder");
    }

    void filesOfFormatOneOpen() {
        const Scratch scratch;
        const Lesson lesson = loadLesson(fixture("format-1.lesson"), anyPanel, scratch.path());
        QCOMPARE(lesson.steps.size(), 3U);
        const Work work = readWork(fixture("format-1-work.toml"));
        QCOMPARE(work.answerTo(lesson.steps[0], 0), "Up");
        QCOMPARE(replay(lesson, work, {})[0]->end.run.recording.step(), 500);
    }

    void aSavedViewBecomesAStep() {
        const Scratch scratch;
        const LessonStep step{.title = "Step",
                              .experiment = smallExperiment(),
                              .untilStep = 40,
                              .panels = {{"likelihood", {{"sets", "training"}}}},
                              .arm = 1};
        for (int time = 0; time < 2; ++time) appendStep(scratch.path("mine.md"), step, anyPanel);
        const Lesson lesson = loadLesson(scratch.path("mine.md"), anyPanel, {});
        QCOMPARE(lesson.steps.at(1).title, "Step 2");
        QVERIFY(lesson.steps[1].experiment == step.experiment);
        QVERIFY(lesson.steps[1].panels == step.panels);
        QCOMPARE(lesson.steps[1].arm, 1U);

        const fs::path other = scratch.write("notes.md", "Not a lesson.\n");
        VERIFY_SAYS(refusalOf([&] { appendStep(other, step, anyPanel); }), "line 1");
        QCOMPARE(readFile(other, 100), "Not a lesson.\n");
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::LessonsTest)
#include "lessons_test.moc"
