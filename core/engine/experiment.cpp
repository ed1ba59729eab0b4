#include "engine/experiment.h"

#include <utility>

#include "data/sources.h"
#include "settings/input_error.h"
#include "simulations/imported_chains.h"
#include "simulations/kind.h"
#include "simulations/rbm_settings.h"
#include "simulations/sampler_settings.h"
#include "simulations/target_settings.h"

namespace tempera {
namespace {

std::vector<Setting> generalSettings() {
    using enum SettingType;
    std::vector<tempera::Choice> kindNames;
    for (const Kind& kind : kinds()) kindNames.push_back({kind.name, kind.label});
    return {
        {.key = "kind",
         .label = "Kind",
         .type = Choice,
         .fallback = "rbm",
         .choices = kindNames,
         .help =
             "Whether an RBM is trained, a target is sampled, or other programs' chains are shown.",
         .shared = true},
        {.key = "title",
         .label = "Title",
         .type = Text,
         .fallback = "Untitled experiment",
         .help = "Shown in the window and the gallery.",
         .shared = true},
        {.key = "description",
         .label = "Description",
         .type = Text,
         .fallback = "",
         .help = "A sentence or two on what to look for.",
         .shared = true},
        {.key = "pace",
         .label = "Pace",
         .type = Real,
         .fallback = 0.0,
         .most = 1e9,
         .unit = "steps a second",
         .help = "How fast the window starts the run; 0 is flat out. It never changes a result.",
         .shared = true},
        {.key = "steps",
         .label = "Length",
         .type = Integer,
         .fallback = 100'000,
         .least = 1,
         .most = 1e12,
         .unit = "steps",
         .help = "Weight updates, or rounds of the workers. Raising it extends a run.",
         .takes = Takes::LiveQuietly,
         .common = true,
         .replaces = "epochs",
         .applies = std::not_fn(whenIs("kind", "chains"))},
        {.key = "epochs",
         .label = "Length in epochs",
         .type = Real,
         .automatic = "not used",
         .least = 1e-6,
         .most = 1e5,
         .unit = "epochs",
         .help = "The length in passes over the training set, in place of steps.",
         .replaces = "steps",
         .kinds = {"rbm"}},
        {.key = "seed",
         .label = "Seed",
         .type = Integer,
         .fallback = 1,
         .most = 1e15,
         .help = "The same seed and settings give the same run, bit for bit.",
         .common = true,
         .kinds = {"rbm", "async"}},
    };
}

std::vector<Setting> diagnosticsSettings() {
    using enum SettingType;
    return {
        {.key = "diagnostics.every",
         .label = "Diagnose every",
         .type = Integer,
         .automatic = "a 100th of the run",
         .least = 1,
         .most = 1e13,
         .unit = "steps",
         .help = "The distance between the points of R-hat, ESS and the verdict, rounded up to "
                 "recorded points."},
        {.key = "diagnostics.draws",
         .label = "Draws judged",
         .type = Integer,
         .fallback = 1000,
         .least = 100,
         .most = 1e5,
         .help = "R-hat and ESS use at most this many evenly spaced draws of each chain, which "
                 "caps the ESS.",
         .kinds = {"async"}},
        {.key = "diagnostics.spacing",
         .label = "Trace spacing",
         .type = Integer,
         .automatic = "half a sweep",
         .least = 1,
         .most = 1e9,
         .unit = "rounds",
         .help = "The distance between the states that traces and estimates see.",
         .kinds = {"async"}},
    };
}

std::vector<Setting> recordSettings() {
    using enum SettingType;
    return {
        {.key = "record.every",
         .label = "Record every",
         .type = Integer,
         .automatic = "a 200th of the run",
         .least = 1,
         .most = 1e12,
         .unit = "steps",
         .help = "The distance between the recorded points of the curves and pictures."},
        {.key = "record.checkpoint_every",
         .label = "Checkpoint every",
         .type = Integer,
         .automatic = "ten recorded points",
         .least = 1,
         .most = 1e13,
         .unit = "steps",
         .help = "The distance between copies of the whole state, from which branches start and "
                 "models are exported."},
        {.key = "record.budget",
         .label = "Memory budget",
         .type = Real,
         .fallback = 256.0,
         .least = 1,
         .most = 1e6,
         .unit = "MB",
         .help = "Near this size the recording drops every second entry of its largest track.",
         .shared = true},
    };
}

void checkName(const Experiment& experiment, const std::string& name) {
    constexpr std::size_t kLongest = 100;
    const auto isControl = [](unsigned char letter) { return letter < ' '; };
    if (name.empty() || name.size() > kLongest || std::ranges::any_of(name, isControl)) {
        refuse("an arm's name must be one line of 1 to {} characters", kLongest);
    }
    if (experiment.unusedName(name) != name) {
        refuse("two arms are named \"{}\"; give each its own name", name);
    }
}

}  // namespace

const Schema& experimentSchema() {
    static const Schema kSchema{generalSettings(),
                                onlyFor({"rbm"}, dataSettings()),
                                onlyFor({"rbm"}, rbmSettings()),
                                targetSettings(),
                                samplerSettings(),
                                chainsSettings(),
                                diagnosticsSettings(),
                                recordSettings()};
    return kSchema;
}

Settings Experiment::baseSettings() const {
    return experimentSchema().overlaid(experimentSchema().defaults(), base);
}

Settings Experiment::settingsOf(const Arm& arm) const {
    return experimentSchema().overlaid(baseSettings(), arm.overrides);
}

std::size_t Experiment::indexOf(std::string_view armName) const {
    std::vector<std::string> names;
    for (const Arm& arm : arms) {
        if (arm.name == armName) return names.size();
        names.push_back(arm.name);
    }
    refuse("there is no arm \"{}\".{}", armName, suggestion(armName, names));
}

void Experiment::set(std::string_view key, const Value& value) {
    experimentSchema().assign(base, key, value);
}

void Experiment::setForArm(std::size_t arm, std::string_view key, const Value& value) {
    if (experimentSchema().at(key).shared) {
        refuseSetting(key, "{} is one setting for all arms; set it outside the arm", key);
    }
    experimentSchema().assign(arms.at(arm).overrides, key, value);
}

void Experiment::addArm(Arm arm) {
    if (arms.size() == kMostArms) refuse("an experiment can have at most {} arms", kMostArms);
    checkName(*this, arm.name);
    arms.push_back(std::move(arm));
}

void Experiment::addBranch(std::size_t parent, const std::string& name, const Change& change) {
    Arm branch = arms.at(parent);
    branch.name = name;
    // It is as long as its parent, however that was extended.
    for (Change& inherited : branch.changes) {
        if (inherited.step < change.step) continue;
        const Settings later = std::exchange(inherited.settings, {});
        if (later.has("steps")) inherited.settings.set("steps", later.at("steps"));
    }
    addChange(branch.changes, change);
    std::erase_if(branch.changes, [](const Change& each) { return each.settings.empty(); });
    addArm(std::move(branch));
}

void Experiment::rename(std::size_t arm, const std::string& name) {
    if (arms.at(arm).name == name) return;
    checkName(*this, name);
    arms[arm].name = name;
}

std::string Experiment::unusedName(const std::string& wanted) const {
    std::string name = wanted;
    for (int copy = 2; std::ranges::count(arms, name, &Arm::name) > 0; ++copy) {
        name = fmt::format("{} ({})", wanted, copy);
    }
    return name;
}

void addChange(std::vector<Change>& changes, const Change& change) {
    const Settings checked = experimentSchema().overlaid({}, change.settings);
    for (const auto& [key, value] : checked) {
        if (experimentSchema().at(key).takes == Takes::Restart) {
            refuseSetting(key, "{} cannot change during a run; start a new run with it", key);
        }
    }
    auto place = std::ranges::lower_bound(changes, change.step, {}, &Change::step);
    if (place == changes.end() || place->step != change.step) {
        place = changes.insert(place, {change.step, {}});
    }
    place->settings.merge(checked);
}

}  // namespace tempera
