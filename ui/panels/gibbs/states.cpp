#include "data/data_set.h"
#include "kinds/gibbs/traced_chains.h"
#include "panels/common/arm_view.h"
#include "panels/mcmc/trace_view.h"

namespace tempera {
namespace {

Figure drawStates(const Scene& scene, const Settings& /*view*/) {
    Figure figure;
    for (int index = 0; index < scene.armCount(); ++index) {
        const Traced traced(scene, index);
        const auto frame = traced.frame(frames::kStates);
        if (!frame) continue;
        const ImageShape shape = traced.arm().data.shape;
        const auto pixels = frame->values;
        Mosaic mosaic{.wanted = frame->extent(0),
                      .pixels = {shape.columns, shape.rows},
                      .values = {pixels.begin(), pixels.end()},
                      .scale = {.title = "State"},
                      .captioned = true};
        for (int chain = 1; chain <= mosaic.wanted; ++chain)
            mosaic.names.push_back(QString("Chain %1").arg(chain));
        figure.blocks.push_back(
            traced.block(std::move(mosaic), frameRemark(scene, index, frame->step)));
    }
    if (!figure.blocks.empty()) return figure;
    return nothingToShow(
        "This panel is for targets that make a picture: an Ising grid, or an RBM.");
}

}  // namespace

Panel statesPanel() {
    return {.name = "states",
            .title = "States of the chains",
            .help = "Each chain as its first worker sees it. Light is up, or on.",
            .draw = drawStates};
}

}  // namespace tempera
