#pragma once

#include "workspace/document.h"

namespace tempera {

// Keeps a run that was opened from a file up with what another process writes there, for as long as
// it is neither played nor changed here.
class Follower : public QObject {
public:
    Follower(Session& session, RunFiles& files, MessageBar& messages);

private:
    bool mayFollow() const;
    void look();
    void take(const Run& run);

    Session* session_;
    RunFiles* files_;
    MessageBar* messages_;
    std::filesystem::path path_;
    std::optional<std::filesystem::file_time_type> written_;  // When the file last seen was.
    bool told_ = false;
    QTimer timer_;
    Background background_;
};

}  // namespace tempera
