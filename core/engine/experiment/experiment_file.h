#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "engine/experiment/experiment.h"
#include "settings/schema.h"

namespace tempera {

// Paths in the text are relative to `folder`. Throws InputError, which names the line.
Experiment parseExperiment(std::string_view text, const std::filesystem::path& folder = {});
Experiment readExperiment(const std::filesystem::path& file);

std::string toToml(const Experiment& experiment);

// What someone typed for a setting, checked: TOML, or else a string. A path is made absolute.
Value parseValue(const Setting& setting, std::string_view typed);

// Likewise the values of a swept key: a TOML list, whose brackets and quotes may be left out.
std::vector<Value> parseValues(const Setting& setting, std::string_view typed);
std::string valuesAsText(const std::vector<Value>& values);  // With no brackets.

// "KEY=VALUE", as --set takes it.
std::pair<std::string, Value> parseAssignment(std::string_view text, const Schema& schema);

}  // namespace tempera
