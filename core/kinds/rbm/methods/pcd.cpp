#include "kinds/rbm/methods/pcd.h"

namespace tempera {
namespace {

// PCD-k (Tieleman 2008): chains go on from where the last update left them. They follow the model
// for as long as they mix faster than it changes.
class Pcd final : public NegativePhase {
public:
    using NegativePhase::NegativePhase;

private:
    void run(const Rbm& model, const UnitMatrix& /*batch*/, ThreadPool& pool) override {
        const Range all = chains_.all();
        for (int sweep = 0; sweep < k(); ++sweep) {
            chains_.drawHiddenGivenVisible(model, all, pool);
            chains_.drawVisibleGivenHidden(model, all, pool);
            keepSamples(sweep, all);
        }
    }
};

Method configurePcd(const Settings& /*settings*/, const DataSummary& /*data*/,
                    ChainOptions options) {
    return pcd(std::move(options));
}

}  // namespace

Method pcd(ChainOptions options) {
    return {std::move(options), PhaseFactory::of<Pcd>()};
}

MethodType pcdMethod() {
    return {.training = {{"pcd", "PCD"}, joined({chainKeys(), {kTrainRoundsWeights}})},
            .sampling = {{{"gibbs", "Block Gibbs"}, {kRoundWeights}}},
            .configure = configurePcd,
            .isBlockGibbs = true};
}

}  // namespace tempera
