#include "system/temporary_folder.h"

#include <fmt/format.h>

#include <QDir>
#include <QTemporaryDir>

#include <stdexcept>

namespace tempera {

TemporaryFolder::TemporaryFolder() {
    const auto folder =
        std::make_shared<const QTemporaryDir>(QDir::temp().filePath("tempera-XXXXXX"));
    if (!folder->isValid()) {
        throw std::runtime_error(fmt::format("cannot make a temporary folder in {}: {}",
                                             QDir::tempPath().toStdString(),
                                             folder->errorString().toStdString()));
    }
    owner_ = folder;
    path_ = QDir(folder->path()).filesystemPath();
}

}  // namespace tempera
