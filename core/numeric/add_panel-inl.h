// The loop that sums chosen rows, of floats or of whole numbers. Highway includes this once for
// each instruction set.
#if defined(TEMPERA_ADD_PANEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TEMPERA_ADD_PANEL_INL_H
#undef TEMPERA_ADD_PANEL_INL_H
#else
#define TEMPERA_ADD_PANEL_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <utility>
#include <vector>

#include "numeric/matrix.h"
#include "numeric/unit_matrix.h"

HWY_BEFORE_NAMESPACE();
namespace tempera::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Vectors of at most a cache line.
template <class T>
using LineTag = hn::CappedTag<T, kLineBytes / sizeof(T)>;
template <class T>
constexpr std::size_t kWidthOf = hn::MaxLanes(LineTag<T>());

inline constexpr LineTag<float> kFloats;
inline constexpr std::size_t kWidth = kWidthOf<float>;
inline constexpr std::size_t kLineVectors = kLanes / kWidth;
inline constexpr int kPanelLines = kLineVectors <= 2 ? 4 : (kLineVectors == 4 ? 2 : 1);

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
    std::uint64_t added;  // The others are subtracted.
    std::size_t row;
};

// What some rows take from each tile.
class Selection {
public:
    // A row with a state before it takes only the terms that differ.
    void gather(const UnitMatrix& selectors, Range rows,
                std::span<const std::uint64_t* const> before) {
        rows_ = static_cast<std::size_t>(rows.size());
        tiles_.resize(selectors.row(0).size());
        picks_.resize(tiles_.size() * rows_);
        const Panel<const std::uint64_t> words{selectors.row(rows.begin).data(), tiles_.size()};
        for (std::size_t index = 0; index < tiles_.size(); ++index) {
            Tile tile;
            Pick* const picks = &picks_[index * rows_];
            for (std::size_t row = 0, end = rows_; row < end; ++row) {
                const std::uint64_t on = words.row(row)[index];
                const std::uint64_t terms =
                    before.empty() || !before[row] ? on : on ^ before[row][index];
                picks[tile.picks] = {terms, on, row};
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
inline const Selection& selectionOf(const UnitMatrix& selectors, Range rows,
                                    std::span<const std::uint64_t* const> before = {}) {
    thread_local Selection selection;
    selection.gather(selectors, rows, before);
    return selection;
}

// Adds the selected terms to the sums, a tile at a time. When enough rows share a tile, it is first
// copied to where it lies in one piece in the first-level cache. The next is fetched meanwhile.
template <class T, bool kSubtracts = false, std::size_t... kVector>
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
                if constexpr (kSubtracts) {
                    // A second loop would cost a second mispredicted end.
                    const auto sign =
                        hn::Set(kTag, static_cast<T>(2 * (pick.added >> lowestBit(on) & 1U) - 1));
                    ((held[kVector] = hn::Add(
                          held[kVector], hn::Mul(sign, hn::Load(kTag, term + kVector * kStep)))),
                     ...);
                } else {
                    ((held[kVector] =
                          hn::Add(held[kVector], hn::Load(kTag, term + kVector * kStep))),
                     ...);
                }
            }
            (hn::Store(held[kVector], kTag, result + kVector * kStep), ...);
        }
    };
    for (std::size_t index = 0; index < selection.tiles(); ++index) {
        const Panel<const T> tile{terms.row(index * kWordBits), terms.stride};
        if (tile.stride == kColumns) {
            addTile(index, tile.first, std::integral_constant<std::size_t, kColumns>());
            continue;
        }
        if (selection.picks(index).size() < kWorthCopying) {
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

}  // namespace tempera::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
