#include "workspace/layout.h"

#include "lessons/view_tables.h"
#include "panels/common/common.h"
#include "settings/toml_settings.h"
#include "teaching/material.h"

namespace tempera {
namespace {

constexpr int kLayoutFormat = 1;

}  // namespace

std::string toToml(const Layout& layout) {
    std::string text = fmt::format("format = {}\nshown = {}\n", kLayoutFormat, layout.page);
    for (const Page& page : layout.pages) {
        std::vector<ShownPanel> shown;
        for (const std::string& name : page.panels) {
            const auto view = layout.views.find(name);
            shown.push_back({name, view == layout.views.end() ? Settings() : view->second});
        }
        text += fmt::format("[[page]]\nname = {}\n{}{}", toToml(Value(page.name.toStdString())),
                            panelsAsToml(shown), viewsAsToml(shown, panelSchemas()));
    }
    return text;
}

Layout parseLayout(std::string_view text) {
    const toml::table root = parseToml(text);
    if (root["format"].value_or(0) > kLayoutFormat) refuse("it was saved by a newer Tempera");
    Layout layout{.page = root["shown"].value_or(0)};
    for (const toml::table* table : tablesIn(root, "page")) {
        std::vector<ShownPanel> shown;
        if (const toml::node* names = table->get("panels"))
            shown = panelsIn(*names, panelSchemas());
        readViews(*table, panelSchemas(), shown);
        layout.pages.push_back({qText((*table)["name"].value_or(std::string())), {}});
        for (const ShownPanel& panel : shown) {
            layout.pages.back().panels.push_back(panel.name);
            layout.views[panel.name] = panel.view;
        }
    }
    return layout;
}

}  // namespace tempera
