#pragma once

#include "lessons/play_through.h"
#include "teaching/material.h"

namespace tempera {

struct Handout {
    std::shared_ptr<const LessonMaterial> material;
    PlayedSteps played;
    bool withSolutions = false;
    // If it is a student's own: their answers and settings then stand in place of the explanations.
    std::optional<Work> work;
};

// Plays the lesson, or repeats the student's runs. Slow, and safe on any thread. Throws InputError.
void playFor(Handout& handout, const PlayOptions& options, const StepsDone& progress = {});

// On any thread, as drawSheet() is.
QByteArray toPdf(const Handout& handout, const std::stop_token& stop = {});

}  // namespace tempera
