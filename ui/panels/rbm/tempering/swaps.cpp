#include "kinds/rbm/recorders/swap_recorder.h"
#include "panels/common/arm_view.h"
#include "panels/common/text.h"
#include "panels/rbm/tempering/ladder_view.h"
#include "record/frame.h"

namespace tempera {
namespace {

enum class SwapsForm : std::uint8_t { Auto, Paths, Raster };
const Key<SwapsForm> kSwapsFormOption(choiceOption(
    "form", "Form", {{"auto", "Automatic"}, {"paths", "Paths"}, {"raster", "Raster"}},
    "A few particles' paths across the temperatures, or the particle on every rung, as in the "
    "paper. By default, paths for up to 16 replicas."));

const TextKey kScansOption(choiceOption("scans", "Rounds",
                                        {{"auto", "Automatic"},
                                         {"20", "20 rounds"},
                                         {"50", "50 rounds"},
                                         {"100", "100 rounds"},
                                         {"200", "200 rounds"},
                                         {"400", "400 rounds"}},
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

Raster rasterOf(const FrameView<std::uint16_t>& frame, int room) {
    const int rungs = frame.extent(1);
    const int scans = std::min(room, frame.extent(0));
    const auto newest = frame.values.last(static_cast<std::size_t>(scans) * rungs);
    Raster raster{.area = {-0.5, 0.5, 1.0 * rungs, 1.0 * scans},
                  .cells = {rungs, scans},
                  .values = {newest.begin(), newest.end()},
                  .scale = {ColourScale::Heat, 0, rungs - 1.0, "Particle, by its first rung"}};
    for (int particle = 0; particle < rungs; ++particle)
        raster.names.push_back("particle " + QString::number(particle));
    return raster;
}

Figure rasterFigure(Raster raster, Plot plot, std::optional<int> followed) {
    plot.y.reversed = true;
    if (followed) {
        raster.singledOut = static_cast<float>(*followed);
        plot.curves.push_back(pathOf(raster, *raster.singledOut));
    }
    plot.raster = raster;
    return {.blocks = {{.content = std::move(plot)}},
            .colourBar = raster.scale,
            .help = "Time runs down, a colour for each particle. Click one to follow it."};
}

// Where a particle comes back to the cold end from the hot one.
Curve homecomingsOf(const Curve& path, double hottest) {
    Curve marks{path.name + ", round trips", path.ink, Curve::Balls, {}};
    bool wasHot = false;
    for (const QPointF& point : path.points) {
        wasHot |= point.y() == hottest;
        if (point.y() == 0 && std::exchange(wasHot, false)) marks.points.push_back(point);
    }
    return marks;
}

Raster transposed(const Raster& raster) {
    Raster turned = raster;
    turned.area = {raster.area.topLeft().transposed(), raster.area.size().transposed()};
    turned.cells.transpose();
    for (int cell = 0; cell < std::ssize(raster.values); ++cell) {
        const auto [scan, rung] = std::div(cell, raster.cells.width());
        turned.values[rung * raster.cells.height() + scan] = raster.values[cell];
    }
    return turned;
}

Figure pathsFigure(const Raster& raster, Plot plot, std::optional<int> followed) {
    const int rungs = raster.cells.width();
    std::swap(plot.x, plot.y);
    plot.y.title = "Inverse temperature β";
    std::vector<int> picked{0, rungs - 1};
    if (rungs > 5) picked.insert(picked.begin() + 1, rungs / 2);
    if (followed) picked = {*followed};
    Figure figure;
    std::vector<Curve> marks;
    for (const int particle : picked) {
        Curve path = pathOf(raster, static_cast<float>(particle));
        path.ink = {Ink::Chain, static_cast<int>(marks.size())};
        for (QPointF& point : path.points) point = point.transposed();
        figure.legend.push_back({path.name, path.ink, LegendEntry::PlainLine});
        marks.push_back(homecomingsOf(path, rungs - 1));
        plot.curves.push_back(std::move(path));
    }
    if (std::ranges::any_of(marks, [](const Curve& each) { return !each.points.empty(); }))
        figure.legend.push_back({"round trip", {Ink::Muted}, LegendEntry::Dot});
    std::ranges::move(marks, std::back_inserter(plot.curves));
    plot.raster = transposed(raster);
    plot.raster->isHidden = true;
    figure.blocks.push_back({.content = std::move(plot)});
    return figure;
}

Figure drawSwaps(const Scene& scene, const Settings& view) {
    constexpr int kShortLadder = 16;
    const auto frame = ladderFrame(scene, frames::kSwaps);
    if (!frame) return noTemperedArm();
    const ArmRecording& arm = scene.arms()[frame->arm];
    const int rungs = frame->extent(1);
    const bool asPaths =
        view[kSwapsFormOption] == SwapsForm::Paths ||
        (view[kSwapsFormOption] == SwapsForm::Auto && !scene.asNumbers && rungs <= kShortLadder);
    const int room = view[kScansOption] == "auto" ? std::clamp((asPaths ? 15 : 4) * rungs, 40, 400)
                                                  : std::stoi(view[kScansOption]);
    std::optional<int> followed = view.find(kFollowOption);
    if (followed >= rungs) followed.reset();
    const Plot plot{
        .x = rungAxis(frame->betas),
        .y = {.title = "Recent rounds of swaps", .low = 0.5, .high = room + 0.5, .whole = true}};
    Figure figure = asPaths ? pathsFigure(rasterOf(*frame, room), plot, followed)
                            : rasterFigure(rasterOf(*frame, room), plot, followed);
    figure.note = travelWarning(arm, frame->step);

    const Series* trips = arm.findSeries(series::kRoundTrips);
    const Series::Entry* tripsNow = trips ? trips->at(frame->step) : nullptr;
    const QString remark =
        joinedRemarks({recentAcceptance(arm, frame->step).summary(),
                       tripsNow ? qCounted(std::llround(tripsNow->value), "round trip") : QString(),
                       frameRemark(scene, frame->arm, frame->step)});
    figure.blocks[0] = armBlock(scene, frame->arm, remark, std::move(figure.blocks[0].content));
    return figure;
}

}  // namespace

Panel swapsPanel() {
    return {.name = "swaps",
            .title = "Replica swaps",
            .help = "Particles rise to the heat and bring new states down. Click to follow one.",
            .options = {kSwapsFormOption, kScansOption, kFollowOption},
            .draw = drawSwaps,
            .clickSets = kFollowOption.key};
}

}  // namespace tempera
