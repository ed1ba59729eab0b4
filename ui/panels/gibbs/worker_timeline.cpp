#include "panels/gibbs/worker_timeline.h"

#include "figure/scale.h"
#include "kinds/gibbs/samplers/gibbs_options.h"
#include "kinds/gibbs/samplers/worker_log.h"
#include "kinds/gibbs/targets/target_type.h"
#include "panels/gibbs/worker_view.h"

namespace tempera {
namespace {

constexpr double kRoundsShown = 4;
constexpr std::size_t kMostTangleFree = 4;

struct EventLook {
    const char* label = "";
    Ink ink;
    Arrow::Head head = Arrow::Point;
    bool dashed = false;
};

// In the order of WorkerEvent::Kind.
constexpr std::array<EventLook, WorkerEvent::kKinds> kEventLooks{
    {{"draw", {}, Arrow::Point, false},
     {"on its way", {Ink::Muted}, Arrow::None, true},
     {"lost", {Ink::Chain, 5}, Arrow::Cross, false},
     {"arrived", {Ink::Muted}, Arrow::Point, false},
     {"late", {Ink::Warning}, Arrow::Point, true},
     {"rejected", {Ink::Chain, 4}, Arrow::Bar, false},
     {"not yet seen", {Ink::Warning}, Arrow::Bar, true}}};

std::vector<WorkerEvent> eventsIn(const Scene& scene) {
    const auto frame = Traced(scene, scene.arm).frame(frames::kEvents);
    std::vector<WorkerEvent> events(frame ? frame->extent(0) : 0);
    for (std::size_t index = 0; index < events.size(); ++index)
        events[index] = WorkerEvent::fromRow(frame->row(index));
    return events;
}

QString eventInWords(const WorkerEvent& event, const QString& noun) {
    // %1 the worker, %2 the other one, %3 the coordinate or block, %4 the acceptance probability.
    constexpr std::array<const char*, WorkerEvent::kKinds> kSentences{
        "worker %1 draws %3",
        "worker %1 sends %3 to worker %2",
        "%3 from worker %1 to worker %2 is lost",
        "worker %1 takes %3 from worker %2, with α = %4",
        "worker %1 takes %3 from worker %2 late, with α = %4",
        "worker %1 rejects %3 from worker %2, with α = %4",
        "worker %1 reads %3 without the last write by worker %2"};
    return QString(kSentences[event.kind])
        .replace("%1", QString::number(event.worker + 1))
        .replace("%2", QString::number(event.otherWorker + 1))
        .replace("%3", noun + ' ' + QString::number(event.block + 1))
        .replace("%4", QString::number(event.alpha, 'g', 2));
}

bool isAnswered(const WorkerEvent& sent, std::span<const WorkerEvent> events) {
    return std::ranges::any_of(events, [&](const WorkerEvent& later) {
        return later.kind >= WorkerEvent::Taken && later.worker == sent.otherWorker &&
               later.otherWorker == sent.worker && later.otherTime == sent.time;
    });
}

int senderOf(const WorkerEvent& event) {
    return event.kind >= WorkerEvent::Taken ? event.otherWorker : event.worker;
}

Arrow arrowFor(const WorkerEvent& event) {
    const EventLook& look = kEventLooks[event.kind];
    const QPointF here(event.time, event.worker + 1);
    const QPointF there(event.otherTime, event.otherWorker + 1);
    Arrow arrow{there, here, look.ink, look.label, look.head, look.dashed};
    if (event.kind == WorkerEvent::Sent || event.kind == WorkerEvent::Lost) {
        // It stops short of the lane that it has not reached.
        arrow.from = here;
        arrow.to =
            here + (there - here) * (1 - 0.4 / std::max(1.0, std::abs(there.y() - here.y())));
    }
    return arrow;
}

Axis laneAxis(const Traced& traced, std::span<const WorkerEvent> events) {
    const GibbsOptions sampler = workersOf(traced).options;
    int lanes = sampler.timing == GibbsOptions::Sequential ? 1 : std::min(8, sampler.workers);
    for (const WorkerEvent& event : events)
        lanes = std::max({lanes, event.worker + 1, event.otherWorker + 1});
    Axis axis{.title = "Worker", .low = 0.6, .high = lanes + 0.4, .reversed = true};
    for (int lane = 1; lane <= lanes; ++lane) axis.ticks.push_back({1.0 * lane, numberText(lane)});
    return axis;
}

Figure drawWorkerTimeline(const Scene& scene, const Settings& view) {
    const Traced traced(scene, scene.arm);
    std::vector<WorkerEvent> events = eventsIn(scene);
    if (events.empty()) return traced.nothing();
    Plot plot{.y = laneAxis(traced, events), .tellsCurves = false};
    const bool stepping = view.has(kEventOption) && view[kEventOption] >= events.front().serial;
    if (stepping)
        events.resize(std::min(std::ssize(events), view[kEventOption] - events.front().serial + 1));

    const double end = std::floor(events.back().time) + 1;
    const double start = std::max(end - kRoundsShown, std::floor(events.front().time));
    plot.x = {"Rounds", start - 0.1, std::max(end, start + 2) + 0.4};
    plot.x.whole = true;
    Curve draws{"draw", {Ink::Text}, Curve::Beads, {}};
    // Among many workers, all messages would be a tangle.
    const bool showsOne = plot.y.ticks.size() > kMostTangleFree;
    const int sender = stepping ? senderOf(events.back()) : 0;
    std::array<bool, WorkerEvent::kKinds> occurs{};
    for (const WorkerEvent& event : events) {
        if (showsOne && event.kind != WorkerEvent::Update && senderOf(event) != sender) continue;
        if (event.time < start) continue;
        occurs[event.kind] = true;
        const bool isOwn = event.kind == WorkerEvent::Rejected && event.worker == event.otherWorker;
        const QPointF here(event.time, event.worker + 1);
        if (event.kind == WorkerEvent::Update) {
            draws.points.push_back(here);
        } else if (isOwn) {
            plot.curves.push_back({"rejected", kEventLooks[event.kind].ink, Curve::Beads, {here}});
        } else if (event.kind != WorkerEvent::Sent || !isAnswered(event, events)) {
            plot.arrows.push_back(arrowFor(event));
            plot.arrows.back().bold = stepping && &event == &events.back();
        }
    }
    plot.curves.push_back(std::move(draws));

    Figure figure{.legend = {{"draw", {Ink::Text}, LegendEntry::Dot}}};
    for (int kind = WorkerEvent::Sent; kind < WorkerEvent::kKinds; ++kind) {
        const EventLook& look = kEventLooks[kind];
        if (!occurs[kind]) continue;
        figure.legend.push_back(
            {look.label, look.ink, look.dashed ? LegendEntry::DashedLine : LegendEntry::Line});
    }
    const bool inBlocks = !traced.traits().frozenSweeps && traced.arm().settings[kBlockSize] > 1;
    figure.note = workersOf(traced).options.timing == GibbsOptions::Synchronous
                      ? "Each worker sweeps its own coordinates; then all exchange."
                      : qText("Event " + withCommas(events.back().serial) + ": ") +
                            eventInWords(events.back(), inBlocks ? "block" : "coordinate") + '.';
    if (plot.arrows.empty()) {
        figure.help = "A dot for each draw, in the lane of the worker that made it.";
    } else if (showsOne) {
        figure.help = QString("A dot for each draw. Only what worker %1 sends is drawn as lines.")
                          .arg(sender + 1);
    }
    figure.blocks.push_back(traced.block(std::move(plot)));
    return figure;
}

}  // namespace

const Key<std::int64_t> kEventOption({.key = "event",
                                      .label = "Event",
                                      .automatic = "the newest",
                                      .most = 1e15,
                                      .help = "The number of the last event to show."});

EventRange eventRange(const Scene& scene) {
    const std::vector<WorkerEvent> events = eventsIn(scene);
    const bool grows = !Traced(scene, scene.arm).traits().frozenSweeps;
    if (events.empty()) return {.growsWithEachStep = grows};
    return {events.front().serial, events.back().serial, grows};
}

Panel workerTimelinePanel() {
    return {
        .name = "workers",
        .title = "The workers' timeline",
        .help = "Lines carry a draw to other workers. A late one finds that they drew without it.",
        .options = {kEventOption},
        .draw = drawWorkerTimeline};
}

}  // namespace tempera
