#pragma once

#include <QBoxLayout>
#include <QFrame>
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
    QBoxLayout* row_ = nullptr;
    QList<QPushButton*> remedies_;
};

}  // namespace tempera
