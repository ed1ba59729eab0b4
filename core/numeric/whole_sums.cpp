#include <algorithm>
#include <array>

#include "numeric/row_sums.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/whole_sums.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "numeric/add_panel-inl.h"

// The sums of row_sums.h that are in 16 bits.
HWY_BEFORE_NAMESPACE();
namespace tempera::kernels::HWY_NAMESPACE {
namespace {

using Whole = WholeMatrix::Whole;
constexpr std::size_t kWholeVectors = WholeMatrix::kLine / kWidthOf<Whole>;  // In a line.
constexpr hn::RebindToSigned<LineTag<float>> kWide;
constexpr hn::Rebind<Whole, LineTag<float>> kNarrow;

// Rows of whole numbers are summed so many at a time.
constexpr int kWholeRows = WholeMatrix::kWidestPanel;
struct alignas(kLineBytes) WholeScratch
    : std::array<Whole, std::size_t{kWholeRows} * WholeMatrix::kWidestPanel> {};

HWY_INLINE void copyWholes(const Whole* from, std::size_t count, Whole* to) {
    constexpr LineTag<Whole> kTag;
    for (std::size_t at = 0; at < count; at += kWidthOf<Whole>)
        hn::Store(hn::Load(kTag, from + at), kTag, to + at);
}

// The sums are as wide as the panel.
template <bool kSubtracts>
void addWholePanel(const Selection& selection, const WholeMatrix& terms, int panel, Whole* sums) {
    const auto width = static_cast<std::size_t>(terms.panel(panel).size());
    forEachPanel<kPanelLines>(
        0, terms.panel(panel).size() / WholeMatrix::kLine, [&](auto lines, int line) HWY_ATTR {
            const int column = line * WholeMatrix::kLine;
            addPanel<Whole, kSubtracts>(std::make_index_sequence<lines() * kWholeVectors>(),
                                        selection, {terms.rowIn(panel, 0) + column, width},
                                        {sums + column, width});
        });
}

// Where many units are on, it is quicker to make all 16 sums of every four terms, and look them up
// (Arlazarov, Dinic, Kronrod and Faradzev 1970). No branch then depends on a state.
template <std::size_t... kVector>
HWY_NOINLINE void addByTables(std::index_sequence<kVector...> /*vectors*/,
                              const UnitMatrix& selectors, Range rows, Panel<const Whole> terms,
                              Panel<Whole> sums) {
    constexpr LineTag<Whole> kTag;
    constexpr std::size_t kStep = kWidthOf<Whole>;
    constexpr std::size_t kColumns = sizeof...(kVector) * kStep;
    constexpr std::size_t kTerms = WholeMatrix::kLine;
    // NOLINTNEXTLINE(*-member-init)
    alignas(kLineBytes) std::array<Whole, kTerms / 4 * 16 * kColumns> tables;
    const Panel<const std::uint64_t> words{selectors.row(rows.begin).data(),
                                           selectors.row(0).size()};
    const auto count = static_cast<std::size_t>(selectors.bits());
    const auto chains = static_cast<std::size_t>(rows.size());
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
        for (std::size_t row = 0; row < chains; ++row) {
            for (std::size_t at = 0; at < kColumns && row < kTerms && first + kTerms < count;
                 at += kTerms)
                __builtin_prefetch(terms.row(first + kTerms + row) + at, 0, 2);
            // Scaled beforehand, so that a shift and a mask give each sum's place.
            constexpr std::size_t kBytes = kColumns * sizeof(Whole);
            const std::uint64_t places =
                (words.row(row)[first / kWordBits] >> first % kWordBits) * kBytes;
            Whole* const result = sums.row(row);
            // NOLINTNEXTLINE(*-avoid-c-arrays)
            hn::Vec<LineTag<Whole>> held[] = {hn::Load(kTag, result + kVector * kStep)...};
#pragma GCC unroll 8
            for (std::size_t group = 0; group < kTerms / 4; ++group) {
                const std::byte* place = reinterpret_cast<const std::byte*>(tables.data()) +
                                         (places >> 4 * group & 15 * kBytes);
                const Whole* sum = reinterpret_cast<const Whole*>(place) + 16 * group * kColumns;
                ((held[kVector] = hn::Add(held[kVector], hn::Load(kTag, sum + kVector * kStep))),
                 ...);
            }
            (hn::Store(held[kVector], kTag, result + kVector * kStep), ...);
        }
    }
}

void addPanelByTables(const UnitMatrix& selectors, Range rows, const WholeMatrix& terms, int panel,
                      Whole* sums) {
    const auto width = static_cast<std::size_t>(terms.panel(panel).size());
    forEachPanel<std::min(2, kPanelLines)>(
        0, terms.panel(panel).size() / WholeMatrix::kLine, [&](auto lines, int line) HWY_ATTR {
            const int column = line * WholeMatrix::kLine;
            addByTables(std::make_index_sequence<lines() * kWholeVectors>(), selectors, rows,
                        {terms.rowIn(panel, 0) + column, width}, {sums + column, width});
        });
}

// Turns a panel's sums, which are in steps and less their middles, into floats.
void writeInputs(const RoundedMatrix& terms, int panel, const Whole* sums,
                 std::span<const float> start, Matrix& out, Range rows) {
    const auto [column, end] = terms.wholes.panel(panel);
    const auto wanted = static_cast<std::size_t>(std::min(end, out.paddedColumns()) - column);
    const auto step = hn::Set(kFloats, terms.step);
    const std::int32_t* const middles = terms.middles.data() + column;
    const float* const starts = start.data() + column;
    for (int r = rows.begin; r < rows.end; ++r, sums += end - column) {
        float* const result = out.row(r).data() + column;
        for (std::size_t at = 0; at < wanted; at += kWidth) {
            const auto steps = hn::Add(hn::PromoteTo(kWide, hn::Load(kNarrow, sums + at)),
                                       hn::Load(kWide, middles + at));
            hn::Store(
                hn::MulAdd(hn::ConvertTo(kFloats, steps), step, hn::Load(kFloats, starts + at)),
                kFloats, result + at);
        }
    }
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
            const BitRow last =
                kept && kept->editions[row] == edition ? kept->selectors.row(row) : BitRow();
            std::size_t on = 0;
            std::size_t changed = 0;
            for (const std::uint64_t word : now) on += hwy::PopCount(word);
            for (std::size_t word = 0; word < last.size(); ++word)
                changed += hwy::PopCount(now[word] ^ last[word]);
            const bool goesOn = !last.empty() && kChangeCost * static_cast<double>(changed) <
                                                     static_cast<double>(on);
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
    std::array<const std::uint64_t*, kWholeRows>
        before{};  // The state that a row's sums go on from.
};

}  // namespace

