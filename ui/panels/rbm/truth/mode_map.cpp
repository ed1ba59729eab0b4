#include <numeric>

#include "kinds/rbm/truth/mode_recorder.h"
#include "numeric/random.h"
#include "panels/common/arm_view.h"
#include "panels/common/extent.h"
#include "panels/common/text.h"
#include "panels/rbm/truth/truth_view.h"
#include "settings/seed.h"

namespace tempera {
namespace {

enum class MapTemperatures : std::uint8_t { Cold, All };
const Key<MapTemperatures> kMapTemperaturesOption(
    choiceOption("temperatures", "Temperatures", {{"cold", "Cold"}, {"all", "Cold to hot"}},
                 "Each arm at β = 1, or one arm at each of its temperatures."));

const Key<int> kDropOption(
    {.key = "drop",
     .label = "Dropped at",
     .automatic = "none",
     .most = mode_map::kCells - 1,
     .help = "Where a particle is dropped: the lit pixels on the left, plus 9 "
             "times those on the right."});

const Key<int> kDropSweepsOption({.key = "drop_sweeps",
                                  .label = "Sweeps after the drop",
                                  .fallback = 30,
                                  .most = 1000,
                                  .help = "How long the dropped particle is followed."});

constexpr Ink kDroppedInk{Ink::Warmth, Ink::kHottest / 2};

// Keeps the visits to one cell apart, and stays the same while a visit ages.
QPointF nudgeOf(Step step, int particle) {
    Random random(
        {static_cast<std::uint64_t>(step), Purpose::Truth, static_cast<std::uint64_t>(particle)});
    return {0.6 * (random.uniform() - 0.5), 0.6 * (random.uniform() - 0.5)};
}

Spots spotsOfData(const TensorView<float>& places, Spots::Look look) {
    Spots spots{"data", {look == Spots::Rings ? Ink::Text : Ink::Muted}, look};
    for (int index = 0; index < places.extent(0); ++index) {
        const auto place = places.row(index);
        spots.points.emplace_back(place[0], place[1]);
        spots.shares.push_back(place[2]);
    }
    return spots;
}

// It holds the data with room around it, and grows only for particles that stray further.
Field projectionField(const Spots& data) {
    Extent across;
    Extent up;
    for (const QPointF& point : data.points) {
        across.include(point.x());
        up.include(point.y());
    }
    const double reach = 0.5 + 0.56 * std::max(across.most - across.least, up.most - up.least);
    const auto axis = [&](const char* title, const Extent& extent) {
        const double centre = (extent.least + extent.most) / 2;
        return Axis{
            .title = title, .low = centre - reach, .high = centre + reach, .labelled = false};
    };
    return {.x = axis("First principal component", across), .y = axis("Second component", up)};
}

void addParticles(Field& field, const FrameView<float>& trails, int rung, Ink ink) {
    constexpr int kMostTrails = 4;
    const auto& places = trails;
    const int steps = places.extent(0);
    const int chains = places.extent(2);
    const auto add = [&](Spots& spots, int index, int chain) {
        const auto place = places.row(index).subspan(std::size_t{2} * (rung * chains + chain));
        spots.points.emplace_back(place[0], place[1]);
        if (field.side > 0) spots.nudges.push_back(nudgeOf(trails.step + index + 1 - steps, chain));
        for (const auto& [axis, value] : {std::pair(&field.x, place[0]), {&field.y, place[1]}}) {
            if (field.side > 0) continue;
            axis->low = std::min(axis->low, value - 0.2);
            axis->high = std::max(axis->high, value + 0.2);
        }
    };
    Spots others{"other particles", ink};
    for (int chain = kMostTrails; chain < chains; ++chain) add(others, steps - 1, chain);
    field.spots.push_back(std::move(others));
    for (int chain = 0; chain < std::min(chains, kMostTrails); ++chain) {
        Spots trail{QString("particle %1").arg(chain + 1), ink, Spots::Trail};
        for (int index = 0; index < steps; ++index) add(trail, index, chain);
        field.spots.push_back(std::move(trail));
    }
}

void addDropped(Field& field, const ArmRecording& arm, const TensorView<float>& model, double beta,
                const Settings& view) {
    const std::vector<int> path = droppedParticle(model, beta, view[kDropOption],
                                                  view[kDropSweepsOption], arm.settings[kSeed]);
    Spots trail{"dropped particle", kDroppedInk, Spots::Path};
    for (const int cell : path) {
        const auto [y, x] = std::div(cell, mode_map::kSide);
        trail.nudges.push_back(trail.points.empty() ? QPointF()
                                                    : nudgeOf(std::ssize(trail.points), 0));
        trail.points.emplace_back(x, y);
    }
    field.spots.push_back(std::move(trail));
}

// The frames of one arm's map at the cursor.
struct ArmMap {
    ArmMap(const Scene& scene, int armIndex)
        : index(armIndex),
          arm(&scene.arms()[index]),
          data(arm->frameAt(frames::kMapData, 0)),
          landscapes(arm->frameAt(frames::kLandscapes, scene.cursor)),
          trails(arm->frameAt(frames::kMapTrails, scene.cursor)),
          model(arm->frameAt(frames::kMapModel, scene.cursor)) {}

