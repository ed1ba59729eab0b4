#pragma once

#include <cstdint>

#include "numeric/matrix.h"
#include "numeric/unit_matrix.h"

namespace tempera {

// Whole numbers of 16 bits: half the bytes of floats to read, and twice the additions in an
// instruction. Each panel of columns lies in one piece. Both sides are padded with zeros to whole
// lines.
class WholeMatrix {
public:
    using Whole = std::int16_t;
    static constexpr int kLine = kLineBytes / sizeof(Whole);
    static constexpr int kWidestPanel = kStripColumns + kLine;

    WholeMatrix() = default;
    WholeMatrix(int rows, int columns)
        : rows_(padded(rows)),
          columns_(padded(columns)),
          values_(std::size_t{1} * rows_ * columns_) {}

    int paddedRows() const { return rows_; }
    int paddedColumns() const { return columns_; }

    // A last single line joins the panel before it.
    int panels() const { return std::max(1, divideRoundingUp(columns_ - kLine, kStripColumns)); }
    Range panel(int index) const {
        return {index * kStripColumns,
                index + 1 == panels() ? columns_ : (index + 1) * kStripColumns};
    }
    // The columns must be whole strips.
    Range panelsIn(Range columns) const {
        return {columns.begin / kStripColumns, std::min(panels(), columns.end / kStripColumns)};
    }

    // The next row of its panel follows it.
    Whole* rowIn(int index, int row) { return values_.data() + place(index, row); }
    const Whole* rowIn(int index, int row) const { return values_.data() + place(index, row); }
    Whole operator()(int row, int column) const {
        const int index = std::min(column / kStripColumns, panels() - 1);
        return rowIn(index, row)[column - panel(index).begin];
    }

private:
    static int padded(int count) { return divideRoundingUp(count, kLine) * kLine; }
    std::size_t place(int index, std::size_t row) const {
        return std::size_t{1} * panel(index).begin * rows_ + row * panel(index).size();
    }

    int rows_ = 0;
    int columns_ = 0;
    std::vector<Whole, LineAllocator<Whole>> values_;
};

// A matrix in whole multiples of one step. Sums of its rows wrap around on the way. They are exact
// in the end, as long as each lies within 2^15 steps of its column's middle.
struct RoundedMatrix {
    RoundedMatrix() = default;
    RoundedMatrix(int rows, int columns) : wholes(rows, columns), middles(wholes.paddedColumns()) {}

    WholeMatrix wholes;
    float step = 1;
    std::vector<std::int32_t, LineAllocator<std::int32_t>> middles;
    std::uint64_t edition = 0;  // No other values have it, unless it is zero.
};

// The last sums of rows that each of some chains asked for. Few units change in a sweep, so the
// next sums are quicker to find from these, and being whole numbers they come out the same.
struct KeptSums {
    KeptSums() = default;
    KeptSums(int rows, int terms, int columns)
        : sums(rows, columns), selectors(rows, terms), editions(rows) {}

    // To be called once all columns of these rows have been summed.
    void confirm(const UnitMatrix& summed, const RoundedMatrix& terms, Range rows) {
        for (int row = rows.begin; row < rows.end; ++row) {
            selectors.setRow(row, summed[row]);
            editions[row] = terms.edition;
        }
    }

    WholeMatrix sums;
    UnitMatrix selectors;
    std::vector<std::uint64_t> editions;
};

}  // namespace tempera
