#include "data/guesses/image_guess.h"

#include <fmt/format.h>

#include <cmath>

#include "system/input_error.h"

namespace tempera {
namespace {

// Of features this far apart, over some evenly spread pairs.
double correlationAtLag(const NumberTable& grid, const std::vector<int>& features, int lag) {
    constexpr int kPairs = 200;
    const int count = static_cast<int>(features.size()) - lag;
    double sum = 0;
    int pairs = 0;
    for (int first = 0; first < count; first += 1 + count / kPairs) {
        if (const double each = correlationOfColumns(grid, features[first], features[first + lag]);
            !std::isnan(each)) {
            sum += each;
            ++pairs;
        }
    }
    return pairs == 0 ? 0 : sum / pairs;
}

// In an image a pixel is like the one below it, and less like one further along that row.
double evidenceForWidth(const NumberTable& grid, const std::vector<int>& features, int width) {
    const double below = correlationAtLag(grid, features, width);
    return below - std::max(correlationAtLag(grid, features, width + width / 2),
                            correlationAtLag(grid, features, width - width / 2));
}

std::optional<ImageShape> guessedShape(const NumberTable& grid, const std::vector<int>& features) {
    constexpr int kShortestSide = 4;
    constexpr int kMostOblong = 3;
    // Noise alone gives about this, divided by the root of the rows.
    double best = 0.1 + 0.5 / std::sqrt(grid.rows());
    const auto pixels = static_cast<int>(features.size());
    std::optional<ImageShape> shape;
    for (int width = kShortestSide; width * kShortestSide <= pixels; ++width) {
        const int height = pixels / width;
        if (pixels % width != 0 || std::max(width, height) > kMostOblong * std::min(width, height))
            continue;
        if (const double evidence = evidenceForWidth(grid, features, width); evidence > best) {
            best = evidence;
            shape = {height, width};
        }
    }
    return shape;
}

// Writing and most objects are taller than wide, so ink that is plainly wider lies on its side.
bool liesOnItsSide(const NumberTable& grid, const std::vector<int>& features, ImageShape shape) {
    constexpr int kRowsSeen = 500;
    constexpr double kPlainly = 1.3;
    double across = 0;
    double down = 0;
    for (int row = 0; row < grid.rows(); row += 1 + grid.rows() / kRowsSeen) {
        const float blank = grid.at(row, features[0]);
        for (int pixel = 0; pixel < shape.pixels(); ++pixel) {
            const double ink = std::abs(grid.at(row, features[pixel]) - blank);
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
std::optional<ImageShape> statedShape(const NumberTable& grid, int pixels,
                                      const Settings& settings) {
    const std::vector<double>& given = settings.list("data.shape");
    if (given.empty()) {
        if (grid.itemShape.empty() || pixels != grid.columns()) return std::nullopt;
        return ImageShape{grid.itemShape[0], pixels / grid.itemShape[0]};
    }
    if (given.size() != 2 || given[0] * given[1] != pixels || given[0] != std::floor(given[0]) ||
        given[1] != std::floor(given[1])) {
        refuseSetting(
            "data.shape",
            "data.shape must be rows and columns whose product is the {} features, such as [1, {}]",
            pixels, pixels);
    }
    const bool turned = settings.text("data.order") == "columns";
    return ImageShape{static_cast<int>(given[turned ? 1 : 0]),
                      static_cast<int>(given[turned ? 0 : 1])};
}

}  // namespace

bool makeGreyIfColour(NumberTable& grid, const Settings& settings) {
    constexpr int kColours = 3;
    const std::vector<int>& axes = grid.itemShape;
    const std::vector<double>& given = settings.list("data.shape");
    if (axes.size() != 3 || (axes.back() != kColours && axes.front() != kColours)) return false;
    if (given.size() == 2 && given[0] * given[1] == grid.columns()) return false;
    const bool interleaved = axes.back() == kColours;
    const int pixels = grid.columns() / kColours;
    NumberTable grey(pixels);
    grey.itemShape = {axes[interleaved ? 0 : 1], axes[interleaved ? 1 : 2]};
    std::vector<float> colours(grid.columns());
    std::vector<float> levels(pixels);
    for (int row = 0; row < grid.rows(); ++row) {
        grid.readRow(row, colours);
        for (int pixel = 0; pixel < pixels; ++pixel) {
            double sum = 0;
            for (int colour = 0; colour < kColours; ++colour)
                sum += colours[interleaved ? pixel * kColours + colour : colour * pixels + pixel];
            levels[pixel] = static_cast<float>(sum / kColours);
        }
        grey.append(levels);
    }
    grid = std::move(grey);
    return true;
}

ImageShape arrangeAsImages(const NumberTable& grid, std::vector<int>& features,
                           const Settings& settings, FileFindings& found) {
    const auto pixels = static_cast<int>(features.size());
    const std::optional<ImageShape> stated = statedShape(grid, pixels, settings);
    const std::optional<ImageShape> guessed = stated ? stated : guessedShape(grid, features);
    if (!guessed) {
        found.note("data.shape",
                   "The features do not seem to be pixels, so an example is drawn as a row");
        return {1, pixels};
    }
    const ImageShape stored = *guessed;
    const std::string& order = settings.text("data.order");
    const bool turned = order == "columns" || (order == "auto" && grid.itemShape.empty() &&
                                               liesOnItsSide(grid, features, stored));
    const ImageShape shape = turned ? ImageShape{stored.columns, stored.rows} : stored;
    if (!stated)
        found.note("data.shape",
                   fmt::format("Neighbouring features are alike, as in images of {}x{}", shape.rows,
                               shape.columns));
    if (shape.rows > 1 || turned)
        found.note("data.order", turned ? "The pixels are taken to be stored column by column"
                                        : "The pixels are taken to be stored row by row");
    if (!turned) return shape;
    const std::vector<int> asStored = features;
    for (int pixel = 0; pixel < pixels; ++pixel)
        features[pixel] = asStored[pixel % shape.columns * shape.rows + pixel / shape.columns];
    return shape;
}

}  // namespace tempera
