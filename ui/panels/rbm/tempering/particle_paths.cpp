#include <numeric>

#include "figure/scale.h"
#include "kinds/rbm/methods/ladder_settings.h"
#include "kinds/rbm/recorders/swap_recorder.h"
#include "panels/common/arm_view.h"
#include "panels/common/text.h"
#include "panels/rbm/tempering/ladder_view.h"

// How particles travel along a ladder.
namespace tempera {
namespace {

// The share next to the hot end on a ladder whose rejections are spread evenly. Where pairs
// alternate, particles keep their direction until one is rejected, so with none the share is a half
// on every rung.
double evenFlowAtHotEnd(const ArmRecording& arm, Step step) {
    if (settingsAt(arm, step)[kSwapOrder] != SwapOrder::Alternating) return 0;
    double sum = 0;
    for (const double share : recentAcceptance(arm, step).ofPair) sum += (1 - share) / share;
    return std::isfinite(sum) ? 0.5 / (1 + sum) : 0;
}

Figure drawFlow(const Scene& scene, const Settings& /*view*/) {
    const auto frame = ladderFrame(scene, frames::kFlow);
    if (!frame) return noTemperedArm();
    const auto hottest = static_cast<double>(frame->betas.size() - 1);
    if (hottest < 2) return nothingToShow("This ladder has no rung between its ends.");
    Curve measured{"measured", {Ink::Arm, frame->arm}, Curve::Solid, {}};
    // The ends are 1 and 0 by definition, and would look like cliffs.
    for (std::size_t rung = 1; rung + 1 < frame->betas.size(); ++rung) {
        const auto fromCold = static_cast<double>(frame->row(0)[rung]);
        const auto fromHot = static_cast<double>(frame->row(1)[rung]);
        measured.points.emplace_back(rung, fromCold / (fromCold + fromHot));
    }
    const double last = evenFlowAtHotEnd(scene.arms()[frame->arm], frame->step);
    Plot plot{
        .x = rungAxis(frame->betas),
        .y = {.title = "Share from the cold end"},
        .curves = {{"no bottleneck", {Ink::Muted}, Curve::Dashed, {{0, 1 - last}, {hottest, last}}},
                   measured}};
    return {.blocks = {armBlock(scene, frame->arm, frameRemark(scene, frame->arm, frame->step),
                                std::move(plot))},
            .legend = {{"measured", measured.ink},
                       {"no bottleneck", {Ink::Muted}, LegendEntry::DashedLine}}};
}

// Syed and others: what it would be if each sweep drew a fresh energy.
double idealTripTime(const ArmRecording& arm, Step step) {
    const Acceptance acceptance = recentAcceptance(arm, step);
    double sum = 0;
    for (const double share : acceptance.ofPair) sum += (1 - share) / share;
    const auto pairs = static_cast<double>(acceptance.ofPair.size());
    const bool alternating = settingsAt(arm, step)[kSwapOrder] == SwapOrder::Alternating;
    return (pairs + 1) * 2 * ((alternating ? 1 : pairs) + sum);
}

Figure drawTripTimes(const Scene& scene, const Settings& /*view*/) {
    constexpr double kBins = 25;
    const auto frame = ladderFrame(scene, frames::kTripTimes);
    if (!frame) return noTemperedArm();
    const auto times = frame->values;
    if (times.empty())
        return nothingToShow("No round trip yet: nothing from the hot end has come back to β = 1.");
    const double ideal = idealTripTime(scene.arms()[frame->arm], frame->step);
    const double longest = std::ranges::max(times);
    // Trips take an even number of scans where pairs alternate, so odd widths would make a comb.
    const double width = 2 * roundUp(std::max(1.0, longest / kBins / 2));
    std::vector<double> counts(static_cast<std::size_t>(longest / width) + 1);
    for (const float scans : times) counts[static_cast<std::size_t>(scans / width)] += 1;

    Plot plot{.x = {.title = "Rounds of swaps for a round trip", .whole = true},
              .y = {.title = "Trips", .whole = true}};
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        plot.boxes.push_back(
            {{(static_cast<double>(bin) + 0.05) * width, 0, 0.9 * width, counts[bin]},
             {Ink::Arm, frame->arm},
             "trips",
             counts[bin]});
    }
    enclose(plot.x, 0, static_cast<double>(counts.size()) * width);
    enclose(plot.y, 0, 1.15 * std::ranges::max(counts));
    const double mean =
        std::reduce(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
    const QString remark = joinedRemarks({qCounted(std::ssize(times), "recent trip"),
                                          "mean " + qCounted(std::llround(mean), "round")});
    return {.blocks = {armBlock(scene, frame->arm, remark, std::move(plot))},
            .note = std::isfinite(ideal) ? "If each sweep drew a fresh energy, the mean would be " +
                                               numberText(std::round(ideal)) +
                                               ". Trips still under way are left out."
                                         : QString()};
}

Figure drawStays(const Scene& scene, const Settings& /*view*/) {
    const auto frame = ladderFrame(scene, frames::kStays);
    if (!frame) return noTemperedArm();
    const int particles = frame->extent(0);
    const int rungs = frame->extent(1);
    const double stride = ParticlePaths::strideFor(rungs);
    Raster raster{.area = {-0.5, -stride / 2, 1.0 * rungs, stride * particles},
                  .cells = {rungs, particles},
                  .scale = {ColourScale::Diverging, 0, 2, "Times the even share"}};
    for (int particle = 0; particle < particles; ++particle) {
        const auto stays = frame->row(particle);
        const auto scans =
            static_cast<double>(std::max<std::int64_t>(1, std::reduce(stays.begin(), stays.end())));
        for (const std::int64_t stay : stays)
            raster.values.push_back(static_cast<float>(static_cast<double>(stay) * rungs / scans));
    }
    Figure figure{.colourBar = raster.scale};
    Plot plot{.x = rungAxis(frame->betas),
              .y = {.title = "Particle",
                    .low = raster.area.top(),
                    .high = raster.area.bottom(),
                    .reversed = true,
                    .whole = true},
              .raster = std::move(raster)};
    figure.blocks.push_back(
        armBlock(scene, frame->arm, frameRemark(scene, frame->arm, frame->step), std::move(plot)));
    return figure;
}

}  // namespace

Panel flowPanel() {
    return {.name = "flow",
            .title = "Flow",
            .help =
                "Of the visitors to a rung, those who were last at the cold end. A cliff is a "
                "bottleneck.",
            .draw = drawFlow};
}

Panel tripTimesPanel() {
    return {.name = "trip-times",
            .title = "Round-trip times",
            .help = "How long particles take from cold to hot and back. A long tail means traps.",
            .draw = drawTripTimes};
}

Panel staysPanel() {
    return {.name = "stays",
            .title = "Time at each temperature",
            .help =
                "A row for each particle. On a good ladder all is pale; a diagonal means that they "
                "stay home.",
            .draw = drawStays};
}

}  // namespace tempera
