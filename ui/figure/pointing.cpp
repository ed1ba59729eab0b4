#include "figure/pointing.h"

#include <cmath>

#include "figure/diagram_painter.h"
#include "figure/field_painter.h"
#include "figure/scale.h"

namespace tempera {
namespace {

void describeRaster(const Plot& plot, const Raster& raster, QPointF data, Pointed& pointed) {
    if (!raster.area.contains(data)) return;
    const auto cell = [](double share, int cells) {
        return std::min(cells - 1, static_cast<int>(share * cells));
    };
    const int column =
        cell((data.x() - raster.area.left()) / raster.area.width(), raster.cells.width());
    const int row =
        cell((data.y() - raster.area.top()) / raster.area.height(), raster.cells.height());
    if (!raster.captions.empty()) {
        const Raster::Caption& caption = raster.captions[row * raster.cells.width() + column];
        pointed.text = caption.name + '\n' + caption.detail;
        return;
    }
    const float value = raster.values[row * raster.cells.width() + column];
    pointed.cell = value;
    const auto name = static_cast<std::size_t>(value);
    pointed.text = name < raster.names.size() ? raster.names[name] : numberText(value);
    const bool timeRunsDown = plot.y.reversed && plot.y.labelled;
    pointed.text += QString("\n%1: %2")
                        .arg(timeRunsDown ? plot.y.title : plot.x.title,
                             numberText(std::round(timeRunsDown ? data.y() : data.x())));
}

QString describeCurves(const Plot& plot, double x) {
    QStringList lines;
    for (const Curve& curve : plot.curves) {
        const auto away = [&](const QPointF& point) { return std::abs(point.x() - x); };
        const auto nearest = std::ranges::min_element(curve.points, {}, away);
        if (nearest == curve.points.end() || !std::isfinite(nearest->y())) continue;
        if (lines.isEmpty()) lines << QString("%1: %2").arg(plot.x.title, numberText(nearest->x()));
        lines << QString("%1: %2").arg(curve.name, numberText(nearest->y()));
    }
    return lines.join('\n');
}

Pointed pointAtPlot(const Plot& plot, QPointF shares) {
    const QPointF data(valueAlong(plot.x, shares.x()), valueAlong(plot.y, shares.y()));
    Pointed pointed;
    if (plot.raster) {
        describeRaster(plot, *plot.raster, data, pointed);
        return pointed;
    }
    pointed.text = plot.tellsCurves ? describeCurves(plot, data.x())
                                    : plot.x.title + ": " + numberText(data.x()) + '\n' +
                                          plot.y.title + ": " + numberText(data.y());
    for (const Box& box : plot.boxes) {
        if (box.area.contains(data))
            pointed.text = QString("%1: %2").arg(box.name, numberText(box.value));
    }
    return pointed;
}

QString describeTile(const Mosaic& mosaic, const Tile& tile, QPointF point) {
    const auto pixel = [](double share, int pixels) {
        return std::clamp(static_cast<int>(share * pixels), 0, pixels - 1);
    };
    const int column =
        pixel((point.x() - tile.area.left()) / tile.area.width(), mosaic.pixels.width());
    const int row =
        pixel((point.y() - tile.area.top()) / tile.area.height(), mosaic.pixels.height());
    const int cell = (tile.image * mosaic.pixels.height() + row) * mosaic.pixels.width() + column;
    const QString name =
        mosaic.columnNames.empty() ? mosaic.scale.title : mosaic.columnNames[column];
    return QString("%1\n%2: %3")
        .arg(mosaic.names[tile.image], name,
             mosaic.texts.empty() ? numberText(mosaic.values[cell]) : mosaic.texts[cell]);
}

Pointed pointAtLandscape(const Field& field, QPointF shares) {
    const auto nearest = [&](const Axis& axis, double share) {
        return std::clamp(qRound(valueAlong(axis, share)), 0, field.side - 1);
    };
    const int x = nearest(field.x, shares.x());
    const int y = nearest(field.y, shares.y());
    Pointed pointed{.text = QString("%1: %2\n%3: %4\nProbability: %5")
                                .arg(field.x.title, numberText(x), field.y.title, numberText(y),
                                     numberText(field.probabilities[y * field.side + x]))};
    if (!field.clicks.empty()) pointed.cell = field.clicks[y * field.side + x];
    return pointed;
}

Pointed pointAtField(const Field& field, const PlotFrame& frame, QPointF point) {
    if (field.ground) {
        const QPointF shares = frame.toShares(point);
        Pointed pointed{.text =
                            QString("%1: %2\n%3: %4")
                                .arg(field.x.title, numberText(valueAlong(field.x, shares.x())),
                                     field.y.title, numberText(valueAlong(field.y, shares.y())))};
        constexpr double kWithinReach = 14;
        for (int handle = 0; handle < std::ssize(field.handles); ++handle) {
            if (QLineF(placeIn(frame, field, field.handles[handle]), point).length() < kWithinReach)
                pointed.handle = handle;
        }
        return pointed;
    }
    if (field.side > 0) return pointAtLandscape(field, frame.toShares(point));
    Pointed pointed;
    double nearest = frame.area.width() / 12;
    for (const Spots& spots : field.spots) {
        for (std::size_t index = 0; index < spots.points.size(); ++index) {
            const QPointF spot = spots.points[index];
            const double away = QLineF(placeIn(frame, field, spot), point).length();
            if (!(away < nearest)) continue;
            nearest = away;
            pointed.text =
                QString("%1\n%2: %3\n%4: %5")
                    .arg(spots.names.empty() ? spots.name : spots.names[index], field.x.title,
                         numberText(spot.x()), field.y.title, numberText(spot.y()));
        }
    }
    return pointed;
}

Pointed pointAtDiagram(const Diagram& diagram, const QRectF& room, QPointF point) {
    for (const Diagram::Unit& unit : diagram.units) {
        if (partOf(room, unit.area).contains(point)) return {.text = unit.name, .cell = unit.click};
    }
    for (const Diagram::Label& label : diagram.labels) {
        if (label.click && partOf(room, label.area).contains(point)) return {.cell = label.click};
    }
    for (const Diagram::Picture& picture : diagram.pictures) {
        if (partOf(room, picture.area).contains(point)) return {.text = picture.name};
    }
    return {};
}

}  // namespace

Pointed pointAt(const Figure& figure, const Placement& placement, QPointF point) {
    for (std::size_t block = 0; block < placement.plots.size(); ++block) {
        const PlotFrame& frame = placement.plots[block];
        if (!frame.area.contains(point)) continue;
        Pointed pointed =
            pointAtPlot(std::get<Plot>(figure.blocks[block].content), frame.toShares(point));
        pointed.plot = static_cast<int>(block);
        return pointed;
    }
    for (std::size_t block = 0; block < placement.fields.size(); ++block) {
        const PlotFrame& frame = placement.fields[block];
        if (!frame.area.contains(point)) continue;
        Pointed pointed = pointAtField(std::get<Field>(figure.blocks[block].content), frame, point);
        pointed.field = static_cast<int>(block);
        return pointed;
    }
    for (std::size_t block = 0; block < placement.diagrams.size(); ++block) {
        if (const QRectF& room = placement.diagrams[block]; room.contains(point))
            return pointAtDiagram(std::get<Diagram>(figure.blocks[block].content), room, point);
    }
    for (std::size_t block = 0; block < placement.mosaics.size(); ++block) {
        for (const Tile& tile : placement.mosaics[block].tiles) {
            if (tile.area.contains(point)) {
                return {.text = describeTile(std::get<Mosaic>(figure.blocks[block].content), tile,
                                             point)};
            }
        }
    }
    return {};
}

}  // namespace tempera
