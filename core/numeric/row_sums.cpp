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
    std::uint64_t added;  // The others are subtracted.
    std::size_t row;
};

// What some rows take from each tile.
class Selection {
public:
    // A row with a state before it takes only the terms that differ.
    void gather(const UnitMatrix& selectors, Range rows, std::span<const std::uint64_t* const> before) {
        rows_ = static_cast<std::size_t>(rows.size());
        tiles_.resize(selectors.row(0).size());
        picks_.resize(tiles_.size() * rows_);
        const Panel<const std::uint64_t> words{selectors.row(rows.begin).data(), tiles_.size()};
        for (std::size_t index = 0; index < tiles_.size(); ++index) {
            Tile tile;
            Pick* const picks = &picks_[index * rows_];
            for (std::size_t row = 0, end = rows_; row < end; ++row) {
                const std::uint64_t on = words.row(row)[index];
                const std::uint64_t terms = before.empty() || !before[row] ? on : on ^ before[row][index];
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
const Selection& selectionOf(const UnitMatrix& selectors, Range rows, std::span<const std::uint64_t* const> before = {}) {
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
                    const auto sign = hn::Set(kTag, static_cast<T>(2 * (pick.added >> lowestBit(on) & 1U) - 1));
                    ((held[kVector] = hn::Add(held[kVector], hn::Mul(sign, hn::Load(kTag, term + kVector * kStep)))), ...);
                } else {
                    ((held[kVector] = hn::Add(held[kVector], hn::Load(kTag, term + kVector * kStep))), ...);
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

using Whole = WholeMatrix::Whole;
constexpr hn::RebindToSigned<LineTag<float>> kWide;
constexpr hn::Rebind<Whole, LineTag<float>> kNarrow;

// Rows of whole numbers are summed so many at a time.
constexpr int kWholeRows = WholeMatrix::kWidestPanel;
struct alignas(kLineBytes) WholeScratch : std::array<Whole, std::size_t{kWholeRows} * WholeMatrix::kWidestPanel> {};

HWY_INLINE void copyWholes(const Whole* from, std::size_t count, Whole* to) {
    constexpr LineTag<Whole> kTag;
    for (std::size_t at = 0; at < count; at += kWidthOf<Whole>) hn::Store(hn::Load(kTag, from + at), kTag, to + at);
}

// The sums are as wide as the panel.
template <bool kSubtracts>
void addWholePanel(const Selection& selection, const WholeMatrix& terms, int panel, Whole* sums) {
    const auto width = static_cast<std::size_t>(terms.panel(panel).size());
    forEachPanel<kPanelLines>(0, terms.panel(panel).size() / WholeMatrix::kLine, [&](auto lines, int line) HWY_ATTR {
        const int column = line * WholeMatrix::kLine;
        addPanel<Whole, kSubtracts>(std::make_index_sequence<lines() * kLineVectors>(), selection,
                                    {terms.rowIn(panel, 0) + column, width}, {sums + column, width});
    });
}

// Where many units are on, it is quicker to make all 16 sums of every four terms, and look them up
// (Arlazarov, Dinic, Kronrod and Faradzev 1970). No branch then depends on a state.
template <std::size_t... kVector>
HWY_NOINLINE void addByTables(std::index_sequence<kVector...> /*vectors*/, const UnitMatrix& selectors, Range rows,
                              Panel<const Whole> terms, Panel<Whole> sums) {
    constexpr LineTag<Whole> kTag;
    constexpr std::size_t kStep = kWidthOf<Whole>;
    constexpr std::size_t kColumns = sizeof...(kVector) * kStep;
    constexpr std::size_t kTerms = WholeMatrix::kLine;
    alignas(kLineBytes) std::array<Whole, kTerms / 4 * 16 * kColumns> tables;  // NOLINT(*-member-init)
    const Panel<const std::uint64_t> words{selectors.row(rows.begin).data(), selectors.row(0).size()};
    const auto count = static_cast<std::size_t>(selectors.bits());
    for (std::size_t first = 0; first < count; first += kTerms) {
        for (std::size_t place = 0; place < kTerms / 4 * sizeof...(kVector); ++place) {
            const std::size_t group = place / sizeof...(kVector);
            const std::size_t column = place % sizeof...(kVector) * kStep;
            hn::Vec<LineTag<Whole>> made[16] = {hn::Zero(kTag)};  // NOLINT(*-avoid-c-arrays)
#pragma GCC unroll 16
            for (std::size_t subset = 0; subset < 16; ++subset) {
                if (subset > 0) {
                    const Whole* term = terms.row(first + 4 * group + lowestBit(subset)) + column;
                    made[subset] = hn::Add(made[subset & (subset - 1)], hn::Load(kTag, term));
                }
                hn::Store(made[subset], kTag, &tables[(16 * group + subset) * kColumns + column]);
            }
        }
        for (std::size_t row = 0; row < static_cast<std::size_t>(rows.size()); ++row) {
            for (std::size_t at = 0; at < kColumns && row < kTerms && first + kTerms < count; at += kTerms)
                __builtin_prefetch(terms.row(first + kTerms + row) + at, 0, 2);
            // Scaled beforehand, so that a shift and a mask give each sum's place.
            constexpr std::size_t kBytes = kColumns * sizeof(Whole);
            const std::uint64_t places = (words.row(row)[first / kWordBits] >> first % kWordBits) * kBytes;
            Whole* const result = sums.row(row);
            hn::Vec<LineTag<Whole>> held[] = {hn::Load(kTag, result + kVector * kStep)...};  // NOLINT(*-avoid-c-arrays)
#pragma GCC unroll 8
            for (std::size_t group = 0; group < kTerms / 4; ++group) {
                const std::byte* place = reinterpret_cast<const std::byte*>(tables.data()) + (places >> 4 * group & 15 * kBytes);
                const Whole* sum = reinterpret_cast<const Whole*>(place) + 16 * group * kColumns;
                ((held[kVector] = hn::Add(held[kVector], hn::Load(kTag, sum + kVector * kStep))), ...);
            }
            (hn::Store(held[kVector], kTag, result + kVector * kStep), ...);
        }
    }
}

void addPanelByTables(const UnitMatrix& selectors, Range rows, const WholeMatrix& terms, int panel, Whole* sums) {
    const auto width = static_cast<std::size_t>(terms.panel(panel).size());
    forEachPanel<std::min(2, kPanelLines)>(0, terms.panel(panel).size() / WholeMatrix::kLine, [&](auto lines, int line) HWY_ATTR {
        const int column = line * WholeMatrix::kLine;
        addByTables(std::make_index_sequence<lines() * kLineVectors>(), selectors, rows,
                    {terms.rowIn(panel, 0) + column, width}, {sums + column, width});
    });
}

// The quickest way to the sums of some rows. All give the same numbers.
struct Plan {
    enum Way : std::uint8_t { Adding, Changing, Tables };

    Plan(const UnitMatrix& selectors, Range rows, const KeptSums* kept, std::uint64_t edition) {
        // In plain additions of a term.
        constexpr double kChangeCost = 1.4;
        double cost = 0;
        for (int row = rows.begin; row < rows.end; ++row) {
            const BitRow now = selectors.row(row);
            const BitRow last = kept && kept->editions[row] == edition ? kept->selectors.row(row) : BitRow();
            std::size_t on = 0;
            std::size_t changed = 0;
            for (const std::uint64_t word : now) on += hwy::PopCount(word);
            for (std::size_t word = 0; word < last.size(); ++word) changed += hwy::PopCount(now[word] ^ last[word]);
            const bool goesOn = !last.empty() && kChangeCost * static_cast<double>(changed) < static_cast<double>(on);
            cost += goesOn ? kChangeCost * static_cast<double>(changed) : static_cast<double>(on);
            if (!goesOn) continue;
            before[row - rows.begin] = last.data();
            way = Changing;
        }
        if (cost < 0.19 * selectors.bits() * (rows.size() + 27)) return;
        way = Tables;
        before = {};
    }

    Way way = Adding;
    std::array<const std::uint64_t*, kWholeRows> before{};  // The state that a row's sums go on from.
};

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
                    std::span<const float> start, Matrix& out, Range rows, Range columns, KeptSums* kept) {
    WholeScratch scratch;  // NOLINT(*-member-init)
    const auto step = hn::Set(kFloats, terms.step);
    const Range panels = terms.wholes.panelsIn(columns);
    for (int first = rows.begin; first < rows.end; first += kWholeRows) {
        const int count = std::min(kWholeRows, rows.end - first);
        const Range block{first, first + count};
        const Plan plan(selectors, block, kept, terms.edition);
        const Selection* selection = plan.way == Plan::Tables ? nullptr : &selectionOf(selectors, block, std::span(plan.before).first(plan.way == Plan::Changing ? count : 0));
        for (int panel = panels.begin; panel < panels.end; ++panel) {
            const auto [column, end] = terms.wholes.panel(panel);
            const auto width = static_cast<std::size_t>(end - column);
            const std::int32_t* const middles = terms.middles.data() + column;
            Whole* const sums = kept ? kept->sums.rowIn(panel, first) : scratch.data();
            // Less its middle, each sum fits in 16 bits.
            alignas(kLineBytes) std::array<Whole, WholeMatrix::kWidestPanel> none{};
            std::transform(middles, middles + width, none.begin(), [](int middle) { return static_cast<Whole>(-middle); });
            for (int r = 0; r < count; ++r) {
                if (!plan.before[r]) copyWholes(none.data(), width, sums + r * width);
            }
            if (selection) {
                (plan.way == Plan::Changing ? addWholePanel<true> : addWholePanel<false>)(*selection, terms.wholes, panel, sums);
            } else {
                addPanelByTables(selectors, block, terms.wholes, panel, sums);
            }
            const auto wanted = static_cast<std::size_t>(std::min(end, out.paddedColumns()) - column);
            const float* const starts = start.data() + column;
            for (int r = 0; r < count; ++r) {
                float* const result = out.row(first + r).data() + column;
                for (std::size_t at = 0; at < wanted; at += kWidth) {
                    const auto steps = hn::Add(hn::PromoteTo(kWide, hn::Load(kNarrow, sums + r * width + at)), hn::Load(kWide, middles + at));
                    hn::Store(hn::MulAdd(hn::ConvertTo(kFloats, steps), step, hn::Load(kFloats, starts + at)), kFloats, result + at);
                }
            }
        }
    }
}

void blendWholeRows(const UnitMatrix& selectors, const WholeMatrix& terms, Blend blend, Matrix& out, Range rows, Range columns) {
    WholeScratch sums;  // NOLINT(*-member-init)
    const auto keep = hn::Set(kFloats, blend.keep);
    const auto scale = hn::Set(kFloats, blend.scale);
    // A weight that only ever decays would become a slow subnormal number.
    const auto negligible = hn::Set(kFloats, 1e-30F);
    const Range panels = terms.panelsIn(columns);
    for (int first = rows.begin; first < rows.end; first += kWholeRows) {
        const int count = std::min(kWholeRows, rows.end - first);
        const Selection& selection = selectionOf(selectors, {first, first + count});
        for (int panel = panels.begin; panel < panels.end; ++panel) {
            const auto [column, end] = terms.panel(panel);
            const auto width = static_cast<std::size_t>(end - column);
            std::fill_n(sums.data(), count * width, 0);
            addWholePanel<false>(selection, terms, panel, sums.data());
            const auto wanted = static_cast<std::size_t>(std::min(end, out.paddedColumns()) - column);
            for (int r = 0; r < count; ++r) {
                float* const result = out.row(first + r).data() + column;
                const float* const coming = out.row(std::min(first + r + 4, out.rows() - 1)).data() + column;
                for (std::size_t at = 0; at < wanted; at += kLanes) __builtin_prefetch(coming + at, 1);
                for (std::size_t at = 0; at < wanted; at += kWidth) {
                    const auto sum = hn::ConvertTo(kFloats, hn::PromoteTo(kWide, hn::Load(kNarrow, sums.data() + r * width + at)));
                    const auto old = hn::Load(kFloats, result + at);
                    const auto left = hn::IfThenElseZero(hn::Gt(hn::Abs(old), negligible), old);
                    hn::Store(hn::MulAdd(sum, scale, hn::Mul(keep, left)), kFloats, result + at);
                }
            }
        }
    }
}

}  // namespace tempera::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tempera::kernels {

HWY_EXPORT(sumRows);
HWY_EXPORT(sumRoundedRows);
HWY_EXPORT(blendWholeRows);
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
                    std::span<const float> start, Matrix& out, Range rows, Range columns, KeptSums* kept) {
    HWY_DYNAMIC_DISPATCH(sumRoundedRows)(selectors, terms, start, out, rows, columns, kept);
}

void blendWholeRows(const UnitMatrix& selectors, const WholeMatrix& terms, Blend blend, Matrix& out, Range rows, Range columns) {
    HWY_DYNAMIC_DISPATCH(blendWholeRows)(selectors, terms, blend, out, rows, columns);
}

}  // namespace tempera::kernels
#endif
