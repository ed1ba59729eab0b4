#pragma once

#include <deque>

#include "teaching/lesson_player.h"
#include "widgets/setting_row.h"

namespace tempera {

// The few settings that the present step lets the student change.
class LessonControls : public QWidget {
public:
    LessonControls(LessonPlayer& player, Session& session);
    ~LessonControls() override { qDeleteAll(rows_); }
    LessonControls(const LessonControls&) = delete;
    LessonControls& operator=(const LessonControls&) = delete;

private:
    void refresh();

    Session* session_;
    std::vector<Control> controls_;
    std::deque<Setting> settings_;  // Copies, whose labels name the arm.
    std::vector<SettingRow*> rows_;
    Experiment shown_;
};

}  // namespace tempera
