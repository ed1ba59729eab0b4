#include "formats/tables/text_lines.h"

#include <iconv.h>

#include <cstring>

#include "system/input_error.h"
#include "system/utf8.h"
#include "system/words.h"

namespace tempera {
namespace {

constexpr std::size_t kTextChunk = 1U << 16U;
constexpr std::size_t kLongestLine = 50'000'000;

bool isAscii(std::string_view bytes) {
    std::uint64_t seen = 0;
    while (!bytes.empty()) {
        std::uint64_t word = 0;
        if (bytes.size() >= sizeof word) {
            std::memcpy(&word, bytes.data(), sizeof word);
        } else {
            std::memcpy(&word, bytes.data(), bytes.size());
        }
        seen |= word;
        bytes.remove_prefix(std::min(sizeof word, bytes.size()));
    }
    return (seen & 0x8080'8080'8080'8080U) == 0;
}

}  // namespace

TextLines::TextLines(const std::filesystem::path& path, std::uint64_t mostBytes)
    : file_(path), mostBytes_(mostBytes), utf16_(nullptr, iconv_close) {
    std::error_code unknown;
    const std::uint64_t size = std::filesystem::file_size(path, unknown);
    if (!unknown) checkSize(size);
    readMore();
    if (text_.starts_with("\xEF\xBB\xBF")) start_ = 3;
}

std::optional<std::string_view> TextLines::next() {
    if (start_ == text_.size() && !readMore()) return std::nullopt;
    if (afterReturn_ && text_[start_] == '\n') ++start_;
    std::size_t length = 0;
    do {
        length += std::strcspn(text_.c_str() + start_ + length, "\r\n");
        complete_ = start_ + length < text_.size();
        if (length > kLongestLine) {
            refuse("{}, line {}: it is longer than {}, the limit; write one row to a line",
                   file_.path().string(), number_ + 1, inBytes(kLongestLine));
        }
    } while (!complete_ && readMore());
    afterReturn_ = text_[start_ + length] == '\r';
    if (!complete_ && length == 0) return std::nullopt;
    ++number_;
    if (complete_ && text_[start_ + length] == '\0') {
        refuse("{}, line {}: it holds binary data, not text; save it as plain text",
               file_.path().string(), number_);
    }
    const std::string_view line = std::string_view(text_).substr(start_, length);
    start_ += length + (complete_ ? 1 : 0);
    if (allAscii_ || isUtf8(line)) return line;
    ++recodedLines_;
    recoded_ = asUtf8(line);
    return recoded_;
}

bool TextLines::readMore() {
    std::string bytes(kTextChunk, '\0');
    bytes.resize(file_.read({reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()}));
    if (bytesRead_ == 0 && (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))) {
        iconv_t converter = iconv_open("UTF-8", "UTF-16");
        if (reinterpret_cast<std::intptr_t>(converter) == -1) {
            refuse("{} is UTF-16, which this system cannot convert; save it as UTF-8",
                   file_.path().string());
        }
        utf16_.reset(converter);
    }
    bytesRead_ += bytes.size();
    checkSize(bytesRead_);
    if (utf16_) decodeUtf16(bytes);
    allAscii_ &= isAscii(bytes);
    text_.erase(0, start_);
    start_ = 0;
    text_ += bytes;
    return !bytes.empty();
}

void TextLines::checkSize(std::uint64_t bytes) const {
    if (bytes <= mostBytes_) return;
    refuse("{} is larger than {}, the limit for such a file; make it smaller",
           file_.path().string(), inBytes(static_cast<double>(mostBytes_)));
}

void TextLines::decodeUtf16(std::string& bytes) {
    undecoded_ += bytes;
    bytes.resize(2 * undecoded_.size());
    char* in = undecoded_.data();
    char* out = bytes.data();
    std::size_t inLeft = undecoded_.size();
    std::size_t outLeft = bytes.size();
    iconv(utf16_.get(), &in, &inLeft, &out, &outLeft);
    bytes.resize(bytes.size() - outLeft);
    // Only the start of one character may wait for the next chunk.
    if (inLeft > 3 || (inLeft > 0 && bytes.empty())) {
        refuse("{} is damaged or cut short: it is not valid UTF-16; save it again as UTF-8",
               file_.path().string());
    }
    undecoded_.erase(0, undecoded_.size() - inLeft);
}

}  // namespace tempera
