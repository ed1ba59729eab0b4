#include <QRegularExpression>

#include <map>

#include "export/formats.h"
#include "export/python_text.h"
#include "figure/graph_painter.h"
#include "figure/markup.h"
#include "figure/scale.h"
#include "formats/arrays/zip.h"
#include "system/atomic_file.h"
#include "system/paths.h"

namespace tempera {
namespace {

constexpr const char* kScriptHead =
    R"("""Written by Tempera. Draws a figure from the numbers that lie beside this file."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

stem = Path(__file__).with_suffix("")
data = np.load(f"{stem}-numbers.npz")
plt.rcParams.update({"font.size": %1, "font.family": "%2", "mathtext.fontset": "%3",
                     "axes.spines.top": False, "axes.spines.right": False, "axes.axisbelow": True,
                     "axes.titlesize": "medium", "axes.titlelocation": "left", "pdf.fonttype": 42,
                     "lines.linewidth": 1, "legend.frameon": False, "grid.color": "%4"})
fig = plt.figure(figsize=(%5, %6), layout="constrained")
panels = fig.subfigures(%7, %8, squeeze=False).flat
)";

constexpr const char* kTileFunction = R"(

def tiled(images, columns):
    """Images of one size, row after row, with gaps between them."""
    images = np.kron(images, np.ones((1, 2, 2) if images.shape[1] > 12 else (1, 6, 6)))
    rows = -(-len(images) // columns)
    spaced = np.pad(images, [(0, rows * columns - len(images)), (1, 1), (1, 1)], constant_values=np.nan)
    return np.hstack(np.hstack(spaced.reshape(rows, columns, *spaced.shape[1:])))

)";

constexpr const char* kLetterFunction = R"(

def letters(ax, text, boxes, color):
    """Stretches each letter over its box: middle, height, width and bottom."""
    for letter, x, height, width, y in zip(text, *boxes):
        path = TextPath((0, 0), letter, prop=FontProperties(weight="bold"))
        onto = BboxTransform(path.get_extents(), Bbox.from_bounds(x - width / 2, y, width, height))
        ax.add_patch(PathPatch(onto.transform_path(path), color=color, lw=0))

)";

constexpr const char* kLetterImports = R"(import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.textpath import TextPath
from matplotlib.transforms import Bbox, BboxTransform
)";

constexpr int kLongTitle = 40;

QString pythonNumber(double value) {
    return QString::number(value, 'g', 7);
}

class MatplotlibScript {
public:
    explicit MatplotlibScript(const Sheet& sheet) : sheet_(&sheet) {
        for (int index = 0; index < std::ssize(sheet.figures); ++index) addFigure(index);
    }

    QString text() const {
        const bool isSerif = sheet_->style.typeface == Typeface::Serif;
        const auto rows = (std::ssize(sheet_->figures) + sheet_->columns - 1) / sheet_->columns;
        QString head = QString(kScriptHead)
                           .arg(pythonNumber(sheet_->style.em() * 72 / Sheet::kUnitsPerInch),
                                isSerif ? "STIXGeneral" : "sans-serif",
                                isSerif ? "stix" : "dejavusans", sheet_->style.grid.name())
                           .arg(sheet_->size.width() / Sheet::kUnitsPerInch, 0, 'f', 2)
                           .arg(sheet_->size.height() / Sheet::kUnitsPerInch, 0, 'f', 2)
                           .arg(rows)
                           .arg(sheet_->columns);
        if (sheet_->style.isDark)
            head.replace("plt.rcParams", "plt.style.use(\"dark_background\")\nplt.rcParams");
        if (hasLetters_) head.replace("import numpy as np\n", kLetterImports) += kLetterFunction;
        return head + (tiles_ ? kTileFunction : "") + body_ +
               "\nfig.savefig(f\"{stem}-matplotlib.pdf\")\n";
    }

