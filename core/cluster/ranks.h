#pragma once

#include <mutex>
#include <span>

#include "cluster/mailbox.h"

namespace tempera {

// Work that a rank does for rank 0. It keeps its share of the data, and no state: that comes with
// each order and goes back with the reply, so that rank 0 alone can checkpoint a run.
class RankTask {
public:
    // Ranks know a task by its name.
    struct Type {
        std::string name;
        std::unique_ptr<RankTask> (*make)(Packet setup) = nullptr;
    };

    RankTask() = default;
    RankTask(const RankTask&) = delete;
    RankTask& operator=(const RankTask&) = delete;
    virtual ~RankTask() = default;

    virtual Packet run(Packet order, Mailbox& mail) = 0;
};

// The processes that mpirun has started. Rank 0 is the program, and the others serve it.
class Ranks {
public:
    // Null unless mpirun started this process. Throws InputError in a build without MPI.
    static std::unique_ptr<Ranks> joinIfLaunched();
    static Ranks* joined();
    // Throws InputError, which says how to start them, unless there are this many.
    static Ranks& needed(int count);

    explicit Ranks(std::unique_ptr<Wire> wire);
    ~Ranks();
    Ranks(const Ranks&) = delete;
    Ranks& operator=(const Ranks&) = delete;

    int rank() const { return wire_->rank(); }
    int size() const { return wire_->size(); }

    void serve(std::span<const RankTask::Type> types);  // Until rank 0 ends.

    struct Assignment {
        RankTask::Type type;
        std::uint64_t setupId = 0;  // Setups are sent again only when this changes.
        std::function<Packet(int rank)> setupOf;
    };
    static std::uint64_t newSetupId();

    // Each of the first ranks, this one too, runs its order, all at once. Gives their replies.
    std::vector<Packet> together(const Assignment& assignment, std::vector<Packet> orders);

    // Work for one rank alone, which is not waited for.
    void assign(int rank, const RankTask::Type& type, const Packet& order);
    std::optional<Packet> replyOf(int rank);
    void recall(int rank);

private:
    struct Heading {
        enum Wish : std::uint8_t { SetUpAndRun, Run, Stop, Leave };
        Wish wish = Leave;
        std::string task;
        int team = 1;

        static auto tied(auto& self) { return std::tie(self.wish, self.task, self.team); }
    };

    void order(int rank, const Heading& heading, const Packet& setup = {}, const Packet& work = {});
    void waitUntilRead(int rank);
    Packet waitFor(int rank);

    std::unique_ptr<Wire> wire_;
    std::mutex turn_;
    std::unique_ptr<RankTask> task_;
    std::uint64_t setupId_ = 0;
};

}  // namespace tempera
