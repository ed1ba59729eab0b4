#include "kinds/rbm/model_at.h"

#include "engine/run_data.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/rbm_settings.h"
#include "system/input_error.h"
#include "system/words.h"

namespace tempera {

Parameters modelAt(const ArmRecording& arm, Step moment, const std::stop_token& stop) {
    if (!arm.settings.has("model.hidden")) refuse("this run has no RBM");
    const Step last = std::min(moment, arm.checkpoints.empty() ? arm.lastStep() : arm.step);
    const Checkpoints::Entry* start = arm.checkpoints.at(last);
    if (start && (start->step == last || isSampling(arm.settings))) return modelIn(*start->value);
    if (arm.secondsAllowed() > 0) {
        refuse(
            "arm \"{}\" has a length in seconds, so its updates cannot be repeated; take the last "
            "model of a finished run",
            arm.name);
    }

    const Step from = start ? start->step : 0;
    const auto simulation = inputOf(arm, stop).simulate(arm.settingsAfter(from - 1),
                                                        start ? start->value.get() : nullptr);
    ThreadPool pool(ThreadPool::availableCores(), stop);
    const auto advanceTo = [&](Step goal) {
        if (!simulation->advanceTo(goal, pool))
            refuse("its training diverged after {}", counted(simulation->step(), "update"));
    };
    for (const Change& change : arm.changes) {
        if (change.step < from || change.step >= last) continue;
        advanceTo(change.step);
        simulation->reconfigure(arm.settingsAfter(change.step));
    }
    advanceTo(last);
    return modelIn(stateOf(*simulation));
}

}  // namespace tempera
