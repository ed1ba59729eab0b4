#include <fmt/format.h>

#include <cmath>

#include "export/formats.h"
#include "figure/markup.h"

namespace tempera {
namespace {

std::string cellOf(QStringList parts) {
    parts.removeAll(QString());
    return csvText(plainText(parts.join(", ")));
}

class CsvTable {
public:
    void startSeries(const Figure& figure, const QStringList& name) {
        prefix_ = cellOf({figure.title}) + ',' + cellOf(name);
    }

    void add(QPointF point) {
        if (std::isfinite(point.y()))
            fmt::format_to(end(), "{},{},{},\r\n", prefix_, point.x(), point.y());
    }
    template <class Number>
    void add(QPointF point, Number value) {
        fmt::format_to(end(), "{},{},{},{}\r\n", prefix_, point.x(), point.y(), value);
    }

    void add(const Table::Cell& cell) {
        const std::string value =
            std::isnan(cell.value) ? cellOf({cell.text}) : fmt::format("{}", cell.value);
        fmt::format_to(end(), "{},,,{}\r\n", prefix_, value);
    }

    const std::string& text() const { return text_; }

private:
    std::back_insert_iterator<std::string> end() { return std::back_inserter(text_); }

    std::string prefix_;
    std::string text_ = "panel,series,x,y,value\r\n";
};

void addPlot(CsvTable& table, const Figure& figure, const Block& block, const Plot& plot) {
    for (const Curve& curve : plot.curves) {
        table.startSeries(figure, {block.heading, curve.name});
        for (const QPointF& point : curve.points) table.add(point);
    }
    for (const Band& band : plot.bands) {
        for (const auto& [side, edge] :
             {std::pair("lower", &band.lower), std::pair("upper", &band.upper)}) {
            table.startSeries(figure, {block.heading, band.name, side});
            for (const QPointF& point : *edge) table.add(point);
        }
    }
    for (const Arrow& arrow : plot.arrows) {
        table.startSeries(figure, {block.heading, arrow.name});
        table.add(arrow.from);
        table.add(arrow.to);
    }
    for (const Box& box : plot.boxes) {
        table.startSeries(figure, {block.heading, box.name});
        table.add({box.area.center().x(), box.value});
    }
    if (!plot.raster) return;
    const Raster& raster = *plot.raster;
    const int columns = raster.cells.width();
    table.startSeries(figure, {block.heading});
    for (int cell = 0; cell < std::ssize(raster.values); ++cell) {
        const int row = cell / columns;
        if (!raster.captions.empty()) {
            table.startSeries(figure, {block.heading, raster.captions[cell].name});
            if (std::isnan(raster.values[cell])) {
                table.add(Table::Cell{.text = raster.captions[cell].text});
                continue;
            }
        }
        table.add(raster.area.topLeft() +
                      QPointF((cell % columns + 0.5) * (raster.area.width() / columns),
                              (row + 0.5) * (raster.area.height() / raster.cells.height())),
                  raster.values[cell]);
    }
}

void addMosaic(CsvTable& table, const Figure& figure, const Block& block, const Mosaic& mosaic) {
    std::size_t cell = 0;
    for (const QString& name : mosaic.names) {
        table.startSeries(figure, {block.heading, name});
        for (int row = 0; row < mosaic.pixels.height(); ++row) {
            for (int column = 0; column < mosaic.pixels.width(); ++column) {
                if (!mosaic.columnNames.empty())
                    table.startSeries(figure, {block.heading, name, mosaic.columnNames[column]});
                if (mosaic.texts.empty()) {
                    table.add(QPointF(column, row), mosaic.values[cell]);
                } else if (std::isnan(mosaic.numbers[cell])) {
                    table.add(QPointF(column, row), csvText(mosaic.texts[cell]));
                } else {
                    table.add(QPointF(column, row), mosaic.numbers[cell]);
                }
                ++cell;
            }
        }
    }
}

void addField(CsvTable& table, const Figure& figure, const Block& block, const Field& field) {
    table.startSeries(figure, {block.heading, field.ground ? "relative density" : "probability"});
    const QRectF ground = field.groundOrWholeNumbers();
    const QSizeF pitch = ground.size() / std::max(1, field.side - 1);
    for (int y = 0; y < field.side; ++y) {
        for (int x = 0; x < field.side; ++x)
            table.add(ground.topLeft() + QPointF(x * pitch.width(), y * pitch.height()),
                      field.probabilities[y * field.side + x]);
    }
    addPlot(table, figure, block, field.marks());
    for (const Spots& spots : field.spots) {
        for (std::size_t index = 0; index < spots.points.size(); ++index) {
            table.startSeries(figure, {block.heading, spots.name,
                                       spots.names.empty() ? QString() : spots.names[index]});
            if (spots.shares.empty()) {
                table.add(spots.points[index]);
            } else {
                table.add(spots.points[index], spots.shares[index]);
            }
        }
    }
}

void addDiagram(CsvTable& table, const Figure& figure, const Block& block, const Diagram& diagram) {
    for (const auto& [name, value] : diagram.figures) {
        table.startSeries(figure, {block.heading, name});
        table.add(Table::Cell{.value = value});
    }
    for (const Diagram::Picture& picture : diagram.pictures) {
        addMosaic(table, figure, block,
                  {.pixels = picture.cells, .values = picture.values, .names = {picture.name}});
    }
}

void addCells(CsvTable& table, const Figure& figure, const Block& block, const Table& cells) {
    for (const std::vector<Table::Cell>& row : cells.rows) {
        QStringList name{block.heading};
        for (int column = 0; column < cells.nameColumns; ++column) {
            const QString key = cells.nameColumns > 1 ? cells.header[column].text + ' ' : QString();
            name << key + row[column].text;
        }
        for (std::size_t column = cells.nameColumns; column < row.size(); ++column) {
            table.startSeries(figure, name + QStringList(cells.header[column].text));
            table.add(row[column]);
        }
    }
}

}  // namespace

std::string csvText(QString text) {
    if (!text.isEmpty() && QString("=+-@\t\r").contains(text.trimmed().leftJustified(1).front()))
        text.prepend('\'');
    return '"' + text.replace('"', "\"\"").toStdString() + '"';
}

QByteArray toCsv(const Sheet& sheet) {
    CsvTable table;
    for (const Figure& figure : sheet.figures) {
        for (const Block& block : figure.blocks) {
            if (const auto* plot = std::get_if<Plot>(&block.content)) {
                addPlot(table, figure, block, *plot);
            } else if (const auto* cells = std::get_if<Table>(&block.content)) {
                addCells(table, figure, block, *cells);
            } else if (const auto* field = std::get_if<Field>(&block.content)) {
                addField(table, figure, block, *field);
            } else if (const auto* diagram = std::get_if<Diagram>(&block.content)) {
                addDiagram(table, figure, block, *diagram);
            } else {
                addMosaic(table, figure, block, std::get<Mosaic>(block.content));
            }
        }
    }
    return QByteArray::fromStdString(table.text());
}

}  // namespace tempera
