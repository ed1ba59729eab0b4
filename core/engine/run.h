#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "engine/experiment.h"
#include "record/recording.h"

namespace tempera {

// An experiment and what it has recorded so far: a value, and cheap to copy.
struct Run {
    Experiment experiment;
    Recording recording;                               // An arm for each of the experiment's.
    std::vector<std::shared_ptr<const DataSet>> data;  // Keeps the data loaded.

    // Changes live settings of an arm from its present step on, in place of any later changes.
    // Throws InputError, and then nothing has changed.
    void change(std::size_t arm, const Settings& settings);

    // The experiment that starts with the settings that this run has now, and never changes them.
    Experiment asItStands() const;
};

// Loads the data and checks every arm through all its changes. No model is allocated yet, so one
// that is too large is refused here. Throws InputError.
Run prepareRun(Experiment experiment, const std::stop_token& stop = {});

std::string divergenceMessage(const ArmRecording& arm);

// Throws InputError if the arms' settings contradict each other or need too much memory.
void checkArms(const Recording& recording);

}  // namespace tempera
