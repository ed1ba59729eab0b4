#include "figure/scale.h"
#include "panels/catalogue.h"
#include "panels/common/curves.h"
#include "panels/mcmc/trace_view.h"

namespace tempera {
namespace {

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

bool addImported(const Traced& traced, const Settings& view, Figure& figure, Plot& plot) {
    constexpr Step kRecentDraws = 300;
    const Frames::Entry* frame = traced.frame(tracks::kDraws);
    if (!frame) return false;
    const Array& all = *frame->value;
    const int variable = traced.variable(view, all.extent(0));
    const Step length = all.shape[2];
    const Step end = std::min(traced.now(), length);
    const Step first = view.text("span") == "recent" ? std::max<Step>(0, end - kRecentDraws) : 0;
    const auto zoomed = [&](const char* key, Step usual, double margin) {
        if (!view.has(key)) return usual;
        return static_cast<Step>(
            std::clamp(view.real(key) + margin, 0.0, static_cast<double>(end)));
    };
    for (int chain = 0; chain < std::min(kMostTracesDrawn, all.extent(1)); ++chain) {
        addChainCurve(figure, plot, "Chain", chain, Curve::Dense,
                      envelopeOf(all.row<double>(variable).subspan(chain * length, length),
                                 zoomed("x_min", first, -2), zoomed("x_max", end, 2)));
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
    const bool copies =
        !traced.isOfFixedModel() && view.has("lines") && view.text("lines") == "workers";
    const bool whole = !copies && (traced.isTraining() || view.text("span") == "run");
    const char* consecutive = copies ? tracks::kWorkerTrace : tracks::kRecentTrace;
    const Frames::Entry* frame = traced.frame(whole ? tracks::kWholeTrace : consecutive);
    if (!frame) return false;
    const Array& trace = *frame->value;
    const int variable = traced.variable(view, trace.extent(0) - 1);
    const int draws = trace.extent(2);
    const auto ages = trace.row<float>(trace.extent(0) - 1);
    const auto last = static_cast<double>(
        traced.isTraining() ? traced.arm().settings.integer("diagnostics.sweeps") : frame->step);
    const double end = whole || traced.isTraining() ? last : 0;

    for (int chain = 0; chain < trace.extent(1); ++chain) {
        std::vector<QPointF> points(draws);
        for (int draw = 0; draw < draws; ++draw)
            points[draw] = {end - ages[draw], trace.row<float>(variable)[chain * draws + draw]};
        addChainCurve(figure, plot, copies ? "Worker" : "Chain", chain, Curve::Dense,
                      std::move(points));
    }
    const double oldest = draws > 0 ? ages[0] : 0;
    const QString unit = traced.isOfFixedModel() ? "Steps" : "Rounds";
    plot.y.title = traced.nameOf(variable);
    if (traced.isTraining()) {
        const QString step = qText(withCommas(frame->step));
        plot.x = {"Sweeps of the model at update " + step, end - std::max(1.0, oldest), end};
    } else if (whole) {
        plot.x = {unit, 0,
                  traced.arm().hasEnded() ? std::max(1.0, end) : roundUp(std::max(10.0, end))};
        plot.rules = Progress(scene, view).events(scene.arm);
    } else {
        plot.x = {unit + " before now", -std::max(10.0, oldest), 0};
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
        curve.stroke = Curve::Dots;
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
    const Series* deviations = traced.arm().findSeries(tracks::kLargestDeviation);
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

Figure tracesOf(const Scene& scene, const Traced& traced, const Settings& view) {
    Figure figure;
    Plot plot;
    if (!(traced.isImported() ? addImported(traced, view, figure, plot)
                              : addRecorded(scene, traced, view, figure, plot))) {
        return traced.nothing();
    }
    fitValues(traced, plot);
    if (const std::optional<Verdict> verdict = traced.verdict()) {
        QString words = qText(verdict->words());
        words[0] = words[0].toUpper();
        figure.banner = {words, inkOf(verdict->level),
                         traced.subject() + ": " + qText(verdict->reason) + '.'};
    }
    figure.blocks.push_back({.content = std::move(plot)});
    return figure;
}

Figure drawTraces(const Scene& scene, const Settings& view) {
    Figure figure = tracesOf(scene, Traced(scene, scene.arm), view);
    if (scene.kind() == "rbm") figure.title = "Workers on the model";
    return figure;
}

Figure drawReferenceTraces(const Scene& scene, const Settings& view) {
    return tracesOf(scene, Traced(scene, scene.arm, tracks::kReferencePrefix), view);
}

}  // namespace

Panel tracesPanel() {
    Setting span = choiceOption("span", "Span", {{"run", "Whole run"}, {"recent", "Recent"}},
                                "Evenly spaced draws of the whole run, or each of the last ones.");
    span.kinds = {"sample", "async", "chains", "peaks"};
    span.applies = [](const Settings& view) { return view.text("lines") == "chains"; };
    Setting lines = choiceOption("lines", "Lines", {{"chains", "Chains"}, {"workers", "Workers"}},
                                 "A line for each chain, or for each worker's copy in chain 1.");
    lines.kinds = kSampledKinds;
    return {.name = "traces",
            .title = "Traces",
            .help = "Chains that start apart should soon cover the same ground.",
            .options = {variableOption(), lines, span},
            .draw = drawTraces,
            .kinds = kTracedKinds};
}

Panel referenceTracesPanel() {
    return {.name = "reference-traces",
            .title = "Reference chains",
            .help = "Ordinary block Gibbs on the same frozen model, from the workers' starts.",
            .options = {variableOption()},
            .draw = drawReferenceTraces};
}

}  // namespace tempera
