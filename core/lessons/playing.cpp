#include "lessons/playing.h"

#include "record/run_keys.h"
#include "settings/seed.h"
#include "system/input_error.h"

namespace tempera {
namespace {

// Calls `visit` with each piece that has an expression, and whether it is read before the run.
void forEachExpression(const LessonStep& step,
                       const std::function<void(const Prose::Piece&, bool)>& visit) {
    const auto in = [&](const Prose& prose, bool beforeRun) {
        for (const Prose::Piece& piece : prose.pieces()) {
            if (piece.expression) visit(piece, beforeRun);
        }
    };
    in(step.text, true);
    in(step.explanation, false);
    for (const Question& question : step.questions) {
        in(question.text, question.isPrediction);
        in(question.solution, false);
    }
}

}  // namespace

Goal goalOf(const LessonStep& step, Step began) {
    Goal goal{.step = step.untilStep.value_or(kLatest)};
    if (step.until) {
        goal.isMet = [until = *step.until, began](const Recording& recording) {
            return recording.step() > began && until.holdsAt({&recording, began});
        };
    }
    return goal;
}

bool hasArrived(const LessonStep& step, const Moment& moment) {
    return goalOf(step, moment.began).isReachedBy(*moment.recording);
}

Run playedTo(Run run, const Goal& goal, const PlayOptions& options) {
    Runner runner(std::move(run), {.threads = options.threads});
    runner.play(goal);
    while (!options.stop.stop_requested()) {
        const Runner::Snapshot now = runner.wait(0.05);
        if (now.failure) std::rethrow_exception(now.failure);
        if (now.resting) return *now.run;
    }
    throw Cancelled();
}

StepRun startOfStep(const Lesson& lesson, std::size_t index, const std::optional<StepRun>& before,
                    const PlayOptions& options) {
    const LessonStep& step = lesson.steps.at(index);
    StepRun start;
    if (!step.experiment) {
        start = before ? *before
                       : playedToMoment(lesson.steps[index - 1],
                                        startOfStep(lesson, index - 1, {}, options), options);
    }
    within(fmt::format("line {}", step.line), [&] {
        if (step.experiment) {
            Experiment experiment = *step.experiment;
            experiment.set(kTitle, lesson.title);
            if (options.seed) experiment.set(kSeed, *options.seed);
            start.run = playedTo(prepareRun(experiment, options.stop), {.step = 0}, options);
        }
        for (std::size_t arm = 0; !step.change.empty() && arm < start.run.recording.arms.size();
             ++arm)
            start.run.change(arm, step.change);
    });
    start.began = start.run.recording.step();
    return start;
}

StepRun playedToMoment(const LessonStep& step, StepRun start, const PlayOptions& options) {
    if (step.runsToAMoment())
        start.run = playedTo(std::move(start.run), goalOf(step, start.began), options);
    return start;
}

bool explains(const LessonStep& step, const Moment& moment) {
    const auto isFalse = [&](const Prose::Piece& piece) {
        return piece.expression && piece.expression->isCondition() &&
               !piece.expression->holdsAt(moment);
    };
    if (step.explanation.empty()) return false;
    return !step.task || step.task->holdsAt(moment) ||
           std::ranges::none_of(step.explanation.pieces(), isFalse);
}

std::vector<Claim> claimsOf(const LessonStep& step, const PlayedStep& played) {
    const StepRun& start = played.start;
    const StepRun& end = played.solved ? *played.solved : played.end;
    std::vector<Claim> claims;
    if (step.task) {
        claims.push_back({step.task->line(), "the task fails if nothing is done",
                          !step.task->holdsAt(played.end.moment())});
    }
    if (played.solved)
        claims.push_back(
            {step.task->line(), "its answer does the task", step.task->holdsAt(end.moment())});
    if (step.until) {
        claims.push_back(
            {step.until->line(), "until " + step.until->text(), step.until->holdsAt(end.moment())});
    }
    forEachExpression(step, [&](const Prose::Piece& piece, bool beforeRun) {
        if (!piece.expression->isCondition()) return;
        std::string words = piece.text;
        std::ranges::replace(words, '\n', ' ');
        claims.push_back({piece.expression->line(), words,
                          piece.expression->holdsAt((beforeRun ? start : end).moment())});
    });
    return claims;
}

std::string faultOf(const LessonStep& step, const Recording& recording) {
    std::string fault = step.until ? step.until->faultIn(recording) : "";
    if (fault.empty() && step.task) fault = step.task->faultIn(recording);
    forEachExpression(step, [&](const Prose::Piece& piece, bool /*beforeRun*/) {
        if (fault.empty()) fault = piece.expression->faultIn(recording);
    });
    return fault;
}

std::vector<std::size_t> armsUnder(const Control& control, const Run& run) {
    if (control.arm) return {*control.arm};
    const Setting& setting = experimentSchema().at(control.key);
    const Experiment& experiment = run.experiment;
    std::vector<std::size_t> arms;
    for (std::size_t arm = 0; arm < experiment.arms.size(); ++arm) {
        if (setting.appliesTo(experiment.settingsOf(experiment.arms[arm]))) arms.push_back(arm);
    }
    return arms;
}

std::int64_t seedOf(const Lesson& lesson, std::optional<std::int64_t> given) {
    return given.value_or(lesson.steps.front().experiment->baseSettings()[kSeed]);
}

double paceOf(const LessonStep& step, const Run& run) {
    return step.pace.value_or(run.experiment.baseSettings()[kPace]);
}

}  // namespace tempera
