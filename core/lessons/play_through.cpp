#include "lessons/play_through.h"

#include "lessons/step_settings.h"
#include "lessons/trials.h"
#include "system/clock.h"
#include "system/input_error.h"

namespace tempera {

PlayedSteps playThrough(const Lesson& lesson, const PlayOptions& options,
                        const StepsDone& progress) {
    PlayedSteps played;
    std::optional<StepRun> before;
    for (const LessonStep& step : lesson.steps) {
        const double started = secondsNow();
        const StepRun start = startOfStep(lesson, played.size(), before, options);
        before = playedToMoment(step, start, options);
        PlayedStep done{start, *before, secondsNow() - started};
        if (step.answer) {
            done.solved = within(fmt::format("line {}", step.line), [&] {
                return playedToMoment(step, startedWith(*step.answer, start, options), options);
            });
        }
        if (const std::string fault = faultOf(step, done.solved.value_or(done.end).run.recording);
            !fault.empty())
            throw InputError(fault);
        played.emplace_back(std::move(done));
        if (progress) progress(played.size());
    }
    return played;
}

PlayedSteps replay(const Lesson& lesson, const Work& work, const PlayOptions& options,
                   const StepsDone& progress) {
    PlayedSteps played;
    std::vector<std::string> arms;
    std::optional<Run> run;
    for (const LessonStep& step : lesson.steps) {
        if (progress) progress(played.size());
        played.emplace_back();
        if (step.experiment) arms = scopeOf(*step.experiment, 0).names;
        const auto found = work.steps.find(step.title);
        if (found == work.steps.end() || !found->second.attempt) continue;
        const auto& [experiment, began, reached] = *found->second.attempt;
        if (scopeOf(experiment, 0).names != arms) continue;
        if (!run || run->experiment != experiment || run->recording.step() > began)
            run = prepareRun(experiment, options.stop);
        const Run start = playedTo(*run, {.step = began}, options);
        run = playedTo(start, {.step = reached}, options);
        played.back() = {{start, began}, {*run, began}};
    }
    return played;
}

}  // namespace tempera
