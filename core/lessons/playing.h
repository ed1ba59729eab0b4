#pragma once

#include <stop_token>

#include "engine/runner/runner.h"
#include "lessons/lesson.h"

// Takes a lesson's runs to their moments, with no window. All of these throw InputError.
namespace tempera {

// A settled run, and where it stood when its step of the lesson began.
struct StepRun {
    Run run;
    Step began = 0;

    Moment moment() const { return {&run.recording, began}; }
};

struct PlayOptions {
    std::optional<std::int64_t> seed;  // In place of the lesson's own.
    int threads = 1;
    std::stop_token stop;
};

// What the runner needs in order to stop at the step's moment.
Goal goalOf(const LessonStep& step, Step began);
bool hasArrived(const LessonStep& step, const Moment& moment);

// The run as this step begins. `before` is how the step before it ended; if that is needed and not
// given, the earlier steps are played first.
StepRun startOfStep(const Lesson& lesson, std::size_t index, const std::optional<StepRun>& before,
                    const PlayOptions& options);
StepRun playedToMoment(const LessonStep& step, StepRun start, const PlayOptions& options);
Run playedTo(Run run, const Goal& goal, const PlayOptions& options);

// Whether the explanation is to be shown: not while a task is undone and it would be struck out.
bool explains(const LessonStep& step, const Moment& moment);

struct PlayedStep {
    StepRun start;
    StepRun end;
    double seconds = 0;             // That setting up and running took.
    std::optional<StepRun> solved;  // With the answer to its task.
};

struct Claim {
    int line = 0;
    std::string words;
    bool holds = false;
};

// Whether the moment was reached, each claim that the step makes of it, and that its task fails if
// nothing is done but is met by its answer. With an answer, the claims are of that run.
std::vector<Claim> claimsOf(const LessonStep& step, const PlayedStep& played);
// A series that the step names and the run lacks; empty if there is none.
std::string faultOf(const LessonStep& step, const Recording& recording);

// Those to which the control's setting applies.
std::vector<std::size_t> armsUnder(const Control& control, const Run& run);

// The one given, or else that of the lesson's first experiment.
std::int64_t seedOf(const Lesson& lesson, std::optional<std::int64_t> given);

// Steps a second; 0 is flat out.
double paceOf(const LessonStep& step, const Run& run);

}  // namespace tempera
