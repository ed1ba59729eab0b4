#pragma once

#include "widgets/message_bar.h"
#include "window/dashboard.h"

namespace tempera {

// The layouts that the user has saved by name.
class LayoutMenu : public QMenu {
public:
    LayoutMenu(Dashboard& dashboard, MessageBar& messages, QWidget* window);

private:
    void fill();
    void save(const QString& name);
    void apply(const QString& name, const QString& text);

    Dashboard* dashboard_;
    MessageBar* messages_;
    QMenu* forget_;
    QList<QAction*> saved_;
};

}  // namespace tempera
