#include "figure/style.h"

#include <cmath>
#include <span>

namespace tempera {
namespace {

// Arms take Okabe and Ito's colour-blind-safe set, with a violet for its second blue, in the order
// of the key `colour`. Categories take Paul Tol's muted set.
constexpr std::array<QRgb, 7> kArmsOnLight{0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7,
                                           0xE69F00, 0x6A3FA6, 0x444444};
constexpr std::array<QRgb, 7> kArmsOnDark{0x56B4E9, 0xF0803C, 0x1FC596, 0xE094BE,
                                          0xF0E442, 0xB39DFF, 0xCCCCCC};
constexpr std::array<QRgb, 10> kCategories{0x4A3C9E, 0xDDCC77, 0x44AA99, 0xCC6677, 0x88CCEE,
                                           0x117733, 0x882255, 0x999933, 0xAA4499, 0xBBBBBB};
// Chains take his bright set.
constexpr std::array<QRgb, 8> kChains{0x4477AA, 0xEE6677, 0x228833, 0xCCBB44,
                                      0x66CCEE, 0xAA3377, 0x999999, 0xEE7733};
// Good, warning and bad.
constexpr std::array<QRgb, 3> kTonesOnLight{0x0B7A55, 0xB26200, 0xC62F3B};
constexpr std::array<QRgb, 3> kTonesOnDark{0x3FCF9B, 0xF2B040, 0xFF7B84};
constexpr std::array<QRgb, 4> kArmGreys{0x000000, 0x808080, 0x404040, 0xA8A8A8};
constexpr std::array<QRgb, 10> kCategoryGreys{0x1A1A1A, 0xE2E2E2, 0x606060, 0xA6A6A6, 0x303030,
                                              0xCECECE, 0x484848, 0xBABABA, 0x787878, 0x909090};

// Points of the plasma map, and of ColorBrewer's red-blue.
constexpr std::array<QRgb, 9> kHeat{0x0D0887, 0x4C02A1, 0x7E03A8, 0xAA2395, 0xCC4778,
                                    0xE66C5C, 0xF89540, 0xFDC527, 0xF0F921};
constexpr std::array<QRgb, 9> kDiverging{0x053061, 0x2166AC, 0x4393C3, 0xA7CFE4, 0xF3F3F3,
                                         0xF7B799, 0xD6604D, 0xB2182B, 0x67001F};
// ColorBrewer's yellow-green-blue, and a ramp like it for dark pages: the improbable fades away.
constexpr std::array<QRgb, 8> kTerrainOnLight{0xFBFCEF, 0xEDF8C4, 0xC7E9B4, 0x7FCDBB,
                                              0x41B6C4, 0x1D91C0, 0x225EA8, 0x1C2C80};
constexpr std::array<QRgb, 8> kTerrainOnDark{0x151823, 0x242748, 0x313F78, 0x30629A,
                                             0x3188A5, 0x3DAEAC, 0x6FD0B0, 0xCDEFD6};
constexpr std::array<QRgb, 3> kWarmth{0x8E7CC3, 0xE0609A, 0xF5A028};
constexpr std::array<QRgb, 2> kGreys{0x14171C, 0xF2F2F2};

QColor pick(std::span<const QRgb> colours, int index) {
    return {colours[index % colours.size()]};
}

QColor along(std::span<const QRgb> points, double share) {
    const double place = share * static_cast<double>(points.size() - 1);
    const auto below = std::min(static_cast<std::size_t>(place), points.size() - 2);
    return blend(QColor(points[below]), QColor(points[below + 1]),
                 place - static_cast<double>(below));
}

}  // namespace

Style Style::light() {
    return {.background = QColor(0xFFFFFF),
            .text = QColor(0x1F2530),
            .muted = QColor(0x667080),
            .grid = QColor(0xE7EAEF)};
}

Style Style::dark() {
    return {.background = QColor(0x20252E),
            .text = QColor(0xE6E9EE),
            .muted = QColor(0x9AA4B2),
            .grid = QColor(0x323945),
            .isDark = true};
}

QFont Style::font(double scale, QFont::Weight weight) const {
    QFont result;
    const bool isSerif = typeface == Typeface::Serif;
    result.setFamilies(isSerif ? QStringList{"STIX", "Times New Roman", "DejaVu Serif"}
                               : QStringList{"Inter", "DejaVu Sans"});
    result.setStyleHint(isSerif ? QFont::Serif : QFont::SansSerif);
    // A face like Times looks smaller than it is.
    if (isSerif) scale *= 1.12;
    // Hinted widths would hold at one resolution only.
    result.setHintingPreference(forExport ? QFont::PreferNoHinting : QFont::PreferVerticalHinting);
    // Coloured fringes suit one screen only. Shaping swaps signs such as = and - for variants that
    // have no character of their own, and those are lost from the text of a PDF.
    if (forExport) {
        result.setStyleStrategy(
            static_cast<QFont::StyleStrategy>(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
    }
    result.setPixelSize(static_cast<int>(std::lround(fontPixels * scale)));
    result.setWeight(weight);
    return result;
}

QColor Style::colour(Ink ink) const {
    switch (ink.role) {
        case Ink::Muted:
            return muted;
        case Ink::Arm:
            if (greyscale) return pick(kArmGreys, ink.index);
            if (const auto own = lookOf(ink.index).colour) return {*own};
            return pick(isDark ? kArmsOnDark : kArmsOnLight, lookOf(ink.index).slot);
        case Ink::Ghost:
            return blend(background, colour({Ink::Arm, ink.index}), 0.3);
        case Ink::Category:
            return pick(greyscale ? kCategoryGreys : kCategories, ink.index);
        case Ink::Chain:
            return greyscale ? pick(kArmGreys, ink.index) : pick(kChains, ink.index);
        case Ink::Good:
        case Ink::Warning:
        case Ink::Bad:
            return greyscale ? text
                             : pick(isDark ? kTonesOnDark : kTonesOnLight, ink.role - Ink::Good);
        case Ink::Warmth:
            return greyscale ? muted : along(kWarmth, 1.0 * ink.index / Ink::kHottest);
        case Ink::Text:
            break;
    }
    return text;
}

ArmLook Style::lookOf(int arm) const {
    return arm < std::ssize(arms) ? arms[arm] : ArmLook{arm};
}

Style Style::withArms(std::vector<ArmLook> looks) const {
    Style style = *this;
    style.arms = std::move(looks);
    return style;
}

ColourMap::ColourMap(const ColourScale& scale, const Style& style)
    : low_(static_cast<float>(scale.low)) {
    if (scale.map == ColourScale::Categories) {
        for (int level = 0; level < kLevels; ++level) {
            table_[level] = style.colour({Ink::Category, level}).rgb();
        }
        return;
    }
    if (scale.high > scale.low) {
        levelsPerUnit_ = static_cast<float>((kLevels - 1) / (scale.high - scale.low));
    }
    std::span<const QRgb> points = kGreys;
    if (!style.greyscale && scale.map != ColourScale::Grey) {
        points = scale.map == ColourScale::Heat ? kHeat : kDiverging;
    }
    if (scale.map == ColourScale::Terrain) points = style.isDark ? kTerrainOnDark : kTerrainOnLight;
    const std::array mist{style.background.rgb(), blend(style.background, style.muted, 0.3).rgb()};
    if (scale.map == ColourScale::Mist) points = mist;
    for (int level = 0; level < kLevels; ++level) {
        const QRgb colour = along(points, level / (kLevels - 1.0)).rgb();
        const int grey = qGray(colour);
        table_[level] = style.greyscale ? qRgb(grey, grey, grey) : colour;
    }
}

QColor blend(const QColor& from, const QColor& to, double share) {
    const auto mix = [&](int a, int b) { return qRound(a + (b - a) * share); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

}  // namespace tempera
