#include "formats/arrays/array_files.h"

#include <unistd.h>

#include <array>
#include <fstream>
#include <optional>

#include "formats/arrays/hdf5_file.h"
#include "formats/arrays/matlab_file.h"
#include "formats/arrays/zip.h"
#include "numeric/thread_pool.h"
#include "system/files.h"
#include "system/input_error.h"
#include "system/words.h"

namespace tempera {
namespace {

void unpackInto(const std::filesystem::path& from, const std::filesystem::path& to,
                const std::stop_token& stop) {
    FileReader reader(from);
    std::ofstream out(to, std::ios::binary);
    std::vector<std::uint8_t> buffer(1U << 20U);
    double total = 0;
    while (const std::size_t count = reader.read(buffer)) {
        if (stop.stop_requested()) throw Cancelled();
        total += static_cast<double>(count);
        if (total > NumberTable::kMostBytes)
            refuse("it unpacks to more than {}, which is the limit",
                   inBytes(NumberTable::kMostBytes));
        out.write(reinterpret_cast<const char*>(buffer.data()),
                  static_cast<std::streamsize>(count));
    }
    if (!out.flush())
        refuse("there is no room to unpack it in {}; unpack it yourself",
               to.parent_path().string());
}

std::vector<ArrayEntry> arraysInNpy(const std::filesystem::path& path,
                                    const std::stop_token& stop) {
    const auto sourceOf = [](FileReader& file) {
        return [&file](std::span<std::byte> bytes) {
            if (file.read({reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()}) <
                bytes.size())
                refuse("it is cut short");
        };
    };
    const std::uint64_t size = std::filesystem::file_size(path);
    std::uint64_t left = size;
    FileReader header(path);
    return {{"", readNpyHeader(left, sourceOf(header)).shape, [=] {
                 FileReader file(path);
                 return readNpyTable(size, sourceOf(file), stop);
             }}};
}

std::vector<ArrayEntry> arraysInNpz(const std::filesystem::path& path,
                                    const std::stop_token& stop) {
    const auto zip = std::make_shared<const ZipReader>(path);
    std::vector<ArrayEntry> entries;
    std::optional<InputError> firstRefusal;
    for (const std::string& member : zip->namesUnder("")) {
        if (!member.ends_with(".npy")) continue;
        ArrayEntry entry{member.substr(0, member.size() - 4), {}, [=] {
                             NumberTable table(1);
                             zip->stream(member, [&](std::uint64_t size, const ByteSource& read) {
                                 table = readNpyTable(size, read, stop);
                             });
                             return table;
                         }};
        try {
            zip->stream(member, [&](std::uint64_t size, const ByteSource& read) {
                entry.shape = readNpyHeader(size, read).shape;
            });
        } catch (const InputError& error) {
            // With no shape it is never guessed, and whoever names it is told what is wrong.
            if (!firstRefusal) firstRefusal = error;
        }
        entries.push_back(std::move(entry));
    }
    if (entries.empty()) refuse("it is a zip file with no NumPy arrays; unpack it first");
    const auto isTable = [](const ArrayEntry& entry) { return entry.shape.size() > 1; };
    if (firstRefusal && std::ranges::none_of(entries, isTable)) throw InputError(*firstRefusal);
    return entries;
}

}  // namespace

Unpacked::Unpacked(std::filesystem::path path, const std::stop_token& stop)
    : path_(std::move(path)) {
    std::array<char, 2> start{};
    std::ifstream(path_, std::ios::binary).read(start.data(), start.size());
    if (start[0] != '\x1F' || start[1] != '\x8B') return;
    std::string name = std::filesystem::temp_directory_path() / "tempera-XXXXXX";
    const int descriptor = mkstemp(name.data());
    if (descriptor < 0) refuse("cannot make the file {} to unpack it into", name);
    close(descriptor);
    try {
        unpackInto(path_, name, stop);
    } catch (...) {
        unlink(name.c_str());
        throw;
    }
    path_ = name;
    isTemporary_ = true;
}

Unpacked::~Unpacked() {
    if (isTemporary_) unlink(path_.c_str());
}

ArrayFormat arrayFormatOf(const std::filesystem::path& path) {
    std::array<std::uint8_t, 128> bytes{};
    FileReader(path).read(bytes);
    const std::string start(bytes.begin(), bytes.end());
    if (start.starts_with("\x93NUMPY")) return ArrayFormat::Npy;
    if (start.starts_with("\x89HDF\r\n")) return ArrayFormat::Hdf5;
    if (start.starts_with("MATLAB") && (start.ends_with("IM") || start.ends_with("MI")))
        return ArrayFormat::Matlab;
    return startsLikeZip(path) ? ArrayFormat::Npz : ArrayFormat::None;
}

std::vector<ArrayEntry> arraysIn(const std::filesystem::path& path, const std::stop_token& stop) {
    const auto file = std::make_shared<const Unpacked>(path, stop);
    std::vector<ArrayEntry> entries;
    switch (arrayFormatOf(file->path())) {
        case ArrayFormat::Npy:
            entries = arraysInNpy(file->path(), stop);
            break;
        case ArrayFormat::Npz:
            entries = arraysInNpz(file->path(), stop);
            break;
        case ArrayFormat::Matlab:
            entries = arraysInMatlab(file->path(), stop);
            break;
        case ArrayFormat::Hdf5:
            entries = arraysInHdf5(file->path(), stop);
            break;
        case ArrayFormat::None:
            break;
    }
    for (ArrayEntry& entry : entries)
        entry.read = [file, read = std::move(entry.read)] { return read(); };
    return entries;
}

}  // namespace tempera
