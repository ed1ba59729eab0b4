#include "panels/panel.h"

#include <cmath>

#include "figure/markup.h"
#include "panels/common/common.h"
#include "panels/grid/grid_view.h"

namespace tempera {
namespace {

std::vector<Setting> commonOptions() {
    using enum SettingType;
    constexpr double kAny = std::numeric_limits<double>::max();
    std::vector<Setting> options{
        {.key = "title",
         .label = "Title",
         .type = Text,
         .automatic = "the panel's",
         .help =
             R"(Takes the place of the panel's title. Write \beta, x_{k} and x^{2} for symbols.)"},
        {.key = "legend",
         .label = "Legend",
         .type = Flag,
         .fallback = true,
         .help = "Whether the legend and the colour bar are drawn."},
        {.key = "notes",
         .label = "Remarks",
         .type = Flag,
         .fallback = true,
         .help = "Whether the verdict and the remarks beside headings and under the figure are "
                 "drawn."}};
    for (const std::string axis : {"x", "y"}) {
        options.insert(
            options.end(),
            {{.key = axis + "_label",
              .label = axis + " label",
              .type = Text,
              .automatic = "the panel's",
              .help = "The name of the axis, with symbols as in the title."},
             {.key = axis + "_min",
              .label = axis + " from",
              .type = Real,
              .automatic = "to fit",
              .least = -kAny,
              .help = "The low end of the axis."},
             {.key = axis + "_max",
              .label = axis + " to",
              .type = Real,
              .automatic = "to fit",
              .least = -kAny,
              .help = "The high end of the axis."},
             {.key = axis + "_log",
              .label = axis + " logarithmic",
              .type = Flag,
              .fallback = false,
              .help = "A log scale, for curves. Points at or below zero are left out."}});
    }
    return options;
}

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

void applyToAxis(const Settings& view, const std::string& name, Plot& plot, Figure& figure) {
    Axis& axis = name == "x" ? plot.x : plot.y;
    if (view.has(name + "_label")) axis.title = typeset(qText(view.text(name + "_label")));
    if (view.flag(name + "_log") &&
        !makeLogarithmic(plot, axis, name == "x" ? &QPointF::x : &QPointF::y, figure)) {
        figure.unmet =
            qText(name + "_log is not used: a log scale needs curves with positive values");
    }
    const double low = view.has(name + "_min") ? view.real(name + "_min") : axis.low;
    const double high = view.has(name + "_max") ? view.real(name + "_max") : axis.high;
    if (low < high && std::isfinite(high - low) && (!axis.log || low > 0)) {
        axis.low = low;
        axis.high = high;
    } else {
        figure.unmet = QString("the %1 range is not used: this axis cannot run from %2 to %3")
                           .arg(qText(name))
                           .arg(low)
                           .arg(high);
    }
}

Figure drawn(const Panel& panel, const Scene& scene, const Settings& view) {
    if (!panel.suits(scene)) {
        return nothingToShow(panel.needsGrid ? "This panel is for a sweep, and this run is none."
                                             : "This panel is for another kind of experiment.");
    }
    if (!scene.recording->isGrid()) return panel.draw(scene, view);
    const GridView grid(scene);
    return panel.draw(
        panel.needsGrid || panel.comparesCells ? grid.wholeScene() : grid.sampleScene(), view);
}

}  // namespace

bool Panel::suits(const Scene& scene) const {
    return needsGrid ? scene.recording->isGrid() : std::ranges::count(kinds, scene.kind()) > 0;
}

Schema Panel::viewSchema() const {
    static const std::vector<Setting> kCommon = commonOptions();
    return {options, kCommon};
}

Settings Panel::completed(const Settings& view) const {
    Settings full = viewSchema().defaults();
    full.merge(view);
    return full;
}

Figure Panel::figure(const Scene& scene, const Settings& view) const {
    const Settings full = completed(view);
    Figure result = drawn(*this, scene, full);
    if (const auto& names = scene.arms()[scene.arm].data.variables;
        full.has("variable") && std::ranges::count(names, full.text("variable")) == 0) {
        result.unmet =
            qText("no variable is named \"" + full.text("variable") + "\", so the first is shown");
    }
    if (full.has("title")) {
        result.title = typeset(qText(full.text("title")));
    } else if (result.title.isEmpty()) {
        result.title = title;
    }
    if (!full.flag("legend")) {
        result.legend.clear();
        result.colourBar.reset();
    }
    if (!full.flag("notes") && !result.blocks.empty()) {
        result.note.clear();
        result.banner.reset();
    }
    for (Block& block : result.blocks) {
        if (!full.flag("notes")) block.remark.clear();
        if (auto* plot = std::get_if<Plot>(&block.content)) {
            applyToAxis(full, "x", *plot, result);
            applyToAxis(full, "y", *plot, result);
        }
    }
    return result;
}

}  // namespace tempera
