#pragma once

#include <stop_token>

#include "jobs/jobs.h"
#include "system/reading_watch.h"

namespace tempera {

// Slow reading, off the GUI thread. Each job takes the place of the one before, of which nothing
// more is heard.
class Loader : public QObject {
    Q_OBJECT

public:
    using Job = std::function<Background::Sequel(const std::stop_token&)>;

    explicit Loader(Background& background) : background_(&background) {}
    ~Loader() override { stop_.request_stop(); }
    Loader(const Loader&) = delete;
    Loader& operator=(const Loader&) = delete;

    void start(Job job, std::function<void(const Failure&)> onFailure);
    void cancel();
    bool isBusy() const { return busy_; }

signals:
    void busyChanged();
    void advanced(const tempera::ReadingProgress& progress);

private:
    void finish(const Background::Sequel& sequel);

    Background* background_;
    std::stop_source stop_;
    bool busy_ = false;
};

}  // namespace tempera
