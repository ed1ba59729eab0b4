#include "kinds/rbm/methods/methods.h"

#include <array>

#include "kinds/rbm/methods/asynchronous.h"
#include "kinds/rbm/methods/cd.h"
#include "kinds/rbm/methods/exact_gradient.h"
#include "kinds/rbm/methods/fast_pcd.h"
#include "kinds/rbm/methods/parallel_tempering.h"
#include "kinds/rbm/methods/pcd.h"
#include "kinds/rbm/methods/tempered_transitions.h"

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
    Method{"tempered-transitions", "Tempered transitions", make<TemperedTransitions>},
    Method{"async", "Asynchronous", make<AsyncPhase>},
    Method{"exact", "Exact gradient", make<ExactPhase>},
};

}  // namespace

std::span<const Method> methods() {
    return kMethods;
}

std::unique_ptr<NegativePhase> makeNegativePhase(const Rbm& model, const SamplerOptions& options,
                                                 StreamKey key, const BitMatrix& data) {
    auto sampler =
        std::ranges::find(kMethods, options.method, &Method::name)->make(model, options, key);
    if (options.baseRateHotEnd) sampler->setHotEnd(baseLogOdds(data));
    return sampler;
}

}  // namespace tempera
