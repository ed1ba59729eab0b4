#include "data/data_set.h"

#include <fmt/format.h>

#include "data/binarize.h"
#include "system/words.h"

namespace tempera {

ImageShape squareOrRow(int pixels) {
    const auto side = static_cast<int>(std::lround(std::sqrt(pixels)));
    return side * side == pixels ? ImageShape{side, side} : ImageShape{1, pixels};
}

std::string sizeInWords(const DataSummary& data) {
    const std::size_t classes = std::max(data.labelNames.size(), data.modeNames.size());
    std::string each = data.units.isBinary() ? counted(data.shape.pixels(), "feature")
                                             : typesInWords(data.shape.pixels(), data.units);
    if (data.shape.rows > 1)
        each = fmt::format("{}x{} pixels", data.shape.rows, data.shape.columns);
    return fmt::format("{} of {}{}.", counted(data.trainingExamples, "example"), each,
                       classes > 1 ? fmt::format(", in {} classes", classes) : "");
}

std::string typesInWords(int units, const UnitLayout& layout) {
    std::vector<std::pair<std::int64_t, const char*>> counts{
        {layout.binaryOf(units), "binary"},
        {std::ssize(layout.siteSizes()), "categorical"},
        {layout.reals(), "Gaussian"}};
    std::erase_if(counts, [](const auto& count) { return count.first == 0; });
    std::string words;
    for (std::size_t left = counts.size(); const auto& [count, type] : counts) {
        words += fmt::format("{} {}", withCommas(count), type);
        if (--left > 0) words += left > 1 ? ", " : " and ";
    }
    return words + (counts.size() == 1 && counts[0].first == 1 ? " column" : " columns");
}

void Examples::readLevels(int row, std::span<float> levels) const {
    std::ranges::fill(levels, 0.F);
    forEachValue(pixels[row], [&](int unit, float value) { levels[unit] = value; });
    if (grey.empty()) return;
    std::ranges::transform(greyOf(row), levels.begin(),
                           [](float level) { return level * (1.F / kWhite); });
}

Examples Examples::chosen(std::span<const int> rows) const {
    Examples part{.pixels = pixels.blank(0), .isRedrawn = isRedrawn, .boundOffset = boundOffset};
    for (const int row : rows) {
        part.pixels.append(pixels, {row, row + 1});
        if (!labels.empty()) part.labels.push_back(labels[row]);
        if (!weights.empty()) part.weights.push_back(weights[row]);
        if (!grey.empty())
            part.grey.insert(part.grey.end(), greyOf(row).begin(), greyOf(row).end());
    }
    return part;
}

std::vector<int> Examples::shuffledByWeight(Random random) const {
    std::vector<int> order = random.permutation(size());
    if (weights.empty()) return order;
    // Systematic resampling: evenly spaced marks on the sum of the weights.
    const double spacing = std::accumulate(weights.begin(), weights.end(), 0.0) / size();
    double mark = random.uniform() * spacing;
    double reached = weights[0];
    std::vector<int> rows(order.size());
    for (int row = 0; const int place : order) {
        while (reached < mark && row + 1 < size()) reached += weights[++row];
        rows[place] = row;
        mark += spacing;
    }
    return rows;
}

UnitMatrix Examples::typical(int most) const {
    const std::vector<int> order = shuffledByWeight(Random({0, Purpose::Split, 1}));
    UnitMatrix rows = pixels.blank(std::min(most, size()));
    for (int row = 0; row < rows.rows(); ++row) rows.setRow(row, pixels[order[row]]);
    return rows;
}

UnitMatrix someExamples(const UnitMatrix& examples, int wanted, std::uint64_t seed) {
    const std::vector<int> order = Random({seed, Purpose::Split, 2}).permutation(examples.rows());
    UnitMatrix chosen = examples.blank(wanted);
    for (int row = 0; row < wanted; ++row) chosen.setRow(row, examples[order[row % order.size()]]);
    return chosen;
}

}  // namespace tempera
