#include "formats/arrays/raw_array.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "numeric/thread_pool.h"
#include "system/reading_watch.h"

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

// MATLAB users stack images as height x width x count.
std::size_t axisOfRows(const RawArray& array) {
    const auto& shape = array.shape;
    const bool isStack =
        shape.size() >= 3 && shape[0] == shape[1] && shape.back() > 4 && shape.back() != shape[0];
    return isStack ? shape.size() - 1 : 0;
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

void RawArray::checkSize() const {
    const double rows = shape.empty() ? 1 : static_cast<double>(shape[axisOfRows(*this)]);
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

NumberTable RawArray::toTable(std::span<const std::byte> data, const std::stop_token& stop) const {
    checkSize();
    const std::vector<std::int64_t> extents = shape.empty() ? std::vector<std::int64_t>{1} : shape;
    std::vector<std::int64_t> strides(extents.size());
    std::int64_t stride = width;
    for (std::size_t taken = 0; taken < extents.size(); ++taken) {
        const std::size_t axis = columnMajor ? taken : extents.size() - 1 - taken;
        strides[axis] = stride;
        stride *= extents[axis];
    }

    const std::size_t rowAxis = axisOfRows(*this);
    std::vector<int> itemShape;
    std::vector<std::int64_t> offsets{0};
    for (std::size_t axis = 0; axis < extents.size(); ++axis) {
        if (axis == rowAxis || extents[axis] == 1) continue;
        itemShape.push_back(static_cast<int>(extents[axis]));
        std::vector<std::int64_t> finer;
        for (const std::int64_t offset : offsets) {
            for (std::int64_t index = 0; index < extents[axis]; ++index)
                finer.push_back(offset + index * strides[axis]);
        }
        offsets = std::move(finer);
    }

    NumberTable table(std::ssize(offsets));
    if (itemShape.size() > 1) table.itemShape = itemShape;
    std::vector<float> values(offsets.size());
    for (std::int64_t row = 0; row < extents[rowAxis]; ++row) {
        if (stop.stop_requested()) throw Cancelled();
        if (row % kRowsPerReport == kRowsPerReport - 1)
            ReadingWatch::report({row + 1, extents[rowAxis], "row"});
        const std::byte* start = data.data() + row * strides[rowAxis];
        std::ranges::transform(offsets, values.begin(), [&](std::int64_t offset) {
            return static_cast<float>(elementAt(start + offset));
        });
        table.append(values);
    }
    return table;
}

}  // namespace tempera
