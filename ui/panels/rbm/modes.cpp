#include <numeric>

#include "engine/run.h"
#include "figure/scale.h"
#include "kinds/rbm/methods/method.h"
#include "kinds/rbm/recorders/chain_recorder.h"
#include "panels/common/arm_view.h"
#include "panels/common/curves.h"
#include "panels/rbm/rbm_view.h"

namespace tempera {
namespace {

enum class ModeSpan : std::uint8_t { Recent, Run };
const Key<ModeSpan> kModeSpanOption(
    choiceOption("span", "Span", {{"recent", "Recent steps"}, {"run", "Whole run"}},
                 "Each of the last steps, or shares of time over the run."));

Figure noModes() {
    return nothingToShow("This data has no labels or known patterns, so it has no modes to trace.");
}

// What the newest consecutive steps show, in words.
QString mixingInWords(const TensorView<std::uint8_t>& trace, bool restartsAtData,
                      const std::string& noun) {
    const int steps = trace.extent(0);
    const auto modes = trace.values;
    const std::size_t chains = trace.extent(1);
    if (steps < 2) return {};
    if (restartsAtData) return "restarts at the data in every update";
    double changes = 0;
    for (std::size_t index = chains; index < modes.size(); ++index) {
        if (modes[index] != modes[index - chains]) changes += 1;
    }
    if (changes == 0) return "stuck: no change of mode in the last " + qCounted(steps, noun);
    const double interval = static_cast<double>(modes.size() - chains) / changes;
    if (interval < 1.5) return qText("changes mode in most " + noun + 's');
    return "changes mode about every " + qCounted(std::llround(interval), noun);
}

std::vector<QString> modeNames(const ArmRecording& arm) {
    std::vector<QString> names;
    names.reserve(arm.data.modeNames.size());
    for (const std::string& name : arm.data.modeNames) names.push_back(qText(name));
    return names;
}

// For each chain, a band in which every recorded interval is split by the time in each mode.
Plot sharesPlot(const Scene& scene, const Progress& progress, int index, int chains) {
    constexpr int kMostIntervals = 500;
    const ArmRecording& arm = scene.arms()[index];
    const auto counts = arm.allFrames(frames::kModeCounts, scene.cursor);
    const std::vector<QString> names = modeNames(arm);
    Plot plot{.x = progress.axis(), .rules = progress.events(index)};
    for (Rule& rule : plot.rules) rule = {rule.orientation, rule.position, {}, {Ink::Text}};

    const int last = static_cast<int>(counts.size()) - 1;
    const int stride = arm.findFrames(frames::kModeCounts)->size() / kMostIntervals + 1;
    const double band = chains > 1 ? 0.9 : 1;
    for (int from = 0; from < last; from += stride) {
        const auto& start = counts[from];
        const auto& end = counts[std::min(last, from + stride)];
        const double left = progress.of(arm, start.step);
        const double width = progress.of(arm, end.step) - left;
        for (int chain = 0; chain < chains; ++chain) {
            const auto before = start.row(chain);
            const auto after = end.row(chain);
            const auto total = static_cast<double>(std::reduce(after.begin(), after.end()) -
                                                   std::reduce(before.begin(), before.end()));
            double top = chain;
            for (std::size_t mode = 0; mode < names.size(); ++mode) {
                if (after[mode] == before[mode]) continue;
                const double share = static_cast<double>(after[mode] - before[mode]) / total;
                plot.boxes.push_back({{left, top, width, share * band},
                                      {Ink::Category, static_cast<int>(mode)},
                                      names[mode],
                                      share});
                top += share * band;
            }
        }
    }
    return plot;
}

Plot recentPlot(const Scene& scene, const ArmRecording& arm, const FrameView<std::uint8_t>& trace) {
    const int steps = trace.extent(0);
    const int chains = trace.extent(1);
    Raster raster{.area = {0.5 - steps, 0, 1.0 * steps, 1.0 * chains},
                  .cells = {steps, chains},
                  .scale = {ColourScale::Categories},
                  .names = modeNames(arm)};
    for (int chain = 0; chain < chains; ++chain) {
        for (int step = 0; step < steps; ++step) {
            raster.values.push_back(trace.row(step)[chain]);
        }
    }
    std::vector<Rule> borders;
    for (int chain = 1; chain < chains; ++chain)
        borders.push_back({Qt::Horizontal, 1.0 * chain, {}, {Ink::Text}});
    return {.x = {.title = stepsBeforeNow(scene),
                  .low = -roundUp(std::max(steps, 10)),
                  .high = 0,
                  .whole = true},
            .rules = std::move(borders),
            .raster = std::move(raster)};
}

Figure drawModes(const Scene& scene, const Settings& view) {
    const Progress progress(scene, view);
    const bool recent = view[kModeSpanOption] == ModeSpan::Recent;
    Figure figure;
    for (int index = 0; index < scene.armCount(); ++index) {
        const ArmRecording& arm = scene.arms()[index];
        const auto trace = arm.frameAt(frames::kModeTrace, scene.cursor);
        if (!trace || !arm.findFrames(frames::kModeCounts)) continue;
        const int chains = trace->extent(1);
        Plot plot =
            recent ? recentPlot(scene, arm, *trace) : sharesPlot(scene, progress, index, chains);
        plot.y = {.title = recent ? "Chains" : "Share of time",
                  .high = 1.0 * chains,
                  .reversed = true,
                  .labelled = false};
        const bool restarts = !methodTypeOf(settingsAt(arm, trace->step)).persists;
        figure.blocks.push_back(
            armBlock(scene, index,
                     joinedRemarks({mixingInWords(*trace, restarts, stepNoun(scene)),
                                    frameRemark(scene, index, trace->step)}),
                     std::move(plot)));
        if (!figure.legend.empty()) continue;
        for (const QString& name : modeNames(arm)) {
            figure.legend.push_back({name,
                                     {Ink::Category, static_cast<int>(figure.legend.size())},
                                     LegendEntry::Patch});
        }
        // A pattern speaks for itself; a classifier has to state how far it can be trusted.
        if (!arm.data.ceiling) figure.note = qText("The mode is " + arm.data.modeRule + ".");
    }
    if (!figure.blocks.empty()) return figure;
    return scene.arms().front().data.modeNames.empty() ? noModes() : nothingYet();
}

Figure drawModeChanges(const Scene& scene, const Settings& view) {
    const Figure figure = curvesFigure(scene, view,
                                       {.series = series::kModeChanges,
                                        .axisTitle = qText("Changes per " + stepNoun(scene)),
                                        .fromZero = true});
    return figure.blocks.empty() ? noModes() : figure;
}

}  // namespace

Panel modesPanel() {
    return {
        .name = "modes",
        .title = "Modes visited",
        .help = "A band for each chain. Fine stripes are mixing; long blocks are a stuck chain.",
        .options = joined(
            {{kModeSpanOption}, onlyIf(whenIs(kModeSpanOption, ModeSpan::Run), {kProgressOption})}),
        .draw = drawModes};
}

Panel modeChangesPanel() {
    return {.name = "mode-changes",
            .title = "Changes of mode",
            .help = "How often a cold chain moves to another mode. Near zero, it is stuck.",
            .options = {kProgressOption},
            .draw = drawModeChanges};
}

}  // namespace tempera
