#pragma once

#include <toml++/toml.h>

#include "lessons/lesson.h"

// Panels and their views as TOML, in a step of a lesson or a saved layout. Readers throw
// InputError.
namespace tempera {

inline constexpr std::size_t kMostShownPanels = 4;

// The error names the line, and the nearest key.
void refuseOtherKeys(const toml::table& table, const std::vector<std::string>& keys);

// A list of names in quotes, or just one.
std::vector<std::string> namesIn(const toml::node& node, std::string_view key);

std::vector<ShownPanel> panelsIn(const toml::node& node, const ViewSchemas& schemas);
// Lines such as view.likelihood.sets = "training". The error names the line.
void readViews(const toml::table& table, const ViewSchemas& schemas,
               std::vector<ShownPanel>& panels);

std::string panelsAsToml(const std::vector<ShownPanel>& panels);
std::string viewsAsToml(const std::vector<ShownPanel>& panels, const ViewSchemas& schemas);

}  // namespace tempera
