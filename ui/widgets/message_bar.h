#pragma once

#include <QFrame>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "workspace/messages.h"

namespace tempera {

// Shows the current message, with a button for each remedy.
class MessageBar : public QFrame {
public:
    explicit MessageBar(Messages& messages);

private:
    void refresh();

    Messages* messages_;
    QLabel* label_;
    QHBoxLayout* row_;
    QList<QPushButton*> remedies_;
};

}  // namespace tempera
