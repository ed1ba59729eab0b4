#include "window/commands.h"

#include "system/input_error.h"

namespace tempera {

void Commands::add(QMenu* menu, std::initializer_list<Command> commands) {
    for (const Command& command : commands) {
        if (!command.text) {
            menu->addSeparator();
            continue;
        }
        auto* action = new QAction(command.text, this);
        action->setObjectName(command.name);
        action->setShortcuts(QKeySequence::listFromString(command.keys));
        action->setIconVisibleInMenu(false);
        action->setToolTip(QString("%1 (%2)").arg(
            action->iconText(), action->shortcut().toString(QKeySequence::NativeText)));
        connect(action, &QAction::triggered, this, [this, act = command.act] {
            try {
                act();
            } catch (const InputError& error) {
                messages_->alarm(error.what());
            }
        });
        menu->addAction(action);
        actions_.emplace_back(action, command.isEnabled);
    }
}

void Commands::add(QMenu* menu, QMenu* submenu, std::function<bool()> isEnabled) {
    actions_.emplace_back(menu->addMenu(submenu), std::move(isEnabled));
}

void Commands::refresh() {
    for (const auto& [action, isEnabled] : actions_) action->setEnabled(isEnabled());
}

}  // namespace tempera
