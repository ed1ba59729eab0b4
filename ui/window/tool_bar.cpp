#include "window/tool_bar.h"

#include <QLayout>
#include <QToolButton>

#include <array>

#include "widgets/theme.h"

namespace tempera {

ToolBar::ToolBar(const Commands& commands, QWidget* pace)
    : QToolBar("Commands"), commands_(&commands) {
    setMovable(false);
    setIconSize({18, 18});
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    const auto add = [&](const char* command, const char* icon) {
        QAction* action = commands.named(command);
        action->setIcon(themedIcon(icon));
        action->setIconText(command);
        addAction(action);
        button(command)->setAccessibleName(command);
    };
    add("Gallery", "gallery");
    add("Lessons", "lessons");
    add("Open", "open");
    add("History", "history");
    add("Save", "save");
    add("Export", "export");
    addSeparator();
    add("Play or pause", "play");
    add("Step", "step");
    add("Reset", "reset");
    add("New seed", "seed");
    addWidget(pace);
    addSeparator();
    add("Branch", "branch");
    add("Compare methods", "compare");
    add("Present", "present");
    commands.named("Compare methods")->setIconText("Compare");
    button("Play or pause")->setProperty("role", "primary");
    button("Play or pause")->setFixedWidth(88);
}

QToolButton* ToolBar::button(const char* command) const {
    return qobject_cast<QToolButton*>(widgetForAction(commands_->named(command)));
}

void ToolBar::showPlaying(bool isPlaying, bool hasEnded) {
    QAction* play = commands_->named("Play or pause");
    const QString idle = hasEnded ? "Replay" : "Play";
    const QString text = isPlaying ? "Pause" : idle;
    if (play->iconText() == text) return;
    play->setIconText(text);
    play->setIcon(themedIcon(isPlaying ? "pause" : "play", true));
}

void ToolBar::fitTo(int width) {
    constexpr std::array kLeastNeededFirst{"Save",     "Open",    "Reset",   "Step",
                                           "New seed", "Branch",  "History", "Compare methods",
                                           "Export",   "Present", "Lessons", "Gallery"};
    for (const char* command : kLeastNeededFirst)
        button(command)->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    for (const char* command : kLeastNeededFirst) {
        layout()->invalidate();
        if (sizeHint().width() > width) button(command)->setToolButtonStyle(Qt::ToolButtonIconOnly);
    }
}

}  // namespace tempera
