#include "panels/common/text.h"

#include <cmath>

#include "figure/scale.h"

namespace tempera {

QString capitalised(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

QString joinedRemarks(QStringList parts) {
    parts.removeAll(QString());
    return parts.join(" · ");
}

QString percent(double share) {
    if (share >= 100) return "× " + numberText(share);
    return std::isnan(share) ? "–"
                             : QString::number(100 * share, 'f', share < 0.0995 ? 1 : 0) + '%';
}

QString decimals(double value, int digits) {
    const QString text = QString::number(std::abs(value), 'f', digits);
    return value < 0 && text.toDouble() != 0 ? "−" + text : text;
}

Table::Cell numberCell(double value, int digits) {
    if (std::isnan(value)) return {"–"};
    if (digits == 0) return {numberText(std::round(value)), value};
    return {QString::number(value, 'f', digits).replace('-', "−"), value};
}

}  // namespace tempera
