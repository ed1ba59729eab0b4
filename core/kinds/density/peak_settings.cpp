#include "kinds/density/peak_settings.h"

#include "engine/kind.h"

namespace tempera {

std::vector<Setting> peakSettings() {
    using enum SettingType;
    std::vector<Setting> settings{
        {.key = "peaks.gap",
         .label = "Gap",
         .type = Real,
         .fallback = 12.0,
         .most = 40,
         .unit = "widths",
         .help = "The distance between the peaks, each of which is a normal density of width 1.",
         .takes = Takes::Live,
         .common = true,
         .slider = true},
        {.key = "peaks.step",
         .label = "Step size",
         .type = Real,
         .fallback = 1.0,
         .least = 0.001,
         .most = 1000,
         .unit = "widths",
         .help = "The standard deviation of a proposed step. Hotter walkers divide it by the root "
                 "of their β.",
         .takes = Takes::Live,
         .common = true},
        {.key = "peaks.temperatures",
         .label = "Temperatures",
         .type = Integer,
         .fallback = 1,
         .least = 1,
         .most = 20,
         .help = "One is a plain random walk. More make a ladder, whose neighbours swap.",
         .takes = Takes::Live,
         .common = true},
        {.key = "peaks.beta_min",
         .label = "Hottest β",
         .type = Real,
         .automatic = "8 / gap², at most 0.5",
         .least = 1e-4,
         .most = 1,
         .help = "The inverse temperature of the hottest rung. Neighbours differ by a fixed ratio.",
         .takes = Takes::Live,
         .applies = [](const Settings& all) { return all.integer("peaks.temperatures") > 1; }},
        {.key = "peaks.right_weight",
         .label = "Right peak's share",
         .type = Real,
         .fallback = 0.5,
         .least = 0.01,
         .most = 0.99,
         .help = "The share of the probability that the right peak has.",
         .takes = Takes::Live},
        {.key = "peaks.chains",
         .label = "Chains",
         .type = Integer,
         .fallback = 4,
         .least = 1,
         .most = 16,
         .help = "They start on the left and the right peak in turn. The first is drawn; the "
                 "others serve the diagnostics."},
    };
    return onlyFor({"peaks"}, std::move(settings));
}

PeakWalkOptions peakWalkOptions(const Settings& settings) {
    PeakWalkOptions options{
        .target = {settings.real("peaks.gap"), settings.real("peaks.right_weight")},
        .step = settings.real("peaks.step"),
        .chains = settings.count("peaks.chains")};
    // The valley is about gap^2 / 8 deep, and the hottest walker should find it 1 deep.
    const double hottest = settings.has("peaks.beta_min")
                               ? settings.real("peaks.beta_min")
                               : 8 / std::max(16.0, options.target.gap * options.target.gap);
    if (const int rungs = settings.count("peaks.temperatures"); rungs > 1)
        options.betas = geometricBetas(rungs, hottest);
    return options;
}

}  // namespace tempera
