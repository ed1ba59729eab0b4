#include "export/layout_keys.h"

namespace tempera {

const Key<SheetStyle> kLayoutStyle(
    {.key = "style",
     .label = "Style",
     .fallback = "paper",
     .choices = {{"paper", "Paper"},
                 {"one-column", "One column"},
                 {"two-columns", "Two columns"},
                 {"slide", "Slide"},
                 {"greyscale", "Greyscale"}},
     .help = "Sets the size and type. Paper is one column for one panel and two for more; "
             "greyscale is the same without colour.",
     .common = true});

const Key<bool> kLayoutDark({.key = "dark",
                             .label = "Dark page",
                             .fallback = false,
                             .help = "Light marks on a dark page.",
                             .common = true});

const Key<LengthUnit> kLayoutUnit({.key = "unit",
                                   .label = "Unit",
                                   .fallback = "mm",
                                   .choices = {{"mm", "Millimetres"}, {"in", "Inches"}},
                                   .help = "Of the width and height.",
                                   .common = true});

const Key<double> kLayoutWidth({.key = "width",
                                .label = "Width",
                                .automatic = "the style's",
                                .most = 2000,
                                .help = "Of the whole figure.",
                                .common = true});

const Key<double> kLayoutHeight({.key = "height",
                                 .label = "Height",
                                 .automatic = "to fit",
                                 .most = 2000,
                                 .help = "Of the whole figure.",
                                 .common = true});

const Key<double> kLayoutFont({.key = "font",
                               .label = "Type size",
                               .automatic = "the style's",
                               .least = 5,
                               .most = 48,
                               .unit = "points",
                               .help = "Lines and markers follow it.",
                               .common = true});

const Key<Typeface> kLayoutTypeface({.key = "typeface",
                                     .label = "Typeface",
                                     .fallback = "sans",
                                     .choices = {{"sans", "Sans"}, {"serif", "Serif"}},
                                     .help = "Inter, or STIX, which is like Times.",
                                     .common = true});

const Key<GridLines> kLayoutGrid(
    {.key = "grid",
     .label = "Grid",
     .fallback = "level",
     .choices = {{"level", "Level lines"}, {"both", "Both ways"}, {"none", "None"}},
     .help = "The faint lines behind curves.",
     .common = true});

const Key<LegendPlace> kLayoutLegend(
    {.key = "legend_place",
     .label = "Legend",
     .fallback = "auto",
     .choices =
         {{"auto", "At the curves"}, {"above", "Above"}, {"below", "Below"}, {"inside", "Inside"}},
     .help = "By default arms are named where their curves end, if there is room. Inside is the "
             "plot's clearest corner.",
     .common = true});

const Key<int> kLayoutColumns({.key = "columns",
                               .label = "Columns",
                               .automatic = "the style's",
                               .least = 1,
                               .most = 13,
                               .help = "Panels side by side.",
                               .common = true});

const Key<bool> kLayoutTitles({.key = "titles",
                               .label = "Titles",
                               .fallback = true,
                               .help = "Whether each panel has its title above it.",
                               .common = true});

const Key<bool> kLayoutLetters({.key = "letters",
                                .label = "Letters",
                                .fallback = true,
                                .help = "Whether several panels are marked (a), (b) and so on.",
                                .common = true});

const Key<Step> kLayoutAt({.key = "at",
                           .label = "At step",
                           .automatic = "the last",
                           .most = 1e12,
                           .help = "The moment that is shown.",
                           .common = true});

const TextKey kLayoutArm({.key = "arm",
                          .label = "Arm",
                          .automatic = "the first",
                          .help = "The arm for panels that show one."});

const Key<double> kLayoutDpi({.key = "dpi",
                              .label = "Dots per inch",
                              .automatic = "300, or 1280 wide for video",
                              .least = 10,
                              .most = 4800,
                              .help = "The resolution of PNG and video.",
                              .common = true});

const Key<Step> kVideoFrom({.key = "from",
                            .label = "From step",
                            .fallback = 0,
                            .most = 1e12,
                            .help = "Where a video starts."});

const Key<Step> kVideoTo({.key = "to",
                          .label = "To step",
                          .automatic = "the last",
                          .most = 1e12,
                          .help = "Where a video ends."});

const Key<int> kVideoFrames(
    {.key = "frames",
     .label = "Most frames",
     .fallback = 120,
     .least = 2,
     .most = 10'000,
     .help = "A video has a frame for each recorded point, up to this many."});

const Key<double> kVideoFps({.key = "fps",
                             .label = "Frames a second",
                             .fallback = 12.0,
                             .least = 0.1,
                             .most = 50,
                             .help = "The speed of a video."});

const Schema& layoutSchema() {
    static const Schema kSchema{
        {kLayoutStyle, kLayoutDark, kLayoutUnit, kLayoutWidth, kLayoutHeight, kLayoutFont,
         kLayoutTypeface, kLayoutGrid, kLayoutLegend, kLayoutColumns, kLayoutTitles, kLayoutLetters,
         kLayoutAt, kLayoutArm, kLayoutDpi, kVideoFrom, kVideoTo, kVideoFrames, kVideoFps}};
    return kSchema;
}

bool isVideoKey(std::string_view key) {
    return std::ranges::count(Keys{kVideoFrom, kVideoTo, kVideoFrames, kVideoFps}, key,
                              &Setting::key) > 0;
}

const Key<bool> kArmShown({.key = "shown",
                           .label = "Shown",
                           .fallback = true,
                           .help = "Whether the arm is in the figure."});

const TextKey kArmLabel({.key = "label",
                         .label = "Name",
                         .automatic = "its own",
                         .help = "What the figure calls it. Write TeX between dollar signs."});

const TextKey kArmColour({.key = "colour",
                          .label = "Colour",
                          .automatic = "its own",
                          .help = "A name such as blue or crimson, or #rrggbb."});

const Schema& figureArmSchema() {
    static const Schema kSchema{{kArmShown, kArmLabel, kArmColour}};
    return kSchema;
}

}  // namespace tempera
