#include "rbm/methods.h"

#include <array>

#include "rbm/async_phase.h"
#include "rbm/cd.h"
#include "rbm/fast_pcd.h"
#include "rbm/parallel_tempering.h"
#include "rbm/pcd.h"

namespace tempera {
namespace {

template <class Sampler>
std::unique_ptr<NegativePhase> make(const Rbm& model, const SamplerOptions& options,
                                    StreamKey key) {
    return std::make_unique<Sampler>(model, options, key);
}

constexpr std::array kMethods{
    Method{"cd", "CD", make<ContrastiveDivergence>},
    Method{"pcd", "PCD", make<PersistentCd>},
    Method{"fpcd", "Fast PCD", make<FastPcd>},
    Method{"pt", "Tempering", make<ParallelTempering>},
    Method{"async", "Asynchronous", make<AsyncPhase>},
};

}  // namespace

std::span<const Method> methods() {
    return kMethods;
}

std::unique_ptr<NegativePhase> makeNegativePhase(const Rbm& model, const SamplerOptions& options,
                                                 StreamKey key) {
    return std::ranges::find(kMethods, options.method, &Method::name)->make(model, options, key);
}

}  // namespace tempera
