#include "teaching/lesson_page.h"

#include "export/web_page.h"
#include "lessons/trials.h"
#include "panels/common/text.h"
#include "system/input_error.h"
#include "teaching/prose_document.h"
#include "teaching/prose_html.h"

namespace tempera {
namespace {

constexpr double kWeightOfOwnRun = 3;  // Beside that of a run with other values.
constexpr double kSecondsOfFreePlay = 10;

class LessonPageWriter {
public:
    LessonPageWriter(std::shared_ptr<const LessonMaterial> material, const PageOptions& page,
                     const PlayOptions& options, std::function<void(double)> progress)
        : material_(std::move(material)),
          lesson_(&material_->lesson),
          wanted_(page),
          options_(options),
          progress_(std::move(progress)),
          page_(options.stop) {}

    QByteArray write() {
        // The page deals each student one of these.
        std::vector<std::optional<std::int64_t>> seeds{options_.seed};
        if (lesson_->isHomework && !options_.seed) seeds = {101, 102, 103};
        QJsonArray editions;
        for (const std::optional<std::int64_t> seed : seeds) {
            options_.seed = seed;
            editions.append(edition(static_cast<double>(seeds.size())));
        }
        const QString summary = html(lesson_->summary);
        QJsonObject glossary;
        for (const int index : terms_) {
            const Term& term = material_->glossary[index];
            glossary[QString::number(index)] =
                QJsonObject{{"name", qText(term.names.front())},
                            {"meaning", proseAsHtml(term.meaning, material_, nullptr)}};
        }
        return page_.toHtml(plainWords(lesson_->title), {{"lesson", qText(lesson_->title)},
                                                         {"summary", summary},
                                                         {"afresh", lesson_->isClass},
                                                         {"glossary", glossary},
                                                         {"editions", editions}});
    }

private:
    QString html(const std::string& markdown) {
        const QString text = proseAsHtml(markdown, material_, &terms_);
        proseBytes_ += static_cast<double>(text.size());
        return text;
    }

    QJsonObject edition(double editions) {
        const PlayedSteps played = playThrough(*lesson_, options_);
        double weight = 0;
        for (std::size_t index = 0; index < played.size(); ++index) {
            const LessonStep& step = lesson_->steps[index];
            weight += weightOf(step) *
                      (kWeightOfOwnRun +
                       static_cast<double>(trialsToOffer(step, played[index]->start.run).size()));
        }
        weightInAll_ = editions * weight;
        QJsonArray steps;
        for (std::size_t index = 0; index < played.size(); ++index)
            steps.append(stepOf(lesson_->steps[index], *played[index]));
        return {{"seed", static_cast<qint64>(seedOf(*lesson_, options_.seed))}, {"steps", steps}};
    }

    static double weightOf(const LessonStep& step) {
        return static_cast<double>(step.panels.size());
    }

    static std::vector<PanelChoice> panelsIn(const LessonStep& step) {
        std::vector<PanelChoice> panels(step.panels.size());
        std::ranges::transform(step.panels, panels.begin(), [](const ShownPanel& panel) {
            return PanelChoice{panel.name, panel.view};
        });
        return panels;
    }

    static Scene sceneOf(const LessonStep& step, const Run& run) {
        return {.recording = &run.recording, .arm = static_cast<int>(step.arm), .isStill = true};
    }

    // A run that is the student's to play is recorded for a while.
    StepRun playedOut(const LessonStep& step, StepRun start) const {
        if (step.runsToAMoment()) return playedToMoment(step, std::move(start), options_);
        const double steps = kSecondsOfFreePlay * paceOf(step, start.run);
        const Step goal = steps > 0 ? start.began + std::llround(std::max(1.0, steps)) : kLatest;
        return {playedTo(std::move(start.run), {.step = goal}, options_), start.began};
    }

