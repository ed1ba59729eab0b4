#include "cluster/mailbox.h"

#include <algorithm>

namespace tempera {

void Mailbox::send(int receiver, Packet packet, std::int64_t now) {
    wire_->post(receiver, Wire::Mail, std::move(packet));
    sentAt_[receiver].push_back(now);
    fullest_ = std::max(fullest_, sentAt_[receiver].size());
}

std::optional<Packet> Mailbox::take() {
    while (std::optional<Packet> packet = wire_->take(Wire::kAnyRank, Wire::Mail)) {
        if (!packet->bytes().empty()) return packet;
        --awaited_;
    }
    return std::nullopt;
}

void Mailbox::catchUp(std::int64_t now, const std::function<void(std::int64_t)>& read) {
    fullest_ = 0;
    for (int receiver = 0; receiver < team(); ++receiver) {
        std::deque<std::int64_t>& waiting = sentAt_[receiver];
        if (waiting.empty()) continue;
        for (const int unread = wire_->unread(receiver); std::ssize(waiting) > unread;
             waiting.pop_front()) {
            if (waiting.front() != kFarewell) read(now - waiting.front());
        }
        fullest_ = std::max(fullest_, waiting.size());
    }
}

void Mailbox::sayDone() {
    for (int receiver = 0; receiver < team(); ++receiver) {
        if (receiver != rank()) send(receiver, {}, kFarewell);
    }
}

}  // namespace tempera
