#include "data/encoding.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "data/guesses/grey_range.h"
#include "data/guesses/image_guess.h"
#include "data/sources.h"
#include "formats/tables/text_cells.h"
#include "settings/toml_settings.h"

namespace tempera {

const TextKey kDataEncoding(
    {.key = "data.encoding",
     .label = "Encoding",
     .fallback = "",
     .help =
         "The columns, words, cuts, shape and order that a model was trained with. It is filled "
         "in from the model. If it is empty they are fitted to the file, and if it is stored, "
         "fitted but never reordered.",
     .applies = [](const Settings& /*settings*/) { return false; }});

namespace {

void requireWhole(bool holds) {
    if (!holds) refuseSetting(kDataEncoding, "data.encoding is damaged; clear it to fit another");
}

std::vector<toml::node_view<const toml::node>> entriesOf(toml::node_view<const toml::node> list) {
    std::vector<toml::node_view<const toml::node>> entries;
    requireWhole(!list || list.is_array());
    if (!list) return entries;
    entries.reserve(list.as_array()->size());
    for (const toml::node& node : *list.as_array()) entries.emplace_back(node);
    return entries;
}

void checkEncoding(const Encoding& encoding) {
    const auto isFeature = [&](int feature) {
        return feature >= 0 && feature < std::ssize(encoding.features);
    };
    for (const Encoding::Unit& unit : encoding.units) requireWhole(isFeature(unit.feature));
    for (const auto& [feature, values, areNumbers, isBit] : encoding.categories) {
        requireWhole(isFeature(feature) && !values.empty() && (!isBit || values.size() == 2));
        for (const std::string& value : values) requireWhole(!areNumbers || numberIn(value));
    }
    requireWhole(std::ranges::is_partitioned(encoding.categories, &Encoding::Category::isBit));
    for (const auto& [feature, by, isWhole] : encoding.measures)
        requireWhole(isFeature(feature) && std::isfinite(by.mean) && std::isnormal(by.sd) &&
                     by.sd > 0);
    requireWhole(!encoding.scale || std::isnormal(encoding.scale->on - encoding.scale->off));
    requireWhole(encoding.shape.rows > 0 && encoding.shape.columns > 0 &&
                 std::int64_t{encoding.shape.rows} * encoding.shape.columns ==
                     encoding.unitCount());
}

}  // namespace

int Encoding::unitCount() const {
    int count = static_cast<int>(units.size() + measures.size());
    for (const Category& category : categories) count += category.units();
    return count;
}

UnitLayout Encoding::layout() const {
    std::vector<int> sizes;
    for (const Category& category : categories) {
        if (!category.isBit) sizes.push_back(category.units());
    }
    std::vector<UnitLayout::Standardisation> reals(measures.size());
    std::ranges::transform(measures, reals.begin(), &Measure::by);
    return {std::move(sizes), std::move(reals)};
}

std::string Encoding::nameOf(int feature) const {
    if (!features[feature].empty()) return features[feature];
    return fmt::format("{} {}", isAlignment ? "site" : "column", feature + 1);
}

std::vector<std::string> Encoding::unitNames() const {
    std::vector<std::string> names;
    if (scale && std::ranges::all_of(features, &std::string::empty)) return names;
    names.reserve(unitCount());
    for (const auto& [feature, word, lastOff, isBit] : units) {
        const std::string cut = isBit ? "" : fmt::format(" > {}", lastOff);
        names.push_back(scale ? features[feature]
                              : nameOf(feature) + (word.empty() ? cut : ": " + word));
    }
    for (const auto& [feature, values, areNumbers, isBit] : categories) {
        const bool isPlainBit = isBit && values[0] == "0" && values[1] == "1";
        for (const std::string& value : std::span(values).subspan(isBit ? 1 : 0))
            names.push_back(nameOf(feature) + (isPlainBit ? "" : ": " + value));
    }
    for (const Measure& measure : measures) names.push_back(nameOf(measure.feature));
    return names;
}

Encoding plainEncoding(ImageShape shape, const UnitLayout& layout) {
    Encoding encoding{.shape = shape};
    int feature = 0;
    for (; feature < layout.binaryOf(shape.pixels()); ++feature)
        encoding.units.push_back({.feature = feature, .isBit = true});
    if (feature > 0) encoding.scale = GreyScale();
    for (const int size : layout.siteSizes()) {
        Encoding::Category& category = encoding.categories.emplace_back(
            Encoding::Category{.feature = feature++, .areNumbers = true});
        for (int value = 0; value < size; ++value) category.values.push_back(std::to_string(value));
    }
    for (const auto& by : layout.standardisations()) encoding.measures.push_back({feature++, by});
    encoding.features.resize(feature);
    return encoding;
}

void adoptEncoding(Settings& settings, const Names& encoding, const Settings& trained) {
    const auto isSet = [&](const Setting& key) {
        return settings.at(key.key) != (trained.has(key.key) ? trained.at(key.key) : key.fallback);
    };
    if (isSet(kDataEncoding)) return;
    // Built-in data, and none at all, need to be told only of units that are not binary.
    if (!isOwnFile(settings) &&
        (encoding.empty() || parseEncoding(encoding[0]).layout().isBinary()))
        return;
    const bool isFitted =
        encoding.empty() || std::ranges::any_of(Keys{kDataRange, kDataShape, kDataOrder}, isSet);
    // The guess is made again for a run that is older than encodings, as it was made for that.
    settings.set(kDataEncoding, !isFitted                ? encoding[0]
                                : trained.has(kDataSeed) ? ""
                                                         : kStoredOrder);
}

std::string toToml(const Encoding& encoding) {
    std::string text =
        fmt::format("shape = [{}, {}]\n", encoding.shape.rows, encoding.shape.columns);
    if (encoding.scale)
        text += fmt::format("range = [{}, {}]\n", toText(double{encoding.scale->off}),
                            toText(double{encoding.scale->on}));
    text += "features = [";
    for (const std::string& name : encoding.features) text += toToml(Value(name)) + ", ";
    text += "]\nunits = [";
    for (const auto& [feature, word, lastOff, isBit] : encoding.units) {
        text += encoding.scale
                    ? fmt::format("{}, ", feature)
                    : fmt::format("[{}, {}{}], ", feature,
                                  word.empty() ? toText(double{lastOff}) : toToml(Value(word)),
                                  isBit ? ", true" : "");
    }
    text += "]\n";
    for (const auto& [feature, word] : encoding.ones)
        text += fmt::format("ones.{} = {}\n", feature, toToml(Value(word)));
    if (encoding.isAlignment) text += "alignment = true\n";
    for (const auto& [feature, values, areNumbers, isBit] : encoding.categories) {
        text += fmt::format("[[categories]]\nfeature = {}\nnumbers = {}\nbit = {}\nvalues = [",
                            feature, areNumbers, isBit);
        for (const std::string& value : values) text += toToml(Value(value)) + ", ";
        text += "]\n";
    }
    for (const auto& [feature, by, isWhole] : encoding.measures) {
        text += fmt::format("[[measures]]\nfeature = {}\nmean = {:.17e}\nsd = {:.17e}\n", feature,
                            by.mean, by.sd);
        if (isWhole) text += "whole = true\n";
    }
    return text;
}

Encoding parseEncoding(const std::string& text) {
    const toml::table root = within(kDataEncoding.key, [&] { return parseToml(text); });
    Encoding encoding{.shape = {root["shape"][0].value_or(0), root["shape"][1].value_or(0)},
                      .isAlignment = root["alignment"].value_or(false)};
    if (root.contains("range")) {
        encoding.scale = {static_cast<float>(root["range"][0].value_or(0.0)),
                          static_cast<float>(root["range"][1].value_or(0.0))};
    }
    for (const auto name : entriesOf(root["features"])) {
        const auto feature = static_cast<int>(encoding.features.size());
        if (const auto word = root["ones"][std::to_string(feature)].value<std::string>())
            encoding.ones[feature] = *word;
        encoding.features.push_back(name.value_or(std::string()));
    }
    for (const auto unit : entriesOf(root["units"])) {
        encoding.units.push_back(
            {(encoding.scale ? unit : unit[0]).value_or(-1), unit[1].value_or(std::string()),
             static_cast<float>(unit[1].value_or(0.0)), unit[2].value_or(false)});
    }
    for (const auto category : entriesOf(root["categories"])) {
        encoding.categories.push_back({.feature = category["feature"].value_or(-1),
                                       .areNumbers = category["numbers"].value_or(false),
                                       .isBit = category["bit"].value_or(false)});
        for (const auto value : entriesOf(category["values"]))
            encoding.categories.back().values.push_back(value.value_or(std::string()));
    }
    for (const auto measure : entriesOf(root["measures"])) {
        encoding.measures.push_back({measure["feature"].value_or(-1),
                                     {measure["mean"].value_or(0.0), measure["sd"].value_or(0.0)},
                                     measure["whole"].value_or(false)});
    }
    checkEncoding(encoding);
    return encoding;
}

std::optional<Encoding> encodingIn(const Settings& settings) {
    const std::string& text = settings[kDataEncoding];
    if (text.empty() || text == kStoredOrder) return std::nullopt;
    return parseEncoding(text);
}

}  // namespace tempera
