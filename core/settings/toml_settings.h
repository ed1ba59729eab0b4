#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <string>

#include "settings/schema.h"
#include "system/input_error.h"

// Settings to and from TOML, for every kind of file that holds some. Errors name the line.
namespace tempera {

toml::table parseToml(std::string_view text);

template <class Work>
decltype(auto) atLineOf(const toml::node& node, const Work& work) {
    return within(fmt::format("line {}", node.source().begin.line), work);
}

Value valueOf(const toml::node& node, std::string_view key);

// The table's values under dotted keys, checked, but for the `others` that the caller reads itself.
Settings settingsIn(const toml::table& table, const Schema& schema,
                    std::initializer_list<std::string_view> others = {});

// The tables written [[name]]; none if there are none.
std::vector<const toml::table*> tablesIn(const toml::table& table, std::string_view name);

std::string toToml(const Value& value);

// A line for each setting, with dotted keys, in the schema's order.
std::string toToml(const Settings& settings, const Schema& schema);

}  // namespace tempera
