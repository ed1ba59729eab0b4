#pragma once

#include "figure/style.h"
#include "record/report.h"
#include "settings/key.h"

// The keys that say how panels are set on a page, and how a video of them runs.
namespace tempera {

enum class SheetStyle : std::uint8_t { Paper, OneColumn, TwoColumns, Slide, Greyscale };
enum class LengthUnit : std::uint8_t { Millimetres, Inches };

extern const Key<SheetStyle> kLayoutStyle;
extern const Key<bool> kLayoutDark;
extern const Key<LengthUnit> kLayoutUnit;
extern const Key<double> kLayoutWidth;
extern const Key<double> kLayoutHeight;
extern const Key<double> kLayoutFont;
extern const Key<Typeface> kLayoutTypeface;
extern const Key<GridLines> kLayoutGrid;
extern const Key<LegendPlace> kLayoutLegend;
extern const Key<int> kLayoutColumns;
extern const Key<bool> kLayoutTitles;
extern const Key<bool> kLayoutLetters;

extern const Key<Step> kLayoutAt;
extern const TextKey kLayoutArm;
extern const Key<double> kLayoutDpi;

extern const Key<Step> kVideoFrom;
extern const Key<Step> kVideoTo;
extern const Key<int> kVideoFrames;
extern const Key<double> kVideoFps;

const Schema& layoutSchema();
bool isVideoKey(std::string_view key);

// How one arm appears in a figure.
extern const Key<bool> kArmShown;
extern const TextKey kArmLabel;
extern const TextKey kArmColour;

const Schema& figureArmSchema();

}  // namespace tempera
