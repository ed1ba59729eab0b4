#include "engine/run.h"
#include "figure/scale.h"
#include "mcmc/diagnostics/analysis.h"
#include "numeric/range.h"
#include "panels/common/curves.h"
#include "panels/common/extent.h"
#include "panels/mcmc/trace_view.h"

namespace tempera {
namespace {

enum class TraceLines : std::uint8_t { Chains, Workers };
const Key<TraceLines> kTraceLinesOption(
    choiceOption("lines", "Lines", {{"chains", "Chains"}, {"workers", "Workers"}},
                 "A line for each chain, or for each worker's copy in chain 1."));

enum class TraceSpan : std::uint8_t { Run, Recent };
const Key<TraceSpan> kTraceSpanOption(
    choiceOption("span", "Span", {{"run", "Whole run"}, {"recent", "Recent"}},
                 "Evenly spaced draws of the whole run, or each of the last ones."));

constexpr int kMostTracesDrawn = 16;

// A long stretch as the least and the greatest draw of each bin, which looks the same.
std::vector<QPointF> envelopeOf(std::span<const double> draws, std::int64_t first,
                                std::int64_t end) {
    constexpr std::int64_t kBins = 700;
    const std::int64_t width = end - first <= 2 * kBins ? 1 : divideRoundingUp(end - first, kBins);
    std::vector<QPointF> points;
    for (std::int64_t start = first; start < end; start += width) {
        double least = draws[start];
        double most = least;
        for (const double draw : draws.subspan(start, std::min(width, end - start))) {
            least = std::min(least, draw);
            most = std::max(most, draw);
        }
        points.emplace_back(start + 1, least);
        if (width > 1) points.emplace_back(std::min(start + width, end), most);
    }
    return points;
}

bool addEveryDraw(const Traced& traced, const Settings& view, Figure& figure, Plot& plot) {
    constexpr Step kRecentDraws = 300;
    const auto frame = traced.frame(*traced.traits().everyDraw);
    if (!frame) return false;
    const auto& all = *frame;
    const int variable = traced.variable(view, all.extent(0));
    const Step length = all.shape[2];
    const Step end = std::min(traced.now(), length);
    const Step first =
        view[kTraceSpanOption] == TraceSpan::Recent ? std::max<Step>(0, end - kRecentDraws) : 0;
    const auto zoomed = [&](const Key<double>& key, Step usual, double margin) {
        if (!view.has(key)) return usual;
        return static_cast<Step>(std::clamp(view[key] + margin, 0.0, static_cast<double>(end)));
    };
    for (int chain = 0; chain < std::min(kMostTracesDrawn, all.extent(1)); ++chain) {
        addChainCurve(
            figure, plot, "Chain", chain, Curve::Dense,
            envelopeOf(all.row(variable).subspan(chain * length, length),
                       zoomed(kXAxisKeys.least, first, -2), zoomed(kXAxisKeys.most, end, 2)));
    }
    plot.x = {.title = "Draws",
              .low = static_cast<double>(first),
              .high = static_cast<double>(first > 0 ? end : length),
              .whole = true};
    plot.y.title = traced.nameOf(variable);
    return true;
}

bool addRecorded(const Scene& scene, const Traced& traced, const Settings& view, Figure& figure,
                 Plot& plot) {
    const ChainTraits& traits = traced.traits();
    const bool copies = traits.workerTrace && view.find(kTraceLinesOption) == TraceLines::Workers;
    const bool whole = !copies && (traits.frozenSweeps || view[kTraceSpanOption] == TraceSpan::Run);
    const Frame<float>& consecutive = copies ? *traits.workerTrace : frames::kRecentTrace;
    const auto frame = traced.frame(whole ? frames::kWholeTrace : consecutive);
    if (!frame) return false;
    const auto& trace = *frame;
    const int variable = traced.variable(view, trace.extent(0) - 1);
    const int draws = trace.extent(2);
    const auto ages = trace.row(trace.extent(0) - 1);
    const double oldest = draws > 0 ? ages[0] : 0;
    const double end =
        traced.isOwn() ? oldest
                       : static_cast<double>(traits.frozenSweeps.value_or(whole ? frame->step : 0));

    for (int chain = 0; chain < trace.extent(1); ++chain) {
        std::vector<QPointF> points(draws);
        for (int draw = 0; draw < draws; ++draw)
            points[draw] = {end - ages[draw], trace.row(variable)[chain * draws + draw]};
        addChainCurve(figure, plot, copies ? "Worker" : "Chain", chain, Curve::Dense,
                      std::move(points));
    }
    plot.y.title = traced.nameOf(variable);
    if (traits.frozenSweeps) {
        const QString model =
            traced.isOnlyArm() ? "the model" : "the " + qText(traced.arm().name) + " model";
        plot.x = {capitalised(traced.timeUnit()) + "s of " + model + ", frozen at " +
                      qText(stepInWords(traced.arm().settings, frame->step)),
                  end - std::max(1.0, oldest), end};
    } else if (whole) {
        plot.x = {traits.stepsTitle, 0,
                  scene.isStill || traced.arm().hasEnded() ? std::max(1.0, end)
                                                           : roundUp(std::max(10.0, end))};
        plot.rules = Progress(scene, view).events(scene.arm);
    } else {
        plot.x = {traits.stepsTitle + " before now", -std::max(10.0, oldest), 0};
    }
    plot.x.whole = true;
    return true;
}

// Lines between a few whole values would fill the plot and hide each other. Such draws become dots,
// with each chain a little off the value.
bool spreadIfDiscrete(Plot& plot, const Extent& extent) {
    constexpr double kMostLevels = 10;
    const auto isWhole = [](const QPointF& point) { return point.y() == std::round(point.y()); };
    const auto allWhole = [&](const Curve& curve) {
        return std::ranges::all_of(curve.points, isWhole);
    };
    if (extent.least >= extent.most || extent.most - extent.least >= kMostLevels ||
        !std::ranges::all_of(plot.curves, allWhole)) {
        return false;
    }
    const auto count = static_cast<double>(plot.curves.size());
    for (Curve& curve : plot.curves) {
        curve.stroke = curve.points.size() > 50 ? Curve::Dots : Curve::Beads;
        curve.nudge = 0.5 * ((count - 1) / 2 - curve.ink.index) / count;
    }
    plot.y = {
        .title = plot.y.title, .low = extent.least - 0.4, .high = extent.most + 0.4, .whole = true};
    return true;
}

// A chain that runs away would flatten all else, so the axis then turns logarithmic both ways.
void fitValues(const Traced& traced, Plot& plot) {
    Extent extent;
    for (const Curve& curve : plot.curves) {
        for (const QPointF& point : curve.points) extent.include(point.y());
    }
    if (spreadIfDiscrete(plot, extent)) return;
    enclose(plot.y, extent.least, extent.most);
    const Series* deviations = traced.arm().findSeries(series::kLargestDeviation);
    double farthest = 0;
    for (int index = 0; deviations && index < deviations->countUpTo(traced.now()); ++index)
        farthest = std::fmax(farthest, (*deviations)[index].value);
    const double reach = std::max(-extent.least, extent.most);
    if (farthest < 100 || !(reach > 0) || std::isinf(farthest)) return;
    const auto powerOfTen = [](double value) {
        return std::pow(10.0, std::ceil(std::log10(value)));
    };
    plot.y.high = powerOfTen(reach);
    plot.y.low = -plot.y.high;
    plot.y.linearWithin = powerOfTen(reach / farthest);
    plot.y.title += " (signed log scale)";
}

// A side test is headed as one, and has no warning colour: it is no verdict on the arm.
Banner bannerOf(const Traced& traced, const Verdict& verdict) {
    const QString words = qText(verdict.words());
    const QString subject = traced.traits().subject(traced);
    // Older runs have a bare clause.
    const QString reason =
        capitalised(qText(verdict.reason)) + (verdict.reason.ends_with('.') ? "" : ".");
    if (traced.isSideTest())
        return {"Side test", {Ink::Muted}, subject + ": " + words + ". " + reason};
    return {capitalised(words), inkOf(verdict.level), subject + ". " + reason};
}

Figure tracesOf(const Scene& scene, const Traced& traced, const Settings& view) {
    Figure figure;
    Plot plot;
    if (!(traced.traits().everyDraw ? addEveryDraw(traced, view, figure, plot)
                                    : addRecorded(scene, traced, view, figure, plot))) {
        return traced.nothing();
    }
    fitValues(traced, plot);
    if (const std::optional<Verdict> verdict = traced.verdict())
        figure.banner = bannerOf(traced, *verdict);
    figure.blocks.push_back({.content = std::move(plot)});
    return figure;
}

Figure drawTraces(const Scene& scene, const Settings& view) {
    const Traced traced(scene, scene.arm);
    Figure figure = tracesOf(scene, traced, view);
    figure.title = traced.traits().title;
    return figure;
}

bool withholdsTraceOption(const Scene& scene, std::string_view key) {
    const Traced traced(scene, scene.arm);
    return (key == kTraceLinesOption.key && !traced.traits().workerTrace) ||
           (key == kTraceSpanOption.key && traced.traits().frozenSweeps);
}

Figure drawReferenceTraces(const Scene& scene, const Settings& view) {
    return tracesOf(scene, Traced(scene, scene.arm, kReferencePrefix), view);
}

Figure drawOwnTraces(const Scene& scene, const Settings& view) {
    return tracesOf(scene, Traced(scene, scene.arm, kOwnPrefix), view);
}

}  // namespace

Panel tracesPanel() {
    return {.name = "traces",
            .title = "Traces",
            .help = "Chains that start apart should soon cover the same ground.",
            .options =
                joined({{kVariableOption, kTraceLinesOption},
                        onlyIf(whenIs(kTraceLinesOption, TraceLines::Chains), {kTraceSpanOption})}),
            .draw = drawTraces,
            .withholds = withholdsTraceOption};
}

Panel ownTracesPanel() {
    return {.name = "own-traces",
            .title = "The chains that train",
            .help = "The arm's own negative chains, as they would go on if learning stopped.",
            .options = {kVariableOption},
            .draw = drawOwnTraces};
}

Panel referenceTracesPanel() {
    return {.name = "reference-traces",
            .title = "Reference chains",
            .help = "Ordinary block Gibbs on the same frozen model, from the workers' starts.",
            .options = {kVariableOption},
            .draw = drawReferenceTraces};
}

}  // namespace tempera
