#pragma once

#include <map>

#include "panels/panel.h"

namespace tempera {

// The pages of the window, and how each panel is set.
struct Layout {
    std::vector<Page> pages;
    std::map<std::string, Settings> views;
    int page = 0;
};

std::string toToml(const Layout& layout);
Layout parseLayout(std::string_view text);  // Throws InputError.

}  // namespace tempera
