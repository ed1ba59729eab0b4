#include "teaching/lesson_player.h"

#include <QRandomGenerator>
#include <QScopedValueRollback>

#include "lessons/trials.h"
#include "panels/common/text.h"
#include "system/input_error.h"

namespace tempera {
namespace {

Layout layoutOf(const LessonStep& step) {
    Layout layout{.pages = {{"Lesson", {}}}};
    for (const ShownPanel& panel : step.panels) {
        layout.pages.front().panels.push_back(panel.name);
        layout.views[panel.name] = panel.view;
    }
    return layout;
}

}  // namespace

LessonPlayer::LessonPlayer(Session& session) : session_(&session) {
    connect(&session.sceneModel, &SceneModel::changed, this, &LessonPlayer::follow);
    connect(&session, &Session::replaced, this, [this] {
        if (!isShowing_) close();
    });
    for (const auto signal :
         {&LessonPlayer::restarted, &LessonPlayer::phaseChanged, &LessonPlayer::closed})
        connect(this, signal, this, &LessonPlayer::showCaptions);
    connect(&writing_, &Jobs::failed, this, [this](const Failure& failure) {
        session_->messages.notify("Your answers are not being kept: " + failure.message);
    });
}

void LessonPlayer::open(const std::string& source, std::size_t index, Jobs::OnFailure onFailure) {
    struct Opened {
        std::shared_ptr<const LessonMaterial> material;
        KeptWork::Found found;
        std::size_t index = 0;
        StepRun start;
    };
    if (kept_) kept_->flush();
    const auto load = [=, written = writing_.done(),
                       threads = session_->playback.threads()](const std::stop_token& stop) {
        const auto material = loadMaterial(source);
        written.wait();  // The work on this same lesson may be on its way to its file.
        KeptWork::Found found =
            material->lesson.isClass ? KeptWork::Found() : KeptWork::find(material->lesson);
        // Each student has runs of their own.
        if (material->lesson.isHomework && !found.work.seed && found.work.steps.empty())
            found.work.seed = QRandomGenerator::global()->bounded(2, 100'000);
        const std::size_t first = std::min(index, material->lesson.steps.size() - 1);
        StepRun start = within(source, [&] {
            return startOfStep(material->lesson, first, {}, {found.work.seed, threads, stop});
        });
        return Opened{material, found, first, std::move(start)};
    };
    const auto take = [this](const Opened& opened) {
        material_ = opened.material;
        kept_ = std::make_unique<KeptWork>(material_, opened.found.work, writing_);
        passing_.reset();
        chooseWork();
        played_.assign(lesson().steps.size(), {});
        enter(opened.index, opened.start);
        session_->sceneModel.closeCompared();
        if (!opened.found.warning.isEmpty()) session_->messages.notify(opened.found.warning);
    };
    session_->loading.replace(load, take, std::move(onFailure));
}

void LessonPlayer::setPresenting(bool presenting) {
    if (std::exchange(isPresenting_, presenting) == presenting || !isOpen()) return;
    const bool wasPassing = passing_.has_value();
    chooseWork();
    if (wasPassing == passing_.has_value()) return;
    emit entered();
    emit restarted();
}

void LessonPlayer::setEditing(bool editing) {
    isEditing_ = editing;
    if (isOpen()) chooseWork();
}

void LessonPlayer::chooseWork() {
    if (!lesson().isClass && !isEditing_ && (!isPresenting_ || lesson().isHomework)) {
        passing_.reset();
    } else if (!passing_) {
        passing_ = Work{.seed = kept_->work().seed};
    }
}

void LessonPlayer::editWork(const std::function<void(Work&)>& change) {
    passing_ ? change(*passing_) : kept_->edit(change);
}

// A caption could give the outcome away.
void LessonPlayer::showCaptions() {
    const QScopedValueRollback showing(isShowing_, true);
    session_->sceneModel.setCaptioned(
        !isOpen() || phase_ == Phase::Arrived ||
        std::ranges::none_of(step().questions, &Question::isPrediction));
}

void LessonPlayer::leave() {
    session_->loading.cancel();
    close();
    session_->editor.takeOpened();
}

void LessonPlayer::close() {
    if (!isOpen()) return;
    material_.reset();
    kept_.reset();
    played_.clear();
    start_ = {};
    session_->playback.setGoal({});
    emit closed();
}

void LessonPlayer::loadStep(std::size_t index, std::optional<StepRun> before,
                            std::optional<std::int64_t> seed,
                            std::function<void(const StepRun&)> take) {
    session_->loading.replace(
        [index, before = std::move(before), seed, material = material_,
         threads = session_->playback.threads()](const std::stop_token& stop) {
            return startOfStep(material->lesson, index, before, {seed, threads, stop});
        },
        std::move(take));
}

void LessonPlayer::goTo(std::size_t index) {
    if (index >= played_.size()) return;
    if (const std::optional<PlayedStep> played = played_[index]) {
        session_->loading.cancel();
        enter(index, played->start);
        return;
    }
    std::optional<StepRun> before;
    if (index > 0 && played_[index - 1]) before = played_[index - 1]->end;
    loadStep(index, before, work().seed, [=, this](const StepRun& start) { enter(index, start); });
}

void LessonPlayer::enter(std::size_t index, StepRun start) {
    index_ = index;
    hasTriedAnswer_ = false;
    start_ = std::move(start);
    if (!step().runsToAMoment()) played_[index] = {start_, start_};
    phase_ = played_[index] ? Phase::Arrived : Phase::Ready;
    show(played_[index] ? played_[index]->end.run : start_.run, layoutOf(step()));
    session_->sceneModel.chooseArm(static_cast<int>(step().arm));
    emit entered();
    emit restarted();
}

void LessonPlayer::begin(StepRun start, bool playing) {
    start_ = std::move(start);
    // Steps that went on from this one have to be played again.
    played_[index_].reset();
    for (std::size_t next = index_ + 1; next < played_.size() && !lesson().steps[next].experiment;
         ++next)
        played_[next].reset();
    if (!step().runsToAMoment()) played_[index_] = {start_, start_};
    phase_ = played_[index_] ? Phase::Arrived : Phase::Ready;
    show(start_.run, session_->workspace().layout);
    emit restarted();
    if (playing) session_->playback.setPlaying(true);
}

void LessonPlayer::show(const Run& run, Layout layout) {
    const QScopedValueRollback showing(isShowing_, true);
    session_->showLesson(run, paceOf(step(), run), std::move(layout));
    if (phase_ != Phase::Arrived) session_->playback.setGoal(goalOf(step(), start_.began));
}

void LessonPlayer::forward() {
    if (session_->loading.isBusy()) return;
    if (phase_ == Phase::Arrived) {
        if (index_ + 1 == played_.size())
            emit finished();
        else
            goTo(index_ + 1);
    } else if (session_->playback.isPlaying()) {
        session_->playback.setPace(0);
    } else {
        session_->playback.setPlaying(true);
    }
}

void LessonPlayer::back() {
    if (index_ > 0)
        goTo(index_ - 1);
    else
        again(false);
}

void LessonPlayer::again(bool playing) {
    session_->loading.cancel();
    begin(start_, playing);
}

void LessonPlayer::reseed(std::int64_t seed) {
    loadStep(index_, {}, seed, [this, seed](const StepRun& start) {
        editWork([seed](Work& work) { work.seed = seed; });
        std::ranges::fill(played_, std::nullopt);
        begin(start, phase_ != Phase::Ready);
    });
}

void LessonPlayer::adjust(const Control& control, const std::optional<Value>& value) {
    const Setting& setting = experimentSchema().at(control.key);
    const bool isUnderWay = phase_ == Phase::Running ||
                            (!step().runsToAMoment() && session_->run().recording.step() > 0 &&
                             !session_->run().recording.hasEnded());
    const bool isLive = value && setting.takes != Takes::Restart;
    if (isLive && isUnderWay) {
        LiveChanges changes;
        for (const std::size_t arm : armsUnder(control, session_->run()))
            changes[arm].set(setting.key, *value);
        session_->playback.change(changes);
        return;
    }
    const bool plays = phase_ != Phase::Ready;
    if (isLive && start_.began > 0) {
        StepRun start = start_;
        for (const std::size_t arm : armsUnder(control, start.run))
            start.run.change(arm, {{setting.key, *value}});
        begin(std::move(start), plays);
        return;
    }
    Experiment experiment = start_.run.experiment;
    setOrErase(experiment, control.arm, setting, value);
    session_->loading.replace(
        [experiment, began = start_.began, seed = work().seed,
         threads = session_->playback.threads()](const std::stop_token& stop) {
            Run run =
                playedTo(prepareRun(experiment, stop), {.step = began}, {seed, threads, stop});
            const Step reached = run.recording.step();
            return StepRun{std::move(run), reached};
        },
        [this, plays](const StepRun& start) { begin(start, plays); });
}

bool LessonPlayer::hasAnswerToShow() const {
    return step().answer && !lesson().isHomework && phase_ == Phase::Arrived && !hasTriedAnswer_ &&
           !step().task->holdsAt(moment());
}

bool LessonPlayer::tryTheAnswer() {
    if (!hasAnswerToShow()) return false;
    hasTriedAnswer_ = true;
    session_->loading.replace(
        [answer = *step().answer, start = start_,
         threads = session_->playback.threads()](const std::stop_token& stop) {
            return startedWith(answer, start, {{}, threads, stop});
        },
        [this](const StepRun& start) { begin(start, true); });
    return true;
}

void LessonPlayer::answer(std::size_t question, const std::string& words) {
    editWork([&](Work& work) {
        std::vector<std::string>& answers = work.steps[step().title].answers;
        answers.resize(std::max(answers.size(), question + 1));
        answers[question] = words;
    });
}

void LessonPlayer::sign(const std::string& student) {
    editWork([&](Work& work) { work.student = student; });
    kept_->flush();
}

void LessonPlayer::follow() {
    if (!isOpen() || isShowing_) return;
    const Run& run = session_->run();
    const Step reached = run.recording.step();
    if (phase_ == Phase::Ready && (session_->playback.isPlaying() || reached > start_.began))
        setPhase(Phase::Running);
    if (!session_->playback.isResting()) return;
    if (phase_ != Phase::Arrived && hasArrived(step(), {&run.recording, start_.began})) {
        played_[index_] = {start_, {run, start_.began}};
        session_->playback.setGoal({});
        setPhase(Phase::Arrived);
        if (const std::string fault = faultOf(step(), run.recording); !fault.empty())
            session_->messages.notify(qText(lesson().name + ": " + fault));
        // Hurrying lasts only to the moment.
        session_->playback.setPace(paceOf(step(), run));
    }
    // Merely looking at a step again does not replace what was done in it.
    const auto known = work().steps.find(step().title);
    if (reached == start_.began && known != work().steps.end() && known->second.attempt) return;
    editWork([&](Work& work) {
        Work::OnStep& done = work.steps[step().title];
        done.attempt = {run.experiment, start_.began, reached};
        done.settings = trialInWords(controlsIn(step(), run), run.experiment);
        done.isDone = step().task && phase_ == Phase::Arrived && step().task->holdsAt(moment());
    });
}

void LessonPlayer::setPhase(Phase phase) {
    phase_ = phase;
    emit phaseChanged();
}

}  // namespace tempera
