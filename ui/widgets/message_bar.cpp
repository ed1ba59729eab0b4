#include "widgets/message_bar.h"

#include "widgets/theme.h"

namespace tempera {

MessageBar::MessageBar() : label_(plainLabel({}, "", true)), row_(new QHBoxLayout(this)) {
    setProperty("role", "notice");
    setAccessibleName("Messages");
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QToolButton* dismiss = iconButton("close", "Dismiss the message");
    row_->setContentsMargins(12, 4, 6, 4);
    row_->addWidget(label_, 1);
    row_->addWidget(dismiss);
    hide();

    expiry_.setSingleShot(true);
    expiry_.setInterval(5000);
    connect(&expiry_, &QTimer::timeout, this, &QWidget::hide);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
}

void MessageBar::inform(const QString& message) {
    say(message, false);
    expiry_.start();
}

void MessageBar::notify(const QString& message) {
    say(message, false);
}

void MessageBar::alarm(const QString& message) {
    say(message, true);
}

void MessageBar::clearAlarm() {
    if (property("alarming").toBool()) hide();
}

void MessageBar::offer(const QString& label, const std::function<void()>& act) {
    offers_ << textButton(label, [this, act] {
        hide();
        act();
    });
    row_->insertWidget(row_->count() - 1, offers_.back());
}

void MessageBar::say(const QString& message, bool alarming) {
    expiry_.stop();
    for (QPushButton* button : std::exchange(offers_, {})) {
        button->hide();
        button->deleteLater();
    }
    label_->setText(asSentence(message));
    setStyleProperty(this, "alarming", alarming);
    show();
}

}  // namespace tempera
