#include "window/message_bar.h"

#include <QHBoxLayout>

#include "window/theme.h"

namespace tempera {

MessageBar::MessageBar() : label_(plainLabel({}, "", true)), offer_(new QPushButton) {
    setProperty("role", "notice");
    setAccessibleName("Messages");
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    offer_->setObjectName("offer");
    QToolButton* dismiss = iconButton("close", "Dismiss the message");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 4, 6, 4);
    row->addWidget(label_, 1);
    row->addWidget(offer_);
    row->addWidget(dismiss);
    hide();

    expiry_.setSingleShot(true);
    expiry_.setInterval(5000);
    connect(&expiry_, &QTimer::timeout, this, &QWidget::hide);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    connect(offer_, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(offered_, {})();
    });
}

void MessageBar::inform(const QString& message) {
    say(message, false);
    expiry_.start();
}

void MessageBar::alarm(const QString& message) {
    say(message, true);
    expiry_.stop();
}

void MessageBar::offer(const QString& label, std::function<void()> act) {
    expiry_.stop();
    offered_ = std::move(act);
    offer_->setText(label);
    offer_->show();
}

void MessageBar::say(QString message, bool alarming) {
    // A message may begin with a key or a file's name, whose case matters.
    const QString first = message.section(' ', 0, 0);
    if (!first.isEmpty() && std::ranges::all_of(first, [](QChar c) { return c.isLetter(); })) {
        message[0] = message[0].toUpper();
    }
    label_->setText(message);
    offer_->hide();
    setStyleProperty(this, "alarming", alarming);
    show();
}

}  // namespace tempera
