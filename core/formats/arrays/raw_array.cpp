#include "formats/arrays/raw_array.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "numeric/thread_pool.h"
#include "system/reading_watch.h"
#include "system/text.h"
#include "system/utf8.h"

namespace tempera {
namespace {

constexpr std::int64_t kRowsPerReport = 5000;

// IEEE 754 binary16.
double halfOf(std::uint64_t bits) {
    const auto exponent = static_cast<int>(bits >> 10U & 31U);
    const auto fraction = static_cast<double>(bits & 1023U);
    double size =
        exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
    if (exponent == 31) size = fraction == 0 ? HUGE_VAL : std::nan("");
    return bits >> 15U == 0 ? size : -size;
}

std::vector<std::int64_t> stridesOf(const RawArray& array) {
    std::vector<std::int64_t> strides(array.shape.size());
    std::int64_t stride = array.width;
    for (std::size_t taken = 0; taken < strides.size(); ++taken) {
        const std::size_t axis = array.columnMajor ? taken : strides.size() - 1 - taken;
        strides[axis] = stride;
        stride *= array.shape[axis];
    }
    return strides;
}

// Of the elements whose index on the `fixed` axis is 0, last index fastest.
std::vector<std::int64_t> offsetsIn(const RawArray& array, std::size_t fixed) {
    const std::vector<std::int64_t> strides = stridesOf(array);
    std::vector<std::int64_t> offsets{0};
    for (std::size_t axis = 0; axis < strides.size(); ++axis) {
        if (axis == fixed) continue;
        std::vector<std::int64_t> finer;
        for (const std::int64_t offset : offsets) {
            for (std::int64_t index = 0; index < array.shape[axis]; ++index)
                finer.push_back(offset + index * strides[axis]);
        }
        offsets = std::move(finer);
    }
    return offsets;
}

// A short last axis holds colours.
bool mayBeStack(const RawArray& array) {
    return array.shape.size() >= 3 && array.shape.back() > 4;
}

// MATLAB users stack images as height x width x count.
std::size_t axisByShape(const RawArray& array, ExampleAxis choice) {
    const auto& shape = array.shape;
    if (shape.size() < 3 || choice == ExampleAxis::First) return 0;
    const bool isLongest = shape.back() > std::max(shape[0], shape[1]);
    const bool isStack = shape[0] == shape[1]
                             ? isLongest || (array.columnMajor && shape.back() != shape[0])
                             : isLongest && array.columnMajor;
    return choice == ExampleAxis::Last || (mayBeStack(array) && isStack) ? shape.size() - 1 : 0;
}

// Neighbouring pixels are more alike than one pixel in neighbouring examples.
std::size_t axisOfExamples(const RawArray& array, std::span<const std::byte> data,
                           ExampleAxis choice) {
    constexpr double kPlainly = 1.5;
    constexpr std::int64_t kPairs = 20'000;
    if (choice != ExampleAxis::Auto || !mayBeStack(array) || data.empty() || array.shape[0] < 2)
        return axisByShape(array, choice);
    const auto roughness = [&](std::size_t axis) {
        const std::int64_t stride = stridesOf(array)[axis];
        const std::int64_t count = std::ssize(data) / array.width;
        double sum = 0;
        int pairs = 0;
        for (std::int64_t taken = 0; taken < std::min(count, kPairs); ++taken) {
            // A large prime, so that the pairs do not all fall on one pixel.
            const std::int64_t at = taken * 1'000'003 % count * array.width;
            if (at / stride % array.shape[axis] + 1 == array.shape[axis]) continue;
            sum += std::abs(array.elementAt(&data[at]) - array.elementAt(&data[at + stride]));
            ++pairs;
        }
        return sum / std::max(1, pairs);
    };
    const std::size_t last = array.shape.size() - 1;
    // Frames of a film are alike too, and so an axis too long to be an image's side stands.
    constexpr std::int64_t kLongestSide = 256;
    if (std::max(array.shape[0], array.shape[last]) > kLongestSide ||
        array.shape[1] == array.shape[last])
        return axisByShape(array, choice);
    if (roughness(last) > kPlainly * roughness(0)) return last;
    return roughness(0) > kPlainly * roughness(last) ? 0 : axisByShape(array, choice);
}

NumberTable wordsOf(const RawArray& array, std::span<const std::byte> data) {
    const RawArray letter{
        .kind = 'u', .width = array.kind == 'U' ? 4 : 1, .bigEndian = array.bigEndian};
    NumberTable table(1);
    std::map<std::string, std::size_t> indices;
    for (std::size_t at = 0; at < data.size(); at += array.width) {
        std::u32string letters;
        for (int place = 0; place < array.width; place += letter.width)
            letters += static_cast<char32_t>(letter.elementAt(&data[at + place]));
        letters.resize(std::min(letters.size(), letters.find(U'\0')));
        const std::string word =
            composed(array.kind == 'U' ? asUtf8(letters)
                                       : asUtf8(std::string(letters.begin(), letters.end())));
        const auto [known, isNew] = indices.try_emplace(word, indices.size());
        if (isNew) table.words[0].push_back(word);
        table.append(std::vector{static_cast<float>(known->second)});
    }
    return table;
}

}  // namespace

bool RawArray::isPlain() const {
    const bool usual = width == 2 || width == 4 || width == 8;
    if (kind == 'i' || kind == 'u') return usual || width == 1;
    return kind == 'f' ? usual : kind == 'b' && width == 1;
}

double RawArray::bytes() const {
    double total = width;
    for (const std::int64_t extent : shape) total *= static_cast<double>(extent);
    return total;
}

void RawArray::checkSize(ExampleAxis axis) const {
    const double rows = shape.empty() ? 1 : static_cast<double>(shape[axisByShape(*this, axis)]);
    NumberTable::checkSize(rows, bytes() / width / std::max(1.0, rows), width);
}

double RawArray::elementAt(const std::byte* place) const {
    std::uint64_t bits = 0;
    for (int index = 0; index < width; ++index)
        bits = bits << 8U |
               std::to_integer<std::uint64_t>(place[bigEndian ? index : width - 1 - index]);
    if (kind == 'i') {
        const int unused = 64 - 8 * width;
        return static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused);
    }
    if (kind != 'f') return static_cast<double>(bits);
    if (width == 2) return halfOf(bits);
    return width == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                      : std::bit_cast<double>(bits);
}

