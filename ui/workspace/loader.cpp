#include "workspace/loader.h"

#include <utility>

namespace tempera {

// A stop is also requested when this is destroyed, so every callback asks that before it uses this.
void Loader::start(Job job, std::function<void(const Failure&)> onFailure) {
    std::exchange(stop_, {}).request_stop();
    const std::stop_token stop = stop_.get_token();
    background_->run(
        [this, job = std::move(job), stop, background = background_]() -> Background::Sequel {
            if (stop.stop_requested()) return nullptr;
            const ReadingWatch watch([&](const ReadingProgress& progress) {
                const auto tell = [this, stop, progress] {
                    if (!stop.stop_requested()) emit advanced(progress);
                };
                QMetaObject::invokeMethod(background, tell, Qt::QueuedConnection);
            });
            return [this, stop, sequel = job(stop)] {
                if (!stop.stop_requested()) finish(sequel);
            };
        },
        [this, stop, onFailure = std::move(onFailure)](const Failure& failure) {
            if (!stop.stop_requested()) finish([&] { onFailure(failure); });
        });
    busy_ = true;
    emit busyChanged();
}

void Loader::cancel() {
    stop_.request_stop();
    finish([] {});
}

void Loader::finish(const Background::Sequel& sequel) {
    busy_ = false;
    sequel();
    emit busyChanged();
}

}  // namespace tempera
