#include "workspace/messages.h"

#include <utility>

namespace tempera {

Messages::Messages() {
    expiry_.setInterval(5000);
    connect(&expiry_, &QTimer::timeout, this, &Messages::dismiss);
}

void Messages::inform(const QString& text) {
    show({text});
    expiry_.start();
}

void Messages::notify(const QString& text, std::vector<Remedy> remedies) {
    show({text, std::move(remedies)});
}

void Messages::alarm(const QString& text, std::vector<Remedy> remedies) {
    show({text, std::move(remedies), true});
}

void Messages::show(Message message) {
    expiry_.stop();
    if (message.remedies.empty() && usualRemedies) message.remedies = usualRemedies(message.text);
    current_ = std::move(message);
    emit changed();
}

}  // namespace tempera
