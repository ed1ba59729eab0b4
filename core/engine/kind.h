#pragma once

#include "cluster/ranks.h"
#include "cluster/transport.h"
#include "record/recording.h"
#include "record/simulation.h"
#include "settings/key.h"

namespace tempera {

class Loader;
struct Experiment;
struct Run;

// What an arm reads from files or generates before it starts: data, a matrix, chains.
struct Input {
    DataSummary summary;
    // From resolved settings. The state that it will go on from, if any, is restored by the caller.
    std::function<std::unique_ptr<Simulation>(const Settings&, const State*)> make;

    std::unique_ptr<Simulation> simulate(const Settings& settings,
                                         const State* state = nullptr) const;
};

// All that the engine, the commands and the window know of a kind of experiment. Its functions
// throw InputError.
struct Kind {
    std::string name;  // As the key `kind` has it.
    std::string label;
    // For a kind that shares an earlier one's name: the settings under which it takes its place.
    Condition takesOver;
    std::string stepNoun;  // update, step, round or draw
    Keys keys;             // Beyond those for presenting and recording, which all have.
    FrameTypes frames;

    Input (*load)(const Settings&, const Loader&) = nullptr;
    // An upper estimate of what it allocates. Refuses settings that contradict each other.
    double (*memoryBytes)(const Settings&, const DataSummary&) = nullptr;
    Keys sizeKeys;  // The whole numbers to blame when memory is short.
    // Gives an experiment that has no arms one for each method. The settings are those to build on.
    void (*compare)(Experiment&, const Settings&) = nullptr;

    // All that follows may be left out.

    // The key that names the input's file; null if it has none.
    const TextKey* (*sourceKey)(const Settings&) = nullptr;
    // Before a new run, these set what other files imply: in the experiment, and then in each arm.
    void (*completeExperiment)(Experiment&, const Loader&) = nullptr;
    void (*completeArm)(Settings&, const Loader&) = nullptr;
    // Fills in the automatic keys, which depend on the input or on other settings.
    void (*resolve)(Settings&, const DataSummary&) = nullptr;
    // Refuses what else than its frames can be wrong with an arm from a file.
    void (*check)(const ArmRecording&) = nullptr;

    // A kind with a model archives it in the section "model", where a Loader finds it.
    enum class Model : std::uint8_t { None, Fixed, Trained } model = Model::None;
    bool hasSampler = true;          // Otherwise it only shows draws that were made elsewhere.
    std::optional<Step> usualSteps;  // If the default of `steps` does not suit it.
    const Key<Step>* estimateEvery = nullptr;  // The spacing of Simulation::estimate().
    // Under a length in seconds: makes schedules that were to end at `planned` end at `expected`.
    // False if there are none.
    bool (*stretchSchedules)(Settings&, Step planned, Step expected) = nullptr;

    Transport (*transport)(const Settings&) = nullptr;
    std::optional<RankTask::Type> rankTask;  // What the other ranks do for it.

    // In a comparison: the series that settings are ranked on, the best first; and those that are
    // shown first.
    std::vector<RankingScore> rankingScores;
    std::vector<std::string> tellingSeries;
    // The keys that say what is sampled or learned start so. Scores compare only where they agree.
    std::vector<const char*> targetKeys{"data.", "model.visible", "target.", "sample.model"};
    const Setting* usuallySwept = nullptr;  // The key to offer first.

    // Words for the user.
    std::string (*afterDivergence)(const ArmRecording&) =
        nullptr;  // What it keeps, and what to do.
    std::vector<std::string> (*notesOnStart)(const Run&) = nullptr;
    std::vector<std::string> (*warningsForContinuing)(const ArmRecording&) = nullptr;
    std::vector<std::string> (*warningsAtEnd)(const ArmRecording&) = nullptr;
    // A remark on the heading of a table of keys in the form; empty if there is none.
    std::string (*remarkOnKeys)(std::string_view table, const Settings&) = nullptr;
};

// kinds/kinds.cpp defines this, so that the engine includes no kind.
std::span<const Kind> kinds();

extern const TextKey kKind;

const Kind& kindOf(const Settings& settings);
inline const Kind& kindOf(const Recording& recording) {
    return kindOf(recording.arms.front().settings);
}

// Every key that an experiment may set.
const Schema& experimentSchema();

// "round 1,200"
std::string stepInWords(const Settings& settings, Step step);
// The key that names the input's file; `kind` if there is none.
const TextKey& sourceKeyOf(const Settings& settings);
Transport transportOf(const Settings& settings);
// What an arm's last step says that nobody should overlook.
std::vector<std::string> warningsAbout(const ArmRecording& arm);
// On how the files of all arms were read, each once.
std::vector<std::string> warningsOnInput(const Recording& recording);

// Refuses an arm from a file that is not as its kind records one.
void checkRecording(const ArmRecording& arm);

}  // namespace tempera
