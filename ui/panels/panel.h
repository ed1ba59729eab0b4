#pragma once

#include <QStringList>

#include <span>
#include <string>

#include "figure/figure.h"
#include "record/recording.h"
#include "record/report.h"
#include "settings/key.h"

namespace tempera {

struct GridView;

// What panels look at: a recording, a moment in it, and the arm that one-arm panels follow.
struct Scene {
    const Recording* recording = nullptr;
    Step cursor = kLatest;
    int arm = 0;
    const GridView* grid = nullptr;      // Set by Panel::figure, while it draws a sweep.
    std::span<const Recording> earlier;  // Runs from before a restart, for faint curves.
    bool isStill = false;                // The run will not go on, so no axis leaves room for that.
    bool asNumbers = false;              // For CSV, whose rows stay as programs know them.

    const std::vector<ArmRecording>& arms() const { return recording->arms; }

    int armCount() const { return static_cast<int>(arms().size()); }
};

// A function from a scene and a view to a figure. A view is declared settings: the panel's own
// options, and those that every panel has.
struct Panel {
    std::string name;
    QString title;
    QString help;  // One sentence on how to read it.
    Keys options;
    Figure (*draw)(const Scene&, const Settings& view) = nullptr;
    std::string clickSets;   // The option that takes the value of a clicked cell.
    bool showsFilm = false;  // The film's spacing is offered beside its options.
    bool isSquare = false;   // It needs as much height as width.

    // An Integer option that the window counts up from 0 to its default after a click.
    std::string clickPlays;
    bool needsGrid = false;  // Of whatever kind.
    // For a Text option whose values depend on the run: those to offer, the default first.
    std::vector<Choice> (*offers)(const Scene&, std::string_view key) = nullptr;
    // True for an option that means nothing in this scene.
    bool (*withholds)(const Scene&, std::string_view key) = nullptr;
    bool comparesCells = false;   // It is given all cells of a sweep, if the run is one.
    QString command;              // The name of a command of the window that it has a button for.
    bool drawsEveryStep = false;  // Also between the recorded points.
    const ListKey* dragSets = nullptr;  // The setting that holds the x and y of each handle.

    bool suits(const Scene& scene) const;  // If the kind of any arm lists it.
    bool offersOption(const Scene& scene, const Setting& option) const;
    Schema viewSchema() const;
    Settings completed(const Settings& view) const;  // With the defaults.

    // The view may leave out any key.
    Figure figure(const Scene& scene, const Settings& view = {}) const;
};

// Its first choice is the default.
Setting choiceOption(const char* key, const char* label, std::vector<Choice> choices,
                     const char* help);

// Unset, they are drawn on the screen and left out of exports.
extern const Key<bool> kNotesOption;

// The options that every panel has for each axis.
struct AxisKeys {
    explicit AxisKeys(const std::string& axis);

    std::string name;
    TextKey label;
    Key<double> least;
    Key<double> most;
    Key<bool> log;
};
extern const AxisKeys kXAxisKeys;
extern const AxisKeys kYAxisKeys;

inline Figure nothingToShow(const QString& reason) {
    return {.note = reason};
}
Figure nothingYet();

std::span<const Panel> panels();                 // Of all kinds, in the order of the menu.
const Panel& panelNamed(std::string_view name);  // Throws InputError, with the nearest name.
Schema viewSchemaOf(const std::string& panel);

struct Page {
    static constexpr std::size_t kMostPanels = 4;

    QString name;
    std::vector<std::string> panels;

    bool operator==(const Page&) const = default;
};

// The pages that suit this recording, but for whether their panels have something to show.
std::vector<Page> defaultPages(const Recording& recording);

}  // namespace tempera
