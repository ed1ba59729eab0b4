#pragma once

#include <QPointF>
#include <QRectF>
#include <QSize>
#include <QString>

#include <cstdint>
#include <limits>
#include <optional>
#include <variant>
#include <vector>

// A figure as a plain value. Its text is plain, but for what typeset() made, and its colours are
// roles that a Style fills in, so one figure serves the screen and every kind of export.
namespace tempera {

struct Ink {
    enum Role : std::uint8_t {
        Text,
        Muted,
        Arm,
        Category,
        Chain,
        Good,
        Warning,
        Bad,
        Warmth,
        Ghost
    };
    static constexpr int kHottest = 100;  // The index of Warmth runs from 0 to this.
    Role role = Text;
    int index = 0;

    bool operator==(const Ink&) const = default;
};

// The colour and marker of an arm.
struct ArmLook {
    int slot = 0;                         // In the style's list.
    std::optional<std::uint32_t> colour;  // Red, green and blue, in place of the slot's.

    bool operator==(const ArmLook&) const = default;
};

struct ColourScale {
    enum Map : std::uint8_t { Grey, Diverging, Heat, Categories, Terrain, Mist };
    Map map = Grey;
    double low = 0;
    double high = 1;
    QString title;

    bool operator==(const ColourScale&) const = default;
};

struct Tick {
    double position = 0;
    QString label;

    bool operator==(const Tick&) const = default;
};

struct Axis {
    QString title;
    double low = 0;
    double high = 1;
    bool log = false;
    bool reversed = false;
    bool whole = false;  // Ticks only at whole numbers.
    bool labelled = true;
    std::vector<Tick> ticks;  // To choose from; if empty, round numbers.
    double linearWithin =
        0;  // If set, the axis is logarithmic both ways beyond plus or minus this.
    bool namesCells = false;  // Its ticks name rows or columns, so as many are shown as fit.

    bool operator==(const Axis&) const = default;
};

struct Curve {
    enum Stroke : std::uint8_t {
        Solid,
        Dashed,
        Dense,      // A noisy trace: thin, and without markers.
        Highlight,  // Stands out over a raster.
        Plain,      // Solid, without markers.
        Dots,       // Small points, not joined.
        Beads,      // Large ones.
        Balls,      // Larger still, and set off from what is behind them.
        Crosses,
    };
    QString name;
    Ink ink;
    Stroke stroke = Solid;
    std::vector<QPointF> points;  // One that is not finite leaves a gap.
    double nudge = 0;             // Dots are drawn this much higher, to keep clear of others.
    std::vector<QString>
        labels;  // One for each point, or none. They are written where there is room.

    bool operator==(const Curve&) const = default;
};

// A line across the plot, at a height or at a moment.
struct Rule {
    Qt::Orientation orientation = Qt::Horizontal;
    double position = 0;
    QString label;
    Ink ink{Ink::Muted};

    bool operator==(const Rule&) const = default;
};

// The area between two curves.
struct Band {
    QString name;
    Ink ink;
    std::vector<QPointF> lower;
    std::vector<QPointF> upper;

    bool operator==(const Band&) const = default;
};

struct Arrow {
    enum Head : std::uint8_t { None, Point, Cross, Bar };
    QPointF from;
    QPointF to;
    Ink ink;
    QString name;
    Head head = Point;
    bool dashed = false;
    bool bold = false;

    bool operator==(const Arrow&) const = default;
};

// A bar, or one piece of a stacked bar.
struct Box {
    QRectF area;
    Ink ink;
    QString name;
    double value = 0;
    QString label;          // Written above it.
    bool isLetter = false;  // The label is stretched over its area, and takes its place.

    bool operator==(const Box&) const = default;
};

// Cells that cover `area`, row by row from its low y. A click on a cell gives its value.
struct Raster {
    QRectF area;
    QSize cells;
    std::vector<float> values;
    ColourScale scale;
    std::optional<float> singledOut;  // Other values fade.
    std::vector<QString> names;       // Of the values 0, 1, 2 and so on, if they have any.

