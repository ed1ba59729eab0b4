#include "numeric/row_sums.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/row_sums.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "numeric/add_panel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tempera::kernels::HWY_NAMESPACE {
namespace {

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

// So many rows of a panel stay in registers: enough to hide the latency of a multiplication.
constexpr int kWeightedRows = kLineVectors <= 2 || HWY_ARCH_ARM ? 6 : 2;

// A last row stands in for those that are missing.
template <std::size_t... kCell>
HWY_NOINLINE void addWeightedPanel(std::index_sequence<kCell...> /*cells*/, const Matrix& factors,
                                   Panel<const float> terms, Panel<float> sums) {
    constexpr std::size_t kVectors = sizeof...(kCell) / kWeightedRows;
    const auto count = static_cast<std::size_t>(factors.columns());
    for (int first = 0; first < factors.rows(); first += kWeightedRows) {
        const auto rowOf = [&](std::size_t cell) {
            return std::min(first + static_cast<int>(cell / kVectors), factors.rows() - 1);
        };
        const std::array weights{factors.row(rowOf(kCell)).data()...};
        const std::array results{(sums.row(rowOf(kCell)) + kCell % kVectors * kWidth)...};
        // NOLINTNEXTLINE(*-avoid-c-arrays)
        hn::Vec<LineTag<float>> held[] = {hn::Load(kFloats, results[kCell])...};
#pragma GCC unroll 2
        for (std::size_t k = 0; k < count; ++k) {
            ((held[kCell] = hn::MulAdd(hn::Set(kFloats, weights[kCell][k]),
                                       hn::Load(kFloats, terms.row(k) + kCell % kVectors * kWidth),
                                       held[kCell])),
             ...);
        }
        (hn::Store(held[kCell], kFloats, results[kCell]), ...);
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
            Panel<const float> panel{terms.row(firstTerm).data() + column, terms.stride()};
            // In one piece, the processor foresees what will be read.
            constexpr std::size_t kColumns = lines() * kLanes;
            thread_local std::vector<float, LineAllocator<float>> packed;
            if (factors.rows() > 16) {
                packed.resize(std::max(packed.size(), factors.columns() * kColumns));
                for (int k = 0; k < factors.columns(); ++k) {
                    for (std::size_t at = 0; at < kColumns; at += kWidth)
                        hn::Store(hn::Load(kFloats, panel.row(k) + at), kFloats,
                                  &packed[k * kColumns + at]);
                }
                panel = {packed.data(), kColumns};
            }
            addWeightedPanel(std::make_index_sequence<kWeightedRows * lines() * kLineVectors>(),
                             factors, panel, {out.row(firstRow).data() + column, out.stride()});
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

}  // namespace tempera::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tempera::kernels {

HWY_EXPORT(sumRows);
HWY_EXPORT(addWeightedRows);

void addWeightedRows(const Matrix& factors, const Matrix& terms, int firstTerm, Matrix& out,
                     int firstRow, Range columns) {
    HWY_DYNAMIC_DISPATCH(addWeightedRows)(factors, terms, firstTerm, out, firstRow, columns);
}

void sumRows(const UnitMatrix& selectors, const Matrix& terms, std::span<const float> start,
             Matrix& out, Range rows, Range columns) {
    HWY_DYNAMIC_DISPATCH(sumRows)(selectors, terms, start, out, rows, columns);
}

}  // namespace tempera::kernels
#endif
