#include "numeric/row_sums.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/row_sums.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tempera::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Vectors of at most a cache line.
template <class T>
using LineTag = hn::CappedTag<T, kLineBytes / sizeof(T)>;
template <class T>
constexpr std::size_t kWidthOf = hn::MaxLanes(LineTag<T>());

constexpr LineTag<float> kFloats;
constexpr std::size_t kWidth = kWidthOf<float>;
constexpr std::size_t kLineVectors = kLanes / kWidth;
constexpr int kPanelLines = kLineVectors <= 2 ? 4 : (kLineVectors == 4 ? 2 : 1);

// Some columns of a matrix, few enough for a row of them to be summed in registers.
template <class T>
struct Panel {
    T* first;
    std::size_t stride;

    T* row(std::size_t index) const { return first + index * stride; }
};

HWY_INLINE std::size_t lowestBit(std::uint64_t word) {
    return hwy::Num0BitsBelowLS1Bit_Nonzero64(word);
}

// The terms that a row takes from a tile: the 64 that one word of its selector covers.
struct Pick {
    std::uint64_t terms;
    std::size_t row;
};

// What some rows take from each tile.
class Selection {
public:
    void gather(const UnitMatrix& selectors, Range rows) {
        rows_ = static_cast<std::size_t>(rows.size());
        tiles_.resize(selectors.row(0).size());
        picks_.resize(tiles_.size() * rows_);
        const Panel<const std::uint64_t> words{selectors.row(rows.begin).data(), tiles_.size()};
        for (std::size_t index = 0; index < tiles_.size(); ++index) {
            Tile tile;
            Pick* const picks = &picks_[index * rows_];
            for (std::size_t row = 0, end = rows_; row < end; ++row) {
                const std::uint64_t terms = words.row(row)[index];
                picks[tile.picks] = {terms, row};
                tile.picks += terms != 0 ? 1 : 0;
                tile.used |= terms;
            }
            tiles_[index] = tile;
        }
    }

    std::size_t tiles() const { return tiles_.size(); }
    std::uint64_t used(std::size_t tile) const { return tiles_[tile].used; }
    std::span<const Pick> picks(std::size_t tile) const {
        return {&picks_[tile * rows_], tiles_[tile].picks};
    }

private:
    struct Tile {
        std::uint64_t used = 0;
        std::size_t picks = 0;
    };

    std::size_t rows_ = 0;
    std::vector<Tile> tiles_;
    std::vector<Pick> picks_;
};

// It lasts until this thread's next call.
const Selection& selectionOf(const UnitMatrix& selectors, Range rows) {
    thread_local Selection selection;
    selection.gather(selectors, rows);
    return selection;
}

// Adds the selected terms to the sums, a tile at a time. When enough rows share a tile, it is first
// copied to where it lies in one piece in the first-level cache. The next is fetched meanwhile.
template <class T, std::size_t... kVector>
HWY_NOINLINE void addPanel(std::index_sequence<kVector...> /*vectors*/, const Selection& selection,
                           Panel<const T> terms, Panel<T> sums) {
    constexpr LineTag<T> kTag;
    constexpr std::size_t kStep = kWidthOf<T>;
    constexpr std::size_t kColumns = sizeof...(kVector) * kStep;
    constexpr std::size_t kWorthCopying = 12;
    alignas(kLineBytes) std::array<T, kWordBits * kColumns> copy;  // NOLINT(*-member-init)

    const auto addTile = [&](std::size_t index, const T* tile, auto stride) HWY_ATTR {
        std::uint64_t coming = index + 1 < selection.tiles() ? selection.used(index + 1) : 0;
        for (const Pick& pick : selection.picks(index)) {
            if (coming != 0) {
                const T* term = terms.row((index + 1) * kWordBits + lowestBit(coming));
                for (std::size_t at = 0; at < kColumns; at += kLineBytes / sizeof(T))
                    __builtin_prefetch(term + at, 0, 2);
                coming &= coming - 1;
            }
            T* const result = sums.row(pick.row);
            // NOLINTNEXTLINE(*-avoid-c-arrays): a template argument drops a vector's attributes.
            hn::Vec<LineTag<T>> held[] = {hn::Load(kTag, result + kVector * kStep)...};
            for (std::uint64_t on = pick.terms; on != 0; on &= on - 1) {
                const T* term = tile + lowestBit(on) * stride;
                ((held[kVector] = hn::Add(held[kVector], hn::Load(kTag, term + kVector * kStep))),
                 ...);
            }
            (hn::Store(held[kVector], kTag, result + kVector * kStep), ...);
        }
    };
    for (std::size_t index = 0; index < selection.tiles(); ++index) {
        const Panel<const T> tile{terms.row(index * kWordBits), terms.stride};
        if (selection.picks(index).size() < kWorthCopying || tile.stride <= kColumns) {
            addTile(index, tile.first, tile.stride);
            continue;
        }
        for (std::uint64_t used = selection.used(index); used != 0; used &= used - 1) {
            const std::size_t bit = lowestBit(used);
            (hn::Store(hn::Load(kTag, tile.row(bit) + kVector * kStep), kTag,
                       copy.data() + bit * kColumns + kVector * kStep),
             ...);
        }
        addTile(index, copy.data(), std::integral_constant<std::size_t, kColumns>());
    }
}

