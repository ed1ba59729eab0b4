#pragma once

#include <QListWidget>

#include "window/commands.h"
#include "workspace/session.h"

namespace tempera {

// The arms of the workspace's experiment, and the choice of which of them the form edits.
class ArmList : public QWidget {
public:
    ArmList(Session& session, const Commands& commands);

private:
    void refresh();
    void choose(int row);
    void rename(const QListWidgetItem* item);

    Session* session_;
    QListWidget* list_;
};

}  // namespace tempera
