#include "kinds/density/peak_settings.h"

namespace tempera {
namespace {

const Key<double> kPeakGap(
    {.key = "peaks.gap",
     .label = "Gap",
     .fallback = 12.0,
     .most = 40,
     .unit = "widths",
     .help = "The distance between the peaks, each of which is a normal density of width 1.",
     .takes = Takes::Live,
     .common = true,
     .slider = true});

const Key<double> kPeakStep(
    {.key = "peaks.step",
     .label = "Step size",
     .fallback = 1.0,
     .least = 0.001,
     .most = 1000,
     .unit = "widths",
     .help = "The standard deviation of a proposed step. Hotter walkers divide it by the root "
             "of their β.",
     .takes = Takes::Live,
     .common = true});

const Key<double> kPeakHottest(
    {.key = "peaks.beta_min",
     .label = "Hottest β",
     .automatic = "8 / gap², at most 0.5",
     .least = 1e-4,
     .most = 1,
     .help = "The inverse temperature of the hottest rung. Neighbours differ by a fixed ratio.",
     .takes = Takes::Live,
     .applies = [](const Settings& all) { return all[kPeakTemperatures] > 1; }});

const Key<double> kRightWeight({.key = "peaks.right_weight",
                                .label = "Right peak's share",
                                .fallback = 0.5,
                                .least = 0.01,
                                .most = 0.99,
                                .help = "The share of the probability that the right peak has.",
                                .takes = Takes::Live});

}  // namespace

const Key<int> kPeakTemperatures(
    {.key = "peaks.temperatures",
     .label = "Temperatures",
     .fallback = 1,
     .least = 1,
     .most = 20,
     .help = "One is a plain random walk. More make a ladder, whose neighbours swap.",
     .takes = Takes::Live,
     .common = true});

const Key<int> kPeakChains(
    {.key = "peaks.chains",
     .label = "Chains",
     .fallback = 4,
     .least = 1,
     .most = 16,
     .help = "They start on the left and the right peak in turn. The first is drawn; the "
             "others serve the diagnostics."});

Keys peakKeys() {
    return {kPeakGap, kPeakStep, kPeakTemperatures, kPeakHottest, kRightWeight, kPeakChains};
}

PeakWalkOptions peakWalkOptions(const Settings& settings) {
    PeakWalkOptions options{.target = {settings[kPeakGap], settings[kRightWeight]},
                            .step = settings[kPeakStep],
                            .chains = settings[kPeakChains]};
    // The valley is about gap^2 / 8 deep, and the hottest walker should find it 1 deep.
    const double hottest =
        settings.find(kPeakHottest)
            .value_or(8 / std::max(16.0, options.target.gap * options.target.gap));
    if (const int rungs = settings[kPeakTemperatures]; rungs > 1)
        options.betas = geometricBetas(rungs, hottest);
    return options;
}

}  // namespace tempera
