#pragma once

#include <QImage>

#include <memory>

#include "lessons/glossary.h"
#include "lessons/lesson.h"

namespace tempera {

// A lesson with all that is needed to draw it, so that drawing reads no file.
struct LessonMaterial {
    Lesson lesson;
    std::map<QString, QImage> pictures;  // By the path as it is written.
    std::vector<Term> glossary;
};

// A built-in lesson by its name, or a file. Slow, and safe on any thread. Throws InputError.
std::shared_ptr<const LessonMaterial> loadMaterial(const std::string& source);

// A built-in one, or a file with a lesson's ending.
bool namesALesson(const std::string& source);

// Where a student's answers to this lesson are kept.
std::filesystem::path workFileOf(const Lesson& lesson);

}  // namespace tempera
