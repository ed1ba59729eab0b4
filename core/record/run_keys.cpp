

#include "record/run_keys.h"

#include <algorithm>

namespace tempera {
namespace {

bool isCountedInSteps(const Settings& settings) {
    return settings.find(kSeconds).value_or(0) == 0;
}

}  // namespace

const TextKey kTitle({.key = "title",
                      .label = "Title",
                      .fallback = "Untitled experiment",
                      .help = "Shown in the window and the gallery.",
                      .common = true,
                      .shared = true});

const TextKey kDescription({.key = "description",
                            .label = "Description",
                            .fallback = "",
                            .help = "A sentence or two on what to look for.",
                            .shared = true});

const TextKey kColour({.key = "colour",
                       .label = "Colour",
                       .fallback = "auto",
                       .choices = {{"auto", "The method's"},
                                   {"blue", "Blue"},
                                   {"orange", "Orange"},
                                   {"green", "Green"},
                                   {"pink", "Pink"},
                                   {"yellow", "Yellow"},
                                   {"violet", "Violet"},
                                   {"grey", "Grey"}},
                       .help = "Of an arm's curves and name."});

const TextKey kFigure(
    {.key = "figure",
     .label = "Figure",
     .fallback = "",
     .help = "Panels, such as \"swaps,likelihood\": the page that the window opens on, and "
             "what is exported by default.",
     .shared = true});

const TextKey kFigureOptions(
    {.key = "figure_options",
     .label = "Figure options",
     .fallback = "",
     .help = "Choices for that figure as export's --set takes them, such as "
             "\"sets=training; y_min=-8\".",
     .shared = true});

const Key<double> kPace(
    {.key = "pace",
     .label = "Pace",
     .fallback = 0.0,
     .most = 1e9,
     .unit = "steps a second",
     .help = "How fast the window starts the run; 0 is flat out. It never changes a result.",
     .shared = true});

const Key<Step> kSteps(
    {.key = "steps",
     .label = "Length",
     .fallback = 100'000,
     .least = 1,
     .most = 1e12,
     .unit = "steps",
     .help = "Weight updates, steps of a sampler, or rounds of the workers. Raising it extends "
             "a run.",
     .takes = Takes::LiveQuietly,
     .common = true,
     .replaces = "epochs",
     .applies = isCountedInSteps});

const Key<double> kEpochs(
    {.key = "epochs",
     .label = "Length in epochs",
     .automatic = "not used",
     .least = 1e-6,
     .most = 1e5,
     .unit = "epochs",
     .help = "The length in passes over the training set, or in sweeps of a target, in place "
             "of steps.",
     .replaces = "steps",
     .applies = isCountedInSteps});

const Key<double> kSeconds(
    {.key = "seconds",
     .label = "Length in seconds",
     .fallback = 0.0,
     .most = 1e7,
     .unit = "seconds",
     .help = "Above 0, each arm computes for this long, in place of steps. Such a run is not "
             "reproducible bit for bit."});

const Key<Step> kDiagnoseEvery(
    {.key = "diagnostics.every",
     .label = "Diagnose every",
     .automatic = "a 100th of the run; in training, as often as a tenth of its work allows",
     .least = 1,
     .most = 1e13,
     .unit = "steps",
     .help = "The distance between the points of R-hat, ESS and the verdict, rounded up to "
             "recorded points."});

const Key<Step> kRecordEvery(
    {.key = "record.every",
     .label = "Record every",
     .automatic = "a 200th of the run",
     .least = 1,
     .most = 1e12,
     .unit = "steps",
     .help = "The distance between the recorded points of the curves and pictures."});

const Key<Step> kCheckpointEvery(
    {.key = "record.checkpoint_every",
     .label = "Checkpoint every",
     .automatic =
         "ten recorded points; for a large target or a short simulation of workers, the whole run",
     .least = 1,
     .most = 1e13,
     .unit = "steps",
     .help = "The distance between copies of the whole state, from which branches start and "
             "models are exported."});

const Key<double> kMemoryBudget(
    {.key = "record.budget",
     .label = "Memory budget",
     .fallback = 256.0,
     .least = 1,
     .most = 1e6,
     .unit = "MB",
     .help = "Near this size the recording drops every second entry of its largest track.",
     .shared = true});

Keys presentationKeys() {
    return {kTitle, kDescription, kColour, kFigure, kFigureOptions, kPace};
}

void copyPresentation(const Settings& from, Settings& to) {
    for (const Setting& setting : presentationKeys())
        from.has(setting.key) ? to.set(setting.key, from.at(setting.key)) : to.erase(setting.key);
}

bool isPresentation(std::string_view key) {
    return std::ranges::count(presentationKeys(), key, &Setting::key) > 0;
}

}  // namespace tempera
