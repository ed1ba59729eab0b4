#include "data/data_set.h"

namespace tempera {

Examples Examples::chosen(std::span<const int> rows) const {
    Examples part{BitMatrix(0, pixels.columns()), {}};
    for (const int row : rows) {
        part.pixels.append(pixels, {row, row + 1});
        if (!labels.empty()) part.labels.push_back(labels[row]);
    }
    return part;
}

}  // namespace tempera
