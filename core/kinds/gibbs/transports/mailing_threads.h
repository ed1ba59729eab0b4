#pragma once

#include "kinds/gibbs/samplers/asynchronous_gibbs.h"
#include "kinds/gibbs/transports/copying_chain.h"

namespace tempera {

// Asynchronous workers on real threads, each with a whole copy of the state and an inbox.
class MailingThreads final : public CopyingChain {
public:
    struct Options {
        AsynchronousWorker::Rule rule;
        double transmit = 1;

        bool operator==(const Options&) const = default;
    };

    MailingThreads(const Start& start, const Options& own) : CopyingChain(start), own_(own) {}

private:
    std::int64_t play(const Target& target, WorkerLog& log, std::int64_t most) override;

    Options own_;
};

}  // namespace tempera
