#pragma once

#include <QObject>
#include <QThreadPool>

#include <exception>
#include <functional>

namespace tempera {

struct Failure {
    QString message;
    QString key;  // The setting at fault, if any.

    static Failure from(const std::exception_ptr& thrown);
};

// Runs slow work, in order, off the GUI thread. Destroying it waits for that work, so that a file
// which is being saved gets finished.
class Background : public QObject {
public:
    // What the work returns is then called on the GUI thread.
    using Sequel = std::function<void()>;

    Background() { pool_.setMaxThreadCount(1); }
    ~Background() override { pool_.waitForDone(); }
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;

    void run(std::function<Sequel()> work, std::function<void(const Failure&)> onFailure = {});
    bool isIdle() const { return pool_.activeThreadCount() == 0; }

private:
    QThreadPool pool_;
};

}  // namespace tempera
