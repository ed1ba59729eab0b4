#include "teaching/handout.h"

#include <QDate>

#include "engine/kind.h"
#include "export/figure_spec.h"
#include "lessons/trials.h"
#include "panels/common/text.h"
#include "settings/seed.h"
#include "teaching/paper.h"
#include "teaching/prose_document.h"

namespace tempera {
namespace {

class HandoutWriter {
public:
    HandoutWriter(const Handout& handout, const std::stop_token& stop)
        : handout_(&handout),
          lesson_(&handout.material->lesson),
          paper_(plainWords(lesson_->title), stop) {}

    QByteArray write() {
        writeHead();
        for (std::size_t index = 0; index < lesson_->steps.size(); ++index) {
            const LessonStep& step = lesson_->steps[index];
            heading(QString("%1. %2").arg(index + 1).arg(plainWords(step.title)));
            if (const std::optional<PlayedStep>& played = handout_->played[index]) {
                writeStep(step, *played);
            } else {
                writeUnplayed(step);
            }
        }
        writeHeldBack();
        if (!handout_->work) writeTerms();
        return paper_.finish();
    }

private:
    void writeHead() {
        paper_.words(plainWords(lesson_->title), font(1.9, QFont::DemiBold), style().text);
        QStringList about{lesson_->isHomework ? "An assignment in Tempera" : "A lesson in Tempera"};
        if (handout_->withSolutions) about << "with solutions";
        if (handout_->work) {
            const QString student = qText(handout_->work->student);
            about << (student.isEmpty() ? "no name given" : "the work of " + student)
                  << QDate::currentDate().toString(Qt::ISODate);
        }
        paper_.words(about.join(" · "), font(1), style().muted);
        paper_.gap(0.4);
        prose(lesson_->summary);
    }

    void writeStep(const LessonStep& step, const PlayedStep& played) {
        prose(step.text.at(played.start.moment()));
        writeQuestions(step, played, true);
        if (!isHeldBack(step)) writeOutcome(step, played);
    }

    // On a sheet to be filled in, what follows a prediction would give it away.
    bool isHeldBack(const LessonStep& step) const {
        return !handout_->work && !handout_->withSolutions &&
               std::ranges::any_of(step.questions, &Question::isPrediction);
    }

    void writeHeldBack() {
        bool isFirst = true;
        for (std::size_t index = 0; index < lesson_->steps.size(); ++index) {
            const LessonStep& step = lesson_->steps[index];
            if (!isHeldBack(step)) continue;
            if (std::exchange(isFirst, false)) {
                paper_.turnPage();
                paper_.words("After your predictions", font(1.6, QFont::DemiBold), style().text);
            }
            heading(QString("%1. %2").arg(index + 1).arg(plainWords(step.title)));
            writeOutcome(step, *handout_->played[index]);
        }
    }

    void writeOutcome(const LessonStep& step, PlayedStep played) {
        if (handout_->withSolutions && played.solved) played.end = *played.solved;
        if (played.end.run.recording.step() > 0) writeFigures(step, played.end.run);
        if (!handout_->work && explains(step, played.end.moment()))
            prose(step.explanation.at(played.end.moment()));
        writeQuestions(step, played, false);
    }

    void writeUnplayed(const LessonStep& step) {
        paper_.words("This step was not run.", font(1), style().muted);
        for (std::size_t index = 0; index < step.questions.size(); ++index)
            paper_.words(qText(handout_->work->answerTo(step, index)), font(1), answerInk());
    }

