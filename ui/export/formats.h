#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "export/sheet.h"
#include "settings/schema.h"

namespace tempera {

// Its choices are the formats: pdf, svg, png, csv, tex, gif, mp4, and frames for numbered PNGs.
const Setting& formatSetting();
bool isVideo(std::string_view format);
std::string formatOf(const std::filesystem::path& path);  // Throws InputError.

inline constexpr double kUsualDpi = 300;

// Draws now, on the GUI thread. What it returns does the slow encoding, on any thread.
std::function<QByteArray()> render(const Sheet& sheet, std::string_view format, double dotsPerInch);

QByteArray toPdf(const Sheet& sheet);
QByteArray toSvg(const Sheet& sheet);

// A row for each plotted number: panel, series, x, y, value.
QByteArray toCsv(const Sheet& sheet);

// A tabular for each figure that is a table. It needs no packages.
bool isTable(const Figure& figure);
QByteArray toLatex(const Sheet& sheet);

}  // namespace tempera
