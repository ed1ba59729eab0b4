#include "kinds/rbm/truth/truth_recorder.h"
#include "kinds/rbm/truth/truth_settings.h"
#include "panels/common/curves.h"
#include "panels/rbm/truth/truth_view.h"

namespace tempera {
namespace {

Figure drawRelaxation(const Scene& scene, const Settings& view) {
    Figure figure =
        curvesFigure(scene, view, {.series = series::kRelaxationTime, .axisTitle = "Sweeps"});
    if (figure.blocks.empty()) return unmeasured(scene, kRelaxation);
    Axis& sweeps = std::get<Plot>(figure.blocks[0].content).y;
    sweeps.log = true;
    sweeps.low = 1;
    sweeps.high = std::pow(10.0, std::ceil(std::log10(std::max(10.0, sweeps.high))));
    return figure;
}

}  // namespace

Panel relaxationPanel() {
    return {.name = "relaxation",
            .title = "Relaxation time",
            .help = "The sweeps that block Gibbs needs to forget where it was, computed exactly.",
            .options = {kProgressOption},
            .draw = drawRelaxation};
}

}  // namespace tempera
