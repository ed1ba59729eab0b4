#pragma once

#include <QWidget>

#include "lessons/marking.h"
#include "teaching/lesson_player.h"

namespace tempera {

// Handing work in, and marking it.
class ClassActions : public QObject {
public:
    ClassActions(Session& session, LessonPlayer& player, QWidget* window);

    void handIn();  // Needs an open lesson.
    void mark();    // For the open lesson, or without one for a built-in one.

private:
    void saveHandIn(const QString& name);
    void writeMarks(const std::filesystem::path& folder, const std::filesystem::path& output);

    Session* session_;
    LessonPlayer* player_;
    QWidget* window_;
    Jobs marking_;
};

}  // namespace tempera
