#pragma once

#include <span>

#include "numeric/rounded_matrix.h"

// Turning floats into a WholeMatrix, a tile at a time. The rules of kernels.h hold here too.
namespace tempera::kernels {

// Where a panel of a matrix crosses a panel of its transpose.
struct Tile {
    int down = 0;    // The transpose's panel, which is some rows here.
    int across = 0;  // The matrix's own.
};

// Writes values / step, to the nearest whole number that fits, both ways round.
void roundTile(const Matrix& values, float step, Tile tile, WholeMatrix& out,
               WholeMatrix& transposed);

// For each column of a panel, over these rows: the sum of the positive entries, and of the sizes of
// all. The second is kTooLarge if it is that or more, or if an entry may not have fitted.
inline constexpr int kTooLarge = 65'535;
void measureColumns(const WholeMatrix& matrix, Range rows, int panel, std::uint16_t* positives,
                    std::uint16_t* sizes);

}  // namespace tempera::kernels
