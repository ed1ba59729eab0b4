#include "cluster/wire.h"

#ifdef TEMPERA_WITH_MPI

#include <mpi.h>

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <deque>

namespace tempera {
namespace {

// MPI's own handler ends the job on any error, so no call here returns one.
class MpiWire final : public Wire {
public:
    MpiWire() {
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
        MPI_Comm_size(MPI_COMM_WORLD, &size_);
        posted_.resize(size_);
        if (provided < MPI_THREAD_SERIALIZED) abort("this MPI library does not support threads");
    }
    ~MpiWire() override { MPI_Finalize(); }

    int rank() const override { return rank_; }
    int size() const override { return size_; }

    // A synchronous send ends only when it is received, which lets the sender bound its queue.
    void post(int receiver, Channel channel, Packet packet) override {
        if (packet.bytes().size() > INT_MAX) abort("a message is over 2 GB; use more ranks");
        Posted& posted = posted_[receiver].emplace_back(Posted{std::move(packet)});
        const std::vector<std::byte>& bytes = posted.packet.bytes();
        MPI_Issend(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, receiver, channel,
                   MPI_COMM_WORLD, &posted.request);
    }

    int unread(int receiver) override {
        std::deque<Posted>& queue = posted_[receiver];
        for (int done = 0; !queue.empty(); queue.pop_front()) {
            MPI_Test(&queue.front().request, &done, MPI_STATUS_IGNORE);
            if (done == 0) break;
        }
        return static_cast<int>(queue.size());
    }

    bool hasArrived(int sender, Channel channel) override {
        return probe(sender, channel).has_value();
    }

    std::optional<Packet> take(int sender, Channel channel) override {
        const std::optional<MPI_Status> status = probe(sender, channel);
        if (!status) return std::nullopt;
        int count = 0;
        MPI_Get_count(&*status, MPI_BYTE, &count);
        std::vector<std::byte> bytes(count);
        MPI_Recv(bytes.data(), count, MPI_BYTE, status->MPI_SOURCE, channel, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
        return Packet(std::move(bytes));
    }

    [[noreturn]] void abort(const char* cause) override {
        std::fprintf(stderr, "tempera: rank %d: %s\n", rank_, cause);
        MPI_Abort(MPI_COMM_WORLD, 1);
        std::abort();
    }

private:
    struct Posted {
        Packet packet;
        MPI_Request request = MPI_REQUEST_NULL;
    };

    static std::optional<MPI_Status> probe(int sender, Channel channel) {
        int found = 0;
        MPI_Status status{};
        MPI_Iprobe(sender == kAnyRank ? MPI_ANY_SOURCE : sender, channel, MPI_COMM_WORLD, &found,
                   &status);
        return found != 0 ? std::optional(status) : std::nullopt;
    }

    int rank_ = 0;
    int size_ = 1;
    std::vector<std::deque<Posted>> posted_;
};

}  // namespace

bool isBuiltWithMpi() {
    return true;
}

std::unique_ptr<Wire> startMpi() {
    return std::make_unique<MpiWire>();
}

}  // namespace tempera

#else

bool tempera::isBuiltWithMpi() {
    return false;
}

std::unique_ptr<tempera::Wire> tempera::startMpi() {
    return nullptr;
}

#endif
