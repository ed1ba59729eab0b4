#pragma once

#include "lessons/work.h"

// Whole lessons, played flat out. Both functions throw InputError.
namespace tempera {

// One for each step of the lesson.
using PlayedSteps = std::vector<std::optional<PlayedStep>>;
using StepsDone = std::function<void(std::size_t)>;

PlayedSteps playThrough(const Lesson& lesson, const PlayOptions& options,
                        const StepsDone& progress = {});

// The student's last run of each step. There is none where a step was not reached, or has since
// been given other arms.
PlayedSteps replay(const Lesson& lesson, const Work& work, const PlayOptions& options,
                   const StepsDone& progress = {});

}  // namespace tempera
