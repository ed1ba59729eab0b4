#include "kinds/density/densities.h"

#include "kinds/density/formula.h"
#include "numeric/log_space.h"

namespace tempera {
namespace {

constexpr std::size_t kMostPeaks = 8;

const Key<double> kBend({.key = "density.bend",
                         .label = "Bend",
                         .fallback = 0.4,
                         .most = 1,
                         .help = "The banana follows y = bend × x², moved down by 2.5.",
                         .takes = Takes::Live,
                         .common = true,
                         .slider = true});

const Key<double> kRingWidth({.key = "density.thickness",
                              .label = "Thickness",
                              .fallback = 0.3,
                              .least = 0.05,
                              .most = 1,
                              .help = "The standard deviation across a ring of radius 3.",
                              .takes = Takes::Live,
                              .common = true,
                              .slider = true});

const Key<double> kPlaneCorrelation({.key = "density.correlation",
                                     .label = "Correlation",
                                     .fallback = 0.9,
                                     .least = -0.999,
                                     .most = 0.999,
                                     .help = "Of x and y, each of which has variance 1.",
                                     .takes = Takes::Live,
                                     .common = true,
                                     .slider = true});

const ListKey kPeakWeights(
    {.key = "density.weights",
     .label = "Weights",
     .fallback = std::vector{0.6, 0.3, 0.1},
     .least = 0.001,
     .most = 1000,
     .help = "The peaks' probabilities are in this proportion. The last holds for further peaks.",
     .takes = Takes::Live,
     .common = true});

const Key<double> kPeakWidth({.key = "density.width",
                              .label = "Width",
                              .fallback = 0.5,
                              .least = 0.1,
                              .most = 2,
                              .help = "The standard deviation of each peak.",
                              .takes = Takes::Live,
                              .common = true,
                              .slider = true});

const Key<double> kPlaneGap({.key = "density.gap",
                             .label = "Gap",
                             .fallback = 12.0,
                             .most = 16,
                             .help = "The distance between two equal peaks of width 1.",
                             .takes = Takes::Live,
                             .common = true,
                             .slider = true});

ListKey rangeKey(const std::string& axis) {
    return ListKey({.key = "density." + axis,
                    .label = "Range of " + axis,
                    .fallback = std::vector{-6.0, 6.0},
                    .least = -1e6,
                    .most = 1e6,
                    .help = "A side of the box. The target is the part of the density inside it.",
                    .common = true,
                    .check = [](const Value& value) {
                        const auto& ends = std::get<std::vector<double>>(value);
                        if (ends.size() != 2 || ends[1] - ends[0] < 1e-6 ||
                            ends[1] - ends[0] < 1e-3 * std::abs(ends[0]))
                            refuse(
                                "must be a low end and a high end, such as [-6, 6], that differ "
                                "by at least a thousandth of their size");
                    }});
}
const ListKey kRangeOfX = rangeKey("x");
const ListKey kRangeOfY = rangeKey("y");

double logNormal(double value, double sd) {
    return -value * value / (2 * sd * sd);
}

Bounds squareOf(double reach) {
    return {{-reach, -reach}, {reach, reach}};
}

Density banana(const Settings& settings) {
    return {[bend = settings[kBend]](Vec2 at) {
                return logNormal(at.x, 1.5) + logNormal(at.y + 2.5 - bend * at.x * at.x, 0.5);
            },
            {{-6, -5}, {6, 7}}};
}

Density ring(const Settings& settings) {
    return {[width = settings[kRingWidth]](Vec2 at) {
                return logNormal(std::sqrt(squared(at)) - 3, width);
            },
            squareOf(5)};
}

// After Neal 2003: y is normal, and given y, x is normal with variance exp(y).
Density funnel(const Settings& /*settings*/) {
    return {
        [](Vec2 at) { return logNormal(at.y, 2) + logNormal(at.x, std::exp(at.y / 2)) - at.y / 2; },
        {{-12, -8}, {12, 8}}};
}

Density correlated(const Settings& settings) {
    const double rho = settings[kPlaneCorrelation];
    return {[rho, rest = std::sqrt(1 - rho * rho)](Vec2 at) {
                return logNormal(at.x, 1) + logNormal(at.y - rho * at.x, rest);
            },
            squareOf(4.5)};
}

std::function<double(Vec2)> logMixture(const std::vector<Vec2>& peaks, std::vector<double> weights,
                                       double width) {
    weights.resize(peaks.size(), weights.back());
    for (double& weight : weights) weight = std::log(weight);
    return [=](Vec2 at) {
        std::array<double, kMostPeaks> terms{};
        for (std::size_t peak = 0; peak < peaks.size(); ++peak)
            terms[peak] = weights[peak] - squared(at - peaks[peak]) / (2 * width * width);
        return logSumExp(std::span(terms).first(peaks.size()));
    };
}

Density mixture(const Settings& settings) {
    const std::vector<double>& centres = settings[kPeakCentres];
    const std::vector<double>& weights = settings[kPeakWeights];
    std::vector<Vec2> peaks(centres.size() / 2);
    for (std::size_t peak = 0; peak < peaks.size(); ++peak)
        peaks[peak] = {centres[2 * peak], centres[2 * peak + 1]};
    if (weights.empty() || weights.size() > peaks.size()) {
        refuseSetting(kPeakWeights, "density.weights has {} numbers, and density.centres {} peaks",
                      weights.size(), peaks.size());
    }
    return {logMixture(peaks, weights, settings[kPeakWidth]), squareOf(8), peaks};
}

Density twoPeaksOnPlane(const Settings& settings) {
    const double half = settings[kPlaneGap] / 2;
    return {logMixture({{-half, 0}, {half, 0}}, {1}, 1), squareOf(12)};
}

Density typedDensity(const Settings& settings) {
    const std::vector<double>& x = settings[kRangeOfX];
    const std::vector<double>& y = settings[kRangeOfY];
    return {compileFormula(settings.find(kDensityFormula).value_or("-(x^2 + y^2)/2")),
            {{x[0], y[0]}, {x[1], y[1]}}};
}

struct DensityType {
    Choice choice;
    Keys keys;
    Density (*make)(const Settings&);
};

const std::vector<DensityType>& densityTypes() {
    static const std::vector<DensityType> kTypes{
        {{"banana", "Banana"}, {kBend}, banana},
        {{"ring", "Ring"}, {kRingWidth}, ring},
        {{"funnel", "Funnel"}, {}, funnel},
        {{"correlated", "Gaussian"}, {kPlaneCorrelation}, correlated},
        {{"mixture", "Mixture"}, {kPeakCentres, kPeakWeights, kPeakWidth}, mixture},
        {{"two-peaks", "Two peaks"}, {kPlaneGap}, twoPeaksOnPlane},
        {{"formula", "A formula"}, {kDensityFormula, kRangeOfX, kRangeOfY}, typedDensity}};
    return kTypes;
}

const DensityType& densityTypeOf(const Settings& settings) {
    const std::string name =
        settings.find(kDensityName).value_or(settings.has(kDensityFormula) ? "formula" : "banana");
    return *std::ranges::find(densityTypes(), name,
                              [](const DensityType& type) { return type.choice.value; });
}

}  // namespace

const TextKey kDensityName({.key = "density.name",
                            .label = "Density",
                            .automatic = "a formula if one is given, or else the banana",
                            .help = "The distribution to sample.",
                            .common = true});

const TextKey kDensityFormula(
    {.key = "density.log",
     .label = "Log density",
     .automatic = "-(x^2 + y^2)/2",
     .help = "A formula in x and y for the natural logarithm of the density, up to a constant.",
     .common = true,
     .editor = Editor::Wide,
     .check = [](const Value& value) { compileFormula(std::get<std::string>(value)); }});

const ListKey kPeakCentres(
    {.key = "density.centres",
     .label = "Peaks",
     .fallback = std::vector{-4.0, -3.0, 4.0, -2.0, 0.0, 4.0},
     .least = -7,
     .most = 7,
     .help = "The x and y of each peak in turn. In the window they can be dragged.",
     .takes = Takes::Live,
     .common = true,
     .editor = Editor::Wide,
     .check = [](const Value& value) {
         const std::size_t numbers = std::get<std::vector<double>>(value).size();
         if (numbers == 0 || numbers % 2 == 1 || numbers > 2 * kMostPeaks)
             refuse("must be the x and y of 1 to {} peaks, such as [-4, 0, 4, 0]", kMostPeaks);
     }});

Keys densityKeys() {
    std::vector<Choice> choices;
    std::vector<Alternative> alternatives;
    for (const DensityType& type : densityTypes()) {
        choices.push_back(type.choice);
        alternatives.push_back(
            {[&type](const Settings& settings) { return &densityTypeOf(settings) == &type; },
             type.keys});
    }
    return joined({{withChoices(kDensityName, choices)}, merged(alternatives)});
}

const Choice& densityChoiceOf(const Settings& settings) {
    return densityTypeOf(settings).choice;
}

Density densityOf(const Settings& settings) {
    return densityTypeOf(settings).make(settings);
}

}  // namespace tempera
