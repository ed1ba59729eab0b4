#include "kinds/gibbs/transports/simulated_network.h"

namespace tempera {

namespace {

StreamKey networkKey(StreamKey key) {
    key.index = ~key.index;
    return key;
}

}  // namespace

SimulatedNetwork::SimulatedNetwork(const GibbsChain::Start& start, double transmit, Delays delays)
    : transmit_(transmit),
      delays_(std::move(delays)),
      size_(start.target.size()),
      blockSize_(start.target.blockSize()),
      random_(networkKey(start.origin.key)),
      inboxes_(start.options.workers) {}

std::optional<std::int64_t> SimulatedNetwork::send(int receiver, const Message& message,
                                                   WorkerLog& log) {
    if (!random_.chance(transmit_)) return std::nullopt;
    const int delay = delays_.draw(random_);
    if (delays_.isReplay()) log.staleness.add(delay);
    const std::int64_t due = message.sentAt + 1 + delay;
    std::vector<double>& inbox = inboxes_[receiver];
    inbox.resize(inbox.size() + recordSize());
    const std::span<double> record = std::span(inbox).last(recordSize());
    record[Due] = static_cast<double>(due);
    record[SentAt] = static_cast<double>(message.sentAt);
    record[Sender] = message.sender;
    record[Block] = message.block;
    for (std::size_t i = 0; i < message.values.size(); ++i) {
        record[Payload + i] = message.values[i];
        record[Payload + blockSize_ + i] = message.field[i];
    }
    return due;
}

std::span<const Message> SimulatedNetwork::collect(int receiver, std::int64_t now) {
    std::vector<double>& inbox = inboxes_[receiver];
    std::swap(inbox, opened_);
    inbox.clear();
    // Otherwise every inbox ends up as large as the fullest has ever been.
    constexpr std::size_t kLargestEmptyInbox = 4096;
    if (inbox.capacity() > kLargestEmptyInbox) inbox.shrink_to_fit();
    arrived_.clear();
    for (std::size_t start = 0; start < opened_.size(); start += recordSize()) {
        const auto record = std::span(opened_).subspan(start, recordSize());
        if (record[Due] > static_cast<double>(now)) {
            inbox.insert(inbox.end(), record.begin(), record.end());
            continue;
        }
        const auto block = static_cast<int>(record[Block]);
        const int width = std::min(blockSize_, size_ - block * blockSize_);
        arrived_.push_back(
            {static_cast<int>(record[Sender]), block, static_cast<std::int64_t>(record[SentAt]),
             record.subspan(Payload, width), record.subspan(Payload + blockSize_, width)});
    }
    return arrived_;
}

bool SimulatedNetwork::isValid(const std::vector<double>& inbox) const {
    if (inbox.size() % recordSize() != 0) return false;
    for (std::size_t start = 0; start < inbox.size(); start += recordSize()) {
        const auto isBelow = [&](Column column, double bound) {
            return inbox[start + column] >= 0 && inbox[start + column] < bound;
        };
        if (!isBelow(SentAt, 0x1p53) || !isBelow(Sender, static_cast<double>(inboxes_.size())) ||
            !isBelow(Block, divideRoundingUp(size_, blockSize_))) {
            return false;
        }
    }
    return true;
}

void SimulatedNetwork::archive(const Archive& archive) {
    archive.field("random", random_);
    archive.lists("inboxes", inboxes_);
    for (const auto& inbox : inboxes_) archive.require("inboxes", isValid(inbox));
}

}  // namespace tempera
