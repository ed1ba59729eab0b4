#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "numeric/work_done.h"
#include "record/archive.h"
#include "record/frame.h"

namespace tempera {

// Step n is the state after n updates.
using Step = std::int64_t;

// Other ways to say how far a run has come.
struct Clock {
    double epochs = 0;
    double sweeps = 0;   // Gibbs sweeps, summed over chains and replicas.
    double seconds = 0;  // Spent advancing this arm; the one thing that differs between replays.
};

using Values = std::map<std::string, double, std::less<>>;

struct Report;
class ThreadPool;
// Slower work that gives better values for the same step.
using Refinement = std::function<Report(ThreadPool&, WorkDone&)>;

// What a simulation says about one step: the only way into a Recording.
struct Report {
    Step step = 0;
    bool lasting = false;  // Otherwise it is shown only until the next report.
    Step spacing = 1;      // Of the lasting entries, in the tracks that this report starts.
    std::optional<Clock> clock;
    Values values;
    std::map<std::string, Array, std::less<>> frames;
    std::optional<State> state;  // A checkpoint.
    Refinement refinement;
    bool revises = false;  // Its values take the place of those that this step has.

    template <class T>
    void set(const Frame<T>& frame, std::type_identity_t<Tensor<T>> tensor) {
        frames[frame.name] = {std::move(tensor.shape), std::move(tensor.values)};
    }

    // Adds the values and frames of `part`, with `prefix` in front of their names.
    void merge(const Report& part, const std::string& prefix = {}) {
        for (const auto& [name, value] : part.values) values[prefix + name] = value;
        for (const auto& [name, frame] : part.frames) frames[prefix + name] = frame;
        if (part.refinement) refinement = part.refinement;
    }
};

struct ArmRecording;

// A series that arms can be ranked on. More is better.
struct RankingScore {
    std::string series;
    std::string words;      // "validation log-likelihood"
    std::string otherEdge;  // For an estimate that errs one way, the series that errs the other.
    std::string (*fault)(const ArmRecording&) =
        nullptr;  // Why an arm has no score, if it is known.
};

// The names of series are part of the JSON output and of run files.
namespace series {
// A score of a held-out set adds one of these to its name.
inline constexpr const char* kTestSuffix = "_test";
inline constexpr const char* kValidationSuffix = "_validation";
}  // namespace series

}  // namespace tempera
