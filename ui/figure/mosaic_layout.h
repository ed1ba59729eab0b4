#pragma once

#include <vector>

#include "figure/canvas.h"

namespace tempera {

struct Tile {
    int image = 0;
    QRectF area;
};

struct PlacedMosaic {
    QRectF heading;
    bool beside = false;  // The heading is left of the images, with no room for its remark.
    std::vector<Tile> tiles;
};

// Stacks the blocks, all mosaics, with images of the one size that fills the box best.
std::vector<PlacedMosaic> placeMosaics(const Canvas& canvas, const QRectF& box,
                                       const std::vector<Block>& blocks);

void drawMosaic(const Canvas& canvas, const Mosaic& mosaic, const std::vector<Tile>& tiles);

}  // namespace tempera
