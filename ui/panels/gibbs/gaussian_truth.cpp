#include <numbers>

#include "figure/scale.h"
#include "kinds/gibbs/targets/gaussian/dense_problem.h"
#include "mcmc/traces.h"
#include "panels/common/extent.h"
#include "panels/mcmc/trace_view.h"
#include "record/frame.h"

// Samples of a Gaussian target beside the exact answer.
namespace tempera {
namespace {

Figure notGaussian(const Traced& traced) {
    return traced.arm().frames.empty()
               ? nothingYet()
               : nothingToShow("This panel is for the Gaussian targets with mean zero.");
}

// Where coordinates i and i + 1 are `radius` standard deviations out, by Mahalanobis distance.
std::vector<QPointF> ellipseOf(std::span<const double> covariance, int size, int i, double radius) {
    constexpr int kCorners = 72;
    const double sd = std::sqrt(covariance[i * size + i]);
    const double slope = covariance[i * size + i + 1] / sd;
    const double rest = std::sqrt(covariance[(i + 1) * size + i + 1] - slope * slope);
    std::vector<QPointF> points;
    for (int corner = 0; corner <= kCorners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / kCorners;
        points.push_back(radius * QPointF(sd * std::cos(angle),
                                          slope * std::cos(angle) + rest * std::sin(angle)));
    }
    return points;
}

Figure drawContours(const Scene& scene, const Settings& view) {
    const Traced traced(scene, scene.arm);
    const auto frame = traced.frame(frames::kCovariance);
    const auto coordinates = static_cast<int>(traced.arm().data.variables.size()) - 1;
    if (!frame || coordinates < 2) return notGaussian(traced);
    const int size = frame->extent(1);
    const int pairs = std::min(size, coordinates) - 1;
    const int i = std::min(traced.variable(view, pairs + 1), pairs - 1);
    const auto truth = frame->row(1);
    const auto axisOf = [&](int k) {
        // It widens with the samples, but not until the true contours vanish.
        const double variance = truth[k * size + k];
        const double sampled = frame->row(0)[k * size + k];
        const double reach = 4 * std::sqrt(variance) * (sampled > 3 * variance ? 2.5 : 1);
        Axis axis{traced.nameOf(k)};
        enclose(axis, -reach, reach);
        return axis;
    };
    Plot plot{.x = axisOf(i), .y = axisOf(i + 1)};
    int outside = 0;
    for (std::vector<QPointF>& points : traced.pairs(i, i + 1)) {
        outside += static_cast<int>(std::ranges::count_if(points, [&](QPointF point) {
            return std::abs(point.x()) > plot.x.high || std::abs(point.y()) > plot.y.high;
        }));
        const auto chain = static_cast<int>(plot.curves.size());
        plot.curves.push_back({QString("Chain %1").arg(chain + 1),
                               {Ink::Chain, chain},
                               Curve::Dots,
                               std::move(points)});
    }
    for (const int radius : {1, 2, 3}) {
        plot.curves.push_back({QString("true, %1 sd").arg(radius),
                               {Ink::Muted},
                               Curve::Plain,
                               ellipseOf(truth, size, i, radius)});
    }
    plot.curves.push_back(
        {"sampled, 2 sd", {Ink::Text}, Curve::Dashed, ellipseOf(frame->row(0), size, i, 2)});
    plot.tellsCurves = false;
    return {.blocks = {traced.block(std::move(plot))},
            .legend = {{"true 1, 2 and 3 sd", {Ink::Muted}},
                       {"sampled 2 sd", {Ink::Text}, LegendEntry::DashedLine}},
            .note = outside > 0 ? "Out of view: " + qCounted(outside, "sample") + '.' : QString()};
}

Figure drawMarginals(const Scene& scene, const Settings& view) {
    const Traced traced(scene, scene.arm);
    const auto frame = traced.frame(frames::kMarginals);
    if (!frame) return notGaussian(traced);
    const int variable = traced.variable(view, frame->extent(0));

    const auto places = frame->row(variable, 0);
    const double width = places[1] - places[0];
    Plot plot{.x = {traced.nameOf(variable), places.front() - width / 2, places.back() + width / 2},
              .y = {.title = "Density"},
              .curves = {{"true", {Ink::Text}, Curve::Plain, {}}}};
    Extent extent{0, 0};
    double inside = 0;
    for (std::size_t bin = 0; bin < places.size(); ++bin) {
        const double density = frame->row(variable, 1)[bin];
        plot.boxes.push_back({{places[bin] - 0.45 * width, 0, 0.9 * width, density},
                              traced.ink(),
                              "sampled",
                              density});
        plot.curves[0].points.emplace_back(places[bin], frame->row(variable, 2)[bin]);
        extent.include(std::max(density, 1.1 * frame->row(variable, 2)[bin]));
        inside += density * width;
    }
    enclose(plot.y, 0, extent.most);
    return {.blocks = {traced.block(std::move(plot), traced.estimatedRounds())},
            .legend = {{"sampled", traced.ink(), LegendEntry::Patch}, {"true", {Ink::Text}}},
            .note = inside < 0.999 ? percent(1 - inside) + " of the samples are out of view."
                                   : QString()};
}

Figure drawCovariance(const Scene& scene, const Settings& /*view*/) {
    const Traced traced(scene, scene.arm);
    const auto frame = traced.frame(frames::kCovariance);
    if (!frame) return notGaussian(traced);
    const int size = frame->extent(1);
    const auto sampled = frame->row(0);
    const auto truth = frame->row(1);
    Mosaic mosaic{.pixels = {size, size}, .captioned = true};
    // Where the variances differ much, the largest would leave all other cells blank.
    Extent variances;
    for (int k = 0; k < size; ++k) variances.include(truth[k * size + k]);
    const bool scaled = variances.most > 4 * variances.least;
    const auto add = [&](const char* name, std::span<const double> matrix) {
        for (int row = 0; row < size; ++row) {
            for (int column = 0; column < size; ++column) {
                const double unit =
                    std::sqrt(truth[row * size + row] * truth[column * size + column]);
                mosaic.values.push_back(
                    static_cast<float>(matrix[row * size + column] / (scaled ? unit : 1)));
            }
        }
        mosaic.names.emplace_back(name);
        mosaic.wanted = static_cast<int>(mosaic.names.size());
    };
    add("true", truth);
    add("sampled", sampled);
    const auto predicted = traced.currentFrame(frames::kPredictedCovariance);
    if (predicted && predicted->extent(0) == size) add("predicted", predicted->values);
    std::vector<double> error(truth.size());
    std::ranges::transform(sampled, truth, error.begin(), std::minus());
    add("error", error);

    Axis range;
    // The colours of a diverged run are clipped, so that the truth stays visible.
    enclose(range, 0,
            std::min<double>(std::ranges::max(mosaic.values), 5 * (scaled ? 1 : variances.most)));
    mosaic.scale = {ColourScale::Diverging, -range.high, range.high,
                    scaled ? "Covariance / true sds" : "Covariance"};
    Figure figure{.colourBar = mosaic.scale, .note = traced.estimatedRounds()};
    if (size < traced.arm().data.dimensions)
        figure.note += QString(", the first %1 coordinates").arg(size);
    figure.blocks.push_back(traced.block(
        std::move(mosaic),
        joinedRemarks(
            {"error " + percent(traced.value(series::kScaledError)),
             "variances × " + QString::number(traced.value(series::kVarianceRatio), 'g', 3)})));
    return figure;
}

}  // namespace

Panel contoursPanel() {
    return {.name = "contours",
            .title = "Samples and true contours",
            .help = "A colour for each chain. The dashed ellipse should lie on the middle one.",
            .options = {kVariableOption},
            .draw = drawContours};
}

Panel marginalsPanel() {
    return {.name = "marginals",
            .title = "Marginal density",
            .help = "The bars are what the sampler gives, and the line what it should.",
            .options = {kVariableOption},
            .draw = drawMarginals};
}

Panel covariancePanel() {
    return {.name = "covariance",
            .title = "Covariance",
            .help = "Staleness can leave the mean right and the covariance wrong.",
            .draw = drawCovariance};
}

}  // namespace tempera
