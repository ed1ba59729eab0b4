#include "data/data_set.h"

#include <fmt/format.h>

#include "numeric/random.h"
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

BitMatrix someExamples(const BitMatrix& examples, int wanted, std::uint64_t seed) {
    const std::vector<int> order = Random({seed, Purpose::Split, 2}).permutation(examples.rows());
    BitMatrix chosen(wanted, examples.columns());
    for (int row = 0; row < wanted; ++row)
        chosen.setRow(row, examples.row(order[row % order.size()]));
    return chosen;
}

}  // namespace tempera
