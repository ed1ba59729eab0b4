#pragma once

#include <QFrame>
#include <QLabel>
#include <QProgressBar>
#include <QTimer>

#include "workspace/loader.h"

namespace tempera {

// Shows how far a loader has come, once it has been busy for long enough to be noticed.
class LoadingBar : public QFrame {
public:
    enum class Cancel : std::uint8_t { Offered, Elsewhere };

    LoadingBar(Loader& loader, Cancel cancel);

private:
    void display(const ReadingProgress& progress);

    QLabel* label_;
    QProgressBar* bar_;
    QTimer patience_;
};

}  // namespace tempera
