#include "widgets/message_bar.h"

#include <utility>

#include "widgets/controls.h"

namespace tempera {

MessageBar::MessageBar(Messages& messages)
    : messages_(&messages), label_(plainLabel({}, "", true)) {
    setProperty("role", "notice");
    setProperty("floating", true);
    setObjectName("messages");
    setAccessibleName("Messages");
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QToolButton* dismiss = iconButton("close", "Dismiss the message");
    setLayout(row_ = rowOf({{label_, 1}, dismiss}, -1, {12, 4, 6, 4}));
    hide();
    connect(dismiss, &QToolButton::clicked, &messages, &Messages::dismiss);
    connect(&messages, &Messages::changed, this, &MessageBar::refresh);
}

void MessageBar::refresh() {
    const Message& message = messages_->current();
    for (QPushButton* button : std::exchange(remedies_, {})) {
        button->hide();
        button->deleteLater();
    }
    for (const Remedy& remedy : message.remedies) {
        remedies_ << textButton(remedy.label, [this, act = remedy.act] {
            messages_->dismiss();
            act();
        });
        row_->insertWidget(row_->count() - 1, remedies_.back());
    }
    label_->setText(asSentence(message.text));
    setStyleProperty(this, "alarming", message.isError);
    setHidden(message.text.isEmpty());
}

}  // namespace tempera
