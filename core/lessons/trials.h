#pragma once

#include "lessons/playing.h"

// A step of a lesson with other values of its controls. All of these throw InputError.
namespace tempera {

// "walk.step = 2; walk.temperatures[Ladder] = 5"
Trial parseTrial(const std::string& text, const LessonStep& step, const Experiment& running);

// "Step size 2, Temperatures of Ladder 5"
std::string trialInWords(const Trial& trial, const Experiment& running);

// The values that the step's controls have in this run.
Trial controlsIn(const LessonStep& step, const Run& run);

// The step's own tries, or else a few values of each control around its present one; and its
// answer.
std::vector<Trial> trialsToOffer(const LessonStep& step, const Run& start);

StepRun startedWith(const Trial& trial, StepRun start, const PlayOptions& options);

}  // namespace tempera
