#pragma once

#include "lessons/play_through.h"
#include "teaching/material.h"

namespace tempera {

struct PageOptions {
    bool withSolutions = true;
    int mostFrames = 33;  // Of each run.
};

// Plays a lesson, with a few values of each control, and gives it as one web page. Slow, and for
// any thread, as drawSheet() is. Throws InputError.
QByteArray lessonAsWebPage(const std::shared_ptr<const LessonMaterial>& material,
                           const PageOptions& page, const PlayOptions& options,
                           const std::function<void(double share)>& progress = {});

}  // namespace tempera
