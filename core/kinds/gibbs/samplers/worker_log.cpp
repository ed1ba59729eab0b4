
#include "kinds/gibbs/samplers/worker_log.h"

#include <iterator>

namespace tempera {

namespace {

bool areValidEvents(const TensorView<double>& events, const FrameSource& /*source*/) {
    constexpr std::array<std::pair<int, double>, 7> kBoundOfColumn{
        {{0, WorkerEvent::kKinds}, {1, 1e13}, {2, 1e4}, {3, 1e9}, {4, 1e13}, {5, 1e4}, {7, 1e18}}};
    for (int event = 0; event < events.extent(0); ++event) {
        for (const auto& [column, bound] : kBoundOfColumn) {
            if (!areBelow(events.row(event, column), bound)) return false;
        }
    }
    return true;
}

}  // namespace

const Frame<double> frames::kEvents(
    "events", {{"event", FrameAxis::kAny}, {"column", WorkerEvent::kColumns}},
    "The newest events of the first chain's workers: kind, time, worker, block, the other time and "
    "worker, α, and a serial number.",
    areValidEvents);
const Frame<double> frames::kAcceptanceCounts(
    "acceptance_counts", {{"tally", 2}, {"bin", AcceptanceSums::kBins}},
    "Counts of α: in all updates, and in those that would change a value.");

WorkerLog::Summary WorkerLog::summaryWith(const WorkerLog& opening) {
    merge({{opening.acceptance}}, 0);
    Summary summary{acceptance, staleness};
    if (!opening.keepsEvents()) return summary;
    const Tensor<double> noted = opening.events();
    for (int event = 0; event < noted.extent(0); ++event)
        summary.events.push_back(WorkerEvent::fromRow(noted.row(event)));
    return summary;
}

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
