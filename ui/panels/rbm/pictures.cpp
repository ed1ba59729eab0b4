#include "panels/rbm/pictures.h"

#include <iterator>

#include "data/decoder.h"
#include "panels/common/text.h"
#include "panels/panel.h"

namespace tempera {

const Key<Pixels> kPixelsOption(
    choiceOption("pixels", "Pixels", {{"states", "States"}, {"probabilities", "Probabilities"}},
                 "The states, or their probabilities or means given the hidden states."));

Ink inkOfLetter(char letter, bool isProtein) {
    constexpr int kGrey = 9;
    constexpr std::array<std::string_view, 8> kAminoAcids{"KRH", "AVILM", "STNQ", "DE",
                                                          "G",   "C",     "FWY",  "P"};
    constexpr std::array<std::string_view, 4> kBases{"C", "G", "A", "TU"};
    const auto groups = isProtein ? std::span<const std::string_view>(kAminoAcids) : kBases;
    const auto group = std::ranges::find_if(
        groups, [&](auto letters) { return letters.find(letter) != letters.npos; });
    return {Ink::Category,
            group == groups.end() ? kGrey : static_cast<int>(group - groups.begin())};
}

Mosaic mosaicOfLevels(const DataSummary& data, std::vector<float> levels) {
    const ImageShape shape = data.bottomShape();
    const std::size_t width = shape.pixels();
    Mosaic mosaic{.pixels = {shape.columns, shape.rows},
                  .names = std::vector<QString>(levels.size() / width)};
    const auto exampleAt = [&](std::size_t index) {
        return std::span(levels).subspan(index * width, width);
    };
    if (data.bottomUnits().isBinary() && (shape.rows > 1 || data.below.layers == 0)) {
        if (mosaic.isTable())
            std::ranges::transform(data.featureNames.all(), std::back_inserter(mosaic.columnNames),
                                   qText);
        mosaic.values = std::move(levels);
        return mosaic;
    }
    const auto decoder = Decoder::of(data);
    if (shape.rows > 1) {
        for (std::size_t index = 0; index < mosaic.names.size(); ++index)
            decoder->greyOf(exampleAt(index), exampleAt(index));
        mosaic.values = std::move(levels);
        return mosaic;
    }
    const std::vector<Decoder::Column>& columns = decoder->columns();
    mosaic.pixels = {static_cast<int>(columns.size()), 1};
    if (decoder->isAlignment()) {
        mosaic.scale = {ColourScale::Categories, 0, 9};
    } else {
        for (const Decoder::Column& column : columns)
            mosaic.columnNames.push_back(qText(column.name));
    }
    for (std::size_t index = 0; index < mosaic.names.size(); ++index) {
        for (const Decoder::Column& column : columns) {
            const float value = Decoder::valueOf(column, exampleAt(index));
            const std::string text = Decoder::textOf(column, value, 3);
            mosaic.texts.push_back(qText(text));
            mosaic.numbers.push_back(column.words.empty() ? value : NAN);
            mosaic.values.push_back(
                decoder->isAlignment()
                    ? static_cast<float>(inkOfLetter(text[0], column.words.size() > 10).index)
                    : decoder->shadeOf(column, exampleAt(index)));
        }
    }
    return mosaic;
}

Mosaic pictureMosaic(const ArmRecording& arm, const TensorView<std::uint8_t>& pictures,
                     Pixels pixels) {
    Mosaic mosaic = mosaicOfLevels(arm.data, levelsOfPictures(pictures.values, arm.data, pixels));
    const char* mean = arm.data.bottomUnits().isBinary() ? "p(v | h)" : "Mean given h";
    mosaic.scale.title = pixels == Pixels::States ? "State" : mean;
    return mosaic;
}

std::vector<QString> featureNames(const ArmRecording& arm) {
    std::vector<QString> names;
    std::ranges::transform(arm.data.featureNames.all(), std::back_inserter(names), qText);
    return names;
}

}  // namespace tempera