    bool isThere() const { return data && landscapes && trails; }
    int rungs() const { return landscapes->extent(0); }
    double beta(int rung) const { return landscapes->row(rung)[0]; }
    bool hasLadder() const { return rungs() > 1 && trails->extent(1) == rungs(); }

    Field field(int rung, const Settings& view) const {
        const auto cells = landscapes->row(rung).subspan(1);
        const Spots examples = spotsOfData(*data, cells.empty() ? Spots::Dust : Spots::Rings);
        Field map = cells.empty() ? projectionField(examples) : gridField(cells);
        if (rung == 0 || cells.empty()) map.spots.push_back(examples);
        if (rung == 0 || hasLadder()) addParticles(map, *trails, rung, {Ink::Arm, index});
        if (cells.empty() || !model) return map;
        map.clicks.resize(cells.size());
        std::iota(map.clicks.begin(), map.clicks.end(), 0.F);
        if (view.has(kDropOption)) addDropped(map, *arm, *model, beta(rung), view);
        return map;
    }

    int index;
    const ArmRecording* arm;
    std::optional<FrameView<float>> data;
    std::optional<FrameView<double>> landscapes;
    std::optional<FrameView<float>> trails;
    std::optional<FrameView<float>> model;
};

void addColdMaps(Figure& figure, const Scene& scene, const Settings& view) {
    for (int index = 0; index < scene.armCount(); ++index) {
        const ArmMap map(scene, index);
        if (!map.isThere()) continue;
        figure.blocks.push_back(armBlock(scene, index, {}, map.field(0, view)));
        if (figure.note.isEmpty()) figure.note = frameRemark(scene, index, map.landscapes->step);
    }
    figure.legend.push_back(
        {"negative particles", {scene.armCount() > 1 ? Ink::Muted : Ink::Arm}, LegendEntry::Dot});
}

void addMapsOfRungs(Figure& figure, const Scene& scene, const Settings& view) {
    const ArmMap map(scene, scene.arm);
    if (!map.isThere()) return;
    for (int rung = 0; rung < map.rungs(); ++rung) {
        const double heat = std::clamp(1 - map.beta(rung), 0.0, 1.0);
        Field field = map.field(rung, view);
        figure.blocks.push_back({"β = " + decimals(map.beta(rung), 2),
                                 {Ink::Warmth, qRound(Ink::kHottest * heat)},
                                 {},
                                 std::move(field)});
    }
    figure.legend.push_back({qText(map.arm->name), {Ink::Arm, scene.arm}, LegendEntry::Dot});
    figure.note = joinedRemarks({map.hasLadder() ? "" : "This sampler has particles only at β = 1",
                                 frameRemark(scene, scene.arm, map.landscapes->step)});
}

Figure drawModeMap(const Scene& scene, const Settings& view) {
    Figure figure;
    (view[kMapTemperaturesOption] == MapTemperatures::All ? addMapsOfRungs : addColdMaps)(
        figure, scene, view);
    if (figure.blocks.empty()) return unmeasured(scene, kModeMap);
    const Field& first = std::get<Field>(figure.blocks.front().content);
    const bool onGrid = first.side > 0;
    figure.legend.insert(
        figure.legend.begin(),
        {"data", {onGrid ? Ink::Text : Ink::Muted}, onGrid ? LegendEntry::Ring : LegendEntry::Dot});
    if (!onGrid) {
        figure.note = joinedRemarks(
            {"A projection; the exact landscape is for small 4x4 models", figure.note});
        return figure;
    }
    figure.colourBar = first.scale;
    if (view.has(kDropOption)) {
        figure.legend.push_back(
            {"dropped, " + qCounted(view[kDropSweepsOption], "Gibbs sweep") + " on", kDroppedInk,
             LegendEntry::Dot});
    }
    return figure;
}

}  // namespace

Panel modeMapPanel() {
    return {.name = "mode-map",
            .title = "Mode map",
            .help = "The model's hills should lie under the data. Click to drop a particle.",
            .options = {kMapTemperaturesOption, kDropOption, kDropSweepsOption},
            .draw = drawModeMap,
            .clickSets = kDropOption.key,
            .isSquare = true,
            .clickPlays = kDropSweepsOption.key};
}

}  // namespace tempera
