#include "formats/arrays/zip.h"

#include <zip.h>

#include <algorithm>
#include <exception>

#include "formats/arrays/npy.h"
#include "formats/file_format.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/reading_watch.h"
#include "system/words.h"

namespace tempera {
namespace {

std::string causeOf(int code) {
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    return cause;
}

}  // namespace

bool startsLikeZip(const std::filesystem::path& path) {
    return fileFormatOf(path) == FileFormat::Zip;
}

// Has libzip write into an AtomicFile.
struct ZipWriter::Output {
    explicit Output(const std::filesystem::path& path) : file(path) {}

    zip_int64_t answer(zip_source_cmd_t command, void* data, zip_uint64_t length) {
        if (command == ZIP_SOURCE_SUPPORTS) return ZIP_SOURCE_SUPPORTS_WRITABLE;
        if (command == ZIP_SOURCE_TELL_WRITE) return position;
        if (command == ZIP_SOURCE_SEEK_WRITE) {
            position = zip_source_seek_compute_offset(position, size, data, length, nullptr);
            file.seek(position);
        } else if (command == ZIP_SOURCE_WRITE) {
            file.write({static_cast<const char*>(data), length});
            position += static_cast<zip_int64_t>(length);
            size = std::max(size, position);
            return static_cast<zip_int64_t>(length);
        }
        return command == ZIP_SOURCE_ERROR ? -1 : 0;
    }

    // An exception cannot pass through C, so it waits here.
    static zip_int64_t callback(void* self, void* data, zip_uint64_t length,
                                zip_source_cmd_t command) try {
        return static_cast<Output*>(self)->answer(command, data, length);
    } catch (...) {
        static_cast<Output*>(self)->failure = std::current_exception();
        return -1;
    }

    AtomicFile file;
    zip_int64_t position = 0;
    zip_int64_t size = 0;
    std::exception_ptr failure;
};

ZipWriter::ZipWriter(const std::filesystem::path& path)
    : output_(std::make_shared<Output>(path)), archive_(nullptr, zip_discard) {
    zip_source_t* source = zip_source_function_create(Output::callback, output_.get(), nullptr);
    archive_.reset(zip_open_from_source(source, ZIP_CREATE | ZIP_TRUNCATE, nullptr));
    if (!archive_) throw std::bad_alloc();
}

void ZipWriter::addText(const std::string& name, std::string text) {
    add(name, std::move(text), {});
}

void ZipWriter::addArray(const std::string& name, const Array& array) {
    add(name + ".npy", npyHeader(array, array.shape), {&array});
}

void ZipWriter::addStack(const std::string& name, const std::vector<const Array*>& arrays) {
    Array::Shape shape = arrays.front()->shape;
    shape.insert(shape.begin(), std::ssize(arrays));
    add(name + ".npy", npyHeader(*arrays.front(), shape), arrays);
}

void ZipWriter::add(const std::string& name, std::string head,
                    const std::vector<const Array*>& tail) {
    std::vector<zip_buffer_fragment_t> parts;
    const auto addPart = [&](std::span<const std::byte> bytes) {
        // libzip only reads from these.
        auto* data = reinterpret_cast<zip_uint8_t*>(const_cast<std::byte*>(bytes.data()));
        if (!bytes.empty()) parts.push_back({data, bytes.size()});
    };
    addPart(std::as_bytes(std::span(texts_.emplace_back(std::move(head)))));
    for (const Array* array : tail) addPart(array->bytes());

    zip_source_t* source =
        zip_source_buffer_fragment(archive_.get(), parts.data(), parts.size(), 0);
    const zip_int64_t index = source ? zip_file_add(archive_.get(), name.c_str(), source, 0) : -1;
    if (index < 0) {
        zip_source_free(source);
        output_->file.fail(zip_strerror(archive_.get()));
    }
    // Floats hardly shrink, and trying many would take most of the time.
    constexpr std::size_t kFewBytes = 1'000'000;
    const std::size_t bytes = tail.empty() ? 0 : tail.size() * tail[0]->bytes().size();
    if (bytes >= kFewBytes && std::holds_alternative<std::vector<float>>(tail[0]->values)) {
        zip_set_file_compression(archive_.get(), index, ZIP_CM_STORE, 0);
    } else {
        zip_set_file_compression(archive_.get(), index, ZIP_CM_DEFLATE,
                                 bytes < 4 * kFewBytes ? 6 : 1);
    }
    constexpr zip_uint16_t kFirstOfJanuary1980 = 0x21;
    zip_file_set_dostime(archive_.get(), index, 0, kFirstOfJanuary1980, 0);
}

void ZipWriter::commit() {
    if (zip_close(archive_.get()) != 0) {
        if (output_->failure) std::rethrow_exception(output_->failure);
        output_->file.fail(zip_strerror(archive_.get()));
    }
    std::ignore = archive_.release();
    output_->file.commit();
}

class ZipReader::Stream {
public:
    Stream(zip* archive, const Member& member)
        : file_(zip_fopen_index(archive, member.index, 0), zip_fclose) {
        if (!file_) refuse("it cannot be unpacked ({})", zip_strerror(archive));
    }

