#include "kinds/density/peak_settings.h"
#include "kinds/density/peaks_kind.h"
#include "panels/common/arm_view.h"
#include "panels/common/text.h"
#include "record/tensor.h"

namespace tempera {
namespace {

enum class PeakTemperatures : std::uint8_t { All, Cold };
const Key<PeakTemperatures> kPeakTemperaturesOption(
    choiceOption("temperatures", "Temperatures", {{"all", "Cold to hot"}, {"cold", "Cold"}},
                 "Whether a ladder's hotter densities and walkers are drawn."));

// The height of a peak that has all of the probability.
constexpr double kWholePeak = 0.4;

template <class Height>
std::vector<QPointF> pointsAlong(const Axis& axis, const Height& heightAt) {
    constexpr int kPoints = 240;
    std::vector<QPointF> points;
    for (int index = 0; index <= kPoints; ++index) {
        const double x = std::lerp(axis.low, axis.high, 1.0 * index / kPoints);
        points.emplace_back(x, heightAt(x));
    }
    return points;
}

// The hotter densities as ridges above the cold one, each with its walker.
void addRidges(Plot& plot, const TwoPeaks& target, const TensorView<double>& walkers,
               const std::vector<double>& places) {
    const int rungs = walkers.extent(1);
    const double floor = kWholePeak * std::max(target.rightWeight, 1 - target.rightWeight) + 0.03;
    const double pitch = (plot.y.high - 0.03 - floor) / rungs;
    const double least = std::min(target.energy(-target.gap / 2), target.energy(target.gap / 2));
    for (int rung = 1; rung < rungs; ++rung) {
        const double beta = walkers.row(0)[rung];
        const double base = floor + (rung - 1) * pitch;
        const auto height = [&](double x) {
            return base + 1.6 * pitch * std::exp(beta * (least - target.energy(x)));
        };
        const Ink ink{Ink::Warmth, Ink::kHottest * rung / (rungs - 1)};
        const QString name = "β = " + decimals(beta, 3) + ", raised and scaled";
        const double x = places[rung];
        plot.curves.push_back({name, ink, Curve::Plain, pointsAlong(plot.x, height)});
        plot.curves.push_back({name + ", walker", ink, Curve::Beads, {{x, height(x)}}});
    }
}

void addHistogram(Plot& plot, const TensorView<double>& histogram, Ink ink) {
    const auto centres = histogram.row(0);
    const double width = centres[1] - centres[0];
    for (std::size_t bin = 0; bin < centres.size(); ++bin) {
        const double density = histogram.row(1)[bin];
        plot.boxes.push_back(
            {{centres[bin] - width / 2, 0, width, density}, ink, "visits", density});
    }
}

QString crossingsInWords(const ArmRecording& arm, Step step) {
    const auto valueOf = [&](const char* name) {
        const Series* series = arm.findSeries(name);
        const Series::Entry* entry = series ? series->at(step) : nullptr;
        return entry ? entry->value : 0;
    };
    return decimals(100 * valueOf(series::kRightShare), 0) + "% on the right, " +
           qCounted(std::llround(valueOf(series::kPeakChanges)), "crossing");
}

// Between two recorded points, the later one remembers each step.
std::vector<double> walkersAt(const ArmRecording& arm, const FrameView<double>& last, Step cursor) {
    const Frames* paths = arm.findFrames(frames::kPeakPaths);
    if (const int next = paths ? paths->countUpTo(cursor) : 0;
        paths && next < paths->size() && cursor > last.step) {
        const FrameView<float> later = *arm.frameAt(frames::kPeakPaths, (*paths)[next].step);
        const Step row = later.extent(0) - 1 - (later.step - cursor);
        if (row >= 0 && later.extent(1) == last.extent(1))
            return {later.row(row).begin(), later.row(row).end()};
    }
    return {last.row(1).begin(), last.row(1).end()};
}

Figure drawPeaks(const Scene& scene, const Settings& view) {
    double reach = 0;
    for (const ArmRecording& arm : scene.arms())
        reach = std::max(reach, peakWalkOptions(settingsAt(arm, scene.cursor)).target.reach());
    Figure figure{.legend = {{"true density", {Ink::Text}, LegendEntry::PlainLine}}};
    bool anyHot = false;
    for (int index = 0; index < scene.armCount(); ++index) {
        const ArmRecording& arm = scene.arms()[index];
        const auto histogram = arm.frameAt(frames::kPeakHistogram, scene.cursor);
        const auto walkers = arm.frameAt(frames::kPeakWalkers, scene.cursor);
        if (!histogram || !walkers) continue;
        const TwoPeaks target = peakWalkOptions(settingsAt(arm, histogram->step)).target;
        const auto density = [&](double x) { return std::exp(-target.energy(x)); };
        const Ink ink{Ink::Arm, index};
        Plot plot{.x = {"Position", -reach - 2, reach + 2},
                  .y = {.title = "Density", .high = 1.3 * kWholePeak, .labelled = false},
                  .tellsCurves = false};
        const std::vector<double> places = walkersAt(arm, *walkers, scene.cursor);
        addHistogram(plot, *histogram, ink);
        plot.curves.push_back(
            {"true density", {Ink::Text}, Curve::Plain, pointsAlong(plot.x, density)});
        if (view[kPeakTemperaturesOption] == PeakTemperatures::All && walkers->extent(1) > 1) {
            addRidges(plot, target, *walkers, places);
            anyHot = true;
        }
        const double x = places[0];
        plot.curves.push_back({"walker", {Ink::Text}, Curve::Balls, {{x, density(x)}}});
        figure.blocks.push_back(
            armBlock(scene, index, crossingsInWords(arm, histogram->step), std::move(plot)));
    }
    if (figure.blocks.empty()) return nothingYet();
    figure.legend.push_back({"walker", {Ink::Text}, LegendEntry::Dot});
    if (anyHot)
        figure.legend.push_back({"hotter copies", {Ink::Warmth, 60}, LegendEntry::PlainLine});
    return figure;
}

}  // namespace

Panel peaksPanel() {
    return {.name = "peaks",
            .title = "Two peaks",
            .help = "The bars show where the walker has been. They should fill both peaks.",
            .options = {kPeakTemperaturesOption},
            .draw = drawPeaks,
            .drawsEveryStep = true};
}

}  // namespace tempera
