#include "settings/toml_settings.h"

#include "system/utf8.h"

#include <algorithm>
#include <sstream>
#include <utility>

namespace tempera {
namespace {

void collect(const toml::node& node, const std::string& key, const Schema& schema,
             Settings& settings) {
    if (const toml::table* table = node.as_table(); table && !schema.find(key)) {
        for (const auto& [name, child] : *table) {
            collect(child, key + '.' + std::string(name.str()), schema, settings);
        }
        return;
    }
    atLineOf(node, [&] {
        const Setting& setting = schema.at(key);
        if (settings.has(setting.replaces)) {
            refuseSetting(key, "{} and {} say the same thing; keep one", key, setting.replaces);
        }
        schema.assign(settings, key, valueOf(node, key));
    });
}

// toml++ limits how deep brackets nest, but not dotted keys, and would run out of stack.
void refuseDeepKeys(std::string_view text) {
    constexpr int kMostParts = 256;
    int parts = 0;
    int line = 1;
    char closer = 0;
    bool mayBeNumber = true;  // The first dot after a comma may be a decimal point.
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '\n') {
            ++line;
            parts = 0;
            closer = 0;
        } else if (closer != 0) {
            at += closer == '"' && letter == '\\' ? 1 : 0;
            if (letter == closer) closer = 0;
        } else if (letter == '"' || letter == '\'' || letter == '#') {
            closer = letter == '#' ? '\n' : letter;
        } else if (letter == ',') {
            mayBeNumber = true;
        } else if (letter == '.' && at > 0 && text[at - 1] != '.' &&
                   !std::exchange(mayBeNumber, false) && ++parts > kMostParts) {
            refuse("line {}: a key has over {} dotted parts, the limit", line, kMostParts);
        }
    }
}

}  // namespace

toml::table parseToml(std::string_view text) {
    refuseDeepKeys(text);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        refuse("line {}, column {}: not valid TOML. {}", error.source().begin.line,
               error.source().begin.column, error.description());
    }
}

Value valueOf(const toml::node& node, std::string_view key) {
    if (const auto* flag = node.as_boolean()) return flag->get();
    if (const auto* whole = node.as_integer()) return whole->get();
    if (const auto* real = node.as_floating_point()) return real->get();
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* array = node.as_array()) {
        std::vector<double> numbers;
        for (const toml::node& element : *array) {
            // A table of numbers is read row after row.
            if (const auto* row = element.as_array(); row && array->is_homogeneous()) {
                if (row->size() != array->front().as_array()->size())
                    refuseSetting(key, "the rows of {} differ in length", key);
                std::ranges::copy(std::get<std::vector<double>>(valueOf(element, key)),
                                  std::back_inserter(numbers));
                continue;
            }
            if (!element.is_number()) refuseSetting(key, "the list for {} holds a non-number", key);
            numbers.push_back(element.value_or(0.0));
        }
        return numbers;
    }
    refuseSetting(key, "{} cannot be a table, date or time", key);
}

Settings settingsIn(const toml::table& table, const Schema& schema,
                    std::initializer_list<std::string_view> others) {
    Settings settings;
    for (const auto& [name, node] : table) {
        if (std::ranges::count(others, name.str()) == 0) {
            collect(node, std::string(name.str()), schema, settings);
        }
    }
    return settings;
}

std::vector<const toml::table*> tablesIn(const toml::table& table, std::string_view name) {
    std::vector<const toml::table*> tables;
    if (const toml::node* node = table.get(name)) {
        if (!node->is_array_of_tables()) {
            atLineOf(*node, [&] { refuse("write each {0} as [[{0}]], with two brackets", name); });
        }
        for (const toml::node& element : *node->as_array()) tables.push_back(element.as_table());
    }
    return tables;
}

std::string toToml(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    if (!text) return toText(value);
    std::ostringstream quoted;
    quoted << toml::toml_formatter(toml::value(asUtf8(*text)),
                                   toml::format_flags::allow_unicode_strings);
    return quoted.str();
}

std::string toToml(const Settings& settings, const Schema& schema) {
    std::string text;
    for (const Setting& setting : schema.all()) {
        if (settings.has(setting.key)) {
            text += fmt::format("{} = {}\n", setting.key, toToml(settings.at(setting.key)));
        }
    }
    return text;
}

}  // namespace tempera
