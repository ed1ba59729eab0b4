#pragma once

#include <QFrame>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QTimer>

#include <functional>

namespace tempera {

// Says what happened without stopping anything.
class MessageBar : public QFrame {
public:
    MessageBar();

    void inform(const QString& message);  // Goes away by itself.
    void notify(const QString& message);  // Stays until it is dismissed.
    void alarm(const QString& message);
    void clearAlarm();
    // Adds a button to the message on show.
    void offer(const QString& label, const std::function<void()>& act);

    QString text() const { return isHidden() ? QString() : label_->text(); }

private:
    void say(const QString& message, bool alarming);

    QLabel* label_;
    QHBoxLayout* row_;
    QList<QPushButton*> offers_;
    QTimer expiry_;
};

}  // namespace tempera
