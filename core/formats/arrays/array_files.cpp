#include "formats/arrays/array_files.h"

#include <fstream>
#include <optional>

#include "formats/arrays/hdf5_file.h"
#include "formats/arrays/matlab_file.h"
#include "formats/arrays/zip.h"
#include "formats/file_format.h"
#include "numeric/thread_pool.h"
#include "system/files.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/words.h"

namespace tempera {
namespace {

std::vector<ArrayEntry> arraysInNpy(const std::filesystem::path& path,
                                    const std::stop_token& stop) {
    const std::uint64_t size = std::filesystem::file_size(path);
    std::uint64_t left = size;
    FileReader header(path);
    return {{"", readNpyHeader(left, bytesOf(header)).shape, [=](ExampleAxis axis) {
                 FileReader file(path);
                 return readNpyTable(size, bytesOf(file), axis, stop);
             }}};
}

std::vector<ArrayEntry> arraysInNpz(const std::filesystem::path& path,
                                    const std::stop_token& stop) {
    const auto zip = std::make_shared<const ZipReader>(path);
    std::vector<ArrayEntry> entries;
    std::optional<InputError> firstRefusal;
    for (const std::string& member : zip->namesUnder("")) {
        if (!member.ends_with(".npy")) continue;
        ArrayEntry entry{member.substr(0, member.size() - 4), {}, [=](ExampleAxis axis) {
                             NumberTable table(1);
                             zip->stream(member, [&](std::uint64_t size, const ByteSource& read) {
                                 table = readNpyTable(size, read, axis, stop);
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
    FileReader packed(path_);
    if (!packed.isGzipped()) return;
    path_ = folder_.emplace().path() / "unpacked";
    std::ofstream out(path_, std::ios::binary);
    double total = 0;
    for (std::string chunk; !(chunk = packed.readUpTo(1U << 20U)).empty(); out << chunk) {
        if (stop.stop_requested()) throw Cancelled();
        total += static_cast<double>(chunk.size());
        if (total > NumberTable::kMostBytes)
            refuse("it unpacks to more than {}, which is the limit",
                   inBytes(NumberTable::kMostBytes));
    }
    if (!out.flush())
        refuse("there is no room to unpack it in {}; unpack it yourself",
               asText(folder_->path().parent_path()));
}

std::vector<ArrayEntry> arraysIn(const std::filesystem::path& path, const std::stop_token& stop) {
    const Unpacked file(path, stop);
    const FileFormat format = fileFormatOf(file.path());
    std::vector<ArrayEntry> entries;
    if (format == FileFormat::Npy) entries = arraysInNpy(file.path(), stop);
    if (format == FileFormat::Zip) entries = arraysInNpz(file.path(), stop);
    if (format == FileFormat::Matlab) entries = arraysInMatlab(file.path(), stop);
    if (format == FileFormat::Hdf5) entries = arraysInHdf5(file.path(), stop);
    // The unpacked file lasts as long as any of them.
    for (ArrayEntry& entry : entries)
        entry.read = [file, read = std::move(entry.read)](ExampleAxis axis) { return read(axis); };
    return entries;
}

}  // namespace tempera
