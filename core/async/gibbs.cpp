#include "async/gibbs.h"

#include "async/message_passing.h"
#include "async/sequential.h"
#include "async/shared_memory.h"
#include "async/simulated_network.h"
#include "async/synchronous.h"

namespace tempera {

GibbsChain::GibbsChain(const Target& target, const GibbsOptions& options, const Start& start,
                       int copies)
    : options_(options),
      owned_(options.workers),
      copies_(copies, start.state),
      random_(start.key),
      round_(start.round),
      values_(target.blockSize()),
      field_(target.blockSize()),
      ownField_(target.blockSize()) {
    for (int block = 0; block < target.blocks(); ++block) {
        owned_[target.owner(block, options.workers)].push_back(block);
    }
}

int GibbsChain::randomWorker() {
    const double weights = options_.workers - 1 + 1 / options_.slowdown;
    return std::min(options_.workers - 1, static_cast<int>(random_.uniform() * weights));
}

GibbsChain::Proposal GibbsChain::propose(const Target& target, const Point& state, int block) {
    const auto values = std::span(values_).first(target.coordinates(block).size());
    const auto field = std::span(field_).first(values.size());
    target.field(state, block, field);
    target.draw(block, field, random_, values);
    for (const double value : values) {
        if (!(std::abs(value) <= target.bound())) diverged_ = 1;
    }
    return {values, field};
}

// log(pi(x') q(x_B) / (pi(x) q(v))) = (v - x_B)'(the field here - the field that v was drawn in).
double GibbsChain::acceptance(const Target& target, const Point& state, int block,
                              const Proposal& proposal, Witness& witness) {
    const auto present = std::span(state).subspan(target.coordinates(block).begin);
    const bool changes =
        !std::equal(proposal.values.begin(), proposal.values.end(), present.begin());
    double logRatio = 0;
    if (changes) {
        target.field(state, block, ownField_);
        for (std::size_t i = 0; i < proposal.values.size(); ++i) {
            logRatio += (proposal.values[i] - present[i]) * (ownField_[i] - proposal.field[i]);
        }
    }
    const double alpha = logRatio < 0 ? std::exp(logRatio) : 1;
    witness.judged(alpha, changes);
    return alpha;
}

void GibbsChain::archive(const Archive& archive) {
    archive.rows("copies", copies_);
    archive.field("random", random_);
    archive.counter("round", round_);
    archive.require("round", round_ <= kMostSteps);
    archive.field("diverged", diverged_);
}

std::unique_ptr<GibbsChain> makeGibbsChain(const Target& target, GibbsOptions options,
                                           const GibbsChain::Start& start) {
    options.workers = std::min(options.workers, target.blocks());
    if (options.method == GibbsOptions::Sequential) {
        return std::make_unique<SequentialGibbs>(target, options, start);
    }
    if (options.method == GibbsOptions::Synchronous) {
        return std::make_unique<SynchronousGibbs>(target, options, start);
    }
    if (options.sharedMemory) return std::make_unique<SharedMemoryGibbs>(target, options, start);
    return std::make_unique<MessagePassingGibbs>(
        target, options, start, std::make_unique<SimulatedNetwork>(target, options, start.key));
}

}  // namespace tempera
