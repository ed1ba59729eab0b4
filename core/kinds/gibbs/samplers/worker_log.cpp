#include "kinds/gibbs/samplers/worker_log.h"

namespace tempera {

void Witness::hear(const std::vector<Account>& accounts, double until) {
    std::vector<WorkerEvent> events;
    for (const Account& account : accounts) {
        acceptance.all.absorb(account.acceptance.all);
        acceptance.changing.absorb(account.acceptance.changing);
        staleness.absorb(account.staleness);
        std::ranges::copy_if(account.events, std::back_inserter(events),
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
