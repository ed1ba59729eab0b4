#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/run.h"
#include "export/figure_spec.h"
#include "panels/panel.h"

namespace tempera {

// What the default pages of a run depend on. A user's own pages last while this stays the same.
struct RunType {
    const Kind* kind = nullptr;
    bool isGrid = false;
    std::string figure;

    static RunType of(const Run& run);
    bool operator==(const RunType&) const = default;
};

// The pages of the window, and how each panel is set.
struct Layout {
    std::vector<Page> pages;
    std::map<std::string, Settings> views;
    int page = 0;              // In view.
    int place = 0;             // On it, of the current panel: the one that commands act on.
    bool isMaximised = false;  // The current panel fills the page.
    bool isRearranged = false;
    bool isLessons = false;
    RunType madeFor;

    std::vector<std::string> shownPanels() const;
    bool hasCurrentPanel() const { return !pages.empty() && !pages[page].panels.empty(); }
    const std::string& currentPanel() const { return pages[page].panels[place]; }
    Settings viewOf(const std::string& panel) const;

    void turnTo(int number);
    // A page that is full, or is past the last, means a new one.
    void addPanel(const std::string& name, int toPage);
    void closePanel();
    void toggleMaximised() { isMaximised = !isMaximised; }
    void shiftPanel(int places);
    void movePanel(int toPage);

    // The run's default pages, after those of its figure, unless it has the user's own for it.
    void fitTo(const Run& run, const FigureSpec& figure, const std::set<std::string>& leftOut,
               bool isAnotherExperiment);
    // The pages and views of another layout, as far as they suit. Throws InputError if none does.
    void load(const Layout& saved, const Scene& scene);

    bool operator==(const Layout&) const = default;
};

// Those of the figure, and then those of the kind.
std::vector<Page> pagesOf(const FigureSpec& figure, const Recording& recording);
FigureSpec ownFigureOf(const Run& run);  // None if its keys are wrong.

std::string toToml(const Layout& layout);
Layout parseLayout(std::string_view text);  // Throws InputError.

}  // namespace tempera
