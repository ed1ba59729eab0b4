#include "workspace/layout.h"

#include <algorithm>
#include <utility>

#include "lessons/view_tables.h"
#include "panels/common/text.h"
#include "record/run_keys.h"
#include "settings/toml_settings.h"
#include "system/input_error.h"

namespace tempera {
namespace {

constexpr int kLayoutFormat = 1;

}  // namespace

std::vector<Page> pagesOf(const FigureSpec& figure, const Recording& recording) {
    std::vector<Page> pages;
    for (const PanelChoice& panel : figure.panels) {
        if (pages.empty() || pages.back().panels.size() == Page::kMostPanels)
            pages.push_back({pages.empty() ? "Figure" : "Figure, continued", {}});
        pages.back().panels.push_back(panel.name);
    }
    std::ranges::copy(defaultPages(recording), std::back_inserter(pages));
    return pages;
}

FigureSpec ownFigureOf(const Run& run) try {
    return figureOf(run.experiment);
} catch (const InputError&) {
    return {};
}

RunType RunType::of(const Run& run) {
    return {&kindOf(run.recording), run.grid.has_value(), run.experiment.baseSettings()[kFigure]};
}

std::vector<std::string> Layout::shownPanels() const {
    if (!hasCurrentPanel()) return {};
    return isMaximised ? std::vector{currentPanel()} : pages[page].panels;
}

Settings Layout::viewOf(const std::string& panel) const {
    return views.contains(panel) ? views.at(panel) : Settings();
}

void Layout::turnTo(int number) {
    page = std::clamp(number, 0, static_cast<int>(pages.size()) - 1);
    place = std::max(0, std::min(place, static_cast<int>(pages[page].panels.size()) - 1));
    isMaximised = false;
}

void Layout::addPanel(const std::string& name, int toPage) {
    if (toPage == std::ssize(pages) || pages[toPage].panels.size() >= Page::kMostPanels) {
        toPage = static_cast<int>(pages.size());
        pages.push_back({QString("Page %1").arg(toPage + 1), {}});
    }
    place = static_cast<int>(pages[toPage].panels.size());
    pages[toPage].panels.push_back(name);
    isRearranged = true;
    turnTo(toPage);
}

void Layout::closePanel() {
    pages[page].panels.erase(pages[page].panels.begin() + place);
    isRearranged = true;
    turnTo(page);
}

void Layout::shiftPanel(int places) {
    std::vector<std::string>& panels = pages[page].panels;
    if (isMaximised || place + places < 0 || place + places >= std::ssize(panels)) return;
    std::swap(panels[place], panels[place + places]);
    place += places;
    isRearranged = true;
}

void Layout::movePanel(int toPage) {
    const std::string name = currentPanel();
    closePanel();
    addPanel(name, toPage);
}

void Layout::fitTo(const Run& run, const FigureSpec& figure, const std::set<std::string>& leftOut,
                   bool isAnotherExperiment) {
    const bool suits = std::exchange(madeFor, RunType::of(run)) == RunType::of(run);
    const bool startsAfresh = isAnotherExperiment || !suits;
    if (isAnotherExperiment) views.clear();
    isRearranged = isRearranged && suits;
    if (!isRearranged) {
        const Page inView = pages.empty() ? Page() : pages[page];
        pages = pagesOf(figure, run.recording);
        for (Page& each : pages)
            std::erase_if(each.panels,
                          [&](const std::string& name) { return leftOut.contains(name); });
        std::erase_if(pages, [](const Page& each) { return each.panels.empty(); });
        if (pages.empty()) pages.push_back({inView.name, {}});
        for (const PanelChoice& panel : figure.panels) {
            if (startsAfresh) views[panel.name] = panel.view;
        }
        const auto same = std::ranges::find(pages, inView.name, &Page::name);
        page = same == pages.end() ? 0 : static_cast<int>(same - pages.begin());
        if (pages[page] != inView) turnTo(page);
    }
    if (startsAfresh) turnTo(0);
}

void Layout::load(const Layout& saved, const Scene& scene) {
    const auto isUnsuited = [&](const std::string& name) { return !panelNamed(name).suits(scene); };
    pages = saved.pages;
    views = saved.views;
    for (Page& each : pages) std::erase_if(each.panels, isUnsuited);
    std::erase_if(pages, [](const Page& each) { return each.panels.empty(); });
    if (pages.empty()) refuse("none of its panels suits this kind of experiment");
    isRearranged = true;
    turnTo(saved.page);
}

std::string toToml(const Layout& layout) {
    std::string text = fmt::format("format = {}\nshown = {}\n", kLayoutFormat, layout.page);
    for (const Page& page : layout.pages) {
        std::vector<ShownPanel> shown;
        shown.reserve(page.panels.size());
        for (const std::string& name : page.panels) shown.push_back({name, layout.viewOf(name)});
        text += fmt::format("[[page]]\nname = {}\n{}{}", toToml(Value(page.name.toStdString())),
                            panelsAsToml(shown), viewsAsToml(shown, viewSchemaOf));
    }
    return text;
}

Layout parseLayout(std::string_view text) {
    const toml::table root = parseToml(text);
    if (root["format"].value_or(0) > kLayoutFormat) refuse("it was saved by a newer Tempera");
    Layout layout{.page = root["shown"].value_or(0)};
    for (const toml::table* table : tablesIn(root, "page")) {
        std::vector<ShownPanel> shown;
        if (const toml::node* names = table->get("panels")) shown = panelsIn(*names, viewSchemaOf);
        readViews(*table, viewSchemaOf, shown);
        layout.pages.push_back({qText((*table)["name"].value_or(std::string())), {}});
        for (const ShownPanel& panel : shown) {
            layout.pages.back().panels.push_back(panel.name);
            layout.views[panel.name] = panel.view;
        }
    }
    return layout;
}

}  // namespace tempera
