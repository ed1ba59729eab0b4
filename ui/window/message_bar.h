#pragma once

#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QTimer>

#include <functional>

namespace tempera {

// Says what happened without stopping anything. Good news goes away by itself; the rest stays.
class MessageBar : public QFrame {
public:
    MessageBar();

    void inform(const QString& message);
    void alarm(const QString& message);
    // Adds a button to the message on show, which then stays.
    void offer(const QString& label, std::function<void()> act);

    QString text() const { return isHidden() ? QString() : label_->text(); }

private:
    void say(QString message, bool alarming);

    QLabel* label_;
    QPushButton* offer_;
    std::function<void()> offered_;
    QTimer expiry_;
};

}  // namespace tempera