void sumRoundedRows(const UnitMatrix& selectors, const RoundedMatrix& terms,
                    std::span<const float> start, Matrix& out, Range rows, Range columns,
                    KeptSums* kept) {
    WholeScratch scratch;  // NOLINT(*-member-init)
    const Range panels = terms.wholes.panelsIn(columns);
    for (int first = rows.begin; first < rows.end; first += kWholeRows) {
        const int count = std::min(kWholeRows, rows.end - first);
        const Range block{first, first + count};
        const Plan plan(selectors, block, kept, terms.edition);
        const Selection* selection =
            plan.way == Plan::Tables
                ? nullptr
                : &selectionOf(
                      selectors, block,
                      std::span(plan.before).first(plan.way == Plan::Changing ? count : 0));
        for (int panel = panels.begin; panel < panels.end; ++panel) {
            const auto [column, end] = terms.wholes.panel(panel);
            const auto width = static_cast<std::size_t>(end - column);
            const std::int32_t* const middles = terms.middles.data() + column;
            Whole* const sums = kept ? kept->sums.rowIn(panel, first) : scratch.data();
            // Less its middle, each sum fits in 16 bits.
            alignas(kLineBytes) std::array<Whole, WholeMatrix::kWidestPanel> none{};
            std::transform(middles, middles + width, none.begin(),
                           [](int middle) { return static_cast<Whole>(-middle); });
            for (int r = 0; r < count; ++r) {
                if (!plan.before[r]) copyWholes(none.data(), width, sums + r * width);
            }
            if (selection) {
                (plan.way == Plan::Changing
                     ? addWholePanel<true>
                     : addWholePanel<false>)(*selection, terms.wholes, panel, sums);
            } else {
                addPanelByTables(selectors, block, terms.wholes, panel, sums);
            }
            writeInputs(terms, panel, sums, start, out, block);
        }
    }
}

void blendWholeRows(const UnitMatrix& selectors, const WholeMatrix& terms, Blend blend, Matrix& out,
                    Range rows, Range columns) {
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
            const auto wanted =
                static_cast<std::size_t>(std::min(end, out.paddedColumns()) - column);
            for (int r = 0; r < count; ++r) {
                float* const result = out.row(first + r).data() + column;
                const float* const coming =
                    out.row(std::min(first + r + 4, out.rows() - 1)).data() + column;
                for (std::size_t at = 0; at < wanted; at += kLanes)
                    __builtin_prefetch(coming + at, 1);
                for (std::size_t at = 0; at < wanted; at += kWidth) {
                    const auto sum = hn::ConvertTo(
                        kFloats,
                        hn::PromoteTo(kWide, hn::Load(kNarrow, sums.data() + r * width + at)));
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

HWY_EXPORT(sumRoundedRows);
HWY_EXPORT(blendWholeRows);

void sumRoundedRows(const UnitMatrix& selectors, const RoundedMatrix& terms,
                    std::span<const float> start, Matrix& out, Range rows, Range columns,
                    KeptSums* kept) {
    HWY_DYNAMIC_DISPATCH(sumRoundedRows)(selectors, terms, start, out, rows, columns, kept);
}

void blendWholeRows(const UnitMatrix& selectors, const WholeMatrix& terms, Blend blend, Matrix& out,
                    Range rows, Range columns) {
    HWY_DYNAMIC_DISPATCH(blendWholeRows)(selectors, terms, blend, out, rows, columns);
}

}  // namespace tempera::kernels
#endif
