#pragma once

#include "lessons/lesson.h"

namespace tempera {

// Gives a playlist the steps of its parts, which `load` finds by name or path. Throws InputError.
void joinParts(Lesson& playlist, const std::function<Lesson(const std::string&)>& load);

}  // namespace tempera
