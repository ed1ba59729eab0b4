#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/experiment/experiment.h"
#include "export/figure_arms.h"
#include "export/layout_keys.h"
#include "export/sheet.h"
#include "panels/panel.h"

namespace tempera {

struct PanelChoice {
    std::string name;
    Settings view;

    bool operator==(const PanelChoice&) const = default;
};

// Every choice of an export. As TOML it is a figure file, or the choices saved with a run.
struct FigureSpec {
    static constexpr std::size_t kMostPanels = 64;

    std::vector<std::filesystem::path> runs;
    Settings layout;
    std::vector<PanelChoice> panels;
    ArmChoices arms;

    Settings completedLayout() const;

    // A layout key; a view key, for every panel that has it; PANEL.KEY; or arms.NAME.KEY. Throws
    // InputError.
    void set(std::string_view assignment);

    // Keeps the size as it is, in the other unit.
    void convertTo(const std::string& unitName);

    // These panels, with the views that they have here. Sizes meant for another number go.
    FigureSpec showing(const std::vector<std::string>& names) const;

    bool operator==(const FigureSpec&) const = default;
};

// The paths of runs are relative to `folder`. Throws InputError, which names the line.
FigureSpec parseFigureSpec(std::string_view text, const std::filesystem::path& folder = {});
std::string toToml(const FigureSpec& spec, const std::filesystem::path& folder = {});

// The figure that an experiment names; with no panels if it names none. Throws InputError.
FigureSpec figureOf(const Experiment& experiment);

// The choices that were saved with a run, less those of arms that it no longer has.
FigureSpec savedFigureOf(const std::string& text, const Recording& recording);

// The scene that the layout's `at` and `arm` pick. Throws InputError.
Scene sceneFor(const FigureSpec& spec, const Recording& recording);
Sheet composeSheet(const FigureSpec& spec, const Scene& scene);

}  // namespace tempera
