#include "panels/common/common.h"

#include "engine/kind.h"
#include "figure/scale.h"

namespace tempera {

Setting choiceOption(const char* key, const char* label, std::vector<Choice> choices,
                     const char* help) {
    const std::string first = choices.front().value;
    return {.key = key,
            .label = label,
            .type = SettingType::Choice,
            .fallback = first,
            .choices = std::move(choices),
            .help = help};
}

Figure nothingYet() {
    return nothingToShow("Nothing has been recorded yet. Press Play or Step.");
}

Block armBlock(const Scene& scene, int arm, const QString& remark, Content content) {
    return {qText(scene.arms()[arm].name), {Ink::Arm, arm}, remark, std::move(content)};
}

QString frameRemark(const Scene& scene, int arm, Step frameStep) {
    const ArmRecording& recorded = scene.arms()[arm];
    if (recorded.diverged && frameStep == recorded.step) {
        return "diverged after " + qCounted(frameStep, kindOf(recorded.settings).stepNoun);
    }
    if (scene.cursor == kLatest && frameStep > scene.recording->frontier() && recorded.hasEnded()) {
        return "ended at " + qText(stepInWords(recorded.settings, frameStep));
    }
    if (scene.cursor == kLatest || scene.cursor == frameStep) return {};
    return qText(stepInWords(recorded.settings, frameStep));
}

QString joinedRemarks(QStringList parts) {
    parts.removeAll(QString());
    return parts.join(" · ");
}

Table::Cell numberCell(double value, int decimals) {
    if (std::isnan(value)) return {"–"};
    if (decimals == 0) return {numberText(std::round(value)), value};
    return {QString::number(value, 'f', decimals).replace('-', "−"), value};
}

std::vector<QString> featureNames(const ArmRecording& arm) {
    std::vector<QString> names;
    std::ranges::transform(arm.data.featureNames.all(), std::back_inserter(names), qText);
    return names;
}

Setting pixelsOption() {
    return choiceOption("pixels", "Pixels",
                        {{"states", "States"}, {"probabilities", "Probabilities"}},
                        "The binary states, or their probabilities given the hidden states.");
}

Mosaic pictureMosaic(const ArmRecording& arm, const Array& pictures, const Settings& view) {
    const bool states = view.text("pixels") == "states";
    Mosaic mosaic{.pixels = {arm.data.shape.columns, arm.data.shape.rows},
                  .scale = {.title = states ? "State" : "p(v | h)"}};
    if (mosaic.isTable()) mosaic.columnNames = featureNames(arm);
    const auto bytes = pictures.as<std::uint8_t>();
    mosaic.values.resize(bytes.size());
    std::ranges::transform(bytes, mosaic.values.begin(), [&](std::uint8_t pixel) {
        return states ? static_cast<float>(tracks::stateOfPixel(pixel))
                      : tracks::probabilityOfPixel(pixel);
    });
    mosaic.names.resize(bytes.size() / arm.data.shape.pixels());
    return mosaic;
}

}  // namespace tempera
