#include "kinds/gibbs/samplers/worker_log.h"

namespace tempera {

void WorkerLog::merge(const std::vector<Summary>& summaries, double until) {
    std::vector<WorkerEvent> events;
    for (const Summary& summary : summaries) {
        acceptance.all.absorb(summary.acceptance.all);
        acceptance.changing.absorb(summary.acceptance.changing);
        staleness.absorb(summary.staleness);
        std::ranges::copy_if(summary.events, std::back_inserter(events),
                             [&](const WorkerEvent& event) {
                                 return std::max(event.time, event.otherTime) < until;
                             });
    }
    if (!keepsEvents()) return;
    std::ranges::sort(events, {}, [](const WorkerEvent& event) {
        return std::tuple(event.time, event.worker, event.serial);
    });
    // Those of an earlier meeting would leave a gap in the timeline.
    events_.emplace(kEventsKept, Array::Shape{WorkerEvent::kColumns});
    for (const WorkerEvent& event : events) note(event);
}

}  // namespace tempera
