#pragma once

#include <QMenu>
#include "widgets/message_bar.h"

#include "workspace/session.h"

namespace tempera {

// The layouts that the user has saved by name.
class LayoutMenu : public QMenu {
public:
    LayoutMenu(Session& session, QWidget* window);

private:
    void fill();
    void save(const QString& name);
    void apply(const QString& name, const QString& text);

    Session* session_;
    QMenu* forget_;
    QList<QAction*> saved_;
};

}  // namespace tempera
