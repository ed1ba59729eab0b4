#include "data/data_set.h"

#include <fmt/format.h>

#include "system/words.h"

namespace tempera {

std::string sizeInWords(const DataSummary& data) {
    const std::size_t classes = std::max(data.labelNames.size(), data.modeNames.size());
    return fmt::format("{} of {}{}.", counted(data.trainingExamples, "example"),
                       data.shape.rows > 1
                           ? fmt::format("{}x{} pixels", data.shape.rows, data.shape.columns)
                           : counted(data.shape.pixels(), "feature"),
                       classes > 1 ? fmt::format(", in {} classes", classes) : "");
}

Examples Examples::chosen(std::span<const int> rows) const {
    Examples part{BitMatrix(0, pixels.columns()), {}};
    for (const int row : rows) {
        part.pixels.append(pixels, {row, row + 1});
        if (!labels.empty()) part.labels.push_back(labels[row]);
    }
    return part;
}

}  // namespace tempera