    // For a raster of a few cells, one for each. A cell that is NaN is left blank but for its text.
    struct Caption {
        QString name;
        QString text;    // Written in the cell, where there is room.
        QString detail;  // For pointing.
        bool outlined = false;
        bool failed = false;  // It is crossed out, where the text has no room.

        bool operator==(const Caption&) const = default;
    };
    std::vector<Caption> captions;
    bool isHidden = false;  // It only tells what is under the pointer.

    bool operator==(const Raster&) const = default;
};

struct Plot {
    Axis x;
    Axis y;
    std::vector<Curve> curves;
    std::vector<Rule> rules;
    std::vector<Box> boxes;
    std::optional<Raster> raster;
    std::vector<Band> bands;
    std::vector<Arrow> arrows;
    bool tellsCurves = true;  // Pointing gives the curves' heights, and otherwise the place.

    bool operator==(const Plot&) const = default;
};

// Small images of one size. As many are shown as fit at a size that can be read. Images of one row
// are drawn as the rows of a table.
struct Mosaic {
    enum Flow : std::uint8_t {
        Rows,    // Row after row; the last ones are left out.
        OneRow,  // Likewise, on a single row.
        Film,    // In order of time, the strips interleaved; the oldest are left out.
    };
    Flow flow = Rows;
    int strips = 1;  // A film with one strip wraps like text.
    int wanted = 1;  // Images shrink, down to a limit, until this many of each strip fit.
    QSize pixels;
    std::vector<float> values;
    ColourScale scale;
    std::vector<QString> names;        // One for each image.
    bool captioned = false;            // The names are written under the images.
    std::vector<QString> columnNames;  // Of a table: one for each pixel, or none.
    // Of a table whose values only shade it: what each cell says, and that as a number or NaN.
    std::vector<QString> texts;
    std::vector<float> numbers;

    bool isTable() const { return pixels.height() == 1 && pixels.width() > 1; }

    bool operator==(const Mosaic&) const = default;
};

// Every row has a cell for each heading.
struct Table {
    struct Cell {
        QString text;
        double value = std::numeric_limits<double>::quiet_NaN();  // Unrounded, if it is a number.
        Ink ink;

        bool operator==(const Cell&) const = default;
    };
    std::vector<Cell> header;
    std::vector<std::vector<Cell>> rows;
    int nameColumns = 1;  // The first ones name the row, and are set flush left.
    // On a screen that is too narrow, number columns go from the last but one, or else the first.
    bool losesFirstColumns = false;

    bool operator==(const Table&) const = default;
};

struct Spots {
    enum Look : std::uint8_t {
        Dust,
        Dots,
        Rings,  // Each has the area of its share.
        Trail,  // A path that fades behind a ball at its last point.
        Path,   // Likewise, but it does not fade, and its start is marked.
    };
    QString name;
    Ink ink;
    Look look = Dots;
    std::vector<QPointF> points;
    std::vector<double> shares;
    std::vector<QString> names;   // One for each point, or none.
    std::vector<QPointF> nudges;  // Likewise: it is drawn this far off, to keep clear of others.
    std::vector<int> written;     // The points whose names are written beside them.
    bool operator==(const Spots&) const = default;
};

// A square with spots on it: a scatter plot, or a map with a landscape.
struct Field {
    Axis x;
    Axis y;
    // The landscape is at the whole numbers below `side`, row by row from y = 0. Its colours are
    // those of the probabilities' logarithms to base 10.
    int side = 0;
    std::vector<double> probabilities;
    ColourScale scale;
    std::vector<float> clicks;  // What a click on each of those places gives, if anything.
    // Words for the four corners, if any, in the order of the places. Each stands beside its
    // image, whose left half is lit where x is high, and its right half where y is.
    std::vector<QString> corners;
    std::vector<Spots> spots;
    bool diagonal = false;
    // If it is given, the landscape's places run from one corner of this to the other.
    std::optional<QRectF> ground;
    std::vector<Curve> curves;
    std::vector<Arrow> arrows;
    std::vector<QPointF> handles;  // That can be dragged.

