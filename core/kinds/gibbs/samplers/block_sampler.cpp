#include "kinds/gibbs/samplers/block_sampler.h"

namespace tempera {
namespace {

constexpr int kScratchPadding = 16;

}  // namespace

BlockSampler::BlockSampler(const Target& target, StreamKey key)
    : random_(key), blockSize_(target.blockSize()), scratch_(4 * blockSize_ + kScratchPadding) {}

Draw BlockSampler::propose(const Target& target, const Point& state, int block) {
    const auto values = std::span(scratch_).first(target.coordinates(block).size());
    const auto field = std::span(scratch_).subspan(blockSize_, values.size());
    target.field(state, block, field);
    target.draw(block, field, random_, values);
    const double bound = target.bound();
    for (const double value : values) {
        if (!(std::abs(value) <= bound)) diverged_ = 1;
    }
    return {values, field};
}

std::span<const double> BlockSampler::drawAgain(const Target& target, int block,
                                                std::span<const double> field) {
    const auto values = std::span(scratch_).subspan(3 * blockSize_, field.size());
    target.draw(block, field, random_, values);
    return values;
}

// log(pi(x') q(x_B) / (pi(x) q(v))) = (v - x_B)'(the field here - the field that v was drawn in).
double BlockSampler::acceptance(const Target& target, const Point& state, int block,
                                const Draw& draw, WorkerLog& log) {
    const auto present =
        std::span(state).subspan(target.coordinates(block).begin, draw.values.size());
    const bool changes = !std::ranges::equal(draw.values, present, {}, {},
                                             [](const double& place) { return loadShared(place); });
    double logRatio = 0;
    if (changes) {
        const auto field = std::span(scratch_).subspan(2 * blockSize_, present.size());
        target.field(state, block, field);
        for (std::size_t i = 0; i < present.size(); ++i)
            logRatio += (draw.values[i] - loadShared(present[i])) * (field[i] - draw.field[i]);
    }
    const double alpha = logRatio < 0 ? std::exp(logRatio) : 1;
    log.judged(alpha, changes);
    return alpha;
}

void BlockSampler::archive(const Archive& archive) {
    archive.field("random", random_);
    archive.field("diverged", diverged_);
}

}  // namespace tempera
