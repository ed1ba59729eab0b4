#include "kinds/rbm/recorders/swap_recorder.h"
#include "panels/common/arm_view.h"
#include "panels/common/text.h"
#include "panels/rbm/tempering/ladder_view.h"
#include "record/frame.h"

namespace tempera {
namespace {

const TextKey kScansOption(choiceOption("scans", "Scans",
                                        {{"auto", "Scans to fit"},
                                         {"20", "20 scans"},
                                         {"50", "50 scans"},
                                         {"100", "100 scans"},
                                         {"200", "200 scans"},
                                         {"400", "400 scans"}},
                                        "How many consecutive rounds of swaps are shown."));

const Key<int> kFollowOption(
    {.key = "follow",
     .label = "Follow particle",
     .automatic = "none",
     .most = 999,
     .help = "The particle to trace, numbered by the rung that it started on."});

Curve pathOf(const Raster& raster, float particle) {
    Curve path{raster.names[static_cast<std::size_t>(particle)], {Ink::Text}, Curve::Highlight, {}};
    const int rungs = raster.cells.width();
    for (int cell = 0; cell < std::ssize(raster.values); ++cell) {
        const int scan = cell / rungs;
        if (raster.values[cell] == particle) path.points.emplace_back(cell % rungs, scan + 1);
    }
    return path;
}

Figure drawSwaps(const Scene& scene, const Settings& view) {
    const std::optional<int> index = temperedArm(scene);
    if (!index) return noTemperedArm();
    const ArmRecording& arm = scene.arms()[*index];
    const FrameView<std::uint16_t> frame = *arm.frameAt(frames::kSwaps, scene.cursor);
    const int rungs = frame.extent(1);
    const int room = view[kScansOption] == "auto" ? std::clamp(4 * rungs, 40, 400)
                                                  : std::stoi(view[kScansOption]);
    const int scans = std::min(room, frame.extent(0));
    const auto newest = frame.values.last(static_cast<std::size_t>(scans) * rungs);

    Raster raster{.area = {-0.5, 0.5, 1.0 * rungs, 1.0 * scans},
                  .cells = {rungs, scans},
                  .values = {newest.begin(), newest.end()},
                  .scale = {ColourScale::Heat, 0, rungs - 1.0, "Particle"}};
    for (int particle = 0; particle < rungs; ++particle) {
        raster.names.push_back("particle " + QString::number(particle));
    }
    Plot plot{.x = rungAxis(betasAt(arm, frame.step)),
              .y = {.title = "Recent scans",
                    .low = 0.5,
                    .high = room + 0.5,
                    .reversed = true,
                    .whole = true}};
    if (view.has(kFollowOption) && view[kFollowOption] < rungs) {
        raster.singledOut = static_cast<float>(view[kFollowOption]);
        plot.curves.push_back(pathOf(raster, *raster.singledOut));
    }
    Figure figure{.colourBar = raster.scale, .note = travelWarning(arm, frame.step)};
    plot.raster = std::move(raster);

    const Series* trips = arm.findSeries(series::kRoundTrips);
    const Series::Entry* tripsNow = trips ? trips->at(frame.step) : nullptr;
    const QString remark =
        joinedRemarks({recentAcceptance(arm, frame.step).summary(),
                       tripsNow ? qCounted(std::llround(tripsNow->value), "round trip") : QString(),
                       frameRemark(scene, *index, frame.step)});
    figure.blocks.push_back(armBlock(scene, *index, remark, std::move(plot)));
    return figure;
}

}  // namespace

Panel swapsPanel() {
    return {.name = "swaps",
            .title = "Replica swaps",
            .help = "Time runs down, a colour for each particle. Click one to follow it.",
            .options = {kScansOption, kFollowOption},
            .draw = drawSwaps,
            .clickSets = kFollowOption.key};
}

}  // namespace tempera
