#include "engine/runner/measurer.h"

namespace tempera {

Measurer::Measurer(SharedRun& shared, ThreadPool& pool,
                   std::function<void(std::exception_ptr)> onDone)
    : shared_(&shared),
      pool_(&pool),
      onDone_(std::move(onDone)),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Measurer::submit(Job job) {
    if (!job.measure) return;
    const std::scoped_lock lock(mutex_);
    std::erase_if(waiting_, [&](const Job& old) {
        return old.arm == job.arm && old.topic == job.topic && !old.lasting;
    });
    waiting_.push_back(std::move(job));
    arrived_.notify_one();
}

int Measurer::unfinished() const {
    const std::scoped_lock lock(mutex_);
    return static_cast<int>(waiting_.size()) + (busy_ ? 1 : 0);
}

void Measurer::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (arrived_.wait(lock, stop, [&] { return !waiting_.empty(); })) {
        const Job job = std::move(waiting_.front());
        waiting_.pop_front();
        busy_ = true;
        lock.unlock();
        std::exception_ptr failure;
        try {
            Report report = job.measure(*pool_);
            report.step = job.step;
            report.lasting = job.lasting;
            report.spacing = job.spacing;
            shared_->add(job.arm, std::move(report));
        } catch (const Cancelled&) {
            return;
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        busy_ = false;
        lock.unlock();
        onDone_(failure);
        lock.lock();
    }
}

}  // namespace tempera
