#include "workspace/run_history.h"

#include <QSettings>

namespace tempera {

RunHistory::RunHistory(Playback& playback, Messages& messages) : playback_(&playback) {
    connect(&playback, &Playback::updated, this, &RunHistory::keepIfFinished);
    connect(&writing_, &Jobs::failed, &messages, [&messages](const Failure& failure) {
        messages.notify("This run is not kept in the history: " + failure.message);
    });
}

void RunHistory::reset(bool keeps) {
    keeps_ = keeps && kindOf(playback_->run().recording).hasSampler;
    kept_ = now();
    file_ = std::make_shared<std::filesystem::path>();
}

std::filesystem::path RunHistory::file() const {
    return kept_ == now() && !writing_.isBusy() ? *file_ : std::filesystem::path();
}

RunHistory::Moment RunHistory::now() const {
    return {playback_->run().recording.armsDone(), playback_->run().asWritten()};
}

void RunHistory::keepIfFinished() {
    // A resting run is settled, and so fit to be saved.
    if (!keeps_ || !playback_->isResting() || !playback_->run().recording.hasEnded() ||
        kept_ == now())
        return;
    const double budget = 1e6 * QSettings().value("files/history_megabytes", 1000).toDouble();
    kept_ = now();
    writing_.enqueue([run = playback_->run(), budget, file = file_] {
        *file = addToHistory(run, budget, *file);
    });
}

}  // namespace tempera