    QJsonObject stepOf(const LessonStep& step, const PlayedStep& played) {
        const StepRun own = step.runsToAMoment() ? played.end : playedOut(step, played.start);
        QJsonArray takes{takeOf(step, own, {})};
        for (const Trial& trial : trialsToOffer(step, played.start.run)) {
            try {
                const bool isPlayed = played.solved && trial == step.answer;
                takes.append(
                    takeOf(step,
                           isPlayed ? *played.solved
                                    : playedOut(step, startedWith(trial, played.start, options_)),
                           trial));
            } catch (const InputError& error) {
                // A value that the author did not choose may not go with the other settings.
                if (!step.tries.empty()) throw error.within(fmt::format("line {}", step.line));
            }
        }
        QJsonArray questions;
        for (const Question& question : step.questions) {
            QJsonArray choices;
            for (const std::string& choice : question.choices)
                choices.append(
                    QJsonObject{{"value", qText(choice)}, {"words", plainWords(choice)}});
            QJsonObject asked{{"isPrediction", question.isPrediction}, {"choices", choices}};
            if (question.isPrediction)
                asked["text"] = html(question.text.at(played.start.moment()));
            if (wanted_.withSolutions && question.right)
                asked["right"] = static_cast<int>(*question.right);
            questions.append(asked);
        }
        return {{"title", qText(step.title)},
                {"heading", plainWords(step.title)},
                {"part", plainWords(step.lessonTitle)},
                {"text", html(step.text.at(played.start.moment()))},
                {"isFree", !step.runsToAMoment()},
                {"panels", WebPage::describe(panelsIn(step), sceneOf(step, own.run))},
                {"questions", questions},
                {"takes", takes}};
    }

    QJsonObject takeOf(const LessonStep& step, const StepRun& end, const Trial& trial) {
        const double weight = weightOf(step) * (trial.empty() ? kWeightOfOwnRun : 1);
        const double budget = WebPage::kUsualBytes * (lesson_->playlist.empty() ? 1 : 3);
        const double share = weight / std::max(weight, weightInAll_ - weightDone_);
        const Step reached = end.run.recording.step();
        const double pace = paceOf(step, end.run);
        const Experiment& experiment = end.run.experiment;
        const std::string settings = trialInWords(controlsIn(step, end.run), experiment);
        QJsonObject take{
            {"label",
             qText(trial.empty() ? "As given. " + settings : trialInWords(trial, experiment))},
            {"settings", qText(settings)},
            {"seconds",
             std::clamp(pace > 0 ? static_cast<double>(reached - end.began) / pace : 0, 3.0, 12.0)},
            {"frames",
             page_.record(panelsIn(step), sceneOf(step, end.run),
                          {end.began, reached,
                           trial.empty() ? wanted_.mostFrames : std::min(17, wanted_.mostFrames),
                           share * (budget - page_.bytes() - proseBytes_)})}};
        if (step.task) take["isDone"] = step.task->holdsAt(end.moment());
        if (explains(step, end.moment()))
            take["explanation"] = html(step.explanation.at(end.moment()));
        QJsonArray questions;
        QJsonArray solutions;
        for (const Question& question : step.questions) {
            questions.append(question.isPrediction ? "" : html(question.text.at(end.moment())));
            solutions.append(wanted_.withSolutions ? html(question.solution.at(end.moment())) : "");
        }
        take["questions"] = questions;
        take["solutions"] = solutions;
        weightDone_ += weight;
        if (progress_) progress_(weightDone_ / weightInAll_);
        return take;
    }

    std::shared_ptr<const LessonMaterial> material_;
    const Lesson* lesson_;
    PageOptions wanted_;
    PlayOptions options_;
    std::function<void(double)> progress_;
    WebPage page_;
    std::set<int> terms_;
    double weightInAll_ = 0;
    double weightDone_ = 0;
    double proseBytes_ = 0;
};

}  // namespace

QByteArray lessonAsWebPage(const std::shared_ptr<const LessonMaterial>& material,
                           const PageOptions& page, const PlayOptions& options,
                           const std::function<void(double)>& progress) {
    return LessonPageWriter(material, page, options, progress).write();
}

}  // namespace tempera