    QRectF groundOrWholeNumbers() const {
        return ground.value_or(QRectF(0, 0, side - 1, side - 1));
    }
    Plot marks() const { return {.x = x, .y = y, .curves = curves, .arrows = arrows}; }
    bool operator==(const Field&) const = default;
};

// One stage of a process, drawn above its formula. Places are shares of the room, from the top
// left.
struct Diagram {
    struct Picture {
        QRectF area;  // It keeps its cells square within this.
        QSize cells;
        std::vector<float> values;
        ColourScale scale;
        QString name;
        std::optional<Ink> frame;
        std::optional<int> markedCell;
        bool operator==(const Picture&) const = default;
    };
    struct Unit {
        QRectF area;
        Ink ink;
        bool on = false;
        std::optional<double> probability;  // Drawn as an arc around it.
        QString name;
        std::optional<float> click;
        bool operator==(const Unit&) const = default;
    };
    struct Link {
        QPointF from;
        QPointF to;
        Ink ink;
        double strength = 1;  // From 0 to 1.
        bool operator==(const Link&) const = default;
    };
    struct Label {
        QRectF area;
        QString text;
        Ink ink{Ink::Muted};
        bool bold = false;
        std::optional<float> click;
        bool operator==(const Label&) const = default;
    };
    // Nodes stand in a circle.
    struct Node {
        QString name;
        Ink ink;
        bool isFilled = false;
        bool operator==(const Node&) const = default;
    };
    struct Edge {
        int from = 0;
        int to = 0;
        double weight = 1;
        QString label;
        bool operator==(const Edge&) const = default;
    };
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    std::optional<QRectF> highlight;  // Behind what the formula is about.
    std::vector<Link> links;
    std::vector<Picture> pictures;
    std::vector<Unit> units;
    std::vector<Label> labels;
    QString formula;
    QString numbers;                                  // The formula again, with numbers in it.
    std::vector<std::pair<QString, double>> figures;  // Those numbers by name, unrounded.
    bool operator==(const Diagram&) const = default;
};

using Content = std::variant<Plot, Mosaic, Table, Field, Diagram>;

struct Block {
    QString heading;
    Ink ink;
    QString remark;
    Content content;

    bool operator==(const Block&) const = default;
};

struct LegendEntry {
    enum Sign : std::uint8_t { Line, DashedLine, Patch, PlainLine, Dot, Ring, Cross };
    QString label;
    Ink ink;
    Sign sign = Line;

    bool operator==(const LegendEntry&) const = default;
};

// A verdict above the figure: a word or two, and why.
struct Banner {
    QString words;
    Ink ink;
    QString reason;

    bool operator==(const Banner&) const = default;
};

// Blocks from top to bottom: all mosaics, all plots or one table; or fields or diagrams, side by
// side. Stacked plots are lanes that share the x axis of the last one, as fields share their
// titles.
struct Figure {
    QString title;
    std::vector<Block> blocks;
    std::vector<LegendEntry> legend;
    std::optional<ColourScale> colourBar;
    std::optional<Banner> banner;
    QString note;   // Under the figure. Without blocks, why there is nothing to show.
    QString unmet;  // A choice of the view that could not be followed. It is told, not drawn.
    QString help;   // How to read it, where the panel's own sentence would not be true of it.
    bool isPending = false;        // It has no blocks, but the run may yet give it some.
    bool labelsCurveEnds = false;  // Its arms may be named at their curves, and not in the legend.
    std::vector<ArmLook> arms;     // By the index of Ink::Arm and Ink::Ghost.

    bool operator==(const Figure&) const = default;
};

}  // namespace tempera
