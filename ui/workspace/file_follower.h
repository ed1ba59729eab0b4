#pragma once

#include <QTimer>

#include <filesystem>
#include <optional>

#include "workspace/session.h"

namespace tempera {

// Keeps a run that was opened from a file up with what another process writes there, for as long as
// it is neither played nor changed here.
class FileFollower : public QObject {
public:
    explicit FileFollower(Session& session);

private:
    bool mayFollow() const;
    void look();
    void take(const Run& run);

    Session* session_;
    std::optional<std::filesystem::file_time_type> written_;  // When the file last seen was.
    bool hasTold_ = false;
    QTimer timer_;
    Jobs reading_;
};

}  // namespace tempera
