#include "teaching/mark_sheets.h"

#include "export/formats.h"
#include "panels/common/text.h"
#include "teaching/paper.h"
#include "teaching/prose_document.h"

namespace tempera {
namespace {

Work::OnStep workOn(const HandIn& handIn, const LessonStep& step) {
    const auto found = handIn.work.steps.find(step.title);
    return found == handIn.work.steps.end() ? Work::OnStep() : found->second;
}

// Each cell of a student's row, under its heading.
std::vector<std::pair<std::string, std::string>> rowOfMarks(const HandIn& handIn,
                                                            const Lesson& lesson) {
    const Work& work = handIn.work;
    const Score score = scoreOf(work, lesson);
    const auto text = [](const std::string& words) { return csvText(qText(words)); };
    std::vector<std::pair<std::string, std::string>> row{
        {"student", text(work.student)},
        {"file", text(handIn.file)},
        {"seed", work.seed ? std::to_string(*work.seed) : ""},
        {"score", std::to_string(score.right)},
        {"out_of", std::to_string(score.scored)},
        {"blank", std::to_string(score.blank)}};
    for (int number = 0; const LessonStep& step : lesson.steps) {
        ++number;
        if (!step.controls.empty())
            row.emplace_back(fmt::format("step{}_settings", number),
                             text(workOn(handIn, step).settings));
        if (step.task)
            row.emplace_back(fmt::format("step{}_task", number),
                             workOn(handIn, step).isDone ? "1" : "0");
        for (std::size_t index = 0; index < step.questions.size(); ++index) {
            const std::string name = fmt::format("step{}_q{}", number, index + 1);
            const std::string answer = work.answerTo(step, index);
            row.emplace_back(name, text(answer));
            if (const std::optional<bool> right = isRight(step.questions[index], answer))
                row.emplace_back(name + "_right", *right ? "1" : "0");
        }
    }
    return row;
}

// The numbers in a question differ from run to run.
std::string withoutNumbers(const Prose& prose) {
    std::string markdown;
    for (const auto& [text, expression] : prose.pieces())
        markdown += expression && !expression->isCondition() ? "…" : text;
    return markdown;
}

class MarkSheetWriter {
public:
    MarkSheetWriter(const Marking& marking, const std::stop_token& stop)
        : marking_(&marking), paper_("Answers to " + plainWords(marking.lesson.title), stop) {}

    QByteArray write() {
        paper_.words(plainWords(marking_->lesson.title), style().font(1.9, QFont::DemiBold),
                     style().text);
        say(qCounted(std::ssize(marking_->handIns), "hand-in") + ", question by question",
            style().muted);
        const QColor alarm = style().colour({Ink::Bad});
        for (const auto& [file, why] : marking_->skipped)
            say("Not marked: " + qText(file) + ": " + qText(why), alarm);
        for (const std::string& warning : marking_->warnings) say(qText(warning), alarm);
        for (int number = 0; const LessonStep& step : marking_->lesson.steps) {
            const QString title = QString("Step %1, ").arg(++number);
            if (step.task) writeTask(step, title + "task: " + plainWords(step.title));
            for (std::size_t index = 0; index < step.questions.size(); ++index) {
                heading(title + QString("question %1: ").arg(index + 1) + plainWords(step.title));
                writeAnswers(step, index);
            }
        }
        return paper_.finish();
    }

private:
    const Style& style() const { return paper_.style(); }
    void say(const QString& words, const QColor& colour) {
        paper_.words(words, style().font(), colour);
    }
    void heading(const QString& words) {
        paper_.gap(1);
        paper_.words(words, style().font(1.25, QFont::DemiBold), style().text, 10 * style().em());
    }
    void prose(const std::string& markdown, const QColor& colour) {
        ProseDocument document(markdown, std::make_shared<const LessonMaterial>(),
                               {style().font(), {}});
        paper_.text(document, colour);
    }
    static QString nameOf(const HandIn& handIn) {
        return qText(handIn.work.student.empty() ? handIn.file : handIn.work.student);
    }

    void writeTask(const LessonStep& step, const QString& title) {
        heading(title);
        for (const HandIn& handIn : marking_->handIns) {
            const Work::OnStep done = workOn(handIn, step);
            say(nameOf(handIn) + (done.isDone ? ": done. " : ": not done. ") + qText(done.settings),
                style().text);
        }
    }

    void writeAnswers(const LessonStep& step, std::size_t index) {
        const Question& question = step.questions[index];
        const QColor good = style().colour({Ink::Good});
        prose(withoutNumbers(question.text), style().text);
        if (!question.solution.empty()) prose(withoutNumbers(question.solution), good);
        std::map<std::string, QStringList> choosers;
        for (const HandIn& handIn : marking_->handIns) {
            const std::string answer = handIn.work.answerTo(step, index);
            if (qText(answer).trimmed().isEmpty()) {
                choosers[""] << nameOf(handIn);
            } else if (std::ranges::count(question.choices, answer) > 0) {
                choosers[answer] << nameOf(handIn);
            } else {
                const QString seed =
                    handIn.work.seed ? QString(", seed %1").arg(*handIn.work.seed) : "";
                label(nameOf(handIn) + seed, style().text);
                say(qText(answer), style().colour({Ink::Arm, 0}));
            }
        }
        const auto list = [&](const QString& words, const QStringList& names,
                              const QColor& colour) {
            label(words + QString(" (%1)").arg(names.size()), colour);
            say(names.join("; "), style().text);
        };
        for (const std::string& choice : question.choices) {
            const bool right = isRight(question, choice) == true;
            list((right ? "Right: " : "") + plainWords(choice), choosers[choice],
                 right ? good : style().text);
        }
        if (!choosers[""].isEmpty()) list("No answer", choosers[""], style().muted);
    }

    void label(const QString& words, const QColor& colour) {
        paper_.words(words, style().font(1, QFont::DemiBold), colour, 3 * style().em());
        paper_.gap(-0.4);
    }

    const Marking* marking_;
    Paper paper_;
};

}  // namespace

QByteArray marksAsCsv(const Marking& marking) {
    std::string head;
    std::string rows;
    for (const HandIn& handIn : marking.handIns) {
        head.clear();
        for (const auto& [name, cell] : rowOfMarks(handIn, marking.lesson)) {
            rows += (head.empty() ? "" : ",") + cell;
            head += (head.empty() ? "" : ",") + name;
        }
        rows += "\r\n";
    }
    return QByteArray::fromStdString(head + "\r\n" + rows);
}

QByteArray marksAsPdf(const Marking& marking, const std::stop_token& stop) {
    return MarkSheetWriter(marking, stop).write();
}

}  // namespace tempera
