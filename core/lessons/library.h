#pragma once

#include "lessons/lesson.h"

// Where lessons come from. All of these throw InputError.
namespace tempera {

// The names of those that come with the program, in the order in which to take them.
std::vector<std::string> lessonNames();
std::vector<std::string> playlistNames();  // The courses, and then the classes.

// A built-in lesson by its name, a text file, or a bundle, which is unpacked under `bundles`.
Lesson loadLesson(const std::string& source, const ViewSchemas& schemas,
                  const std::filesystem::path& bundles);

// UTF-8 with LF line ends, however the file was saved.
std::string readLessonText(const std::filesystem::path& file);

// Adds the step to the end of a lesson's file, or starts a lesson with it. It numbers the title.
void appendStep(const std::filesystem::path& file, LessonStep step, const ViewSchemas& schemas);

}  // namespace tempera