// Calls sum(lines, firstLine) for the widest panels that fit, then for narrower ones. Each costs as
// many mispredicted loops, so a last single line joins the panel before it if registers allow.
template <int kLines, class Sum>
void forEachPanel(int line, int lines, const Sum& sum) {
    for (; line + kLines <= lines; line += kLines) {
        if constexpr (kLines == 4) {
            if (line + kLines + 1 == lines)
                return sum(std::integral_constant<int, kLines + 1>(), line);
        }
        sum(std::integral_constant<int, kLines>(), line);
    }
    if constexpr (kLines > 1) forEachPanel<kLines / 2>(line, lines, sum);
}

HWY_INLINE auto startAt(std::span<const float> start, std::size_t column) {
    return start.empty() ? hn::Zero(kFloats) : hn::Load(kFloats, start.data() + column);
}

// With a handful of terms, multiplying each by 0 or 1 is quicker than a loop whose end cannot be
// foreseen, and gives the same bits.
constexpr int kFewTerms = 24;

template <std::size_t... kVector>
void sumFewTerms(std::index_sequence<kVector...> /*line*/, const UnitMatrix& selectors,
                 const Matrix& terms, std::span<const float> start, Matrix& out, Range rows) {
    static constexpr std::array kFactors{0.F, 1.F};
    const Panel<const float> all{terms.row(0).data(), terms.stride()};
    const int count = selectors.bits();
    // Two rows at once hide the latency of each other's additions.
    for (int r = rows.begin; r < rows.end; r += 2) {
        const int other = std::min(r + 1, rows.end - 1);
        std::uint64_t onHere = selectors.row(r)[0];
        std::uint64_t onThere = selectors.row(other)[0];
        // NOLINTBEGIN(*-avoid-c-arrays)
        hn::Vec<LineTag<float>> here[] = {startAt(start, kVector * kWidth)...};
        hn::Vec<LineTag<float>> there[] = {here[kVector]...};
        // NOLINTEND(*-avoid-c-arrays)
        for (int i = 0; i < count; ++i, onHere >>= 1U, onThere >>= 1U) {
            const auto first = hn::Set(kFloats, kFactors[onHere & 1U]);
            const auto second = hn::Set(kFloats, kFactors[onThere & 1U]);
            ((here[kVector] = hn::MulAdd(first, hn::Load(kFloats, all.row(i) + kVector * kWidth),
                                         here[kVector])),
             ...);
            ((there[kVector] = hn::MulAdd(second, hn::Load(kFloats, all.row(i) + kVector * kWidth),
                                          there[kVector])),
             ...);
        }
        (hn::Store(here[kVector], kFloats, out.row(r).data() + kVector * kWidth), ...);
        (hn::Store(there[kVector], kFloats, out.row(other).data() + kVector * kWidth), ...);
    }
}

