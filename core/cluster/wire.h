#pragma once

#include <memory>
#include <optional>

#include "cluster/packet.h"

namespace tempera {

// Messages between the processes that mpirun has started. Nothing here waits, and one thread uses
// it at a time. Messages from one rank on one channel arrive in the order sent.
class Wire {
public:
    enum Channel : std::uint8_t { Orders, Mail };
    static constexpr int kAnyRank = -1;

    Wire() = default;
    Wire(const Wire&) = delete;
    Wire& operator=(const Wire&) = delete;
    virtual ~Wire() = default;

    virtual int rank() const = 0;
    virtual int size() const = 0;

    virtual void post(int receiver, Channel channel, Packet packet) = 0;
    virtual int unread(int receiver) = 0;  // Of what was posted to it.
    virtual bool hasArrived(int sender, Channel channel) = 0;
    virtual std::optional<Packet> take(int sender, Channel channel) = 0;

    // Ends every rank, with a failure.
    [[noreturn]] virtual void abort(const char* cause) = 0;
};

bool isBuiltWithMpi();
std::unique_ptr<Wire> startMpi();  // Null in a build without it.

}  // namespace tempera
