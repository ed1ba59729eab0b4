#include "engine/kind.h"
#include "kinds/rbm/rbm_keys.h"
#include "kinds/rbm/rbm_settings.h"

namespace tempera {
namespace {

std::vector<Setting> scoreSettings() {
    using enum SettingType;
    return {
        {.key = "measure.exact_units",
         .label = "Exact up to",
         .type = Integer,
         .fallback = 20,
         .most = 25,
         .unit = "units",
         .help = "The log-likelihood is computed if the smaller layer has at most this many units. "
                 "Each one more doubles the cost."},
        {.key = "measure.examples",
         .label = "Examples scored",
         .type = Integer,
         .fallback = 1000,
         .least = 1,
         .most = 1e7,
         .help = "How many examples of each set the pseudo-likelihood and the reconstruction error "
                 "use. The log-likelihood uses all."},
        {.key = "diagnostics.sweeps",
         .label = "Sweeps watched",
         .type = Integer,
         .automatic = "300, or 30 for over 100 units",
         .most = 1e5,
         .unit = "sweeps",
         .help = "How long the workers and the reference chains sample each frozen copy of the "
                 "model. Zero turns them off."},
    };
}

std::vector<Setting> estimateSettings() {
    using enum SettingType;
    const auto anneals = [](const Settings& settings) {
        return settings.integer("measure.ais_steps") > 0;
    };
    const auto scoresSamples = [](const Settings& settings) {
        return settings.flag("measure.parzen");
    };
    return {
        {.key = "measure.ais_steps",
         .label = "AIS steps",
         .type = Integer,
         .fallback = 1000,
         .most = 1e7,
         .help = "Where the exact likelihood is out of reach, AIS and reverse AIS estimate it with "
                 "this many betas. More narrow the band; zero turns them off."},
        {.key = "measure.ais_chains",
         .label = "AIS chains",
         .type = Integer,
         .fallback = 25,
         .least = 2,
         .most = 1e4,
         .help = "Independent runs of AIS, and held-out examples for reverse AIS.",
         .applies = anneals},
        {.key = "measure.ais_every",
         .label = "Estimate every",
         .type = Integer,
         .automatic = "a 20th of the run, at least 1,000",
         .least = 1,
         .most = 1e13,
         .unit = "updates",
         .help = "The distance between the points of AIS, the relaxation time and the burn-in, "
                 "rounded up to recorded points. The last update always has one.",
         .applies =
             [anneals](const Settings& all) {
                 return anneals(all) || all.flag("measure.relaxation") ||
                        all.flag("measure.burn_in");
             }},
        {.key = "measure.parzen",
         .label = "Parzen at the end",
         .type = Flag,
         .fallback = false,
         .help = "Scores the last model's samples by Parzen windows, for three samplers, as in "
                 "Table 1 of the paper."},
        {.key = "measure.parzen_samples",
         .label = "Parzen samples",
         .type = Integer,
         .fallback = 10'000,
         .least = 1,
         .most = 1e5,
         .help = "The samples that each sampler draws.",
         .applies = scoresSamples},
        {.key = "measure.parzen_images",
         .label = "Parzen images",
         .type = Integer,
         .fallback = 10'000,
         .least = 2,
         .most = 1e5,
         .help = "The most held-out images that the samples are scored on.",
         .applies = scoresSamples},
    };
}

std::vector<Setting> pictureSettings() {
    using enum SettingType;
    return {
        {.key = "record.pictures",
         .label = "Pictures kept",
         .type = Integer,
         .fallback = 100,
         .least = 1,
         .most = 2000,
         .help = "The most chains, and filters, recorded as pictures."},
        {.key = "record.film_sweeps",
         .label = "Film spacing",
         .type = Integer,
         .automatic = "one step",
         .least = 1,
         .most = 1e9,
         .unit = "sweeps",
         .help =
             "Sweeps of a chain between the pictures of its film strip, rounded to whole steps.",
         .takes = Takes::LiveQuietly},
    };
}

}  // namespace

std::vector<Setting> measureSettings() {
    return Schema{scoreSettings(), estimateSettings(),
                  onlyFor({"rbm", "sample"}, pictureSettings())}
        .all();
}

}  // namespace tempera
