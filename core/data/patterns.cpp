#include "data/patterns.h"

#include <fmt/format.h>

#include <cmath>
#include <iterator>
#include <sstream>

#include "data/sources.h"
#include "system/input_error.h"
#include "system/text.h"
#include "system/words.h"

namespace tempera {

const TextKey kDataPatterns(
    {.key = "data.patterns",
     .label = "Patterns",
     .fallback = "####/#..#/#..#/####; #..#/.##./.##./#..#",
     .help = "Pictures of one size. A pixel is # or 1 if on, and . or 0 if off; a slash or a "
             "blank ends a row, and a semicolon a pattern.",
     .applies = isDrawn});

const ListKey kDataWeights(
    {.key = "data.weights",
     .label = "Pattern weights",
     .fallback = std::vector<double>{},
     .automatic = "equal",
     .most = 1e6,
     .help = "How often each pattern occurs, in proportion. If empty, they are equal.",
     .applies = isDrawn});

const ListKey kDataNoise(
    {.key = "data.noise",
     .label = "Pattern noise",
     .fallback = std::vector<double>{},
     .automatic = "the noise above",
     .most = 0.5,
     .help = "For each pattern, the chance that a pixel is inverted. If empty, it is data.flip.",
     .applies = isDrawn});

namespace {

std::vector<std::string> rowsOfPattern(std::string text) {
    std::ranges::replace(text, '/', ' ');
    std::istringstream words(text);
    return {std::istream_iterator<std::string>(words), {}};
}

void addPattern(Drawing& drawing, const std::vector<std::string>& rows, double noise) {
    const std::size_t number = drawing.patterns.size() + 1;
    if (number > Drawing::kMostPatterns)
        refuse("there can be at most {} patterns", Drawing::kMostPatterns);
    if (std::max(rows.size(), rows[0].size()) > Drawing::kLongestSide)
        refuse("pattern {} is over {} pixels a side, the limit", number, Drawing::kLongestSide);
    if (number == 1)
        drawing.shape = {static_cast<int>(rows.size()), static_cast<int>(rows[0].size())};
    if (std::ssize(rows) != drawing.shape.rows)
        refuse("pattern {} has {} where the first has {}", number, counted(std::ssize(rows), "row"),
               drawing.shape.rows);
    Pattern& pattern = drawing.patterns.emplace_back(Pattern{.noise = noise});
    for (const std::string& row : rows) {
        if (row.find_first_not_of("#1.0") != std::string::npos)
            refuse("pattern {} has the row \"{:.40}\"; write # or 1 for on, and . or 0 for off",
                   number, row);
        if (std::ssize(row) != drawing.shape.columns)
            refuse("pattern {} has a row of {} where the first row has {}", number,
                   counted(std::ssize(row), "pixel"), drawing.shape.columns);
        for (const char pixel : row) pattern.pixels.push_back(pixel == '#' || pixel == '1');
    }
}

void takeList(Drawing& drawing, const Settings& settings, const ListKey& key,
              double Pattern::* field) {
    const std::vector<double>& values = settings[key];
    if (!values.empty() && values.size() != drawing.patterns.size())
        refuseSetting(key, "{} has {} for {}; give one for each, or none", key.key,
                      counted(std::ssize(values), "value"),
                      counted(std::ssize(drawing.patterns), "pattern"));
    for (std::size_t index = 0; index < values.size(); ++index)
        drawing.patterns[index].*field = values[index];
}

UnitMatrix packedPatterns(const Drawing& drawing) {
    UnitMatrix packed(static_cast<int>(drawing.patterns.size()), drawing.shape.pixels());
    for (int row = 0; row < packed.rows(); ++row) {
        for (int pixel = 0; pixel < packed.columns(); ++pixel)
            packed.set(row, pixel, drawing.patterns[row].pixels[pixel]);
    }
    return packed;
}

int pixelsApart(BitRow first, BitRow second) {
    int count = 0;
    for (std::size_t word = 0; word < first.size(); ++word)
        count += std::popcount(first[word] ^ second[word]);
    return count;
}

// The sum of p log p over all images, where that sum is short enough to take.
std::optional<double> ceilingOf(const Drawing& drawing) {
    constexpr int kMostEnumeratedPixels = 16;
    const int pixels = drawing.shape.pixels();
    const UnitMatrix packed = packedPatterns(drawing);
    const auto probability = [&](BitRow image) {
        double sum = 0;
        for (int row = 0; const Pattern& pattern : drawing.patterns) {
            const int flips = pixelsApart(image, packed.row(row++));
            sum += drawing.shareOf(pattern) * std::pow(pattern.noise, flips) *
                   std::pow(1 - pattern.noise, pixels - flips);
        }
        return sum;
    };
    double total = 0;
    if (std::ranges::max(drawing.patterns, {}, &Pattern::noise).noise == 0) {
        for (int row = 0; row < packed.rows(); ++row) {
            if (const double share = drawing.shareOf(drawing.patterns[row]); share > 0)
                total += share * std::log(probability(packed.row(row)));
        }
        return total;
    }
    if (pixels > kMostEnumeratedPixels) return std::nullopt;
    for (std::uint64_t image = 0; image < std::uint64_t{1} << pixels; ++image) {
        if (const double p = probability({&image, 1}); p > 0) total += p * std::log(p);
    }
    return total;
}

}  // namespace

double Drawing::shareOf(const Pattern& pattern) const {
    double total = 0;
    for (const Pattern& each : patterns) total += each.weight;
    return total > 0 ? pattern.weight / total : 0;
}

void Drawing::resize(ImageShape size) {
    for (Pattern& pattern : patterns) {
        std::vector<bool> pixels(size.pixels());
        for (int row = 0; row < std::min(size.rows, shape.rows); ++row) {
            std::copy_n(pattern.pixels.begin() + row * shape.columns,
                        std::min(size.columns, shape.columns), pixels.begin() + row * size.columns);
        }
        pattern.pixels = std::move(pixels);
    }
    shape = size;
}

Drawing drawingIn(const Settings& settings) {
    Drawing drawing;
    try {
        for (const std::string& text : splitAt(settings[kDataPatterns], ';')) {
            if (const auto rows = rowsOfPattern(text); !rows.empty())
                addPattern(drawing, rows, settings[kDataFlip]);
        }
        if (drawing.patterns.empty()) refuse("there are none; write them as \"#./.#; ##/..\"");
    } catch (const InputError& error) {
        refuseSetting(kDataPatterns, "data.patterns: {}", error.what());
    }
    takeList(drawing, settings, kDataWeights, &Pattern::weight);
    takeList(drawing, settings, kDataNoise, &Pattern::noise);
    if (std::ranges::max(drawing.patterns, {}, &Pattern::weight).weight == 0)
        refuseSetting(kDataWeights, "data.weights are all 0; give some pattern a weight");
    return drawing;
}

Settings keysOf(const Drawing& drawing) {
    std::string text;
    std::vector<double> weights;
    std::vector<double> noise;
    for (const Pattern& pattern : drawing.patterns) {
        if (!text.empty()) text += "; ";
        for (int pixel = 0; pixel < drawing.shape.pixels(); ++pixel) {
            if (pixel > 0 && pixel % drawing.shape.columns == 0) text += '/';
            text += pattern.pixels[pixel] ? '#' : '.';
        }
        weights.push_back(pattern.weight);
        noise.push_back(pattern.noise);
    }
    return {{kDataSource, "drawn"},
            {kDataPatterns, text},
            {kDataWeights, weights},
            {kDataNoise, noise}};
}

Examples copiesOf(const Drawing& drawing, int count, Random random) {
    std::vector<double> sharesUpTo;
    sharesUpTo.reserve(drawing.patterns.size());
    for (double sum = 0; const Pattern& pattern : drawing.patterns)
        sharesUpTo.push_back(sum += drawing.shareOf(pattern));
    Examples examples{UnitMatrix(count, drawing.shape.pixels()), {}};
    for (const int place : random.permutation(count)) {
        const int row = static_cast<int>(examples.labels.size());
        const auto chosen = std::ranges::lower_bound(sharesUpTo, (place + 0.5) / count);
        const Pattern& pattern =
            drawing.patterns[examples.labels.emplace_back(chosen - sharesUpTo.begin())];
        for (int pixel = 0; pixel < drawing.shape.pixels(); ++pixel)
            examples.pixels.set(row, pixel, pattern.pixels[pixel] != random.chance(pattern.noise));
    }
    return examples;
}

DataSet drawnData(const Drawing& drawing, const GeneratorOptions& options) {
    DataSet data;
    data.summary.name = "drawn";
    data.summary.shape = drawing.shape;
    data.summary.ceiling = ceilingOf(drawing);
    for (std::size_t index = 0; index < drawing.patterns.size(); ++index)
        data.summary.modeNames.push_back(fmt::format("pattern {}", index + 1));
    data.summary.labelNames = data.summary.modeNames;
    data.summary.modeRule = "the nearest pattern";
    data.modeOf = [packed = packedPatterns(drawing)](const UnitRow& state) {
        const BitRow image = state.bits;
        int nearest = 0;
        for (int row = 1; row < packed.rows(); ++row) {
            if (pixelsApart(image, packed.row(row)) < pixelsApart(image, packed.row(nearest)))
                nearest = row;
        }
        return nearest;
    };
    data.train = copiesOf(drawing, options.examples, Random({options.seed, Purpose::TrainingData}));
    data.test = copiesOf(drawing, options.examples, Random({options.seed, Purpose::TestData}));
    return data;
}

}  // namespace tempera
