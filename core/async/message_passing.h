#pragma once

#include "async/gibbs.h"
#include "async/transport.h"

namespace tempera {

// Asynchronous Gibbs, after Terenin, Simpson and Draper. Each worker keeps a whole copy of the
// state, draws its own blocks under it and sends them on. A receiver always computes the MH
// acceptance probability, as a diagnostic; the MH-corrected sampler also acts on it.
class MessagePassingGibbs final : public GibbsChain {
public:
    MessagePassingGibbs(const Target& target, const GibbsOptions& options, const Start& start,
                        std::unique_ptr<Transport> transport)
        : GibbsChain(target, options, start, options.workers),
          transport_(std::move(transport)),
          lastUpdates_(options.workers, -1) {}

    void archive(const Archive& archive) override;

private:
    void playRound(const Target& target, Witness& witness) override;
    void receive(const Target& target, int worker, std::int64_t now, Witness& witness);
    void update(const Target& target, int worker, std::int64_t now, Witness& witness);

    std::unique_ptr<Transport> transport_;
    std::vector<std::int64_t> lastUpdates_;
};

}  // namespace tempera
