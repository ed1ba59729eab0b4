#pragma once

#include <deque>
#include <functional>

#include "cluster/wire.h"

namespace tempera {

// Messages among the first `team` ranks while they work together. A sender that keeps to
// hasRoom() has a bounded queue, and so the others' view of it is never more than that far behind.
class Mailbox {
public:
    static constexpr int kMostUnread = 32;

    Mailbox(Wire& wire, int team) : wire_(&wire), sentAt_(team), awaited_(team - 1) {}

    int rank() const { return wire_->rank(); }
    int team() const { return static_cast<int>(sentAt_.size()); }

    // `now` counts the sender's own steps.
    void send(int receiver, Packet packet, std::int64_t now);
    std::optional<Packet> take();

    bool hasRoom() const { return fullest_ < kMostUnread; }
    // For each message that has been read since the last call, `read` hears how many steps the
    // sender had made after it.
    void catchUp(std::int64_t now, const std::function<void(std::int64_t)>& read);

    // After this nothing is sent. Go on taking and catching up until isQuiet().
    void sayDone();
    bool isQuiet() const { return awaited_ == 0 && fullest_ == 0; }

    // Whether rank 0 no longer wants this work.
    bool isRecalled() const { return wire_->hasArrived(0, Wire::Orders); }

private:
    static constexpr std::int64_t kFarewell = -1;

    Wire* wire_;
    std::vector<std::deque<std::int64_t>> sentAt_;  // Of the unread messages to each rank.
    int awaited_;
    std::size_t fullest_ = 0;
};

}  // namespace tempera