    void read(std::span<std::byte> buffer) {
        if (!buffer.empty() &&
            zip_fread(file_.get(), buffer.data(), buffer.size()) != std::ssize(buffer)) {
            refuse("it is damaged: it cannot be unpacked to its stated size");
        }
    }

    // The checksum is verified only by reading past the end.
    void finish() {
        if (char extra = 0; zip_fread(file_.get(), &extra, 1) != 0) {
            refuse("it is damaged: its checksum is wrong");
        }
    }

private:
    std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file_;
};

ZipReader::ZipReader(const std::filesystem::path& path) : archive_(nullptr, zip_discard) {
    int code = 0;
    archive_.reset(zip_open(asText(path).c_str(), ZIP_RDONLY, &code));
    if (!archive_) {
        refuse("it is cut short or damaged ({}); copy it again",
               code == ZIP_ER_NOZIP ? "the zip directory at its end is missing" : causeOf(code));
    }
    constexpr double kBestDeflateRatio = 1032;
    std::error_code ignored;
    auto room = static_cast<double>(std::filesystem::file_size(path, ignored));
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
        zip_stat_t about;
        if (zip_stat_index(archive_.get(), index, 0, &about) != 0)
            refuse("its zip directory is damaged");
        const auto packed = static_cast<double>(about.comp_size);
        room -= packed;
        if (room < 0 || static_cast<double>(about.size) >
                            packed * (about.comp_method == ZIP_CM_STORE ? 1 : kBestDeflateRatio)) {
            refuse("it is damaged: {:.200} claims {}, more than the file can hold", about.name,
                   inBytes(static_cast<double>(about.size)));
        }
        members_[about.name] = {about.index, about.size};
    }
}

std::vector<std::string> ZipReader::namesUnder(const std::string& prefix) const {
    std::vector<std::string> names;
    for (auto each = members_.lower_bound(prefix);
         each != members_.end() && each->first.starts_with(prefix); ++each) {
        if (!each->first.ends_with('/')) names.push_back(each->first.substr(prefix.size()));
    }
    return names;
}

double ZipReader::unpackedBytes() const {
    double total = 0;
    for (const auto& [name, each] : members_) total += static_cast<double>(each.size);
    return total;
}

const ZipReader::Member& ZipReader::member(const std::string& name) const {
    const auto found = members_.find(name);
    if (found == members_.end()) refuse("it is incomplete: {} is missing", name);
    return found->second;
}

std::string ZipReader::text(const std::string& name, std::size_t limit) const {
    const Member& found = member(name);
    return within(name, [&] {
        if (found.size > limit)
            refuse("it is too large; the limit is {}", inBytes(static_cast<double>(limit)));
        std::string content(found.size, '\0');
        Stream stream(archive_.get(), found);
        stream.read(std::as_writable_bytes(std::span(content)));
        stream.finish();
        return content;
    });
}

void ZipReader::stream(const std::string& name,
                       const std::function<void(std::uint64_t, const ByteSource&)>& take) const {
    const Member& found = member(name);
    within(name, [&] {
        Stream bytes(archive_.get(), found);
        std::uint64_t left = found.size;
        take(found.size, [&](std::span<std::byte> buffer) {
            bytes.read(buffer);
            left -= buffer.size();
            countRead(buffer.size());
        });
        if (left == 0) bytes.finish();
    });
}

void ZipReader::countRead(std::size_t bytes) const {
    constexpr std::int64_t kMegabyte = 1'000'000;
    const std::int64_t before =
        std::exchange(bytesRead_, bytesRead_ + static_cast<std::int64_t>(bytes));
    if (bytesRead_ / kMegabyte == before / kMegabyte) return;
    const auto total = static_cast<std::int64_t>(unpackedBytes());
    ReadingWatch::report({std::min(bytesRead_, total) / kMegabyte, total / kMegabyte, "megabyte"});
}

Array ZipReader::array(const std::string& name) const {
    Array result;
    stream(name + ".npy",
           [&](std::uint64_t size, const ByteSource& read) { result = readNpy(size, read); });
    return result;
}

}  // namespace tempera
