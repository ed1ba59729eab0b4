#pragma once

#include "kinds/rbm/methods/negative_phase.h"

namespace tempera {

// Fast PCD (Tieleman and Hinton 2009): persistent chains run under the model plus fast parameters,
// which learn quickly and soon forget. They raise the energy wherever a chain lingers.
class FastPcd final : public NegativePhase {
public:
    FastPcd(const Rbm& model, const SamplerOptions& options, StreamKey key)
        : NegativePhase(model, options, key),
          fast_(model.visible(), model.hidden()),
          sum_(fast_),
          overlaid_(fast_) {}

    const BitMatrix& sample(const Rbm& model, const BitMatrix& /*batch*/,
                            ThreadPool& pool) override {
        sum_.assign(1, model.parameters(), 1, fast_, pool);
        overlaid_.exchange(sum_, pool);
        return run(overlaid_, {0, chains().size()}, pool);
    }

    const Rbm& samplingModel(const Rbm& /*model*/) const override { return overlaid_; }

    bool learns() const override { return true; }
    void learn(const Parameters& gradient, ThreadPool& pool) override {
        fast_.assign(static_cast<float>(options().fastDecay), fast_,
                     static_cast<float>(options().fastRate), gradient, pool);
    }

    void archive(const Archive& archive) override {
        NegativePhase::archive(archive);
        fast_.archive(archive.section("fast"));
    }

private:
    Parameters fast_;
    Parameters sum_;
    Rbm overlaid_;
};

}  // namespace tempera
