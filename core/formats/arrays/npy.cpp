#include "formats/arrays/npy.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

#include "formats/tables/text_cells.h"
#include "system/input_error.h"

namespace tempera {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kNpyMagic = "\x93NUMPY";
constexpr std::size_t kLongestHeader = 4096;
constexpr std::size_t kMostAxes = 8;

// In the order of Array::Values.
constexpr std::array<std::string_view, 7> kTypeCodes{"u1", "u2", "u4", "u8", "i8", "f4", "f8"};

template <std::size_t kIndex = 0>
Array::Values valuesOfType(std::size_t type, std::size_t count) {
    if constexpr (kIndex + 1 < kTypeCodes.size()) {
        if (type != kIndex) return valuesOfType<kIndex + 1>(type, count);
    }
    return Array::Values(std::in_place_index<kIndex>, count);
}

// The text after `key` in the header's dictionary, between the given marks.
std::string_view entry(std::string_view header, std::string_view key, char open, char close) {
    const auto start = header.find(open, std::min(header.find(key), header.size()) + key.size());
    const auto end = start == std::string_view::npos ? start : header.find(close, start + 1);
    if (end == std::string_view::npos) refuse("its NumPy header lacks {}", key);
    return header.substr(start + 1, end - start - 1);
}

Array::Shape shapeIn(std::string_view text) {
    Array::Shape shape;
    for (auto at = text.find_first_not_of(", "); at != std::string_view::npos;
         at = text.find_first_not_of(", L", at)) {
        std::int32_t extent = 0;
        const auto [end, error] = std::from_chars(&text[at], text.data() + text.size(), extent);
        if (error != std::errc() || extent < 0 || shape.size() == kMostAxes) {
            refuse("its NumPy header has the impossible shape ({})", text);
        }
        shape.push_back(extent);
        at = end - text.data();
    }
    return shape;
}

template <class T>
std::vector<T> inRowOrder(const std::vector<T>& columnOrder, const Array::Shape& shape) {
    std::vector<T> result(columnOrder.size());
    for (std::size_t from = 0; from < result.size(); ++from) {
        std::size_t rest = from;
        std::size_t to = 0;
        for (const std::int64_t extent : shape) {
            to = to * extent + rest % extent;
            rest /= extent;
        }
        result[to] = columnOrder[from];
    }
    return result;
}

}  // namespace

std::string npyHeader(const Array& like, const Array::Shape& shape) {
    constexpr std::size_t kAlignment = 64;
    constexpr std::size_t kPrefix = 10;
    std::string text = fmt::format("{{'descr': '<{}', 'fortran_order': False, 'shape': ({}{}), }}",
                                   kTypeCodes[like.values.index()], fmt::join(shape, ", "),
                                   shape.size() == 1 ? "," : "");
    text.append(kAlignment - 1 - (kPrefix + text.size()) % kAlignment, ' ') += '\n';
    return std::string(kNpyMagic) +
           std::string{1, 0, static_cast<char>(text.size()), static_cast<char>(text.size() >> 8U)} +
           text;
}

ByteSource bytesOf(FileReader& file) {
    return [&file](std::span<std::byte> bytes) {
        if (file.read({reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()}) < bytes.size())
            refuse("it is cut short");
    };
}

RawArray readNpyHeader(std::uint64_t& size, const ByteSource& read) {
    const auto next = [&](std::size_t count) {
        if (count > size || count > kLongestHeader) refuse("it is not a NumPy array");
        std::string text(count, '\0');
        read(std::as_writable_bytes(std::span(text)));
        size -= count;
        return text;
    };
    const std::string start = next(kNpyMagic.size() + 2);
    if (!start.starts_with(kNpyMagic)) refuse("it is not a NumPy array");
    std::size_t length = 0;
    const std::string digits = next(start[kNpyMagic.size()] == 1 ? 2 : 4);
    for (std::size_t place = 0; place < digits.size(); ++place) {
        length |= std::size_t{static_cast<unsigned char>(digits[place])} << (8 * place);
    }
    const std::string header = next(length);

    const std::string_view description = entry(header, "'descr':", '\'', '\'');
    const char kind = description.size() >= 3 ? description[1] : '?';
    const std::string_view count = description.substr(std::min<std::size_t>(2, description.size()));
    const int width = isWholeNumber(count) && count.size() < 5 ? std::stoi(std::string(count)) : 0;
    RawArray raw{.kind = kind,
                 .width = kind == 'U' ? 4 * width : width,
                 .bigEndian = description.starts_with('>'),
                 .columnMajor = entry(header, "'fortran_order'", ':', ',').find("True") !=
                                std::string_view::npos,
                 .shape = shapeIn(entry(header, "'shape':", '(', ')'))};
    const bool isListOfWords = raw.isText() && width > 0 && raw.shape.size() == 1;
    if (!(raw.isPlain() || isListOfWords) || header.find("'descr': [") != std::string::npos) {
        refuse("its elements are of type \"{:.40}\"{}; save them as plain numbers, such as float32",
               description, description == "|O" ? ", pickled objects, which could run code" : "");
    }
    if (raw.bytes() != static_cast<double>(size))
        refuse("its shape ({}) does not match its {} bytes", fmt::join(raw.shape, ", "), size);
    return raw;
}

NumberTable readNpyTable(std::uint64_t size, const ByteSource& read, ExampleAxis axis,
                         const std::stop_token& stop) {
    const RawArray raw = readNpyHeader(size, read);
    raw.checkSize(axis);
    std::vector<std::byte> data(size);
    read(data);
    return raw.toTable(data, axis, stop);
}

Array readNpy(std::uint64_t size, const ByteSource& read) {
    const RawArray raw = readNpyHeader(size, read);
    const std::string type = fmt::format("{}{}", raw.kind, raw.width);
    const auto* code = std::ranges::find(kTypeCodes, type);
    if (code == kTypeCodes.end())
        refuse("its elements are of type \"{}\"; save them as float32 or float64", type);
    const auto width = static_cast<std::size_t>(raw.width);
    Array array{raw.shape, valuesOfType(code - kTypeCodes.begin(), size / width)};
    std::visit(
        [&](auto& values) {
            const std::span<std::byte> bytes = std::as_writable_bytes(std::span(values));
            read(bytes);
            for (std::size_t at = 0; raw.bigEndian && at < bytes.size(); at += width) {
                std::ranges::reverse(bytes.subspan(at, width));
            }
            if (raw.columnMajor) values = inRowOrder(values, array.shape);
        },
        array.values);
    return array;
}

}  // namespace tempera