    const std::map<std::string, Array>& arrays() const { return arrays_; }

private:
    // Unlike QString::arg() in a chain, this never reads what it has put in.
    template <class... Parts>
    void line(const char* pattern, const Parts&... parts) {
        if constexpr (sizeof...(parts) == 0) {
            body_ += pattern;
        } else {
            body_ += QString(pattern).arg(QString(parts)...);
        }
        body_ += '\n';
    }

    QString keep(const QString& name, Array array) {
        static const QRegularExpression kNoWord("[^a-z0-9]+");
        const QString words = plainText(name).toLower().replace(kNoWord, " ").simplified().left(40);
        const QString wanted = (letter_ + ' ' + words).trimmed().replace(' ', '_');
        QString key = wanted;
        for (int copy = 2; arrays_.contains(key.toStdString()); ++copy)
            key = wanted + '_' + QString::number(copy);
        arrays_[key.toStdString()] = std::move(array);
        return "data[\"" + key + "\"]";
    }

    QString keep(const QString& name, std::initializer_list<std::vector<double>> rows) {
        std::vector<double> values;
        for (const auto& row : rows) values.insert(values.end(), row.begin(), row.end());
        return keep(name, Array{{std::ssize(rows), std::ssize(*rows.begin())}, std::move(values)});
    }

    static std::vector<double> along(const std::vector<QPointF>& points,
                                     qreal (QPointF::*part)() const) {
        std::vector<double> values(points.size());
        std::ranges::transform(points, values.begin(), part);
        return values;
    }

    QString keepPoints(const QString& name, const std::vector<QPointF>& points) {
        return '*' + keep(name, {along(points, &QPointF::x), along(points, &QPointF::y)});
    }

    QString colour(Ink ink) const { return '"' + style_.colour(ink).name() + '"'; }

    QString colourMap(const ColourScale& scale) const {
        constexpr std::array kNames{"gray", "RdBu_r", "plasma", "tab10", "YlGnBu", "Greys"};
        QString map = '"' + QString(style_.greyscale ? "gray" : kNames[scale.map]) + '"';
        double high = scale.high;
        if (scale.map == ColourScale::Categories) {
            QStringList colours;
            for (int index = 0; index < 10; ++index) colours << colour({Ink::Category, index});
            map = "plt.cm.colors.ListedColormap([" + colours.join(", ") + "])";
            high = scale.low + 9;
        }
        return QString("cmap=%1, vmin=%2, vmax=%3")
            .arg(map, pythonNumber(scale.low), pythonNumber(high));
    }

    void addFigure(int index) {
        const Figure& figure = sheet_->figures[index];
        style_ = sheet_->style.withArms(figure.arms);
        letter_ = letterOfPanel(index);
        line("\npanel = panels[%1]", QString::number(index));
        if (const QString title = sheet_->titleOf(index); !title.isEmpty())
            line(R"(panel.suptitle(%1, x=0.02, ha="left", weight="bold", size="medium"))",
                 pythonText(title));
        if (figure.blocks.empty()) return;
        if (!figure.legend.empty() && style_.legendPlace != LegendPlace::Inside) {
            const QString rows = QString::number(
                (std::ssize(figure.legend) + legendColumns(figure) - 1) / legendColumns(figure));
            line(style_.legendPlace == LegendPlace::Below
                     ? "panel, key = panel.subfigures(2, 1, height_ratios=(13, %1))"
                     : "key, panel = panel.subfigures(2, 1, height_ratios=(%1, 13))",
                 rows);
        }
        const Content& first = figure.blocks[0].content;
        const QString count = QString::number(figure.blocks.size());
        const bool isRow =
            std::holds_alternative<Field>(first) || std::holds_alternative<Diagram>(first);
        const char* shape = std::holds_alternative<Plot>(first) ? "%1, 1, sharex=True"
                            : isRow                             ? "1, %1"
                                                                : "%1, 1";
        line("axes = panel.subplots(%1, squeeze=False).flat", QString(shape).arg(count));
        for (std::size_t place = 0; place < figure.blocks.size(); ++place) {
            const Block& block = figure.blocks[place];
            line("ax = axes[%1]", QString::number(place));
            if (const QString heading = (block.heading + "  " + block.remark).trimmed();
                !heading.isEmpty())
                line("ax.set_title(%1, color=%2)", pythonText(heading), colour(block.ink));
            std::visit([&](const auto& content) { add(figure, block, content); }, block.content);
        }
        addLegend(figure);
        if (!figure.note.isEmpty())
            line(R"(panel.supxlabel(%1, size="small", wrap=True))", pythonText(figure.note));
    }

