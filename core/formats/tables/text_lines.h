#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "system/files.h"
#include "system/utf8.h"

namespace tempera {

// The lines of a text file, one at a time, whether they end in LF, CRLF or CR. The file may be
// gzipped, and may be UTF-16 with a byte order mark, or Windows-1252. Lines are always UTF-8.
// Failures are InputErrors.
class TextLines {
public:
    // Refuses more than `mostBytes`: at once, or for a gzipped file when it has unpacked that many.
    TextLines(const std::filesystem::path& path, std::uint64_t mostBytes);

    // Valid until the next call.
    std::optional<std::string_view> next();

    // Of the line last returned: its number, from 1, and whether a line break follows it.
    std::int64_t number() const { return number_; }
    bool complete() const { return complete_; }

    // So far, the lines that were not UTF-8.
    std::int64_t recodedLines() const { return recodedLines_; }

private:
    bool readMore();
    void checkSize(std::uint64_t bytes) const;

    FileReader file_;
    std::uint64_t mostBytes_;
    std::uint64_t bytesRead_ = 0;
    UnicodeDecoder decoder_;
    std::string text_;
    std::string recoded_;
    std::int64_t recodedLines_ = 0;
    std::size_t start_ = 0;
    std::int64_t number_ = 0;
    bool afterReturn_ = false;
    bool complete_ = true;
};

}  // namespace tempera
