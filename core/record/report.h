#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "formats/arrays/array.h"
#include "record/archive.h"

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

// What a simulation says about one step: the only way into a Recording.
struct Report {
    Step step = 0;
    bool lasting = false;  // Otherwise it is shown only until the next report.
    Step spacing = 1;      // Of the lasting entries, in the tracks that this report starts.
    std::optional<Clock> clock;
    Values values;
    std::map<std::string, Array, std::less<>> frames;
    std::optional<State> state;  // A checkpoint.
};

}  // namespace tempera
