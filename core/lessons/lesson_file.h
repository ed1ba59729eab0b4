#pragma once

#include "lessons/lesson.h"

// The text of a lesson, which docs/writing-lessons.md describes.
namespace tempera {

inline constexpr std::size_t kLargestLesson = 500'000;

// Paths in the text are relative to `folder`. Throws InputError, which names the line.
Lesson parseLesson(std::string_view text, const std::filesystem::path& folder,
                   const ViewSchemas& schemas);

// With no solutions, no answers to tasks, and no choice marked as the right one.
std::string withoutSolutions(std::string_view text);

}  // namespace tempera
