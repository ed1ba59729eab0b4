#include "panels/panel.h"

#include <cmath>

#include "figure/markup.h"
#include "panels/common.h"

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
         .help = "Whether the remarks beside headings and under the figure are drawn."}};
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

// Returns a remark on what could not be drawn.
QString makeLogarithmic(Plot& plot, Axis& axis, qreal (QPointF::*coordinate)() const) {
    double least = std::numeric_limits<double>::infinity();
    int leftOut = 0;
    for (const Curve& curve : plot.curves) {
        for (const QPointF& point : curve.points) {
            const double value = (point.*coordinate)();
            if (value > 0) least = std::min(least, value);
            if (value <= 0) ++leftOut;
        }
    }
    if (std::isinf(least) || plot.raster) return "A log scale needs curves with positive values.";
    axis.log = true;
    axis.low = std::pow(10.0, std::floor(std::log10(least)));
    axis.high = std::max(axis.high, 2 * axis.low);
    if (leftOut == 0) return {};
    return QString("The log scale leaves out %1 at or below zero.").arg(qCounted(leftOut, "point"));
}

QString applyToAxis(const Settings& view, const std::string& name, Plot& plot) {
    Axis& axis = name == "x" ? plot.x : plot.y;
    QString remark;
    if (view.has(name + "_label")) axis.title = typeset(qText(view.text(name + "_label")));
    if (view.flag(name + "_log")) {
        remark = makeLogarithmic(plot, axis, name == "x" ? &QPointF::x : &QPointF::y);
    }
    const double low = view.has(name + "_min") ? view.real(name + "_min") : axis.low;
    const double high = view.has(name + "_max") ? view.real(name + "_max") : axis.high;
    if (!(low < high) || !std::isfinite(high - low) || (axis.log && low <= 0)) {
        return QString("The chosen %1 range is empty, and is not used.").arg(qText(name));
    }
    axis.low = low;
    axis.high = high;
    return remark;
}

}  // namespace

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
    Figure result = draw(scene, full);
    if (full.has("title")) {
        result.title = typeset(qText(full.text("title")));
    } else if (result.title.isEmpty()) {
        result.title = title;
    }
    if (!full.flag("legend")) {
        result.legend.clear();
        result.colourBar.reset();
    }
    QStringList remarks;
    for (Block& block : result.blocks) {
        if (!full.flag("notes")) {
            block.remark.clear();
            result.note.clear();
        }
        if (auto* plot = std::get_if<Plot>(&block.content)) {
            remarks << applyToAxis(full, "x", *plot) << applyToAxis(full, "y", *plot);
        }
    }
    remarks.prepend(result.note);
    remarks.removeAll(QString());
    remarks.removeDuplicates();
    result.note = remarks.join(' ');
    return result;
}

}  // namespace tempera
