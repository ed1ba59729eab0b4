#pragma once

#include <memory>
#include <string>
#include <string_view>

// From bytes to text. All text in the program is UTF-8.
namespace tempera {

bool isUtf8(std::string_view bytes);

// Bytes that are not UTF-8 are read as Windows-1252, which Latin-1 text also is.
std::string asUtf8(std::string_view bytes);
std::string asUtf8(const std::u32string& letters);

// Takes a file chunk by chunk, and then an empty chunk. If the file starts with a byte order mark,
// it is turned into UTF-8 without one. Otherwise it is left as it is.
class UnicodeDecoder {
public:
    UnicodeDecoder();
    ~UnicodeDecoder();
    UnicodeDecoder(const UnicodeDecoder&) = delete;
    UnicodeDecoder& operator=(const UnicodeDecoder&) = delete;

    // Throws InputError if the bytes are not what the mark promises.
    std::string decode(std::string chunk);

private:
    struct Converters;

    bool isAtStart_ = true;
    std::unique_ptr<Converters> converters_;
};

}  // namespace tempera
