#include "workspace/recovery.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include "engine/run_file/run_file.h"
#include "system/atomic_file.h"
#include "system/paths.h"

namespace tempera {
namespace {

QString lockOf(const std::filesystem::path& file) {
    return QString::fromStdString(asText(file) + ".lock");
}

}  // namespace

Recovery::Recovery()
    : file_(folder() /
            asPath(QUuid::createUuid().toString(QUuid::Id128).toStdString() + ".tempera")),
      lock_(lockOf(file_)) {}

Recovery::~Recovery() {
    if (lock_.isLocked()) remove(file_);
}

std::filesystem::path Recovery::folder() {
    return (QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery")
        .toStdU16String();
}

void Recovery::lock() {
    makeFolder(folder());
    if (!lock_.isLocked()) lock_.tryLock(0);
}

void Recovery::save(const Run& run) {
    lock();
    writeRun(run, file_);
}

void Recovery::replaceWith(const std::filesystem::path& abandoned) {
    remove(file_);
    if (abandoned.empty()) return;
    lock();
    std::filesystem::rename(abandoned, file_);
}

std::filesystem::path Recovery::newestAbandoned() {
    for (const QFileInfo& entry :
         QDir(folder()).entryInfoList({"*.tempera"}, QDir::Files, QDir::Time)) {
        std::filesystem::path file = entry.filesystemAbsoluteFilePath();
        QLockFile owner(lockOf(file));
        owner.setStaleLockTime(0);  // Stale only if its process is gone, however old it is.
        if (owner.tryLock(0)) return file;
    }
    return {};
}

void Recovery::remove(const std::filesystem::path& file) {
    std::error_code ignored;
    std::filesystem::remove(file, ignored);
}

}  // namespace tempera
