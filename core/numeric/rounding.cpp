#include "numeric/rounding.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/rounding.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "numeric/floats-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tempera::kernels::HWY_NAMESPACE {
namespace {

using Whole = WholeMatrix::Whole;

constexpr std::size_t kSquare = 8;

// Transposes two squares, one above the other, into eight rows of sixteen.
HWY_INLINE void transposeSquares(const Whole* in, std::size_t inStride, Whole* out,
                                 std::size_t outStride) {
#if HWY_TARGET == HWY_SCALAR
    for (std::size_t i = 0; i < 2 * kSquare; ++i) {
        for (std::size_t j = 0; j < kSquare; ++j) out[j * outStride + i] = in[i * inStride + j];
    }
#else
    // Interleaving works within 128 bits, so a wider vector holds a row of each square.
#if HWY_ARCH_X86
    constexpr hn::CappedTag<Whole, 2 * kSquare> kTag;
#else
    constexpr hn::CappedTag<Whole, kSquare> kTag;
#endif
    for (std::size_t first = 0; first < 2 * kSquare; first += hn::MaxLanes(kTag)) {
        // NOLINTNEXTLINE(*-avoid-c-arrays): a template argument drops a vector's attributes.
        hn::Vec<decltype(kTag)> rows[2][kSquare];
#pragma GCC unroll 8
        for (std::size_t row = 0; row < kSquare; ++row) {
            const Whole* const upper = in + (first + row) * inStride;
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
            constexpr hn::Half<decltype(kTag)> kHalf;
            rows[0][row] = hn::Combine(kTag, hn::Load(kHalf, upper + kSquare * inStride),
                                       hn::Load(kHalf, upper));
#else
            rows[0][row] = hn::Load(kTag, upper);
#endif
        }
        // Three perfect shuffles of the rows.
#pragma GCC unroll 12
        for (std::size_t shuffle = 0; shuffle < 12; ++shuffle) {
            const std::size_t from = shuffle / 4 % 2;
            const std::size_t row = shuffle % 4;
            rows[1 - from][2 * row] =
                hn::InterleaveLower(kTag, rows[from][row], rows[from][row + 4]);
            rows[1 - from][2 * row + 1] =
                hn::InterleaveUpper(kTag, rows[from][row], rows[from][row + 4]);
        }
#pragma GCC unroll 8
        for (std::size_t row = 0; row < kSquare; ++row)
            hn::Store(rows[1][row], kTag, out + row * outStride + first);
    }
#endif
}

}  // namespace

void roundTile(const Matrix& values, float step, Tile tile, WholeMatrix& out,
               WholeMatrix& transposed) {
    constexpr hn::Rebind<Whole, decltype(kFloats)> kNarrow;
    const auto perStep = hn::Set(kFloats, 1 / step);
    const Range rows = transposed.panel(tile.down);
    const Range columns = out.panel(tile.across);
    const auto width = static_cast<std::size_t>(columns.size());
    const auto height = static_cast<std::size_t>(rows.size());
    const auto filled =
        static_cast<std::size_t>(std::min(columns.end, values.paddedColumns()) - columns.begin);
    for (int top = rows.begin; top < rows.end; top += WholeMatrix::kLine) {
        Whole* const band = out.rowIn(tile.across, top);
        for (int row = top; row < std::min(values.rows(), top + WholeMatrix::kLine); ++row) {
            const float* const from = values.row(row).data() + columns.begin;
            Whole* const to = band + (row - top) * width;
            for (std::size_t at = 0; at < filled; at += kWidth)
                hn::Store(
                    hn::DemoteTo(kNarrow, nearestWholes(hn::Load(kFloats, from + at), perStep)),
                    kNarrow, to + at);
        }
        Whole* const turned = transposed.rowIn(tile.down, columns.begin) + (top - rows.begin);
        for (std::size_t column = 0; column < filled; column += kSquare) {
            for (const std::size_t row : {std::size_t{0}, 2 * kSquare})
                transposeSquares(band + row * width + column, width, turned + column * height + row,
                                 height);
        }
    }
}

void measureColumns(const WholeMatrix& matrix, Range rows, int panel, std::uint16_t* positives,
                    std::uint16_t* sizes) {
    constexpr hn::CappedTag<Whole, WholeMatrix::kLine> kWholes;
    constexpr hn::RebindToUnsigned<decltype(kWholes)> kSizes;
    const auto width = static_cast<std::size_t>(matrix.panel(panel).size());
    for (std::size_t at = 0; at < width; at += hn::MaxLanes(kWholes)) {
        auto positive = hn::Zero(kWholes);
        auto total = hn::Zero(kSizes);
        auto largest = hn::Zero(kSizes);
        const Whole* entry = matrix.rowIn(panel, rows.begin) + at;
#pragma GCC unroll 4
        for (int row = rows.begin; row < rows.end; ++row, entry += width) {
            const auto value = hn::Load(kWholes, entry);
            const auto size = hn::BitCast(kSizes, hn::Abs(value));
            positive = hn::Add(positive, hn::Max(value, hn::Zero(kWholes)));
            total = hn::SaturatedAdd(total, size);
            largest = hn::Max(largest, size);
        }
        const auto isCut = hn::Gt(largest, hn::Set(kSizes, 32'766));
        hn::StoreU(hn::BitCast(kSizes, positive), kSizes, positives + at);
        hn::StoreU(hn::IfThenElse(isCut, hn::Set(kSizes, kTooLarge), total), kSizes, sizes + at);
    }
}

}  // namespace tempera::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tempera::kernels {

HWY_EXPORT(roundTile);
HWY_EXPORT(measureColumns);

void roundTile(const Matrix& values, float step, Tile tile, WholeMatrix& out,
               WholeMatrix& transposed) {
    HWY_DYNAMIC_DISPATCH(roundTile)(values, step, tile, out, transposed);
}

void measureColumns(const WholeMatrix& matrix, Range rows, int panel, std::uint16_t* positives,
                    std::uint16_t* sizes) {
    HWY_DYNAMIC_DISPATCH(measureColumns)(matrix, rows, panel, positives, sizes);
}

}  // namespace tempera::kernels
#endif
