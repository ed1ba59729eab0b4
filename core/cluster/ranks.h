#pragma once

#include <mutex>
#include <span>

#include "cluster/mailbox.h"

namespace tempera {

// Work that a rank does for rank 0. It keeps its share of the data, and no state: that comes with
// each order and goes back with the reply, so that rank 0 alone can checkpoint a run.
class Errand {
public:
    enum Kind : std::uint8_t { Gibbs, Topics, Cell };
    using Maker = std::unique_ptr<Errand> (*)(Parcel setup);

    Errand() = default;
    Errand(const Errand&) = delete;
    Errand& operator=(const Errand&) = delete;
    virtual ~Errand() = default;

    virtual Parcel run(Parcel order, Mailbox& mail) = 0;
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

    // Until rank 0 ends. The makers are in the order of Errand::Kind.
    void serve(std::span<const Errand::Maker> makers);

    struct Task {
        Errand::Kind kind = Errand::Gibbs;
        Errand::Maker make = nullptr;
        std::uint64_t setupId = 0;  // Setups are sent again only when this changes.
        std::function<Parcel(int rank)> setupOf;
    };
    static std::uint64_t newSetupId();

    // Each of the first ranks, this one too, runs its order, all at once. Gives their replies.
    std::vector<Parcel> together(const Task& task, std::vector<Parcel> orders);

    // Work for one rank alone, which is not waited for.
    void assign(int rank, Errand::Kind kind, const Parcel& order);
    std::optional<Parcel> replyOf(int rank);
    void recall(int rank);

private:
    struct Heading {
        enum Wish : std::uint8_t { SetUpAndRun, Run, Stop, Leave };
        Wish wish = Leave;
        Errand::Kind kind = Errand::Gibbs;
        int team = 1;
    };

    void order(int rank, Heading heading, const Parcel& setup = {}, const Parcel& work = {});
    void waitUntilRead(int rank);
    Parcel waitFor(int rank);

    std::unique_ptr<Wire> wire_;
    std::mutex turn_;
    std::unique_ptr<Errand> errand_;
    std::uint64_t setupId_ = 0;
};

}  // namespace tempera
