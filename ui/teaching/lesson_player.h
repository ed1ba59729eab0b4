#pragma once

#include "lessons/play_through.h"
#include "teaching/kept_work.h"
#include "workspace/session.h"

namespace tempera {

// Takes the session through a lesson. Any run that is not the lesson's own closes it.
class LessonPlayer : public QObject {
    Q_OBJECT

public:
    enum class Phase : std::uint8_t { Ready, Running, Arrived };

    explicit LessonPlayer(Session& session);

    // A failure leaves everything as it was.
    void open(const std::string& source, std::size_t index = 0, Jobs::OnFailure onFailure = {});

    // While either is on, a lesson that is no assignment starts with no answers, and keeps none.
    void setPresenting(bool presenting);
    void setEditing(bool editing);

    // These need an open lesson.
    void leave();  // Its run stays.
    void goTo(std::size_t index);
    void forward();  // Runs, hurries, or goes to the next step.
    void back();
    void again(bool playing);
    void reseed(std::int64_t seed);
    void adjust(const Control& control, const std::optional<Value>& value);  // Throws InputError.
    bool tryTheAnswer();  // False if there is none to show, or the task is done.
    void answer(std::size_t question, const std::string& words);
    void sign(const std::string& student);

    bool isOpen() const { return material_ != nullptr; }
    const std::shared_ptr<const LessonMaterial>& material() const { return material_; }
    const Lesson& lesson() const { return material_->lesson; }
    const LessonStep& step() const { return lesson().steps[index_]; }
    std::size_t index() const { return index_; }
    Phase phase() const { return phase_; }
    const Work& work() const { return passing_ ? *passing_ : kept_->work(); }
    bool hasAnswerToShow() const;
    Moment start() const { return start_.moment(); }
    Moment moment() const { return played_[index_]->end.moment(); }  // Once it has arrived.

signals:
    void entered();    // A step.
    void restarted();  // The same step, or just after entered().
    void phaseChanged();
    void finished();  // Forward from the last step.
    void closed();

private:
    void close();
    void loadStep(std::size_t index, std::optional<StepRun> before,
                  std::optional<std::int64_t> seed, std::function<void(const StepRun&)> take);
    void enter(std::size_t index, StepRun start);
    void begin(StepRun start, bool playing);
    void show(const Run& run, Layout layout);
    void follow();
    void editWork(const std::function<void(Work&)>& change);
    void chooseWork();
    void showCaptions();
    void setPhase(Phase phase);

    Session* session_;
    std::shared_ptr<const LessonMaterial> material_;
    Jobs writing_;
    std::unique_ptr<KeptWork> kept_;
    std::optional<Work> passing_;  // In place of the kept work.
    bool isPresenting_ = false;
    bool isEditing_ = false;
    bool hasTriedAnswer_ = false;
    std::size_t index_ = 0;
    Phase phase_ = Phase::Ready;
    StepRun start_;
    PlayedSteps played_;  // Those that have reached their moment.
    bool isShowing_ = false;
};

}  // namespace tempera