    void addLegend(const Figure& figure) {
        if (figure.colourBar && body_.contains("image = "))
            line("panel.colorbar(image, ax=ax, label=%1)", pythonText(figure.colourBar->title));
        if (figure.legend.empty()) return;
        constexpr std::array kSigns{"-", "--", "s", "-", "o", "o", "x"};
        const bool isInside = style_.legendPlace == LegendPlace::Inside;
        line("%1.legend(handles=[", isInside ? "axes[0]" : "key");
        for (const LegendEntry& entry : figure.legend) {
            // A label that starts with an underscore would be left out.
            line(R"(    *ax.plot([], [], "%1", color=%2, label=%3),)", kSigns[entry.sign],
                 colour(entry.ink),
                 pythonText(entry.label.startsWith('_') ? ' ' + entry.label : entry.label));
        }
        line(R"(], fontsize="small", loc="%1", ncol=%2, columnspacing=1, handlelength=1.2))",
             isInside ? "best" : "center", QString::number(isInside ? 1 : legendColumns(figure)));
    }

    std::ptrdiff_t legendColumns(const Figure& figure) const {
        qsizetype longest = 0;
        for (const LegendEntry& entry : figure.legend)
            longest = std::max(longest, plainText(entry.label).size());
        const double ems = sheet_->size.width() / sheet_->columns / style_.em();
        return std::max<std::ptrdiff_t>(
            1, std::lround(ems / (3 + 0.5 * static_cast<double>(longest))));
    }

    void addAxis(const char* name, const Axis& axis, bool isTitled) {
        if (axis.log) line(R"(ax.set_%1scale("log"))", name);
        if (!axis.log && axis.linearWithin > 0)
            line(R"(ax.set_%1scale("symlog", linthresh=%2))", name,
                 pythonNumber(axis.linearWithin));
        if (!axis.labelled || !axis.ticks.empty()) {
            QStringList places;
            QStringList labels;
            for (const Tick& tick :
                 axis.labelled ? ticksFor(axis, axis.namesCells ? 40 : 6) : std::vector<Tick>()) {
                places << pythonNumber(tick.position);
                labels << pythonText(tick.label);
            }
            line("ax.set_%1ticks([%2], [%3])", name, places.join(", "), labels.join(", "));
        }
        line("ax.set(%1lim=(%2, %3), %1label=%4)", name,
             pythonNumber(axis.reversed ? axis.high : axis.low),
             pythonNumber(axis.reversed ? axis.low : axis.high),
             pythonText(isTitled ? axis.title : QString()));
    }

    void addRaster(const Raster& raster) {
        const QRectF& area = raster.area;
        line(R"(image = ax.imshow(%1, %2, origin="lower", aspect="auto",)",
             keep("cells", Array{{raster.cells.height(), raster.cells.width()}, raster.values}),
             colourMap(raster.scale));
        line(R"(                  interpolation="none", extent=(%1, %2, %3, %4)))",
             pythonNumber(area.left()), pythonNumber(area.right()), pythonNumber(area.top()),
             pythonNumber(area.bottom()));
        const ColourMap shade(raster.scale, style_);
        for (int cell = 0; cell < std::ssize(raster.captions); ++cell) {
            const auto [row, column] = std::div(cell, raster.cells.width());
            const float value = raster.values[cell];
            line(R"(ax.text(%1, %2, %3, ha="center", va="center", color="%4"))",
                 pythonNumber(area.left() + (column + 0.5) * area.width() / raster.cells.width()),
                 pythonNumber(area.top() + (row + 0.5) * area.height() / raster.cells.height()),
                 pythonText(raster.captions[cell].text),
                 std::isnan(value) || qGray(shade(value)) > 140 ? "black" : "white");
        }
    }

