#include <algorithm>

#include "data/generators.h"
#include "data/sources.h"

// The declarations of the keys under [data].
namespace tempera {
namespace {

std::vector<Setting> sourceSettings() {
    using enum SettingType;
    return {
        {.key = "data.source",
         .label = "Data set",
         .type = Source,
         .fallback = "four-modes",
         .choices = {{"four-modes", "Four modes"},
                     {"bars-and-stripes", "Bars and stripes"},
                     {"drawn", "Drawn by hand"},
                     {"mnist", "MNIST digits"},
                     {"none", "None"}},
         .help = "A built-in data set; or a table, array file, IDX file or folder of images. A "
                 "fixed model can be sampled with none.",
         .common = true},
        {.key = "data.pixels",
         .label = "Pixels",
         .type = Integer,
         .automatic = "the model's",
         .least = 1,
         .most = 1e6,
         .help =
             "The width of a model that is sampled with no data. It is filled in from the model.",
         .applies = [](const Settings& /*settings*/) { return false; }},
        {.key = "data.flip",
         .label = "Noise",
         .type = Real,
         .fallback = 0.01,
         .most = 0.5,
         .help = "The chance that each pixel of a generated example is inverted. Less noise "
                 "means deeper valleys between the modes.",
         .common = true,
         .applies =
             [](const Settings& settings) {
                 return isGenerated(settings) &&
                        (!isDrawn(settings) || settings.list("data.noise").empty());
             }},
        {.key = "data.side",
         .label = "Image side",
         .type = Integer,
         .fallback = 4,
         .least = 2,
         .most = kLargestBarsSide,
         .unit = "pixels",
         .help = "The width and height of a bars-and-stripes image.",
         .common = true,
         .applies = isBarsAndStripes},
        {.key = "data.examples",
         .label = "Examples",
         .type = Integer,
         .fallback = 10'000,
         .least = 1,
         .most = 1e6,
         .help = "The size of a generated training set, and of its test set.",
         .applies = isGenerated},
        {.key = "data.binarize",
         .label = "Grey pixels",
         .type = Choice,
         .fallback = "threshold",
         .choices = {{"threshold", "Thresholded"}, {"sample", "Sampled"}},
         .help = "A grey pixel is on above the middle of the scale, or is drawn once with its "
                 "grey level as the probability.",
         .common = true,
         .applies =
             [](const Settings& settings) {
                 return !isGenerated(settings) && settings.text("data.source") != "none";
             }},
        {.key = "data.validation",
         .label = "Validation share",
         .type = Real,
         .fallback = 0.0,
         .most = 0.9,
         .help = "The share of the training examples that is held out as the validation set."},
        {.key = "data.seed",
         .label = "Data seed",
         .type = Integer,
         .automatic = "the seed",
         .most = 1e15,
         .help = "Seeds the generating, sampling and splitting of the data alone."},
    };
}

std::vector<Setting> drawingSettings() {
    using enum SettingType;
    return {
        {.key = "data.patterns",
         .label = "Patterns",
         .type = Text,
         .fallback = "####/#..#/#..#/####; #..#/.##./.##./#..#",
         .help = "Pictures of one size. A pixel is # or 1 if on, and . or 0 if off; a slash or a "
                 "blank ends a row, and a semicolon a pattern.",
         .applies = isDrawn},
        {.key = "data.weights",
         .label = "Pattern weights",
         .type = List,
         .fallback = std::vector<double>{},
         .automatic = "equal",
         .most = 1e6,
         .help = "How often each pattern occurs, in proportion. If empty, they are equal.",
         .applies = isDrawn},
        {.key = "data.noise",
         .label = "Pattern noise",
         .type = List,
         .fallback = std::vector<double>{},
         .automatic = "the noise above",
         .most = 0.5,
         .help =
             "For each pattern, the chance that a pixel is inverted. If empty, it is data.flip.",
         .applies = isDrawn},
    };
}

std::vector<Setting> tableSettings() {
    using enum SettingType;
    constexpr double kAnyValue = 1e30;
    return {
        {.key = "data.label",
         .label = "Label column",
         .type = Text,
         .fallback = "auto",
         .help = "auto, none, first, last, one-hot, or a column's name or its number from 0."},
        {.key = "data.drop",
         .label = "Drop columns",
         .type = Text,
         .fallback = "",
         .help = "Names, or numbers from 0, with commas between them."},
        {.key = "data.drop_incomplete",
         .label = "Drop incomplete",
         .type = Flag,
         .fallback = false,
         .help = "Rows with a missing value are left out, and not refused."},
        {.key = "data.per_column",
         .label = "Units by column",
         .type = Flag,
         .fallback = false,
         .help = "For surveys: each word of a column gets a unit, and a number is on above the "
                 "median of its column. The shape, the order and the range then do not apply."},
        {.key = "data.examples_in",
         .label = "Examples are",
         .type = Choice,
         .fallback = "auto",
         .choices = {{"auto", "Guessed"}, {"rows", "Rows"}, {"columns", "Columns"}},
         .help = "With columns, the table is transposed."},
        {.key = "data.shape",
         .label = "Image shape",
         .type = List,
         .fallback = std::vector<double>{},
         .automatic = "guessed",
         .least = 1,
         .most = 65'536,
         .help = "Rows and columns, such as [28, 28]; a folder's images are resized to it. If "
                 "empty, it is guessed."},
        {.key = "data.order",
         .label = "Pixels go by",
         .type = Choice,
         .fallback = "auto",
         .choices = {{"auto", "Guessed"}, {"rows", "Rows"}, {"columns", "Columns"}},
         .help = "How each image is stored. The wrong one draws it on its side."},
        {.key = "data.range",
         .label = "Off and on",
         .type = List,
         .fallback = std::vector<double>{},
         .automatic = "guessed",
         .least = -kAnyValue,
         .most = kAnyValue,
         .help = "The values that mean off and on, such as [0, 255]; [255, 0] inverts. If empty, "
                 "they are guessed."},
        {.key = "data.array",
         .label = "Array",
         .type = Text,
         .automatic = "guessed",
         .help = "The one to train on, in a file of several."},
        {.key = "data.test",
         .label = "Test set",
         .type = Source,
         .fallback = "auto",
         .choices = {{"auto", "Found by name"}, {"none", "None"}},
         .help = "A file with the same columns. By default, an array or a file beside the first "
                 "with \"test\" for \"train\" in its name."},
        {.key = "data.test_share",
         .label = "Test share",
         .type = Real,
         .fallback = 0.0,
         .most = 0.9,
         .help =
             "The share of the training file that becomes the test set, in place of any other."},
    };
}

}  // namespace

std::vector<Setting> dataSettings() {
    std::vector<Setting> all = sourceSettings();
    std::ranges::copy(drawingSettings(), std::back_inserter(all));
    for (Setting& setting : tableSettings()) {
        setting.applies = isOwnFile;
        all.push_back(setting);
    }
    return all;
}

}  // namespace tempera
