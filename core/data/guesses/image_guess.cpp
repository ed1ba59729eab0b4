#include "data/guesses/image_guess.h"

#include <fmt/format.h>

#include <cmath>

#include "system/input_error.h"

namespace tempera {

const ListKey kDataShape(
    {.key = "data.shape",
     .label = "Image shape",
     .fallback = std::vector<double>{},
     .automatic = "guessed",
     .least = 1,
     .most = 65'536,
     .help = "Rows and columns, such as [28, 28]; a folder's images are resized to it. If "
             "empty, it is guessed."});

const Key<Along> kDataOrder(
    {.key = "data.order",
     .label = "Pixels go by",
     .fallback = "auto",
     .choices = {{"auto", "Guessed"}, {"rows", "Rows"}, {"columns", "Columns"}},
     .help = "How each image is stored. The wrong one draws it on its side."});

namespace {

// Of features this far apart, over some evenly spread pairs.
double correlationAtLag(const NumberTable& table, const std::vector<int>& features, int lag) {
    constexpr int kPairs = 200;
    const int count = static_cast<int>(features.size()) - lag;
    double sum = 0;
    int pairs = 0;
    for (int first = 0; first < count; first += 1 + count / kPairs) {
        if (const double each = correlationOfColumns(table, features[first], features[first + lag]);
            !std::isnan(each)) {
            sum += each;
            ++pairs;
        }
    }
    return pairs == 0 ? 0 : sum / pairs;
}

// In an image a pixel is like the one below it, and less like one further along that row.
double evidenceForWidth(const NumberTable& table, const std::vector<int>& features, int width) {
    const double below = correlationAtLag(table, features, width);
    return below - std::max(correlationAtLag(table, features, width + width / 2),
                            correlationAtLag(table, features, width - width / 2));
}

std::optional<ImageShape> guessedShape(const NumberTable& table, const std::vector<int>& features) {
    constexpr int kShortestSide = 4;
    constexpr int kMostOblong = 3;
    // Noise alone gives about this, divided by the root of the rows.
    double best = 0.1 + 0.5 / std::sqrt(table.rows());
    const auto pixels = static_cast<int>(features.size());
    std::optional<ImageShape> shape;
    for (int width = kShortestSide; width * kShortestSide <= pixels; ++width) {
        const int height = pixels / width;
        if (pixels % width != 0 || std::max(width, height) > kMostOblong * std::min(width, height))
            continue;
        if (const double evidence = evidenceForWidth(table, features, width); evidence > best) {
            best = evidence;
            shape = {height, width};
        }
    }
    return shape;
}

// Writing and most objects are taller than wide, so ink that is plainly wider lies on its side.
bool liesOnItsSide(const NumberTable& table, const std::vector<int>& features, ImageShape shape) {
    constexpr int kRowsSeen = 500;
    constexpr double kPlainly = 1.3;
    double across = 0;
    double down = 0;
    for (int row = 0; row < table.rows(); row += 1 + table.rows() / kRowsSeen) {
        const float blank = table.at(row, features[0]);
        for (int pixel = 0; pixel < shape.pixels(); ++pixel) {
            const double ink = std::abs(table.at(row, features[pixel]) - blank);
            const std::div_t place = std::div(pixel, shape.columns);
            if (!std::isfinite(ink)) continue;
            across += ink * std::pow(place.rem - (shape.columns - 1) / 2.0, 2);
            down += ink * std::pow(place.quot - (shape.rows - 1) / 2.0, 2);
        }
    }
    constexpr int kSmallestJudged = 8;
    return shape.rows == shape.columns && shape.rows >= kSmallestJudged && across > kPlainly * down;
}

// As it is stored, which is the other way round if that is by columns.
std::optional<ImageShape> statedShape(const NumberTable& table, int pixels,
                                      const Settings& settings) {
    const std::vector<double>& given = settings[kDataShape];
    if (given.empty()) {
        if (table.itemShape.empty() || pixels != table.columns()) return std::nullopt;
        return ImageShape{table.itemShape[0], pixels / table.itemShape[0]};
    }
    if (given.size() != 2 || given[0] * given[1] != pixels || given[0] != std::floor(given[0]) ||
        given[1] != std::floor(given[1])) {
        refuseSetting(
            kDataShape,
            "data.shape must be rows and columns whose product is the {} features, such as [1, {}]",
            pixels, pixels);
    }
    const bool turned = settings[kDataOrder] == Along::Columns;
    return ImageShape{static_cast<int>(given[turned ? 1 : 0]),
                      static_cast<int>(given[turned ? 0 : 1])};
}

}  // namespace

bool makeGreyIfColour(NumberTable& table, const Settings& settings) {
    constexpr int kColours = 3;
    const std::vector<int>& axes = table.itemShape;
    const std::vector<double>& given = settings[kDataShape];
    if (axes.size() != 3 || (axes.back() != kColours && axes.front() != kColours)) return false;
    if (given.size() == 2 && given[0] * given[1] == table.columns()) return false;
    const bool interleaved = axes.back() == kColours;
    const int pixels = table.columns() / kColours;
    NumberTable grey(pixels);
    grey.itemShape = {axes[interleaved ? 0 : 1], axes[interleaved ? 1 : 2]};
    std::vector<float> colours(table.columns());
    std::vector<float> levels(pixels);
    for (int row = 0; row < table.rows(); ++row) {
        table.readRow(row, colours);
        for (int pixel = 0; pixel < pixels; ++pixel) {
            double sum = 0;
            for (int colour = 0; colour < kColours; ++colour)
                sum += colours[interleaved ? pixel * kColours + colour : colour * pixels + pixel];
            levels[pixel] = static_cast<float>(sum / kColours);
        }
        grey.append(levels);
    }
    table = std::move(grey);
    return true;
}

ImageShape arrangeAsImages(const NumberTable& table, std::vector<int>& features,
                           const Settings& settings, FileFindings& found) {
    const auto pixels = static_cast<int>(features.size());
    const std::optional<ImageShape> stated = statedShape(table, pixels, settings);
    const std::optional<ImageShape> guessed = stated ? stated : guessedShape(table, features);
    if (!guessed) {
        found.note(kDataShape,
                   "The features do not seem to be pixels, so an example is drawn as a row");
        return {1, pixels};
    }
    const ImageShape stored = *guessed;
    const Along order = settings[kDataOrder];
    // MATLAB lays an image out column by column, so an upright one seems wide.
    const bool seemsWide = !stated && table.isColumnMajor && stored.columns > stored.rows;
    const bool seemsTurned = order == Along::Auto && table.itemShape.empty() &&
                             (seemsWide || liesOnItsSide(table, features, stored));
    const bool isForModel = settings[kDataEncoding] == kStoredOrder;
    if (seemsTurned && isForModel) {
        found.warn(kDataOrder,
                   "The images seem to be stored column by column, and the model sees them as "
                   "they are stored. If it learned them upright, choose columns");
    }
    const bool turned = order == Along::Columns || (seemsTurned && !isForModel);
    const ImageShape shape = turned ? ImageShape{stored.columns, stored.rows} : stored;
    if (!stated)
        found.note(kDataShape, fmt::format("Neighbouring features are alike, as in images of {}x{}",
                                           shape.rows, shape.columns));
    if (shape.rows > 1 || turned)
        found.note(kDataOrder, turned ? "The pixels are taken to be stored column by column"
                                      : "The pixels are taken to be stored row by row");
    if (!turned) return shape;
    const std::vector<int> asStored = features;
    for (int pixel = 0; pixel < pixels; ++pixel)
        features[pixel] = asStored[pixel % shape.columns * shape.rows + pixel / shape.columns];
    return shape;
}

}  // namespace tempera
