#pragma once

#include <QWidget>

#include "teaching/class_actions.h"
#include "teaching/handout.h"
#include "teaching/lesson_player.h"
#include "workspace/session.h"

namespace tempera {

// Choosing a lesson, and the files that are made from one.
class LessonActions : public QObject {
public:
    LessonActions(Session& session, LessonPlayer& player, QWidget* window);

    void open(const std::string& source);
    void choose();
    void showGlossary();
    void saveView();
    ClassActions& classActions() { return classActions_; }

    // These need an open lesson.
    void exportWork();
    void exportHandout();
    void exportBundle();
    void exportWebPage();

private:
    void withLessons(const std::function<void(const std::vector<Lesson>&)>& take);
    void offerWhatFollows();
    void writePdf(Handout handout, const std::filesystem::path& path);
    QStringList kindsOf(const QString& pattern) const;
    QString suggestedName(const char* ending) const;

    Session* session_;
    LessonPlayer* player_;
    QWidget* window_;
    ClassActions classActions_{*session_, *player_, window_};
    QString lastStepFile_ = "lesson.md";
    bool hasFinished_ = false;  // Once more forward, and the next lesson opens.
    Jobs reading_;
    Jobs playing_;
};

}  // namespace tempera
