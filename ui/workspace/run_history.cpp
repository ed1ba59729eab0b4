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
    ++resets_;
    keeps_ = keeps && kindOf(playback_->run().recording).hasSampler;
    kept_ = now();
    file_.clear();
}

std::filesystem::path RunHistory::file() const {
    return kept_ == now() && !isWriting() ? file_ : std::filesystem::path();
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
    writing_.enqueue([run = playback_->run(), budget,
                      earlier = file_] { return addToHistory(run, budget, earlier); },
                     [this, resets = resets_](const std::filesystem::path& file) {
                         if (resets == resets_) file_ = file;
                     });
}

}  // namespace tempera
