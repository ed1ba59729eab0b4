#include "workspace/file_follower.h"

#include "engine/run_file/run_file.h"
#include "panels/common/common.h"

namespace tempera {

Follower::Follower(Session& session, RunFiles& files, MessageBar& messages)
    : session_(&session), files_(&files), messages_(&messages) {
    timer_.setInterval(500);
    connect(&timer_, &QTimer::timeout, this, &Follower::look);
    connect(&files, &RunFiles::changed, this, [this] {
        path_ = files_->path();
        written_.reset();
        told_ = false;
        path_.empty() ? timer_.stop() : timer_.start();
    });
}

bool Follower::mayFollow() const {
    return !session_->isPlaying() && !session_->isLoading() && !session_->isCapturing() &&
           !files_->isModified();
}

void Follower::look() {
    if (!mayFollow() || !background_.isIdle()) return;
    const bool hasEnded = session_->run().recording.hasEnded();
    background_.run(
        [this, path = path_, known = written_, hasEnded]() -> Background::Sequel {
            using namespace std::chrono_literals;
            const auto written = std::filesystem::last_write_time(path);
            // At the first look, the file may have been replaced while it was being opened.
            const bool mayBeNewer =
                known ? written != *known
                      : !hasEnded && std::chrono::file_clock::now() - written < 1min;
            std::optional<Run> run;
            if (mayBeNewer) run = readRun(path);
            return [this, path, written, run] {
                if (path != path_ || !mayFollow()) return;
                written_ = written;
                if (run) take(*run);
            };
        },
        // A file that has gone, or is damaged, leaves what is on the screen as it is.
        [this](const Failure& /*failure*/) { timer_.stop(); });
}

void Follower::take(const Run& run) {
    const auto& shown = session_->run().recording.arms;
    const auto& newer = run.recording.arms;
    if (!std::ranges::equal(shown, newer, {}, &ArmRecording::settings, &ArmRecording::settings)) {
        timer_.stop();
        messages_->notify(qText(path_.filename().string() + " now holds another run."));
        messages_->offer("Open it", [this] { files_->open(path_.string()); });
        return;
    }
    if (std::ranges::equal(shown, newer, {}, &ArmRecording::step, &ArmRecording::step)) return;
    files_->catchUp(run);
    if (!std::exchange(told_, true))
        messages_->inform(qText("Following " + path_.filename().string() +
                                ", which another process is writing."));
}

}  // namespace tempera
