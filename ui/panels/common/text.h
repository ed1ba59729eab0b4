#pragma once

#include <QStringList>

#include "figure/figure.h"
#include "system/words.h"

// Words and numbers as they stand in figures.
namespace tempera {

struct Setting;

inline QString qText(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}

inline QString qCounted(std::int64_t number, std::string_view noun) {
    return qText(counted(number, noun));
}

QString capitalised(const QString& text);
QString joinedRemarks(QStringList parts);

QString percent(double share);
QString decimals(double value, int digits);  // With a true minus sign.
Table::Cell numberCell(double value, int digits);

// With the form's label in place of each settings key, unless it is about a file that has keys.
QString withLabels(const QString& message);
const Setting* firstSettingIn(const QString& message);  // Null if it names none.

}  // namespace tempera