// Four rows of some vectors each stay in registers. A last row stands in for those that are missing.
template <std::size_t... kVector>
HWY_NOINLINE void addWeightedPanel(std::index_sequence<kVector...> /*vectors*/,
                                   const Matrix& factors, Panel<const float> terms,
                                   Panel<float> sums) {
    const auto count = static_cast<std::size_t>(factors.columns());
    for (int first = 0; first < factors.rows(); first += 4) {
        const auto rowAt = [&](int place) { return std::min(first + place, factors.rows() - 1); };
        const std::array weights{factors.row(rowAt(0)).data(), factors.row(rowAt(1)).data(),
                                 factors.row(rowAt(2)).data(), factors.row(rowAt(3)).data()};
        const std::array results{sums.row(rowAt(0)), sums.row(rowAt(1)), sums.row(rowAt(2)),
                                 sums.row(rowAt(3))};
        // NOLINTBEGIN(*-avoid-c-arrays)
        hn::Vec<LineTag<float>> a[] = {hn::Load(kFloats, results[0] + kVector * kWidth)...};
        hn::Vec<LineTag<float>> b[] = {hn::Load(kFloats, results[1] + kVector * kWidth)...};
        hn::Vec<LineTag<float>> c[] = {hn::Load(kFloats, results[2] + kVector * kWidth)...};
        hn::Vec<LineTag<float>> d[] = {hn::Load(kFloats, results[3] + kVector * kWidth)...};
        for (std::size_t k = 0; k < count; ++k) {
            const hn::Vec<LineTag<float>> term[] = {
                hn::Load(kFloats, terms.row(k) + kVector * kWidth)...};
            ((a[kVector] = hn::MulAdd(hn::Set(kFloats, weights[0][k]), term[kVector], a[kVector])), ...);
            ((b[kVector] = hn::MulAdd(hn::Set(kFloats, weights[1][k]), term[kVector], b[kVector])), ...);
            ((c[kVector] = hn::MulAdd(hn::Set(kFloats, weights[2][k]), term[kVector], c[kVector])), ...);
            ((d[kVector] = hn::MulAdd(hn::Set(kFloats, weights[3][k]), term[kVector], d[kVector])), ...);
        }
        // NOLINTEND(*-avoid-c-arrays)
        (hn::Store(a[kVector], kFloats, results[0] + kVector * kWidth), ...);
        (hn::Store(b[kVector], kFloats, results[1] + kVector * kWidth), ...);
        (hn::Store(c[kVector], kFloats, results[2] + kVector * kWidth), ...);
        (hn::Store(d[kVector], kFloats, results[3] + kVector * kWidth), ...);
    }
}

}  // namespace

void addWeightedRows(const Matrix& factors, const Matrix& terms, int firstTerm, Matrix& out,
                     int firstRow, Range columns) {
    if (factors.rows() == 0 || factors.columns() == 0) return;
    forEachPanel<kLineVectors == 1 ? 4 : 1>(
        columns.begin / kLanes, std::min(columns.end, terms.paddedColumns()) / kLanes,
        [&](auto lines, int line) HWY_ATTR {
            const int column = line * kLanes;
            addWeightedPanel(std::make_index_sequence<lines() * kLineVectors>(), factors,
                             {terms.row(firstTerm).data() + column, terms.stride()},
                             {out.row(firstRow).data() + column, out.stride()});
        });
}

void sumRows(const UnitMatrix& selectors, const Matrix& terms, std::span<const float> start,
             Matrix& out, Range rows, Range columns) {
    if (terms.columns() <= kLanes && selectors.bits() > 0 && selectors.bits() <= kFewTerms) {
        sumFewTerms(std::make_index_sequence<kLineVectors>(), selectors, terms, start, out, rows);
        return;
    }
    // A block's sums for one panel stay in the second-level cache.
    constexpr int kBlock = 400;
    for (int first = rows.begin; first < rows.end; first += kBlock) {
        const Range block{first, first + std::min(kBlock, rows.end - first)};
        const Selection& selection = selectionOf(selectors, block);
        forEachPanel<kPanelLines>(
            columns.begin / kLanes, std::min(columns.end, terms.paddedColumns()) / kLanes,
            [&](auto lines, int line) HWY_ATTR {
                const int column = line * kLanes;
                const Panel<float> sums{out.row(first).data() + column, out.stride()};
                for (int r = 0; r < block.size(); ++r) {
                    for (std::size_t at = 0; at < lines() * kLanes; at += kWidth)
                        hn::Store(startAt(start, column + at), kFloats, sums.row(r) + at);
                }
                addPanel<float>(std::make_index_sequence<lines() * kLineVectors>(), selection,
                                {terms.row(0).data() + column, terms.stride()}, sums);
            });
    }
}

