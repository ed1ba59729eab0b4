#pragma once

#include <QColor>
#include <QFont>

#include <array>

#include "figure/figure.h"

namespace tempera {

enum class Typeface : std::uint8_t { Sans, Serif };
enum class GridLines : std::uint8_t { Level, Both, None };
enum class LegendPlace : std::uint8_t { Automatic, Above, Below, Inside };

struct Style {
    static Style light();
    static Style dark();

    QColor background;
    QColor text;
    QColor muted;
    QColor grid;
    bool isDark = false;
    bool greyscale = false;
    bool forExport = false;
    int fontPixels = 12;
    double lineWidth = 1.8;
    Typeface typeface = Typeface::Sans;
    GridLines gridLines = GridLines::Level;
    LegendPlace legendPlace = LegendPlace::Automatic;
    std::vector<ArmLook> arms;  // Of the figure that is being drawn.

    QFont font(double scale = 1, QFont::Weight weight = QFont::Normal) const;
    double em() const { return fontPixels; }
    QColor colour(Ink ink) const;
    ArmLook lookOf(int arm) const;
    Style withArms(std::vector<ArmLook> looks) const;

    bool operator==(const Style&) const = default;
};

// A colour scale as a table, quick enough to be used for every pixel.
class ColourMap {
public:
    ColourMap(const ColourScale& scale, const Style& style);

    QRgb operator()(float value) const {
        const float place = (value - low_) * levelsPerUnit_ + 0.5F;
        return table_[place > 0 ? static_cast<int>(std::min(place, kLevels - 1.F)) : 0];
    }

private:
    static constexpr int kLevels = 256;

    float low_;
    float levelsPerUnit_ = 1;
    std::array<QRgb, kLevels> table_{};
};

QColor blend(const QColor& from, const QColor& to, double share);

}  // namespace tempera
