#pragma once

#include <QToolBar>
#include <QToolButton>

#include "window/commands.h"

namespace tempera {

// Buttons for the commands that are needed most, and the pace.
class ToolBar : public QToolBar {
public:
    ToolBar(const Commands& commands, QWidget* pace);

    void showPlaying(bool isPlaying, bool hasEnded);
    // On a narrow screen the buttons lose their words, the least needed first.
    void fitTo(int width);

private:
    QToolButton* button(const char* command) const;

    const Commands* commands_;
};

}  // namespace tempera