std::vector<double> RawArray::toNumbers(std::span<const std::byte> data) const {
    const std::vector<std::int64_t> offsets = offsetsIn(*this, shape.size());
    std::vector<double> numbers(offsets.size());
    std::ranges::transform(offsets, numbers.begin(),
                           [&](std::int64_t offset) { return elementAt(&data[offset]); });
    return numbers;
}

NumberTable RawArray::toTable(std::span<const std::byte> data, ExampleAxis axis,
                              const std::stop_token& stop) const {
    checkSize(axis);
    if (isText()) return wordsOf(*this, data);
    const std::size_t rowAxis = axisOfExamples(*this, data, axis);
    const std::int64_t rows = shape.empty() ? 1 : shape[rowAxis];
    const std::int64_t rowStride = shape.empty() ? 0 : stridesOf(*this)[rowAxis];
    const std::vector<std::int64_t> offsets = offsetsIn(*this, rowAxis);
    NumberTable table(std::ssize(offsets));
    for (std::size_t other = 0; other < shape.size(); ++other) {
        if (other != rowAxis && shape[other] != 1)
            table.itemShape.push_back(static_cast<int>(shape[other]));
    }
    if (table.itemShape.size() < 2) table.itemShape.clear();
    table.isColumnMajor = columnMajor;
    if (mayBeStack(*this)) table.exampleAxis = rowAxis == 0 ? "first" : "last";
    std::vector<float> values(offsets.size());
    for (std::int64_t row = 0; row < rows; ++row) {
        if (stop.stop_requested()) throw Cancelled();
        if (row % kRowsPerReport == kRowsPerReport - 1)
            ReadingWatch::report({row + 1, rows, "row"});
        const std::byte* start = data.data() + row * rowStride;
        std::ranges::transform(offsets, values.begin(), [&](std::int64_t offset) {
            return static_cast<float>(elementAt(start + offset));
        });
        table.append(values);
    }
    return table;
}

}  // namespace tempera
