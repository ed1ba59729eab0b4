#include "data/encoding.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "data/guesses/grey_range.h"
#include "data/guesses/image_guess.h"
#include "data/sources.h"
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

void Encoding::read(const NumberTable& table, std::span<const int> columns,
                    std::span<const float> row, std::span<float> levels) const {
    if (scale) {
        std::ranges::transform(units, levels.begin(), [&](const Unit& unit) {
            return scale->levelOf(row[columns[unit.feature]]);
        });
        return;
    }
    std::ranges::transform(units, levels.begin(), [&](const Unit& unit) {
        const int column = columns[unit.feature];
        const bool isOn = unit.word.empty() ? row[column] > unit.lastOff
                                            : table.wordFor(column, row[column]) == unit.word;
        return isOn ? 1.F : 0.F;
    });
}

void adoptEncoding(Settings& settings, const Names& encoding, const Settings& trained) {
    const auto isSet = [&](const Setting& key) {
        return settings.at(key.key) != (trained.has(key.key) ? trained.at(key.key) : key.fallback);
    };
    if (!isOwnFile(settings) || isSet(kDataEncoding)) return;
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
    for (const auto& [feature, word, lastOff] : encoding.units) {
        text += encoding.scale
                    ? fmt::format("{}, ", feature)
                    : fmt::format("[{}, {}], ", feature,
                                  word.empty() ? toText(double{lastOff}) : toToml(Value(word)));
    }
    return text + "]\n";
}

std::optional<Encoding> encodingIn(const Settings& settings) {
    const std::string& text = settings[kDataEncoding];
    if (text.empty() || text == kStoredOrder) return std::nullopt;
    const toml::table root = within(kDataEncoding.key, [&] { return parseToml(text); });
    const auto check = [](bool holds) {
        if (!holds)
            refuseSetting(kDataEncoding, "data.encoding is damaged; clear it to fit another");
    };
    check(root["features"].is_array() && root["units"].is_array());
    Encoding encoding{.shape = {root["shape"][0].value_or(0), root["shape"][1].value_or(0)}};
    if (root.contains("range")) {
        encoding.scale = {static_cast<float>(root["range"][0].value_or(0.0)),
                          static_cast<float>(root["range"][1].value_or(0.0))};
        check(std::isnormal(encoding.scale->on - encoding.scale->off));
    }
    for (const toml::node& name : *root["features"].as_array())
        encoding.features.push_back(name.value_or(std::string()));
    for (const toml::node& node : *root["units"].as_array()) {
        const toml::node_view unit(node);
        encoding.units.push_back({(encoding.scale ? unit : unit[0]).value_or(-1),
                                  unit[1].value_or(std::string()),
                                  static_cast<float>(unit[1].value_or(0.0))});
        const int feature = encoding.units.back().feature;
        check(feature >= 0 && feature < std::ssize(encoding.features));
    }
    check(encoding.shape.rows > 0 && encoding.shape.columns > 0 &&
          std::int64_t{encoding.shape.rows} * encoding.shape.columns == std::ssize(encoding.units));
    return encoding;
}

}  // namespace tempera
