#pragma once

#include "teaching/lesson_player.h"
#include "window/dashboard.h"
#include "window/presenter.h"
#include "workspace/document.h"

namespace tempera {

// Notes what the window shows as it closes, and shows that again at the next start.
class Reopener : public QObject {
public:
    Reopener(Session& session, RunFiles& files, LessonPlayer& player, Dashboard& dashboard,
             Presenter& presenter);

    void remember() const;
    // With nothing noted, or if that is gone, it opens the first preset.
    void reopen();

private:
    void arrangeAsLeft(const std::string& text, bool rearranged);

    Session* session_;
    RunFiles* files_;
    LessonPlayer* player_;
    Dashboard* dashboard_;
    Presenter* presenter_;
};

}  // namespace tempera
