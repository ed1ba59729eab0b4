#pragma once

#include "lessons/lesson.h"

// A lesson with its data and pictures, as one zip file. Both functions throw InputError.
namespace tempera {

inline constexpr int kBundleFormat = 1;

void writeBundle(const Lesson& lesson, bool withSolutions, const std::filesystem::path& path);

// Into a folder of its own under `bundles`. Returns the path of the lesson's text.
std::filesystem::path unpackLesson(const std::filesystem::path& path,
                                   const std::filesystem::path& bundles);

}  // namespace tempera
