#include "jobs/jobs.h"

#include <QThreadPool>

#include <memory>

#include "numeric/thread_pool.h"
#include "system/input_error.h"

namespace tempera {
namespace {

// A long job must not hold up those of another owner, however few the cores are.
struct Pool : QThreadPool {
    Pool() { setMaxThreadCount(64); }
};

QThreadPool& pool() {
    static Pool instance;
    return instance;
}

// Stops are requested on the GUI thread too, so `call` may use the Jobs and their owner.
void callUnlessStopped(const std::stop_token& stop, std::function<void()> call) {
    QMetaObject::invokeMethod(
        &pool(),
        [stop, call = std::move(call)] {
            if (!stop.stop_requested()) call();
        },
        Qt::QueuedConnection);
}

}  // namespace

Failure Failure::from(const std::exception_ptr& thrown) {
    try {
        std::rethrow_exception(thrown);
    } catch (const InputError& error) {
        return {QString::fromUtf8(error.what()), QString::fromStdString(error.key())};
    } catch (const std::bad_alloc&) {
        return {"out of memory; use a smaller model, or fewer chains or arms", {}};
    } catch (const std::exception& error) {
        return {QString::fromUtf8(error.what()), {}};
    }
}

Jobs::Scope::~Scope() {
    pool().waitForDone();
}

std::shared_future<void> Jobs::nothingToDo() {
    std::promise<void> done;
    done.set_value();
    return done.get_future();
}

void Jobs::post(Job job, OnFailure onFailure) {
    const auto done = std::make_shared<std::promise<void>>();
    pool().start([this, job = std::move(job), onFailure = std::move(onFailure), done,
                  earlier = std::exchange(done_, done->get_future()),
                  stop = stop_.get_token()]() mutable {
        earlier.wait();
        const ReadingWatch watch([&](const ReadingProgress& progress) {
            if (stop.stop_requested()) throw Cancelled();
            callUnlessStopped(stop, [this, progress] { emit progressed(progress); });
        });
        Callback then;
        try {
            then = job(stop);
        } catch (...) {
            then = [thrown = std::current_exception()] { std::rethrow_exception(thrown); };
        }
        job = nullptr;  // What the work held is let go before it counts as done.
        callUnlessStopped(stop,
                          [this, then = std::move(then), onFailure] { finish(then, onFailure); });
        done->set_value();
    });
    ++unfinished_;
    emit busyChanged();
}

void Jobs::finish(const Callback& then, const OnFailure& onFailure) {
    --unfinished_;
    try {
        then();
    } catch (...) {
        const Failure failure = Failure::from(std::current_exception());
        onFailure ? onFailure(failure) : emit failed(failure);
    }
    emit busyChanged();
}

void Jobs::cancel() {
    abandon();
    emit busyChanged();
}

void Jobs::abandon() {
    std::exchange(stop_, {}).request_stop();
    done_ = nothingToDo();
    unfinished_ = 0;
}

}  // namespace tempera