    void writeFigures(const LessonStep& step, const Run& run) {
        FigureSpec spec;
        for (const ShownPanel& panel : step.panels) {
            spec.panels.push_back({panel.name, panel.view});
            spec.panels.back().view.fill(kNotesOption, true);
        }
        spec.layout = {{"unit", "in"},
                       {"width", paper_.width() / Sheet::kUnitsPerInch},
                       {"height", step.panels.size() > 2 ? 5.4 : 2.9},
                       {"letters", false}};
        paper_.gap(0.3);
        paper_.figures(composeSheet(spec, {&run.recording, kLatest, static_cast<int>(step.arm)}));
        const ArmRecording& arm = run.recording.arms[step.arm];
        QString caption = "At " + qText(stepInWords(arm.settings, arm.step));
        if (const auto seed = arm.settings.find(kSeed))
            caption += QString(", with seed %1").arg(*seed);
        if (!step.controls.empty())
            caption += ". " + qText(trialInWords(controlsIn(step, run), run.experiment));
        paper_.words(caption + '.', font(0.75), style().muted);
        paper_.gap(0.4);
    }

    void writeQuestions(const LessonStep& step, const PlayedStep& played, bool predictions) {
        for (std::size_t index = 0; index < step.questions.size(); ++index) {
            const Question& question = step.questions[index];
            if (question.isPrediction != predictions) continue;
            const QString label =
                predictions ? "Predict" : QString("Question %1").arg(++questions_);
            paper_.gap(0.3);
            paper_.words(label, font(1, QFont::DemiBold), style().text, 9 * style().em());
            prose(question.text.at((predictions ? played.start : played.end).moment()));
            writeAnswer(question, handout_->work ? handout_->work->answerTo(step, index) : "");
            if (handout_->withSolutions && !question.solution.empty())
                prose("**Solution.** " +
                          qText(question.solution.at(played.end.moment())).trimmed().toStdString(),
                      style().colour({Ink::Good}));
        }
    }

    void writeAnswer(const Question& question, const std::string& given) {
        for (std::size_t index = 0; index < question.choices.size(); ++index) {
            const bool chosen = question.choices[index] == given;
            const bool right = handout_->withSolutions && question.right == index;
            const QColor unchosen = right ? style().colour({Ink::Good}) : style().text;
            paper_.words((chosen || right ? "●  " : "○  ") + plainWords(question.choices[index]),
                         font(1), chosen ? answerInk() : unchosen);
            paper_.gap(-0.25);
        }
        if (handout_->work && std::ranges::count(question.choices, given) == 0) {
            paper_.words(given.empty() ? "No answer." : qText(given), font(1), answerInk());
        } else if (question.choices.empty() && !handout_->withSolutions) {
            paper_.ruledLines(3);
        }
        paper_.gap(0.3);
    }

    void writeTerms() {
        if (terms_.empty()) return;
        heading("Terms");
        for (const int index : std::set(terms_)) {
            const Term& term = handout_->material->glossary[index];
            prose("**" + term.names.front() + ".** " + term.meaning, {}, 0.85);
        }
    }

    void heading(const QString& text) {
        paper_.gap(1);
        paper_.words(text, font(1.25, QFont::DemiBold), style().text, 30 * style().em());
    }

    void prose(const std::string& markdown, const QColor& colour = {}, double scale = 1) {
        ProseDocument document(markdown, handout_->material, {font(scale), {}});
        terms_.merge(document.linkTerms());
        document.fitTo(paper_.width());
        paper_.text(document, colour.isValid() ? colour : style().text);
    }

    const Style& style() const { return paper_.style(); }
    QFont font(double scale, QFont::Weight weight = QFont::Normal) const {
        return style().font(scale, weight);
    }
    QColor answerInk() const { return style().colour({Ink::Arm, 0}); }

    const Handout* handout_;
    const Lesson* lesson_;
    Paper paper_;
    std::set<int> terms_;
    int questions_ = 0;
};

}  // namespace

void playFor(Handout& handout, const PlayOptions& options, const StepsDone& progress) {
    const Lesson& lesson = handout.material->lesson;
    handout.played = handout.work ? replay(lesson, *handout.work, options, progress)
                                  : playThrough(lesson, options, progress);
}

QByteArray toPdf(const Handout& handout, const std::stop_token& stop) {
    return HandoutWriter(handout, stop).write();
}

}  // namespace tempera
