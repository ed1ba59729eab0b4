#pragma once

#include <filesystem>
#include <string>

#include "export/sheet.h"
#include "settings/schema.h"

namespace tempera {

// Its choices are the formats: pdf, svg, png, csv, py, tex, html, gif, mp4, and frames for numbered
// PNGs.
const Setting& formatSetting();
bool isVideo(std::string_view format);
inline bool isMoving(std::string_view format) {
    return isVideo(format) || format == "html";
}
std::string formatOf(const std::filesystem::path& path);  // Throws InputError.

inline constexpr double kUsualDpi = 300;

// Slow, and for any thread, as drawSheet() is.
void writeSheet(const Sheet& sheet, std::string_view format, double dotsPerInch,
                const std::filesystem::path& path, const std::stop_token& stop);

QByteArray toPdf(const Sheet& sheet, const std::stop_token& stop);
QByteArray toSvg(const Sheet& sheet, const std::stop_token& stop);

// A script that draws the same figure, and beside it the numbers that it reads.
void writeMatplotlib(const Sheet& sheet, const std::filesystem::path& script);
std::filesystem::path numbersFileOf(const std::filesystem::path& script);

// A cell of text. A spreadsheet would run one that starts like a formula, so that gets an
// apostrophe.
std::string csvText(QString text);
// A row for each plotted number: panel, series, x, y, value.
QByteArray toCsv(const Sheet& sheet);

// A tabular for each figure that is a table. It needs no packages.
bool isTable(const Figure& figure);
QByteArray toLatex(const Sheet& sheet);

}  // namespace tempera
