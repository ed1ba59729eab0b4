#include "workspace/file_follower.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "engine/run_file/run_file.h"
#include "panels/common/text.h"
#include "system/paths.h"

namespace tempera {

FileFollower::FileFollower(Session& session) : session_(&session) {
    timer_.setInterval(500);
    connect(&timer_, &QTimer::timeout, this, &FileFollower::look);
    // A file that has gone, or is damaged, leaves what is on the screen as it is.
    connect(&reading_, &Jobs::failed, &timer_, &QTimer::stop);
    connect(&session.document, &Document::changed, this, [this] {
        reading_.cancel();
        written_.reset();
        hasTold_ = false;
        session_->document.path().empty() ? timer_.stop() : timer_.start();
    });
}

bool FileFollower::mayFollow() const {
    return !session_->playback.isPlaying() && !session_->playback.isCapturing() &&
           !session_->loading.isBusy() && !session_->document.isModified();
}

void FileFollower::look() {
    if (!mayFollow() || reading_.isBusy()) return;
    reading_.enqueue(
        [path = session_->document.path(), known = written_,
         hasEnded = session_->run().recording.hasEnded()] {
            using namespace std::chrono_literals;
            const auto written = std::filesystem::last_write_time(path);
            // At the first look, the file may have been replaced while it was being opened.
            const bool mayBeNewer =
                known ? written != *known
                      : !hasEnded && decltype(written)::clock::now() - written < 1min;
            return std::pair(written, mayBeNewer ? std::optional(readRun(path)) : std::nullopt);
        },
        [this](const auto& found) {
            if (!mayFollow()) return;
            written_ = found.first;
            if (found.second) take(*found.second);
        });
}

void FileFollower::take(const Run& run) {
    const std::filesystem::path path = session_->document.path();
    const auto& shown = session_->run().recording.arms;
    const auto& newer = run.recording.arms;
    if (!std::ranges::equal(shown, newer, {}, &ArmRecording::settings, &ArmRecording::settings)) {
        timer_.stop();
        session_->messages.notify(
            qText(fileNameOf(path) + " now holds another run."),
            {{"Open it", [this, path] { session_->open(Opening::ofSource(asText(path))); }}});
        return;
    }
    if (std::ranges::equal(shown, newer, {}, &ArmRecording::step, &ArmRecording::step)) return;
    session_->document.catchUp(run);
    if (std::exchange(hasTold_, true)) return;
    session_->messages.inform(
        qText("Following " + fileNameOf(path) + ", which another process is writing."));
}

}  // namespace tempera
