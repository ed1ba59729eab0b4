#pragma once

#include <map>
#include <optional>

#include "engine/run.h"

// How the experiment in the form stands to the run that is under way.
namespace tempera {

// New values of live settings, by arm.
using LiveChanges = std::map<std::size_t, Settings>;

// What takes `run` from the settings of `from` to those of `to`. None if that needs a restart.
std::optional<LiveChanges> liveChanges(const Experiment& from, const Experiment& to,
                                       const Run& run);

// If an edit changes only names, colours and titles, the running experiment with those changes.
std::optional<Experiment> relabelled(Experiment running, const Experiment& before,
                                     const Experiment& after);

// A three-way merge: `ours`, with the settings that only `theirs` has changed since `base`.
Experiment merged(const Experiment& base, Experiment ours, const Experiment& theirs);

}  // namespace tempera
