#include "formats/tables/text_lines.h"

#include <cstring>
#include <utility>

#include "system/input_error.h"
#include "system/paths.h"
#include "system/utf8.h"
#include "system/words.h"

namespace tempera {
namespace {

constexpr std::size_t kTextChunk = 1U << 16U;
constexpr std::size_t kLongestLine = 50'000'000;

}  // namespace

TextLines::TextLines(const std::filesystem::path& path, std::uint64_t mostBytes)
    : file_(path), mostBytes_(mostBytes) {
    std::error_code unknown;
    const std::uint64_t size = std::filesystem::file_size(path, unknown);
    if (!unknown) checkSize(size);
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
                   asText(file_.path()), number_ + 1, inBytes(kLongestLine));
        }
    } while (!complete_ && readMore());
    afterReturn_ = text_[start_ + length] == '\r';
    if (!complete_ && length == 0) return std::nullopt;
    ++number_;
    if (complete_ && text_[start_ + length] == '\0') {
        refuse("{}, line {}: it holds binary data, not text; save it as plain text",
               asText(file_.path()), number_);
    }
    const std::string_view line = std::string_view(text_).substr(start_, length);
    start_ += length + (complete_ ? 1 : 0);
    if (isUtf8(line)) return line;
    ++recodedLines_;
    recoded_ = asUtf8(line);
    return recoded_;
}

bool TextLines::readMore() {
    std::string bytes = file_.readUpTo(kTextChunk);
    bytesRead_ += bytes.size();
    checkSize(bytesRead_);
    bytes = within(asText(file_.path()), [&] { return decoder_.decode(std::move(bytes)); });
    text_.erase(0, std::exchange(start_, 0));
    text_ += bytes;
    return !bytes.empty();
}

void TextLines::checkSize(std::uint64_t bytes) const {
    if (bytes <= mostBytes_) return;
    refuse("{} is larger than {}, the limit for such a file; make it smaller", asText(file_.path()),
           inBytes(static_cast<double>(mostBytes_)));
}

}  // namespace tempera
