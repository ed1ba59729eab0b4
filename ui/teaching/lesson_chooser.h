#pragma once

#include <QDialog>

#include "lessons/lesson.h"

namespace tempera {

class LessonChooser : public QDialog {
    Q_OBJECT

public:
    LessonChooser(const std::vector<Lesson>& lessons, QWidget* parent);

signals:
    void chosen(const QString& name);
    void fileWanted();
};

}  // namespace tempera
