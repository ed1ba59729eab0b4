#pragma once

#include <QLabel>
#include <QPushButton>
#include <QSlider>

#include "workspace/session.h"

namespace tempera {

// How far the run has come. Dragging it back makes every panel show that moment.
class Timeline : public QWidget {
public:
    explicit Timeline(Session& session);

    // Moves the cursor by recorded points.
    void nudge(int points);

private:
    void refresh();
    void dragTo(int position);
    QString status() const;
    QString idleWords() const;
    QString gridStatus() const;

    Session* session_;
    QSlider* slider_;
    QPushButton* toNewest_;
    QLabel* status_;
    // When a grid last began to play, and how many cells were done then.
    double playingSince_ = 0;
    double doneBefore_ = 0;
};

}  // namespace tempera
