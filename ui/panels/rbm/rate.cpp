#include "kinds/rbm/training/trainer_settings.h"
#include "panels/common/curves.h"
#include "panels/panel.h"

namespace tempera {
namespace {

Figure drawRate(const Scene& scene, const Settings& view) {
    const Figure figure = curvesFigure(
        scene, view, {.series = series::kRate, .axisTitle = "Step size", .fromZero = true});
    return figure.blocks.empty() ? nothingYet() : figure;
}

}  // namespace

Panel ratePanel() {
    return {.name = "rate",
            .title = "Learning rate",
            .help = "Learning pushes chains out of their modes, so mixing slows as this falls.",
            .options = {kProgressOption},
            .draw = drawRate};
}

}  // namespace tempera
