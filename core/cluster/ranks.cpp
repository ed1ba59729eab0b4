#include "cluster/ranks.h"

#include <atomic>
#include <cstdlib>
#include <thread>
#include <utility>

#include "system/input_error.h"
#include "system/words.h"

namespace tempera {
namespace {

Ranks* theRanks = nullptr;

constexpr const char* kWithoutMpi =
    "this Tempera was built without MPI; install libopenmpi-dev and openmpi-bin, and build it "
    "again";

// MPI's own waits spin, which starves ranks that share a core.
template <class Condition>
void waitPolitely(const Condition& holds) {
    using namespace std::chrono_literals;
    const auto started = std::chrono::steady_clock::now();
    while (!holds()) {
        const auto waited = std::chrono::steady_clock::now() - started;
        if (waited < 2ms) {
            std::this_thread::yield();
        } else {
            std::this_thread::sleep_for(waited < 200ms ? 100us : 2ms);
        }
    }
}

}  // namespace

std::unique_ptr<Ranks> Ranks::joinIfLaunched() {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no thread has started yet.
    if (std::getenv("OMPI_COMM_WORLD_SIZE") == nullptr) return nullptr;
    if (!isBuiltWithMpi()) refuse("{}", kWithoutMpi);
    return std::make_unique<Ranks>(startMpi());
}

Ranks* Ranks::joined() {
    return theRanks;
}

Ranks& Ranks::needed(int count) {
    if (!isBuiltWithMpi()) refuseSetting("sampler.transport", "{}", kWithoutMpi);
    if (theRanks != nullptr && theRanks->size() >= count) return *theRanks;
    if (theRanks != nullptr) {
        refuseSetting("sampler.transport", "this run needs {} of MPI, but mpirun has started {}",
                      counted(count, "rank"), theRanks->size());
    }
    refuseSetting("sampler.transport",
                  "Tempera never starts MPI itself. Save the experiment as FILE, and start it as "
                  "\"mpirun --oversubscribe -n {} tempera run FILE --out RUN.tempera\"; the window "
                  "can follow RUN.tempera",
                  count);
}

std::uint64_t Ranks::newSetupId() {
    static std::atomic<std::uint64_t> issued = 0;
    return ++issued;
}

Ranks::Ranks(std::unique_ptr<Wire> wire) : wire_(std::move(wire)) {
    theRanks = this;
}

Ranks::~Ranks() {
    theRanks = nullptr;
    for (int other = 1; rank() == 0 && other < size(); ++other) {
        order(other, {Heading::Leave});
        waitUntilRead(other);
    }
}

void Ranks::order(int rank, const Heading& heading, const Packet& setup, const Packet& work) {
    wire_->post(rank, Wire::Orders, Packet::of(heading, setup.bytes(), work.bytes()));
}

void Ranks::waitUntilRead(int rank) {
    waitPolitely([&] { return wire_->unread(rank) == 0; });
}

Packet Ranks::waitFor(int rank) {
    std::optional<Packet> packet;
    waitPolitely([&] { return (packet = wire_->take(rank, Wire::Orders)).has_value(); });
    return *std::move(packet);
}

void Ranks::serve(std::span<const RankTask::Type> types) try {
    while (true) {
        Heading heading;
        std::vector<std::byte> setup;
        std::vector<std::byte> work;
        waitFor(0).unpack(heading, setup, work);
        if (heading.wish == Heading::Leave) return;
        if (heading.wish == Heading::Stop) continue;
        if (heading.wish == Heading::SetUpAndRun)
            task_ = std::ranges::find(types, heading.task, &RankTask::Type::name)
                        ->make(Packet(std::move(setup)));
        Mailbox mail(*wire_, heading.team);
        wire_->post(0, Wire::Orders, task_->run(Packet(std::move(work)), mail));
        waitUntilRead(0);
    }
} catch (const std::exception& error) {
    // The others would wait for this rank for ever.
    wire_->abort(error.what());
}

std::vector<Packet> Ranks::together(const Assignment& assignment, std::vector<Packet> orders) {
    const std::scoped_lock lock(turn_);
    try {
        const auto team = static_cast<int>(orders.size());
        const bool isNew = std::exchange(setupId_, assignment.setupId) != assignment.setupId;
        if (isNew) task_ = assignment.type.make(assignment.setupOf(0));
        for (int other = 1; other < team; ++other) {
            order(other, {isNew ? Heading::SetUpAndRun : Heading::Run, assignment.type.name, team},
                  isNew ? assignment.setupOf(other) : Packet(), orders[other]);
        }
        for (int other = 1; other < team; ++other) waitUntilRead(other);
        Mailbox mail(*wire_, team);
        orders[0] = task_->run(std::move(orders[0]), mail);
        for (int other = 1; other < team; ++other) orders[other] = waitFor(other);
        return orders;
    } catch (const std::exception& error) {
        wire_->abort(error.what());
    }
    return {};
}

void Ranks::assign(int rank, const RankTask::Type& type, const Packet& order) {
    const std::scoped_lock lock(turn_);
    setupId_ = 0;
    this->order(rank, {Heading::SetUpAndRun, type.name}, {}, order);
    waitUntilRead(rank);
}

std::optional<Packet> Ranks::replyOf(int rank) {
    const std::scoped_lock lock(turn_);
    return wire_->take(rank, Wire::Orders);
}

void Ranks::recall(int rank) {
    const std::scoped_lock lock(turn_);
    order(rank, {Heading::Stop});
    waitFor(rank);
    waitUntilRead(rank);
}

}  // namespace tempera
