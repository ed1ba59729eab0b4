#pragma once

#include <QListWidget>
#include <QToolButton>

#include "window/commands.h"
#include "workspace/session.h"

namespace tempera {

// The arms of the workspace's experiment, and the choice of which of them the form edits.
class ArmList : public QWidget {
public:
    ArmList(Session& session, const Commands& commands);

private:
    QToolButton* buildColourButton();
    void refresh();
    void choose(int row);
    void rename(const QListWidgetItem* item);

    Session* session_;
    QListWidget* list_;
    std::vector<ArmLook> shownLooks_;
    QToolButton* colour_ = nullptr;
};

}  // namespace tempera
