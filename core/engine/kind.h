#pragma once

#include <memory>
#include <stop_token>

#include "record/recording.h"
#include "record/simulation.h"
#include "settings/schema.h"
#include "system/input_error.h"

namespace tempera {

// What an arm reads from files or generates before it starts: data, a matrix, chains.
struct Input {
    DataSummary summary;
    // From resolved settings. With a state, it goes on from there.
    std::function<std::unique_ptr<Simulation>(const Settings&, const State*)> simulate;
    // Sets what other files imply for a new run. May be empty.
    std::function<void(Settings&)> complete;
};

// One value of the setting `kind`. Its functions throw InputError.
struct Kind {
    std::string name;
    std::string label;
    std::string stepNoun;               // update, step, round or draw
    std::vector<std::string> sizeKeys;  // The settings to blame when memory is short.
    std::string afterDivergence;        // What the arm keeps, and what to do.

    // Null for "sample", whose model only the engine can find.
    Input (*load)(const Settings&, const std::stop_token&) = nullptr;
    std::string (*sourceKey)(const Settings&) = nullptr;  // The setting that names the input.
    // Fills in what depends on the input or on other settings.
    Settings (*resolved)(Settings, const DataSummary&) = nullptr;
    // An upper estimate of what it allocates. Refuses settings that contradict each other.
    double (*memoryBytes)(const Settings&, const DataSummary&) = nullptr;
    // Refuses a recording from a file whose frames panels could not index as they do their own.
    void (*check)(const ArmRecording&) = nullptr;
};

Kind rbmKind();
Kind sampleKind();
Kind asyncKind();
Kind topicKind();  // What "async" is with the target "lda".
Kind chainsKind();
Kind peaksKind();

std::span<const Kind> kinds();
const Kind& kindOf(const Settings& settings);
inline const Kind& kindOf(const Recording& recording) {
    return kindOf(recording.arms.front().settings);
}

bool isTopicModel(const Settings& settings);

// "round 1,200"
std::string stepInWords(const Settings& settings, Step step);

// The same declarations, for these kinds only.
std::vector<Setting> onlyFor(const std::vector<std::string>& kindNames,
                             std::vector<Setting> settings);

inline Condition whenIs(const char* key, const char* value) {
    return [key, value](const Settings& settings) { return settings.text(key) == value; };
}

// Refuses a recording with a frame that is not valid.
void checkFrames(const ArmRecording& arm,
                 bool (*isValid)(std::string_view, const Array&, const DataSummary&));
// A check for kinds that record only the frames of studies/trace_tracks.h.
void checkTraceFrames(const ArmRecording& arm);

}  // namespace tempera
