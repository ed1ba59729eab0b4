#include "data/decoder.h"

#include <fmt/format.h>

#include <cmath>

#include "formats/tables/text_cells.h"

namespace tempera {
namespace {

float placeAmongValues(const Decoder::Column& column, std::span<const float> levels) {
    const auto own = levels.subspan(column.units.begin, column.units.size());
    if (own.size() < column.numbers.size()) return own[0] > 0.5F ? 1 : 0;
    return static_cast<float>(std::ranges::max_element(own) - own.begin());
}

}  // namespace

Decoder::Decoder(const Encoding& encoding)
    : scale_(encoding.scale), isAlignment_(encoding.isAlignment) {
    const std::vector<std::string> unitNames = encoding.unitNames();
    int next = 0;
    const auto add = [&](int feature, int units) -> Column& {
        next += units;
        return columns_.emplace_back(
            Column{unitNames.empty() ? fmt::format("pixel{}", feature) : encoding.nameOf(feature),
                   feature,
                   {next - units, next}});
    };
    for (const Encoding::Unit& unit : encoding.units) {
        Column& column = add(unit.feature, 1);
        column.isCut = !scale_;
        if (column.isCut) column.name = unitNames[column.units.begin];
        column.offset = scale_.value_or(GreyScale()).off;
        column.factor = scale_.value_or(GreyScale()).on - column.offset;
    }
    for (const Encoding::Category& category : encoding.categories) {
        Column& column = add(category.feature, category.units());
        if (!category.areNumbers) column.words = category.values;
        for (const std::string& value : category.values) {
            column.numbers.push_back(category.areNumbers
                                         ? static_cast<float>(*numberIn(value))
                                         : static_cast<float>(column.numbers.size()));
        }
    }
    for (const auto& [feature, by, isWhole] : encoding.measures) {
        Column& column = add(feature, 1);
        column.offset = by.mean;
        column.factor = by.sd;
        column.isReal = true;
        if (isWhole) wholeFeatures_.insert(feature);
    }
    for (Column& column : columns_) {
        if (encoding.ones.contains(column.feature))
            column.truths = truthWordsOf(encoding.ones.at(column.feature));
    }
    std::ranges::sort(columns_, {}, [](const Column& column) {
        return std::pair(column.feature, column.units.begin);
    });
}

std::vector<Decoder::Column> Decoder::columnsToWrite(bool areMeans) const {
    std::vector<Column> columns = columns_;
    for (Column& column : columns) {
        if (areMeans || column.isReal) column.truths.reset();
        column.isRounded = !areMeans && wholeFeatures_.contains(column.feature);
    }
    return columns;
}

std::shared_ptr<const Decoder> Decoder::of(const DataSummary& data) {
    if (data.encoding.empty())
        return std::make_shared<const Decoder>(
            plainEncoding(data.bottomShape(), data.bottomUnits()));
    thread_local std::pair<Names, std::shared_ptr<const Decoder>> last;
    if (last.first != data.encoding)
        last = {data.encoding, std::make_shared<const Decoder>(parseEncoding(data.encoding[0]))};
    return last.second;
}

float Decoder::valueOf(const Column& column, std::span<const float> levels) {
    const float level = levels[column.units.begin];
    if (column.numbers.empty()) {
        const double value = column.offset + column.factor * level;
        // Adding zero turns -0 into 0.
        return static_cast<float>(column.isRounded ? std::round(value) + 0.0 : value);
    }
    if (column.words.empty() && column.units.size() < std::ssize(column.numbers))
        return std::lerp(column.numbers[0], column.numbers[1], level);
    return column.numbers[static_cast<std::size_t>(placeAmongValues(column, levels))];
}

std::string Decoder::textOf(const Column& column, float value, int digits) {
    if (!column.words.empty()) return column.words[static_cast<std::size_t>(value)];
    if (column.truths && !column.isReal && (value == 0 || value == 1))
        return (*column.truths)[value == 1 ? 1 : 0];
    // Standardising and undoing it leaves a zero this far off.
    if (std::abs(value) < 1e-6 * std::abs(column.offset)) return "0";
    const bool isLarge = std::abs(value) >= std::pow(10, digits - 1) && std::abs(value) < 1e9;
    return isLarge ? fmt::format("{:.0f}", value) : fmt::format("{:.{}g}", value, digits);
}

float Decoder::shadeOf(const Column& column, std::span<const float> levels) const {
    const float level = levels[column.units.begin];
    if (column.isReal) {
        return scale_ ? scale_->levelOf(valueOf(column, levels))
                      : GreyScale{-2.5, 2.5}.levelOf(level);
    }
    if (column.units.size() == 1) return level;
    return placeAmongValues(column, levels) / static_cast<float>(column.units.size() - 1);
}

void Decoder::greyOf(std::span<const float> levels, std::span<float> grey) const {
    for (const Column& column : columns_) grey[column.units.begin] = shadeOf(column, levels);
}

void Decoder::levelsOfGrey(std::span<const float> grey, std::span<float> levels) const {
    const GreyScale scale = scale_.value_or(GreyScale());
    for (const Column& column : columns_) {
        const float value = std::lerp(scale.off, scale.on, grey[column.units.begin]);
        levels[column.units.begin] = static_cast<float>((value - column.offset) / column.factor);
    }
}

}  // namespace tempera
