#pragma once

#include "workspace/history_files.h"
#include "workspace/playback.h"

namespace tempera {

// Keeps each run that finishes in the history's folder.
class RunHistory : public QObject {
public:
    RunHistory(Playback& playback, Messages& messages);

    // Once the playback has another run. One that had ended already is not kept again.
    void reset(bool keeps);
    void adopt(const std::filesystem::path& file) { *file_ = file; }  // That the run came from.

    std::filesystem::path file() const;  // Empty unless it holds the run as that is now.

private:
    using Moment = std::pair<double, Experiment>;

    Moment now() const;
    void keepIfFinished();

    Playback* playback_;
    bool keeps_ = false;
    Moment kept_;
    // Each run has its own. While any job is under way, only the jobs use it.
    std::shared_ptr<std::filesystem::path> file_ = std::make_shared<std::filesystem::path>();
    Jobs writing_;
};

}  // namespace tempera
