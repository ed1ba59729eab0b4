#pragma once

#include <stop_token>
#include <vector>

#include "data/data_set.h"
#include "engine/experiment/experiment.h"
#include "engine/kind.h"

namespace tempera {

// An experiment and what it has recorded so far: a value, and cheap to copy.
struct Run {
    Experiment experiment;  // A sweep is expanded here, into an arm for each cell.
    Recording recording;    // An arm for each of the experiment's.
    std::vector<Input>
        inputs;          // Keeps them loaded. In a new run, one for each arm, but for a sweep.
    std::string build;   // That it was computed by: see thisBuild().
    std::string figure;  // The export choices, as the text of a figure file.
    std::optional<Experiment> grid;  // If it is one, the experiment before it was expanded.

    // What to save, and to start again from.
    const Experiment& asWritten() const { return grid ? *grid : experiment; }

    // Changes live settings of an arm from its present step on, in place of any later changes.
    // Throws InputError, and then nothing has changed.
    void change(std::size_t arm, const Settings& settings);

    // Likewise from a step that is still to come; other changes stay.
    void schedule(std::size_t arm, const Change& change);

    // Adds an arm that is its parent up to the change's step. It starts at the checkpoint before
    // that, and so has some updates to repeat. The run must be settled. Throws InputError.
    void branch(std::size_t parent, const std::string& name, const Change& change);

    // Takes the names, colours, title and whatever else only presents a run from an experiment with
    // the same arms. That never changes a result.
    void relabel(const Experiment& labelled);

    // Whether it has been recorded already, as a run from a file has.
    bool isResumed() const;

    // The experiment that starts with the settings that this run has now, and never changes them.
    Experiment asItStands() const;
};

// Loads the data and checks every arm through all its changes. A model that is too large is
// refused here, before it is allocated. Throws InputError.
Run prepareRun(Experiment experiment, const std::stop_token& stop = {});

// A run of this experiment with its sweep expanded, and with no arms recorded yet.
Run emptyRun(Experiment experiment);

// With everything that was left to a default filled in, as a run records its settings.
Settings resolved(const Settings& given, const DataSummary& data);

// The version, compiler and instruction set: what must be the same for the same bits.
std::string thisBuild();

// Whether any arm has workers that are threads or ranks. Such arms take turns, so that each has the
// machine to itself.
bool hasRealWorkers(const Recording& recording);

std::string divergenceMessage(const ArmRecording& arm);
// What to know before going on with a run; empty if there is nothing.
std::vector<std::string> warningsForContinuing(const Run& run);

// Throws InputError if the arms' settings contradict each other or need too much memory. Returns
// the bytes that the largest needs.
double checkArms(const Recording& recording);

}  // namespace tempera
