#include "panels/rbm/pictures.h"

#include <iterator>

#include "kinds/rbm/recorders/pictures.h"
#include "panels/common/text.h"
#include "panels/panel.h"

namespace tempera {

const Key<Pixels> kPixelsOption(
    choiceOption("pixels", "Pixels", {{"states", "States"}, {"probabilities", "Probabilities"}},
                 "The binary states, or their probabilities given the hidden states."));

Mosaic pictureMosaic(const ArmRecording& arm, const TensorView<std::uint8_t>& pictures,
                     Pixels pixels) {
    const bool states = pixels == Pixels::States;
    Mosaic mosaic{.pixels = {arm.data.shape.columns, arm.data.shape.rows},
                  .scale = {.title = states ? "State" : "p(v | h)"}};
    if (mosaic.isTable()) mosaic.columnNames = featureNames(arm);
    const auto bytes = pictures.values;
    mosaic.values.resize(bytes.size());
    std::ranges::transform(bytes, mosaic.values.begin(), [&](std::uint8_t pixel) {
        return states ? static_cast<float>(stateOfPixel(pixel)) : probabilityOfPixel(pixel);
    });
    mosaic.names.resize(bytes.size() / arm.data.shape.pixels());
    return mosaic;
}

std::vector<QString> featureNames(const ArmRecording& arm) {
    std::vector<QString> names;
    std::ranges::transform(arm.data.featureNames.all(), std::back_inserter(names), qText);
    return names;
}

}  // namespace tempera
