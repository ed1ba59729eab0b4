#pragma once

#include <QObject>
#include <QString>

#include <exception>
#include <functional>
#include <future>
#include <stop_token>
#include <type_traits>
#include <utility>

#include "system/reading_watch.h"

namespace tempera {

struct Failure {
    QString message;
    QString key;  // The setting at fault, if any.

    static Failure from(const std::exception_ptr& thrown);
};

// Slow work, done off the GUI thread and in order. A job is `work`, which may take a stop token,
// and `then`, which is given its result on the GUI thread.
//
// Once the jobs are cancelled or this is destroyed, nothing more is heard of them. Work that takes
// no token, such as a save, is still finished.
class Jobs : public QObject {
    Q_OBJECT

public:
    using OnFailure = std::function<void(const Failure&)>;

    // Its destruction waits for the work of all Jobs.
    struct Scope {
        ~Scope();
    };

    ~Jobs() override { stop_.request_stop(); }

    // If the work or `then` throws, and there is no `onFailure`, failed() tells of it.
    template <class Work, class Then = void (*)()>
    void enqueue(Work work, Then then = [] {}, OnFailure onFailure = {}) {
        post(
            [work = std::move(work),
             then = std::move(then)](const std::stop_token& stop) mutable -> Callback {
                if constexpr (std::is_void_v<decltype(call(work, stop))>) {
                    call(work, stop);
                    return then;
                } else {
                    return [then, result = call(work, stop)] { then(result); };
                }
            },
            std::move(onFailure));
    }

    // In place of the jobs so far, which it does not wait for.
    template <class Work, class Then>
    void replace(Work work, Then then, OnFailure onFailure = {}) {
        abandon();
        enqueue(std::move(work), std::move(then), std::move(onFailure));
    }

    void cancel();
    bool isBusy() const { return unfinished_ > 0; }
    // Ready once the work that has been enqueued so far is done.
    std::shared_future<void> done() const { return done_; }

signals:
    void busyChanged();
    void progressed(const tempera::ReadingProgress& progress);
    void failed(const tempera::Failure& failure);

private:
    using Callback = std::function<void()>;
    using Job = std::function<Callback(const std::stop_token&)>;

    template <class Work>
    static auto call(Work& work, const std::stop_token& stop) {
        if constexpr (std::is_invocable_v<Work&>) {
            return work();
        } else {
            return work(stop);
        }
    }
    static std::shared_future<void> nothingToDo();

    void post(Job job, OnFailure onFailure);
    void finish(const Callback& then, const OnFailure& onFailure);
    void abandon();

    std::stop_source stop_;
    std::shared_future<void> done_ = nothingToDo();
    int unfinished_ = 0;
};

}  // namespace tempera
