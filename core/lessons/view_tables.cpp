#include "lessons/view_tables.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "settings/toml_settings.h"
#include "system/text.h"

namespace tempera {

void refuseOtherKeys(const toml::table& table, const std::vector<std::string>& keys) {
    for (const auto& [name, node] : table) {
        const std::string key(name.str());
        if (std::ranges::count(keys, key) > 0) continue;
        const std::string hint = suggestion(key, keys);
        refuse("line {}: there is no key \"{}\" here.{}", name.source().begin.line, key,
               hint.empty() ? fmt::format(" The keys are {}.", fmt::join(keys, ", ")) : hint);
    }
}

std::vector<std::string> namesIn(const toml::node& node, std::string_view key) {
    if (node.is_string()) return {node.value_or(std::string())};
    const toml::array* list = node.as_array();
    if (!list || !std::ranges::all_of(*list, &toml::node::is_string))
        refuse("{} must be a list of names in quotes", key);
    std::vector<std::string> names;
    for (const toml::node& item : *list) names.push_back(item.value_or(std::string()));
    return names;
}

std::vector<ShownPanel> panelsIn(const toml::node& node, const ViewSchemas& schemas) {
    std::vector<ShownPanel> panels;
    for (const std::string& name : namesIn(node, "panels")) {
        if (panels.size() == kMostShownPanels)
            refuse("at most {} panels can be shown together", kMostShownPanels);
        schemas(name);
        panels.push_back({name, {}});
    }
    return panels;
}

void readViews(const toml::table& table, const ViewSchemas& schemas,
               std::vector<ShownPanel>& panels) {
    const toml::node* views = table.get("view");
    if (!views) return;
    const auto tableOf = [](const toml::node& node) -> const toml::table& {
        if (!node.is_table())
            atLineOf(node, [] { refuse("write a view as view.likelihood.sets = \"training\""); });
        return *node.as_table();
    };
    for (const auto& [key, node] : tableOf(*views)) {
        const std::string name(key.str());
        if (std::ranges::count(panels, name, &ShownPanel::name) == 0)
            refuse("line {}: \"{}\" is not among the panels", key.source().begin.line, name);
        for (ShownPanel& panel : panels) {
            if (panel.name == name) panel.view = settingsIn(tableOf(node), schemas(name));
        }
    }
}

std::string panelsAsToml(const std::vector<ShownPanel>& panels) {
    std::vector<std::string> names(panels.size());
    std::ranges::transform(panels, names.begin(),
                           [](const ShownPanel& panel) { return toToml(Value(panel.name)); });
    return fmt::format("panels = [{}]\n", fmt::join(names, ", "));
}

std::string viewsAsToml(const std::vector<ShownPanel>& panels, const ViewSchemas& schemas) {
    std::string text;
    for (auto panel = panels.begin(); panel != panels.end(); ++panel) {
        if (std::ranges::find(panels, panel->name, &ShownPanel::name) != panel) continue;
        for (const std::string& line : splitAt(toToml(panel->view, schemas(panel->name)), '\n'))
            text += fmt::format("view.{}.{}\n", panel->name, line);
    }
    return text;
}

}  // namespace tempera
