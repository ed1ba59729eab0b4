
#include "figure/scale.h"
#include "kinds/gibbs/targets/target_type.h"
#include "mcmc/diagnostics/analysis.h"
#include "panels/common/arm_view.h"
#include "panels/common/extent.h"
#include "panels/gibbs/error_measures.h"
#include "panels/gibbs/worker_view.h"

// What workers gain in speed, against what they lose in accuracy.
namespace tempera {
namespace {

double secondsOf(const Traced& traced) {
    return traced.arm().clockAt(traced.now()).seconds;
}

// In all chains.
double drawsOf(const Traced& traced) {
    const ArmRecording& arm = traced.arm();
    const auto steps = static_cast<double>(traced.now());
    if (traced.traits().workers->stepIsOneDraw) return steps;
    const Sampler sampler = workersOf(traced);
    const int perRound = sampler.sweepsPerRound > 0
                             ? blocksIn(arm.settings, arm.data) * sampler.sweepsPerRound
                             : sampler.options.workers;
    return steps * perRound * arm.settings[kSamplerChains];
}

bool isProjected(const GibbsOptions& sampler) {
    return sampler.timing != GibbsOptions::Sequential && !sampler.isReal();
}

// What a draw costs the sequential sampler; NaN if no arm is one.
double sequentialSecondsPerDraw(const std::vector<Traced>& arms) {
    double seconds = 0;
    double draws = 0;
    for (const Traced& traced : arms) {
        if (workersOf(traced).options.timing != GibbsOptions::Sequential) continue;
        seconds += secondsOf(traced);
        draws += drawsOf(traced);
    }
    return seconds / draws;
}

QString tradeName(const Traced& traced) {
    constexpr std::array kTransports{", projected", " threads", " ranks"};
    const Settings present = settingsAt(traced.arm(), traced.now());
    const SamplerType& type = samplerTypeOf(present);
    const auto transport = static_cast<int>(workersOf(traced).options.transport);
    return qText(type.choice.label) +
           (type.timing == GibbsOptions::Sequential ? "" : kTransports[transport]);
}

// The error and the speed of each run, by sampler and number of workers.
using TradeRuns = std::map<std::pair<int, QString>, std::map<int, std::vector<QPointF>>>;

TradeRuns tradeRunsOf(const std::vector<Traced>& arms, const char* error) {
    const double perDraw = sequentialSecondsPerDraw(arms);
    TradeRuns runs;
    for (const Traced& traced : arms) {
        const GibbsOptions sampler = workersOf(traced).options;
        double seconds = secondsOf(traced);
        if (isProjected(sampler))
            seconds = (std::isnan(perDraw) ? seconds : perDraw * drawsOf(traced)) / sampler.workers;
        const QPointF point(traced.value(error), traced.value(series::kEssBulk) / seconds);
        if (traced.arm().diverged || point.x() <= 0 || point.y() <= 0 ||
            !std::isfinite(point.x() + point.y()))
            continue;
        runs[{sampler.timing, tradeName(traced)}]
            [sampler.timing == GibbsOptions::Sequential ? 1 : sampler.workers]
                .push_back(point);
    }
    return runs;
}

void encloseOnLogScale(Axis& axis, const Extent& extent) {
    if (extent.most < 4 * extent.least) {
        enclose(axis, 0.95 * extent.least, 1.05 * extent.most);
        return;
    }
    axis.log = true;
    axis.low = extent.least / 1.6;
    axis.high = extent.most * 1.6;
}

QString tradeNote(const std::vector<Traced>& arms) {
    QString note = "Numbers are workers. One worker is exact, so its error is chance.";
    if (std::ranges::any_of(
            arms, [](const Traced& each) { return isProjected(workersOf(each).options); }))
        note +=
            " Projected speeds are not measured: they give each simulated worker a core, and free "
            "messages.";
    const auto diverged =
        std::ranges::count_if(arms, [](const Traced& each) { return each.arm().diverged; });
    if (diverged > 0) note += ' ' + qCounted(diverged, "run") + " diverged.";
    return note;
}

Figure drawTrade(const Scene& scene, const Settings& /*view*/) {
    std::vector<Traced> arms;
    for (int index = 0; index < scene.armCount(); ++index) {
        // A cell that is under way has a larger error than it will end with.
        const Traced traced(scene, index);
        if (traced.now() > 0 && (traced.arm().hasEnded() || !scene.recording->isGrid()))
            arms.push_back(traced);
    }
    for (const auto& [error, title] : kUsualErrors) {
        const TradeRuns runs = tradeRunsOf(arms, error);
        if (runs.empty()) continue;
        Figure figure{.note = tradeNote(arms)};
        Plot plot{.x = {.title = title},
                  .y = {.title = "Effective samples a second"},
                  .tellsCurves = false};
        Extent errors;
        Extent speeds;
        for (const auto& [sampler, byWorkers] : runs) {
            Curve curve{sampler.second,
                        {Ink::Arm, static_cast<int>(figure.legend.size())},
                        Curve::Plain,
                        {}};
            std::vector<QString> labels;
            for (const auto& [workers, repeats] : byWorkers) {
                const QPointF mean = std::reduce(repeats.begin(), repeats.end(), QPointF()) /
                                     static_cast<double>(repeats.size());
                curve.points.push_back(mean);
                labels.push_back(numberText(workers));
                errors.include(mean.x());
                speeds.include(mean.y());
            }
            figure.legend.push_back({curve.name, curve.ink, LegendEntry::Patch});
            plot.curves.push_back(curve);
            plot.curves.push_back(
                {curve.name, curve.ink, Curve::Beads, curve.points, 0, std::move(labels)});
        }
        encloseOnLogScale(plot.x, errors);
        encloseOnLogScale(plot.y, speeds);
        figure.blocks.push_back({.content = std::move(plot)});
        return figure;
    }
    return arms.empty()
               ? nothingYet()
               : nothingToShow(
                     "This panel needs a target with an exact answer, and some draws of it.");
}

}  // namespace

Panel tradePanel() {
    return {.name = "trade",
            .title = "Speed against error",
            .help = "Up is faster, and left is more accurate. Vary the workers to draw a curve.",
            .draw = drawTrade,
            .comparesCells = true};
}

}  // namespace tempera