    // One call for all the bars, and one for all the arrows, of each colour.
    void addShapes(const Plot& plot) {
        std::map<QString, std::array<std::vector<double>, 4>> bars;
        std::map<QString, std::array<std::vector<double>, 4>> arrows;
        std::map<QString, std::array<std::vector<double>, 4>> failures;
        const auto append = [](auto& rows, std::array<double, 4> values) {
            for (std::size_t row = 0; row < values.size(); ++row) rows[row].push_back(values[row]);
        };
        std::map<QString, QString> letters;
        for (const Box& box : plot.boxes) {
            append(bars[colour(box.ink)],
                   {box.area.center().x(), box.area.height(), box.area.width(), box.area.top()});
            if (box.isLetter) letters[colour(box.ink)] += box.label;
        }
        hasLetters_ = hasLetters_ || !letters.empty();
        for (const Arrow& arrow : plot.arrows) {
            if (arrow.head == Arrow::Cross) {
                append(failures[colour(arrow.ink)],
                       {arrow.from.x(), arrow.to.x(), arrow.from.y(), arrow.to.y()});
                continue;
            }
            const QPointF way = arrow.to - arrow.from;
            append(arrows[colour(arrow.ink)], {arrow.from.x(), arrow.from.y(), way.x(), way.y()});
        }
        for (const auto& [tone, rows] : bars) {
            const QString boxes = keep("bars", {rows[0], rows[1], rows[2], rows[3]});
            letters.empty()
                ? line("ax.bar(*%1, color=%2)", boxes, tone)
                : line("letters(ax, %1, %2, %3)", pythonText(letters[tone]), boxes, tone);
        }
        for (const auto& [tone, rows] : failures) {
            line(R"(ax.plot(*%1.reshape(2, 2, -1), "--x", markevery=[1], lw=0.6, ms=4, color=%2))",
                 keep("failures", {rows[0], rows[1], rows[2], rows[3]}), tone);
        }
        for (const auto& [tone, rows] : arrows) {
            line(R"(ax.quiver(*%1, color=%2, angles="xy", scale_units="xy", scale=1, width=0.003))",
                 keep("arrows", {rows[0], rows[1], rows[2], rows[3]}), tone);
        }
    }

    void addCurves(const Plot& plot) {
        constexpr std::array kStrokes{"",
                                      R"("--", lw=0.6, )",
                                      "lw=0.5, ",
                                      "",
                                      "",
                                      R"(".", ms=1, )",
                                      R"("o", ms=3, )",
                                      R"("o", ms=5, )",
                                      R"("x", ms=3, )"};
        for (const Curve& curve : plot.curves)
            line("ax.plot(%1, %2color=%3)", keepPoints(curve.name, curve.points),
                 kStrokes[curve.stroke], colour(curve.ink));
    }

    void add(const Figure& figure, const Block& block, const Plot& plot) {
        const bool isCovered = plot.raster && !plot.raster->isHidden;
        if (isCovered) addRaster(*plot.raster);
        addShapes(plot);
        for (const Band& band : plot.bands) {
            line("ax.fill_between(*%1, color=%2, alpha=0.25, lw=0)",
                 keep(band.name + " band",
                      {along(band.lower, &QPointF::x), along(band.lower, &QPointF::y),
                       along(band.upper, &QPointF::y)}),
                 colour(band.ink));
        }
        addCurves(plot);
        for (const Rule& rule : plot.rules) {
            const bool level = rule.orientation == Qt::Horizontal;
            const QString place = pythonNumber(rule.position);
            line(R"(ax.ax%1line(%2, ls=":", lw=0.7, color=%3))", level ? "h" : "v", place,
                 colour(rule.ink));
            if (rule.label.isEmpty()) continue;
            line(
                level
                    ? R"(ax.annotate(%1, (0.02, %2), xycoords=("axes fraction", "data"), va="bottom", size="small"))"
                    : R"(ax.annotate(%1, (%2, 0.02), xycoords=("data", "axes fraction"), size="small"))",
                pythonText(rule.label), place);
        }
        addAxis("x", plot.x, &block == &figure.blocks.back());
        addAxis("y", plot.y, true);
        if (plot.x.title.size() > kLongTitle) line("ax.xaxis.label.set_size(\"small\")");
        if (!isCovered && style_.gridLines != GridLines::None)
            line(R"(ax.grid(axis="%1"))", style_.gridLines == GridLines::Both ? "both" : "y");
    }

