#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "kinds/gibbs/samplers/worker_log.h"

namespace tempera {

// New values of a block, and the field that they were drawn in.
struct Message {
    int sender = 0;
    int block = 0;
    std::int64_t sentAt = 0;  // In worker steps.
    std::span<const double> values;
    std::span<const double> field;
};

// Carries messages between workers. It may delay them, reorder them or lose them.
class Network {
public:
    Network() = default;
    Network(const Network&) = delete;
    Network& operator=(const Network&) = delete;
    virtual ~Network() = default;

    // The step at which it is due; none if it is lost.
    virtual std::optional<std::int64_t> send(int receiver, const Message& message,
                                             WorkerLog& log) = 0;

    // The messages that have arrived, in the order sent. They are valid until the next call.
    virtual std::span<const Message> collect(int receiver, std::int64_t now) = 0;
};

}  // namespace tempera
