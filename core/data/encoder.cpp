#include "data/encoder.h"

#include <fmt/ranges.h>

#include <cmath>

#include "data/guesses/column_roles.h"
#include "formats/tables/text_cells.h"

namespace tempera {

Encoder::Encoder(Encoding encoding)
    : encoding_(std::move(encoding)), codes_(encoding_.features.size()) {
    const auto learn = [&](int feature, const std::string& word) {
        return codes_[feature].try_emplace(word, codes_[feature].size()).first->second;
    };
    // From here on, a word's unit is on for the code in `lastOff`.
    for (Encoding::Unit& unit : encoding_.units) {
        if (!unit.word.empty()) unit.lastOff = learn(unit.feature, unit.word);
    }
    for (const Encoding::Category& category : encoding_.categories) {
        std::vector<float>& numbers = numbers_.emplace_back();
        for (const std::string& value : category.values) {
            numbers.push_back(category.areNumbers ? static_cast<float>(*numberIn(value))
                                                  : learn(category.feature, value));
        }
    }
}

float Encoder::codeOf(int feature, const std::string& word) const {
    const auto known = codes_[feature].find(word);
    return known == codes_[feature].end() ? kUnknown : known->second;
}

std::optional<int> Encoder::encode(std::span<const float> values, std::span<float> levels) const {
    auto level = levels.begin();
    if (const std::optional<GreyScale> scale = encoding_.scale) {
        for (const Encoding::Unit& unit : encoding_.units)
            *level++ = scale->levelOf(values[unit.feature]);
    } else {
        for (const Encoding::Unit& unit : encoding_.units) {
            const float value = values[unit.feature];
            const bool isOn = unit.word.empty() ? value > unit.lastOff : value == unit.lastOff;
            *level++ = std::isnan(value) ? value : static_cast<float>(isOn);
        }
    }
    for (auto numbers = numbers_.begin(); const Encoding::Category& each : encoding_.categories) {
        const float value = values[each.feature];
        if (!std::isnan(value) && std::ranges::count(*numbers, value) == 0) return each.feature;
        for (const float known : std::span(*numbers++).subspan(each.isBit ? 1 : 0))
            *level++ = std::isnan(value) ? value : static_cast<float>(value == known);
    }
    for (const auto& [feature, by, isWhole] : encoding_.measures)
        *level++ = static_cast<float>((values[feature] - by.mean) / by.sd);
    return std::nullopt;
}

std::string Encoder::aboutUnknown(int feature) const {
    const auto category =
        std::ranges::find(encoding_.categories, feature, &Encoding::Category::feature);
    const std::span<const std::string> known = category->values;
    const std::size_t shown =
        encoding_.isAlignment ? known.size() : std::min<std::size_t>(10, known.size());
    return fmt::format(
        "is not among the {} that the model knows there: {:.400}{}",
        encoding_.isAlignment ? "letters" : "values",
        fmt::format("{}", fmt::join(known.first(shown), encoding_.isAlignment ? "" : ", ")),
        shown < known.size() ? fmt::format(" and {} more", known.size() - shown) : "");
}

EncodedTable::EncodedTable(const Encoder& encoder, const NumberTable& table,
                           std::vector<int> columns)
    : encoder_(&encoder),
      table_(&table),
      columns_(std::move(columns)),
      row_(table.columns()),
      values_(columns_.size()) {
    for (int feature = 0; feature < std::ssize(columns_); ++feature) {
        const auto words = table.words.find(columns_[feature]);
        if (words == table.words.end()) continue;
        for (const std::string& word : words->second)
            codes_[feature].push_back(encoder.codeOf(feature, word));
    }
}

void EncodedTable::read(int row, std::span<float> levels) {
    table_->readRow(row, row_);
    std::ranges::transform(columns_, values_.begin(), [&](int column) { return row_[column]; });
    for (const auto& [feature, codes] : codes_) {
        float& value = values_[feature];
        if (!std::isnan(value)) value = codes.at(static_cast<std::size_t>(value));
    }
    const std::optional<int> unknown = encoder_->encode(values_, levels);
    if (!unknown) return;
    const int column = columns_[*unknown];
    refuse("\"{:.40}\" in {} {}",
           codes_.contains(*unknown) ? table_->wordFor(column, row_[column])
                                     : fmt::to_string(row_[column]),
           columnInWords(*table_, column), encoder_->aboutUnknown(*unknown));
}

}  // namespace tempera
