#include "system/atomic_file.h"

#include <fmt/format.h>

#include <QFile>
#include <QSaveFile>

#include <optional>
#include <stdexcept>

#include "system/paths.h"
#include "system/temporary_folder.h"
#include "system/utf8.h"

namespace tempera {

struct AtomicFile::Files {
    QSaveFile saved;
    std::optional<TemporaryFolder> drafts;
};

AtomicFile::AtomicFile(const std::filesystem::path& path)
    : path_(path), files_(std::make_unique<Files>()) {
    // Qt would put the file in the place of a pipe or a device, or under a name like the one given.
    if (std::error_code ignored; exists(path, ignored) && !isFile(path))
        fail("that is not a plain file");
    if (!isUtf8(asText(path))) fail("its name is not UTF-8");
    // To Qt, a name that starts with a colon is a resource.
    files_->saved.setFileName(QString::fromStdString(asText("." / path)));
    // With a buffer, QSaveFile would overlook a failure to write the last of it.
    check(files_->saved.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
}

AtomicFile::~AtomicFile() = default;

void AtomicFile::write(std::string_view bytes) {
    // A full disk first shortens a write, and only then fails the next.
    for (QByteArrayView rest(bytes); !rest.empty();) {
        const qint64 written = files_->saved.write(rest.data(), rest.size());
        check(written > 0);
        rest = rest.sliced(written);
    }
}

void AtomicFile::seek(std::int64_t offset) {
    check(files_->saved.seek(offset));
}

std::filesystem::path AtomicFile::draft() {
    if (!files_->drafts) files_->drafts.emplace();
    return files_->drafts->path() / "draft";
}

void AtomicFile::commit() {
    if (files_->drafts) {
        QFile written(draft());
        const uchar* bytes =
            written.open(QIODevice::ReadOnly) ? written.map(0, written.size()) : nullptr;
        if (!bytes) fail(written.errorString().toStdString());
        write({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(written.size())});
    }
    check(files_->saved.commit());
}

void AtomicFile::fail(std::string_view cause) const {
    throw std::runtime_error(
        fmt::format("cannot write {}: {}. Choose another place", asText(path_), cause));
}

void AtomicFile::check(bool succeeded) const {
    if (!succeeded) fail(files_->saved.errorString().toStdString());
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
}

void makeFolder(const std::filesystem::path& path) {
    std::error_code error;
    create_directories(path, error);
    if (error) {
        throw std::runtime_error(
            fmt::format("cannot make the folder {}: {}", asText(path), error.message()));
    }
}

}  // namespace tempera
