#pragma once

#include <QFrame>
#include <QLabel>
#include <QProgressBar>
#include <QTimer>

#include "jobs/jobs.h"

namespace tempera {

// Shows how far loading has come, once it has gone on for long enough to be noticed.
class LoadingBar : public QFrame {
public:
    enum class Cancel : std::uint8_t { Offered, Elsewhere };

    LoadingBar(Jobs& loading, Cancel cancel);

private:
    void display(const ReadingProgress& progress);

    QLabel* label_;
    QProgressBar* bar_;
    QTimer patience_;
};

}  // namespace tempera
