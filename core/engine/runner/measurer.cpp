#include "engine/runner/measurer.h"

#include "system/clock.h"

namespace tempera {

Measurer::Measurer(SharedRun& shared, ThreadPool& pool, OnDone onDone, Measurer* refiner)
    : shared_(&shared),
      pool_(&pool),
      onDone_(std::move(onDone)),
      refiner_(refiner ? refiner : this),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Measurer::submit(Job job) {
    if (!job.measure) return;
    const std::scoped_lock lock(mutex_);
    if (!busy_ && waiting_.empty()) busySince_ = secondsNow();
    std::erase_if(waiting_, [&](const Job& old) { return old.arm == job.arm && !old.lasting; });
    if (job.lasting) ++backlog_;
    waiting_.push_back(std::move(job));
    arrived_.notify_one();
}

int Measurer::unfinished() const {
    const std::scoped_lock lock(mutex_);
    return static_cast<int>(waiting_.size()) + (busy_ ? 1 : 0);
}

int Measurer::backlog() const {
    const std::scoped_lock lock(mutex_);
    return backlog_;
}

bool Measurer::hasTimeFor(double share) const {
    const std::scoped_lock lock(mutex_);
    return !busy_ && waiting_.empty() &&
           idleSince_ - busySince_ <= share * (secondsNow() - busySince_);
}

double Measurer::shareRefined() const {
    const auto total = static_cast<double>(refined_.total);
    return total > 0 ? std::min(1.0, static_cast<double>(refined_.done) / total) : 0;
}

void Measurer::refine(const Job& job, const Refinement& refinement) {
    submit({job.arm, job.step, job.lasting, job.spacing, [this, refinement](ThreadPool& pool) {
                refined_.done = refined_.total = 0;
                Report report = refinement(pool, refined_);
                report.revises = true;
                return report;
            }});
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
            const Refinement refinement = report.refinement;
            shared_->add(job.arm, std::move(report));
            if (refinement) refiner_->refine(job, refinement);
        } catch (const Cancelled&) {
            return;
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        busy_ = false;
        if (job.lasting) --backlog_;
        idleSince_ = secondsNow();
        lock.unlock();
        onDone_(failure);
        lock.lock();
    }
}

}  // namespace tempera
