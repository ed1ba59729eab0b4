#pragma once

#include <QObject>
#include <QString>
#include <QTimer>

#include <functional>
#include <vector>

namespace tempera {

// A button beside a message.
struct Remedy {
    QString label;
    std::function<void()> act;
};

struct Message {
    QString text;  // Empty while there is nothing to say.
    std::vector<Remedy> remedies;
    bool isError = false;
};

// Says what happened without stopping anything. Each message takes the place of the last.
class Messages : public QObject {
    Q_OBJECT

public:
    Messages();

    void inform(const QString& text);  // Goes away by itself; the others stay until dismissed.
    void notify(const QString& text, std::vector<Remedy> remedies = {});
    void alarm(const QString& text, std::vector<Remedy> remedies = {});
    void dismiss() { show({}); }

    // Gives a message that has no remedy those that its text suggests.
    std::function<std::vector<Remedy>(const QString& text)> usualRemedies;

    const Message& current() const { return current_; }

signals:
    void changed();

private:
    void show(Message message);

    Message current_;
    QTimer expiry_;
};

}  // namespace tempera
