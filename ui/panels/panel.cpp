#include "panels/panel.h"

#include <cmath>

#include "engine/kind.h"
#include "figure/markup.h"
#include "panels/common/arm_looks.h"
#include "panels/common/extent.h"
#include "panels/grid/grid_view.h"
#include "panels/kind_panels.h"
#include "panels/mcmc/trace_view.h"

namespace tempera {
namespace {

const TextKey kTitleOption(
    {.key = "title",
     .label = "Title",
     .automatic = "the panel's",
     .help = R"(Takes the place of the panel's title. Write TeX between dollar signs.)"});

const Key<bool> kLegendOption({.key = "legend",
                               .label = "Legend",
                               .fallback = true,
                               .help = "Whether the legend and the colour bar are drawn."});

// False if there is nothing that such an axis could show.
bool makeLogarithmic(const Plot& plot, Axis& axis, qreal (QPointF::*coordinate)() const,
                     Figure& figure) {
    Extent positive;
    int leftOut = 0;
    for (const Curve& curve : plot.curves) {
        for (const QPointF& point : curve.points) {
            const double value = (point.*coordinate)();
            if (value > 0) positive.include(value);
            if (value <= 0) ++leftOut;
        }
    }
    if (std::isinf(positive.least) || plot.raster) return false;
    axis.log = true;
    axis.low = std::pow(10.0, std::floor(std::log10(positive.least)));
    axis.high = std::max(axis.high, 2 * axis.low);
    if (leftOut > 0) {
        figure.note = (figure.note + " The log scale leaves out " + qCounted(leftOut, "point") +
                       " at or below zero.")
                          .trimmed();
    }
    return true;
}

void applyToAxis(const Settings& view, const AxisKeys& keys, Plot& plot, Figure& figure) {
    const bool isX = &keys == &kXAxisKeys;
    Axis& axis = isX ? plot.x : plot.y;
    if (view.has(keys.label)) axis.title = typeset(qText(view[keys.label]));
    if (view[keys.log] && !makeLogarithmic(plot, axis, isX ? &QPointF::x : &QPointF::y, figure))
        figure.unmet =
            qText(keys.log.key + " is not used: a log scale needs curves with positive values");
    const double low = view.find(keys.least).value_or(axis.low);
    const double high = view.find(keys.most).value_or(axis.high);
    if (low < high && std::isfinite(high - low) && (!axis.log || low > 0)) {
        axis.low = low;
        axis.high = high;
    } else {
        figure.unmet = QString("the %1 range is not used: this axis cannot run from %2 to %3")
                           .arg(qText(keys.name))
                           .arg(low)
                           .arg(high);
    }
}

bool isListedFor(const Panel& panel, const ArmRecording& arm) {
    return std::ranges::count(panelsOf(arm.settings).panels, panel.name, &Panel::name) > 0;
}

Figure drawn(const Panel& panel, const Scene& scene, const Settings& view) {
    if (!panel.suits(scene)) return {};
    const bool takesAll = panel.needsGrid || panel.comparesCells;
    const auto drawIn = [&](const Scene& shown) {
        Figure figure = panel.draw(shown, view);
        if (figure.arms.empty() && !takesAll) figure.arms = looksIn(shown);
        return figure;
    };
    if (const ArmRecording& first = scene.arms().front();
        scene.armCount() == 1 && !scene.asNumbers &&
        shownName(first.name, first.settings) != first.name) {
        Recording named = *scene.recording;
        named.arms[0].name = shownName(first.name, first.settingsAfter(first.step));
        Scene renamed = scene;
        renamed.recording = &named;
        return drawIn(renamed);
    }
    if (!scene.recording->isGrid()) return drawIn(scene);
    const GridView grid(scene);
    return drawIn(takesAll ? grid.wholeScene() : grid.sampleScene());
}

Figure drawnOrExplained(const Panel& panel, const Scene& scene, const Settings& view) {
    if (panel.needsGrid && !panel.suits(scene))
        return nothingToShow("This panel is for a grid of runs, and this is a single one.");
    Figure figure = drawn(panel, scene, view);
    if (!figure.blocks.empty() || panel.needsGrid || isListedFor(panel, scene.arms()[scene.arm]))
        return figure;
    return nothingToShow("This panel is for another kind of experiment.");
}

}  // namespace

const Key<bool> kNotesOption(
    {.key = "notes",
     .label = "Remarks",
     .automatic = "in the window, and under tables",
     .help =
         "Whether the verdict and the remarks beside headings and under the figure are drawn."});

Setting choiceOption(const char* key, const char* label, std::vector<Choice> choices,
                     const char* help) {
    const std::string first = choices.front().value;
    return {
        .key = key, .label = label, .fallback = first, .choices = std::move(choices), .help = help};
}

AxisKeys::AxisKeys(const std::string& axis)
    : name(axis),
      label({.key = axis + "_label",
             .label = axis + " label",
             .automatic = "the panel's",
             .help = "The name of the axis, with TeX as in the title."}),
      least({.key = axis + "_min",
             .label = axis + " from",
             .automatic = "to fit",
             .least = std::numeric_limits<double>::lowest(),
             .help = "The low end of the axis."}),
      most({.key = axis + "_max",
            .label = axis + " to",
            .automatic = "to fit",
            .least = std::numeric_limits<double>::lowest(),
            .help = "The high end of the axis."}),
      log({.key = axis + "_log",
           .label = axis + " logarithmic",
           .fallback = false,
           .help = "A log scale, for curves. Points at or below zero are left out."}) {}

const AxisKeys kXAxisKeys("x");
const AxisKeys kYAxisKeys("y");

Figure nothingYet() {
    return {.note = "Nothing has been recorded yet.", .isPending = true};
}

bool Panel::suits(const Scene& scene) const {
    if (needsGrid) return scene.recording->isGrid();
    return std::ranges::any_of(scene.arms(),
                               [this](const ArmRecording& arm) { return isListedFor(*this, arm); });
}

bool Panel::offersOption(const Scene& scene, const Setting& option) const {
    return withholds == nullptr || !withholds(scene, option.key);
}

Schema Panel::viewSchema() const {
    const auto keysOf = [](const AxisKeys& axis) {
        return Keys{axis.label, axis.least, axis.most, axis.log};
    };
    return {options,
            {kTitleOption, kLegendOption, kNotesOption},
            keysOf(kXAxisKeys),
            keysOf(kYAxisKeys)};
}

Settings Panel::completed(const Settings& view) const {
    Settings full = viewSchema().defaults();
    full.merge(view);
    return full;
}

Figure Panel::figure(const Scene& scene, const Settings& view) const {
    const Settings full = completed(view);
    Figure result = drawnOrExplained(*this, scene, full);
    if (const auto& names = scene.arms()[scene.arm].data.variables;
        full.has(kVariableOption) && std::ranges::count(names, full[kVariableOption]) == 0) {
        result.unmet =
            qText("no variable is named \"" + full[kVariableOption] + "\", so the first is shown");
    }
    if (full.has(kTitleOption)) {
        result.title = typeset(qText(full[kTitleOption]));
    } else if (result.title.isEmpty()) {
        result.title = title;
    }
    const bool hasNotes = full.find(kNotesOption).value_or(true);
    if (!full[kLegendOption]) {
        result.legend.clear();
        result.colourBar.reset();
    }
    if (!hasNotes && !result.blocks.empty()) {
        result.note.clear();
        result.banner.reset();
    }
    for (Block& block : result.blocks) {
        if (!hasNotes) block.remark.clear();
        if (auto* plot = std::get_if<Plot>(&block.content)) {
            applyToAxis(full, kXAxisKeys, *plot, result);
            applyToAxis(full, kYAxisKeys, *plot, result);
        }
    }
    return result;
}

}  // namespace tempera
