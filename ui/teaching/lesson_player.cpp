#include "teaching/lesson_player.h"

#include <QScopedValueRollback>

#include "panels/common/common.h"
#include "system/input_error.h"
#include "window/sidebar.h"

namespace tempera {

LessonPlayer::LessonPlayer(Session& session) : session_(&session) {
    connect(&session, &Session::updated, this, &LessonPlayer::follow);
    connect(&session, &Session::replaced, this, [this] {
        if (!isShowing_) close();
    });
}

void LessonPlayer::open(const std::string& source, std::size_t index) {
    // The session's jobs keep their order, so the work is written before it is read again.
    if (kept_) kept_->flush();
    session_->load([=, this, threads = session_->threads()](const std::stop_token& stop) {
        const auto material = loadMaterial(source);
        const KeptWork::Found found = KeptWork::find(material->lesson);
        const std::size_t first = std::min(index, material->lesson.steps.size() - 1);
        const StepRun start = within(source, [&] {
            return startOfStep(material->lesson, first, {}, {found.work.seed, threads, stop});
        });
        return [=, this] {
            session_->closeCompared();
            material_ = material;
            kept_ = std::make_unique<KeptWork>(material, found.work, session_->background());
            connect(kept_.get(), &KeptWork::failed, session_, &Session::warned);
            played_.assign(lesson().steps.size(), {});
            enter(first, start);
            if (!found.trouble.isEmpty()) emit session_->warned(found.trouble);
        };
    });
}

void LessonPlayer::close() {
    if (!isOpen()) return;
    material_.reset();
    kept_.reset();
    played_.clear();
    start_ = {};
    session_->setGoal({});
    emit closed();
}

void LessonPlayer::loadStart(const MakeStart& make, const std::function<void(StepRun)>& take) {
    const PlayOptions options{work().seed, session_->threads(), {}};
    session_->load([=, this, material = material_](const std::stop_token& stop) {
        const StepRun start = make({options.seed, options.threads, stop});
        return [=, this] {
            if (material == material_) take(start);
        };
    });
}

void LessonPlayer::goTo(std::size_t index) {
    if (index >= played_.size()) return;
    if (const std::optional<PlayedStep> played = played_[index]) {
        session_->loader().cancel();
        enter(index, played->start);
        return;
    }
    std::optional<StepRun> before;
    if (index > 0 && played_[index - 1]) before = played_[index - 1]->end;
    loadStart(
        [=, material = material_](const PlayOptions& options) {
            return startOfStep(material->lesson, index, before, options);
        },
        [this, index](StepRun start) { enter(index, std::move(start)); });
}

void LessonPlayer::enter(std::size_t index, StepRun start) {
    index_ = index;
    start_ = std::move(start);
    if (!step().runsToAMoment()) played_[index] = {start_, start_};
    phase_ = played_[index] ? Phase::Arrived : Phase::Ready;
    show(played_[index] ? played_[index]->end.run : start_.run);
    session_->chooseArm(static_cast<int>(step().arm));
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
    show(start_.run);
    emit restarted();
    if (playing) session_->setPlaying(true);
}

void LessonPlayer::show(const Run& run) {
    const QScopedValueRollback showing(isShowing_, true);
    session_->adopt(run, paceOf(step(), run));
    if (phase_ != Phase::Arrived) session_->setGoal(goalOf(step(), start_.began));
}

void LessonPlayer::forward() {
    if (session_->isLoading()) return;
    if (phase_ == Phase::Arrived) {
        if (index_ + 1 == played_.size())
            emit finished();
        else
            goTo(index_ + 1);
    } else if (session_->isPlaying()) {
        session_->setPace(0);
    } else {
        session_->setPlaying(true);
    }
}

void LessonPlayer::back() {
    if (index_ > 0)
        goTo(index_ - 1);
    else
        again(false);
}

void LessonPlayer::again(bool playing) {
    session_->loader().cancel();
    begin(start_, playing);
}

void LessonPlayer::reseed(std::int64_t seed) {
    kept_->edit([seed](Work& work) { work.seed = seed; });
    loadStart(
        [material = material_, index = index_](const PlayOptions& options) {
            return startOfStep(material->lesson, index, {}, options);
        },
        [this](StepRun start) {
            std::ranges::fill(played_, std::nullopt);
            begin(std::move(start), phase_ != Phase::Ready);
        });
}

void LessonPlayer::adjust(const Control& control, const std::optional<Value>& value) {
    const Setting& setting = experimentSchema().at(control.key);
    const bool isUnderWay = phase_ == Phase::Running ||
                            (!step().runsToAMoment() && session_->run().recording.step() > 0 &&
                             !session_->run().recording.hasEnded());
    const bool isLive = value && setting.takes != Takes::Restart;
    const std::vector<std::size_t> arms = armsUnder(control, session_->run());
    if (isLive && isUnderWay) {
        session_->change(arms, {{setting.key, *value}});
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
    loadStart(
        [experiment, began = start_.began](const PlayOptions& options) {
            Run run = playedTo(prepareRun(experiment, options.stop), {.step = began}, options);
            const Step reached = run.recording.step();
            return StepRun{std::move(run), reached};
        },
        [this, plays](StepRun start) { begin(std::move(start), plays); });
}

void LessonPlayer::answer(std::size_t question, const std::string& words) {
    kept_->edit([&](Work& work) {
        std::vector<std::string>& answers = work.steps[step().title].answers;
        answers.resize(std::max(answers.size(), question + 1));
        answers[question] = words;
    });
}

void LessonPlayer::sign(const std::string& student) {
    kept_->edit([&](Work& work) { work.student = student; });
    kept_->flush();
}

void LessonPlayer::follow() {
    if (!isOpen() || isShowing_) return;
    const Run& run = session_->run();
    const Step reached = run.recording.step();
    if (phase_ == Phase::Ready && (session_->isPlaying() || reached > start_.began))
        setPhase(Phase::Running);
    if (!session_->isResting()) return;
    if (phase_ != Phase::Arrived && hasArrived(step(), {&run.recording, start_.began})) {
        played_[index_] = {start_, {run, start_.began}};
        session_->setGoal({});
        setPhase(Phase::Arrived);
        if (const std::string fault = faultOf(step(), run.recording); !fault.empty())
            emit session_->warned(qText(lesson().name + ": " + fault));
        // Hurrying lasts only to the moment.
        session_->setPace(paceOf(step(), run));
    }
    // Merely looking at a step again does not replace what was done in it.
    const auto known = work().steps.find(step().title);
    if (reached == start_.began && known != work().steps.end() && known->second.attempt) return;
    kept_->edit([&](Work& work) {
        work.steps[step().title].attempt = {run.experiment, start_.began, reached};
    });
}

void LessonPlayer::setPhase(Phase phase) {
    phase_ = phase;
    emit phaseChanged();
}

}  // namespace tempera