    void add(const Figure& figure, const Block& block, const Mosaic& mosaic) {
        const auto count = std::ssize(mosaic.names);
        const QString images =
            keep(block.heading,
                 Array{{count, mosaic.pixels.height(), mosaic.pixels.width()}, mosaic.values});
        if (mosaic.isTable()) {
            line(R"(image = ax.imshow(%1[:, 0], %2, aspect="auto", interpolation="none"))", images,
                 colourMap(mosaic.scale));
        } else if (count > 0) {
            tiles_ = true;
            constexpr std::ptrdiff_t kColumns = 12;
            const std::ptrdiff_t columns = std::min(kColumns, count / mosaic.strips);
            const std::ptrdiff_t rows =
                mosaic.flow == Mosaic::OneRow
                    ? 1
                    : std::max<std::ptrdiff_t>(1, 7 / std::ssize(figure.blocks));
            QString shown =
                images +
                QString(mosaic.flow == Mosaic::Film ? "[-%1:]" : "[:%1]").arg(columns * rows);
            if (mosaic.strips > 1) {
                shown = QString("np.concatenate([%1[chain::%2][-%3:] for chain in range(%2)])")
                            .arg(images, QString::number(mosaic.strips), QString::number(columns));
            }
            line(R"(image = ax.imshow(tiled(%1, %2), %3, interpolation="none"))", shown,
                 QString::number(columns), colourMap(mosaic.scale));
        }
        line(R"(ax.set(xticks=[], yticks=[], facecolor="0.6"))");
        line("ax.spines[:].set_visible(False)");
    }

    void add(const Figure& /*figure*/, const Block& /*block*/, const Table& table) {
        const auto listOf = [](const std::vector<Table::Cell>& cells) {
            QStringList texts;
            for (const Table::Cell& cell : cells) texts << pythonText(cell.text);
            return '[' + texts.join(", ") + ']';
        };
        line("table = ax.table([\n    %1,", listOf(table.header));
        for (const auto& row : table.rows) line("    %1,", listOf(row));
        line(R"(], loc="upper left", edges="open"))");
        line("table.auto_set_column_width(range(%1))\nax.axis(\"off\")",
             QString::number(table.header.size()));
    }

    void add(const Figure& /*figure*/, const Block& /*block*/, const Field& field) {
        if (field.ground) {
            line(
                R"(ax.contour(np.log10(%1 + 1e-300), np.arange(-3, 0, 0.6), extent=(%2, %3, %4, %5),)",
                keep("density", Array{{field.side, field.side}, field.probabilities}),
                pythonNumber(field.x.low), pythonNumber(field.x.high), pythonNumber(field.y.low),
                pythonNumber(field.y.high));
            line(R"(           colors="0.6", linewidths=0.5, linestyles="solid"))");
            addShapes(field.marks());
            addCurves(field.marks());
        } else if (field.side > 0) {
            line(
                R"(image = ax.imshow(np.log10(%1 + 1e-300), %2, origin="lower", interpolation="bicubic"))",
                keep("probability", Array{{field.side, field.side}, field.probabilities}),
                colourMap(field.scale));
        }
        if (field.diagonal) line(R"(ax.axline((0, 0), slope=1, ls="--", lw=0.6, color="grey"))");
        for (const Spots& spots : field.spots) {
            if (spots.look == Spots::Rings) {
                line(R"(ax.scatter(%1, s=400 * %2[0], facecolors="none", edgecolors=%3))",
                     keepPoints(spots.name, spots.points), keep("shares", {spots.shares}),
                     colour(spots.ink));
            } else {
                line(R"(ax.plot(%1, "%2", ms=2, color=%3))", keepPoints(spots.name, spots.points),
                     spots.look >= Spots::Trail ? "o-" : "o", colour(spots.ink));
            }
        }
        addAxis("x", field.x, true);
        addAxis("y", field.y, true);
        line("ax.set_box_aspect(1)");
    }

