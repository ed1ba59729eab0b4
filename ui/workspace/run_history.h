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
    void adopt(const std::filesystem::path& file) { file_ = file; }  // That the run came from.

    std::filesystem::path file() const;  // Empty unless it holds the run as that is now.
    bool isWriting() const { return writing_.isBusy(); }

private:
    using Moment = std::pair<double, Experiment>;

    Moment now() const;
    void keepIfFinished();

    Playback* playback_;
    bool keeps_ = false;
    int resets_ = 0;
    Moment kept_;
    std::filesystem::path file_;
    Jobs writing_;
};

}  // namespace tempera
