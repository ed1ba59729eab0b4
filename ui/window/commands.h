#pragma once

#include <QAction>
#include <QMenu>

#include <functional>
#include <initializer_list>
#include <utility>
#include <vector>

#include "workspace/messages.h"

namespace tempera {

struct Command {
    const char* text = nullptr;  // For its menu. Without one, it is a separator.
    const char* keys = "";       // Such as "Ctrl+Shift+Z; Ctrl+Y".
    std::function<bool()> isEnabled;
    std::function<void()> act;  // An InputError from it becomes a message.
    const char* name = "";      // By which a button, or another part of the window, asks for it.
};

// The actions of the window, each enabled for as long as its command says.
class Commands : public QObject {
public:
    explicit Commands(Messages& messages) : messages_(&messages) {}

    void add(QMenu* menu, std::initializer_list<Command> commands);
    void add(QMenu* menu, QMenu* submenu, std::function<bool()> isEnabled);
    QAction* named(const QString& name) const { return findChild<QAction*>(name); }
    void refresh();

private:
    Messages* messages_;
    std::vector<std::pair<QAction*, std::function<bool()>>> actions_;
};

}  // namespace tempera
