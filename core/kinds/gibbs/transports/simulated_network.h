#pragma once

#include "kinds/gibbs/samplers/gibbs_chain.h"
#include "kinds/gibbs/transports/delays.h"
#include "kinds/gibbs/transports/network.h"
#include "record/archive.h"

namespace tempera {

// Loses and delays each message independently, by a random stream of its own.
class SimulatedNetwork final : public Network {
public:
    SimulatedNetwork(const GibbsChain::Start& start, double transmit, Delays delays);

    std::optional<std::int64_t> send(int receiver, const Message& message, WorkerLog& log) override;
    std::span<const Message> collect(int receiver, std::int64_t now) override;
    void archive(const Archive& archive);

private:
    // A message waits as these numbers, then its values and its field, each padded to a whole
    // block.
    enum Column : std::uint8_t { Due, SentAt, Sender, Block, Payload };

    std::size_t recordSize() const { return Payload + 2 * blockSize_; }
    bool isValid(const std::vector<double>& inbox) const;

    double transmit_;
    Delays delays_;
    int size_;
    int blockSize_;
    QuickRandom random_;
    std::vector<std::vector<double>> inboxes_;
    std::vector<double> opened_;
    std::vector<Message> arrived_;
};

}  // namespace tempera
