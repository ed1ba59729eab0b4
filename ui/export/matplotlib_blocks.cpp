#include "export/matplotlib_blocks.h"

#include "export/python_text.h"
#include "figure/graph_painter.h"
#include "figure/scale.h"

namespace tempera {
namespace {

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

constexpr const char* kLetterImports = R"(from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.textpath import TextPath
from matplotlib.transforms import Bbox, BboxTransform
)";

constexpr int kLongTitle = 40;

class BlockScript {
public:
    BlockScript(PythonScript& script, const Style& style) : script_(&script), style_(&style) {}

    void write(const Figure& figure, const Block& block) {
        std::visit([&](const auto& content) { add(figure, block, content); }, block.content);
    }

private:
    template <class... Parts>
    void line(const char* pattern, const Parts&... parts) {
        script_->line(pattern, parts...);
    }

    static std::vector<double> along(const std::vector<QPointF>& points,
                                     qreal (QPointF::*part)() const) {
        std::vector<double> values(points.size());
        std::ranges::transform(points, values.begin(), part);
        return values;
    }

    QString keepPoints(const QString& name, const std::vector<QPointF>& points) {
        return '*' + script_->keep(name, {along(points, &QPointF::x), along(points, &QPointF::y)});
    }

    QString colour(Ink ink) const { return pythonColour(*style_, ink); }

    QString colourMap(const ColourScale& scale) const {
        constexpr std::array kNames{"gray", "RdBu_r", "plasma", "tab10", "YlGnBu", "Greys"};
        QString map = '"' + QString(style_->greyscale ? "gray" : kNames[scale.map]) + '"';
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
             script_->keep("cells",
                           Array{{raster.cells.height(), raster.cells.width()}, raster.values}),
             colourMap(raster.scale));
        line(R"(                  interpolation="none", extent=(%1, %2, %3, %4)))",
             pythonNumber(area.left()), pythonNumber(area.right()), pythonNumber(area.top()),
             pythonNumber(area.bottom()));
        const ColourMap shade(raster.scale, *style_);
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
        if (!letters.empty()) script_->define(kLetterFunction, kLetterImports);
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
            const QString boxes = script_->keep("bars", {rows[0], rows[1], rows[2], rows[3]});
            letters.empty()
                ? line("ax.bar(*%1, color=%2)", boxes, tone)
                : line("letters(ax, %1, %2, %3)", pythonText(letters[tone]), boxes, tone);
        }
        for (const auto& [tone, rows] : failures) {
            line(R"(ax.plot(*%1.reshape(2, 2, -1), "--x", markevery=[1], lw=0.6, ms=4, color=%2))",
                 script_->keep("failures", {rows[0], rows[1], rows[2], rows[3]}), tone);
        }
        for (const auto& [tone, rows] : arrows) {
            line(R"(ax.quiver(*%1, color=%2, angles="xy", scale_units="xy", scale=1, width=0.003))",
                 script_->keep("arrows", {rows[0], rows[1], rows[2], rows[3]}), tone);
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
                 script_->keep(band.name + " band",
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
        if (!isCovered && style_->gridLines != GridLines::None)
            line(R"(ax.grid(axis="%1"))", style_->gridLines == GridLines::Both ? "both" : "y");
    }

    void add(const Figure& figure, const Block& block, const Mosaic& mosaic) {
        const auto count = std::ssize(mosaic.names);
        const QString images = script_->keep(
            block.heading,
            Array{{count, mosaic.pixels.height(), mosaic.pixels.width()}, mosaic.values});
        if (mosaic.isTable()) {
            line(R"(image = ax.imshow(%1[:, 0], %2, aspect="auto", interpolation="none"))", images,
                 colourMap(mosaic.scale));
        } else if (count > 0) {
            script_->define(kTileFunction);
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
                script_->keep("density", Array{{field.side, field.side}, field.probabilities}),
                pythonNumber(field.x.low), pythonNumber(field.x.high), pythonNumber(field.y.low),
                pythonNumber(field.y.high));
            line(R"(           colors="0.6", linewidths=0.5, linestyles="solid"))");
            addShapes(field.marks());
            addCurves(field.marks());
        } else if (field.side > 0) {
            line(
                R"(image = ax.imshow(np.log10(%1 + 1e-300), %2, origin="lower", interpolation="bicubic"))",
                script_->keep("probability", Array{{field.side, field.side}, field.probabilities}),
                colourMap(field.scale));
        }
        if (field.diagonal) line(R"(ax.axline((0, 0), slope=1, ls="--", lw=0.6, color="grey"))");
        for (const Spots& spots : field.spots) {
            if (spots.look == Spots::Rings) {
                line(R"(ax.scatter(%1, s=400 * %2[0], facecolors="none", edgecolors=%3))",
                     keepPoints(spots.name, spots.points), script_->keep("shares", {spots.shares}),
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
                 script_->keep(picture.name, Array{{picture.cells.height(), picture.cells.width()},
                                                   picture.values}),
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

    PythonScript* script_;
    const Style* style_;
};

}  // namespace

void addBlock(PythonScript& script, const Style& style, const Figure& figure, const Block& block) {
    BlockScript(script, style).write(figure, block);
}

}  // namespace tempera