    void add(const Figure& /*figure*/, const Block& /*block*/, const Diagram& diagram) {
        const auto at = [](QPointF point) {
            return pythonNumber(point.x()) + ", " + pythonNumber(point.y());
        };
        for (const Diagram::Link& link : diagram.links) {
            line("ax.plot(*zip((%1), (%2)), color=%3, alpha=%4)", at(link.from), at(link.to),
                 colour(link.ink), pythonNumber(std::clamp(0.16 + 0.74 * link.strength, 0.0, 1.0)));
        }
        for (const Diagram::Picture& picture : diagram.pictures) {
            line("inset = ax.inset_axes((%1, %2), xticks=[], yticks=[])",
                 at({picture.area.left(), 1 - picture.area.bottom()}),
                 at({picture.area.width(), picture.area.height()}));
            line("inset.imshow(%1, %2)",
                 keep(picture.name,
                      Array{{picture.cells.height(), picture.cells.width()}, picture.values}),
                 colourMap(picture.scale));
        }
        const auto nodeAt = [&](int node) {
            return QPointF(0.5, 0.45) +
                   0.35 * placeOfNode(node, static_cast<int>(diagram.nodes.size()));
        };
        for (const Diagram::Edge& edge : diagram.edges) {
            const QPointF from = nodeAt(edge.from);
            line(
                R"(ax.annotate(%1, (%2), (%3), ha="center", arrowprops={"arrowstyle": "->", "shrinkB": 12}))",
                pythonText(edge.label), at(nodeAt(edge.to)),
                at(from + 0.7 * (nodeAt(edge.to) - from)));
        }
        for (int index = 0; const Diagram::Node& node : diagram.nodes) {
            line(
                R"(ax.text(%1, %2, ha="center", va="center", bbox={"boxstyle": "circle", "fc": %3}))",
                at(nodeAt(index++)), pythonText(node.name),
                node.isFilled ? colour(node.ink) : R"("white")");
        }
        for (const Diagram::Unit& unit : diagram.units)
            line(R"(ax.plot(%1, "o", ms=9, color=%2, mfc="%3"))", at(unit.area.center()),
                 colour(unit.ink), unit.on ? "white" : "black");
        for (const Diagram::Label& label : diagram.labels)
            line(R"(ax.text(%1, %2, ha="center", va="center", size="small"))",
                 at(label.area.center()), pythonText(label.text));
        line(R"(ax.text(0.5, 1, %1 + "\n" + %2, ha="center", va="top"))",
             pythonText(diagram.formula), pythonText(diagram.numbers));
        line("ax.set(xlim=(0, 1), ylim=(1, 0))\nax.axis(\"off\")");
    }

    const Sheet* sheet_;
    Style style_;
    QString letter_;
    QString body_;
    bool tiles_ = false;
    bool hasLetters_ = false;
    std::map<std::string, Array> arrays_;
};

}  // namespace

std::filesystem::path numbersFileOf(const std::filesystem::path& script) {
    return std::filesystem::path(script).replace_extension() += "-numbers.npz";
}

void writeMatplotlib(const Sheet& sheet, const std::filesystem::path& script) {
    const MatplotlibScript written(sheet);
    ZipWriter numbers(numbersFileOf(script));
    numbers.addText("about.txt",
                    (sheet.title() + '\n' + sheet.caption + "\n\n" + sheet.settings).toStdString());
    for (const auto& [name, array] : written.arrays()) numbers.addArray(name, array);
    numbers.commit();
    writeFile(script, written.text().toStdString());
}

}  // namespace tempera
