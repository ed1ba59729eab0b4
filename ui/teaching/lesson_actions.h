#pragma once

#include "teaching/handout.h"
#include "teaching/lesson_player.h"
#include "window/dashboard.h"
#include "workspace/document.h"

namespace tempera {

// Choosing a lesson, and the files that are made from one.
class LessonActions : public QObject {
public:
    LessonActions(Session& session, LessonPlayer& player, RunFiles& files, MessageBar& messages,
                  QWidget* window);
    ~LessonActions() override { stop_.request_stop(); }
    LessonActions(const LessonActions&) = delete;
    LessonActions& operator=(const LessonActions&) = delete;

    void open(const std::string& source);
    void choose();
    void showGlossary();
    void saveView(const Dashboard& dashboard);

    // These need an open lesson.
    void exportWork();
    void exportHandout();
    void exportBundle();

private:
    void withLessons(const std::function<void(const std::vector<Lesson>&)>& take);
    void offerWhatFollows();
    void writePdf(Handout handout, const std::filesystem::path& path);
    QString suggestedName(const char* ending) const;
    std::function<void(const Failure&)> alarm() const;

    Session* session_;
    LessonPlayer* player_;
    RunFiles* files_;
    MessageBar* messages_;
    QWidget* window_;
    QString lastStepFile_ = "lesson.md";
    bool hasFinished_ = false;  // Once more forward, and the next lesson opens.
    std::stop_source stop_;
    Background reading_;
    Background playing_;
};

}  // namespace tempera
