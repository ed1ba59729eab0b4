#include <cmath>

#include "figure/scale.h"
#include "kinds/rbm/model/model_settings.h"
#include "kinds/rbm/recorders/pictures.h"
#include "panels/common/arm_view.h"
#include "panels/common/text.h"
#include "panels/rbm/pictures.h"

namespace tempera {
namespace {

// A few large weights would wash out all the others, so the scale ends at four times the RMS.
double colourLimit(std::span<const float> weights) {
    double squares = 0;
    double largest = 0;
    for (const double weight : weights) {
        squares += weight * weight;
        largest = std::max(largest, std::abs(weight));
    }
    Axis range;
    enclose(range, 0,
            std::min(largest, 4 * std::sqrt(squares / static_cast<double>(weights.size()))));
    return range.high;
}

Figure drawFilters(const Scene& scene, const Settings& /*view*/) {
    const ArmRecording& arm = scene.arms()[scene.arm];
    const auto frame = arm.frameAt(frames::kFilters, scene.cursor);
    if (!frame) return nothingYet();
    const auto weights = frame->values;
    const double limit = colourLimit(weights);
    const int units = frame->extent(0);

    Mosaic mosaic{.wanted = std::min(units, 40),
                  .pixels = {arm.data.shape.columns, arm.data.shape.rows},
                  .values = {weights.begin(), weights.end()},
                  .scale = {ColourScale::Diverging, -limit, limit, "Weight"}};
    if (mosaic.isTable()) mosaic.columnNames = featureNames(arm);
    for (int unit = 1; unit <= units; ++unit) {
        mosaic.names.push_back("hidden unit " + QString::number(unit));
    }
    const std::int64_t hidden = arm.settings[kHidden];
    const QString which = (hidden > mosaic.wanted ? "the first of " : "") +
                          qCounted(hidden, "hidden unit") +
                          (mosaic.isTable() ? ", a row each" : "");
    Figure figure{.colourBar = mosaic.scale};
    figure.blocks.push_back(armBlock(
        scene, scene.arm, joinedRemarks({which, frameRemark(scene, scene.arm, frame->step)}),
        std::move(mosaic)));
    return figure;
}

}  // namespace

Panel filtersPanel() {
    return {.name = "filters",
            .title = "Filters",
            .help = "Each hidden unit's weights. Red pixels excite it, and blue ones inhibit it.",
            .draw = drawFilters};
}

}  // namespace tempera
