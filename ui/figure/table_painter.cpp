#include "figure/table_painter.h"

#include <numeric>
#include <utility>

#include "figure/legends.h"

namespace tempera {
namespace {

std::vector<double> columnWidths(const Canvas& canvas, const Table& table, int rows, double scale) {
    const Style& style = canvas.style();
    std::vector<double> widths;
    for (const Table::Cell& heading : table.header) {
        double widest = Canvas::widthOf(heading.text, style.font(scale, QFont::DemiBold));
        for (int row = 0; row < rows; ++row) {
            widest = std::max(
                widest, Canvas::widthOf(table.rows[row][widths.size()].text, style.font(scale)));
        }
        widths.push_back(std::min(widest, 24 * canvas.em()) + 0.8 * scale * canvas.em());
    }
    return widths;
}

double widthOfTable(const Canvas& canvas, const Table& table, int rows, double scale) {
    const std::vector<double> widths = columnWidths(canvas, table, rows, scale);
    return std::reduce(widths.begin(), widths.end());
}

double leastScaleOf(const Canvas& canvas) {
    return canvas.style().forExport ? 0.6 : (Canvas::kSmallestType + 0.1) / canvas.em();
}

// Takes out columns until the rest can be read, and says so at the bottom of the box.
Table narrowed(const Canvas& canvas, QRectF& box, Table table) {
    const int rows =
        std::min(static_cast<int>(table.rows.size()), static_cast<int>(box.height() / canvas.em()));
    int lost = 0;
    while (!canvas.style().forExport && std::ssize(table.header) > table.nameColumns + 1 &&
           widthOfTable(canvas, table, rows, leastScaleOf(canvas)) > box.width()) {
        const auto last = std::ssize(table.header) - 1;
        const auto column = table.losesFirstColumns
                                ? table.nameColumns
                                : std::max<std::ptrdiff_t>(table.nameColumns + 1, last - 1);
        table.header.erase(table.header.begin() + column);
        for (auto& row : table.rows) row.erase(row.begin() + column);
        ++lost;
    }
    if (lost > 0)
        drawNote(canvas, box, QString("A wider panel has %1 more of the columns.").arg(lost));
    return table;
}

}  // namespace

void drawTable(const Canvas& canvas, QRectF box, const Table& whole) {
    const Table table = narrowed(canvas, box, whole);
    const Style& style = canvas.style();
    const auto count = static_cast<int>(table.rows.size());
    const double pitch =
        std::clamp(box.height() / (count + 1), 1.25 * canvas.em(), 2 * canvas.em());
    const int room = std::max(1, static_cast<int>(box.height() / pitch + 0.01) - 1);
    const int shown = count <= room ? count : room - 1;

    double scale = 0.95;
    while (scale > leastScaleOf(canvas) && widthOfTable(canvas, table, shown, scale) > box.width())
        scale = std::max(leastScaleOf(canvas), scale - 0.05);
    const std::vector<double> widths = columnWidths(canvas, table, shown, scale);
    const double stretch = std::min(1.6, box.width() / std::reduce(widths.begin(), widths.end()));
    const double right = box.left() + stretch * std::reduce(widths.begin(), widths.end());

    QRectF line(box.topLeft(), QSizeF(box.width(), pitch));
    for (int row = -1; row < shown; ++row, line.translate(0, pitch)) {
        const std::vector<Table::Cell>& cells = row < 0 ? table.header : table.rows[row];
        QRectF place = line;
        for (std::size_t column = 0; column < cells.size(); ++column) {
            place.setWidth(stretch * widths[column]);
            canvas.text(place.adjusted(column == 0 ? 0 : canvas.em() / 3, 0, 0, 0),
                        std::cmp_less(column, table.nameColumns) ? Qt::AlignLeft : Qt::AlignRight,
                        cells[column].text, style.colour(cells[column].ink),
                        style.font(scale, row < 0 ? QFont::DemiBold : QFont::Normal));
            place.moveLeft(place.right());
        }
        canvas.line(line.bottomLeft(), {right, line.bottom()},
                    QPen(row < 0 ? style.muted : style.grid, canvas.em() / 16));
    }
    if (shown == count) return;
    canvas.text(line, Qt::AlignLeft,
                QString(style.forExport ? "and %1 more" : "and %1 more; scroll to see them")
                    .arg(count - shown),
                style.muted, style.font(scale));
}

}  // namespace tempera