void sumRoundedRows(const UnitMatrix& selectors, const RoundedMatrix& terms,
                    std::span<const float> start, Matrix& out, Range rows, Range columns) {
    using Whole = RoundedMatrix::Whole;
    constexpr int kLine = RoundedMatrix::kLine;
    constexpr int kBlock = 128;
    constexpr hn::RebindToSigned<LineTag<float>> kWide;
    constexpr hn::Rebind<Whole, LineTag<float>> kNarrow;
    constexpr int kWidest = (kPanelLines + 1) * kLine;
    alignas(kLineBytes) std::array<Whole, kBlock * kWidest> scratch;  // NOLINT(*-member-init)
    const auto step = hn::Set(kFloats, terms.step());
    for (int first = rows.begin; first < rows.end; first += kBlock) {
        const Range block{first, first + std::min(kBlock, rows.end - first)};
        const Selection& selection = selectionOf(selectors, block);
        forEachPanel<kPanelLines>(
            columns.begin / kLine, std::min(columns.end, terms.paddedColumns()) / kLine,
            [&](auto lines, int line) HWY_ATTR {
                constexpr int kColumns = lines() * kLine;
                const int column = line * kLine;
                const std::int32_t* middles = terms.middles() + column;
                // Less its middle, each sum fits in 16 bits.
                const Panel<Whole> sums{scratch.data(), kColumns};
                for (int at = 0; at < kColumns; ++at)
                    sums.first[at] = static_cast<Whole>(-middles[at]);
                for (int r = 1; r < block.size(); ++r)
                    std::copy_n(sums.first, kColumns, sums.row(r));
                addPanel<Whole>(std::make_index_sequence<kColumns / kWidthOf<Whole>>(), selection,
                                {terms.row(0) + column, terms.stride()}, sums);
                const auto wanted =
                    static_cast<std::size_t>(std::min(kColumns, out.paddedColumns() - column));
                for (int r = 0; r < block.size(); ++r) {
                    float* const result = out.row(first + r).data() + column;
                    for (std::size_t at = 0; at < wanted; at += kWidth) {
                        const auto steps =
                            hn::Add(hn::PromoteTo(kWide, hn::Load(kNarrow, sums.row(r) + at)),
                                    hn::Load(kWide, middles + at));
                        hn::Store(hn::MulAdd(hn::ConvertTo(kFloats, steps), step,
                                             hn::Load(kFloats, start.data() + column + at)),
                                  kFloats, result + at);
                    }
                }
            });
    }
}

}  // namespace tempera::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tempera::kernels {

HWY_EXPORT(sumRows);
HWY_EXPORT(sumRoundedRows);
HWY_EXPORT(addWeightedRows);

void addWeightedRows(const Matrix& factors, const Matrix& terms, int firstTerm, Matrix& out,
                     int firstRow, Range columns) {
    HWY_DYNAMIC_DISPATCH(addWeightedRows)(factors, terms, firstTerm, out, firstRow, columns);
}

void sumRows(const UnitMatrix& selectors, const Matrix& terms, std::span<const float> start,
             Matrix& out, Range rows, Range columns) {
    HWY_DYNAMIC_DISPATCH(sumRows)(selectors, terms, start, out, rows, columns);
}

void sumRoundedRows(const UnitMatrix& selectors, const RoundedMatrix& terms,
                    std::span<const float> start, Matrix& out, Range rows, Range columns) {
    HWY_DYNAMIC_DISPATCH(sumRoundedRows)(selectors, terms, start, out, rows, columns);
}

}  // namespace tempera::kernels
#endif
