#include "kinds/rbm/methods/parallel_tempering.h"

#include "kinds/rbm/methods/ladder_settings.h"
#include "kinds/rbm/recorders/swap_recorder.h"

namespace tempera {
namespace {

// Parallel tempering (Desjardins and others 2010): replicas sweep at their own temperatures and
// swap with their neighbours. Hot ones cross between modes, and swaps bring their states down to
// beta = 1, where the samples are taken.
class ParallelTempering final : public NegativePhase {
    void run(const Rbm& model, const UnitMatrix& /*batch*/, ThreadPool& pool) override {
        Chains& replicas = chains_;
        const auto energy = [&](int replica) { return replicas.energy(model, replica); };
        for (int sweep = 0; sweep < k(); ++sweep) {
            replicas.sweep(model, replicas.all(), pool);  // Each at its own beta.
            for (const auto& [cold, hot] : ladder_.pairsOfThisScan(energy)) {
                const double logRatio =
                    (cold.beta - hot.beta) * (cold.energy - hot.energy);  // Equation 4.
                if (ladder_.accepts(cold, logRatio)) replicas.swapStates(cold.row, hot.row);
            }
            if (ladder_.endScan()) takeBetasFromLadder();
            keepSamples(sweep, replicas.all());
        }
    }

public:
    ParallelTempering(const Start& start, SwapOrder order, Step tuningRound)
        : NegativePhase(start),
          ladder_(start.options.betas, start.options.chains, order, start.key, tuningRound) {
        if (start.options.baseRateHotEnd)
            chains_.setHotEnd(independentModel(start.model.layer(), start.data));
    }

    const Ladder* ladder() const override { return &ladder_; }

    void showTo(ChainObserver& observer) override {
        NegativePhase::showTo(observer);
        ladder_.onSwapTried = [this, &observer](const Ladder::Replica& cold, double chance,
                                                bool accepted) {
            observer.triedSwap(chains_, cold.row, cold.row + options().chains, chance, accepted);
        };
    }

    void archive(const Archive& archive) override {
        NegativePhase::archive(archive);
        ladder_.archive(archive.section("ladder"));
        takeBetasFromLadder();
    }

private:
    void takeBetasFromLadder() {
        for (int replica = 0; replica < ladder_.replicas(); ++replica)
            chains_.betas[replica] =
                static_cast<float>(ladder_.betas()[replica / options().chains]);
    }

    Ladder ladder_;
};

Method configureTempering(const Settings& settings, const DataSummary& data, ChainOptions options) {
    options.baseRateHotEnd = hasBaseRateHotEnd(settings, data);
    options.betas = betasOf(settings);
    return parallelTempering(std::move(options), settings[kSwapOrder], tuningRoundOf(settings));
}

}  // namespace

Method parallelTempering(ChainOptions options, SwapOrder order, Step tuningRound) {
    return {std::move(options), PhaseFactory::of<ParallelTempering>(order, tuningRound)};
}

MethodType parallelTemperingMethod() {
    const Keys own = joined({ladderKeys(), {kSwapOrder}});
    return {.training = {{"pt", "Tempering"}, joined({chainKeys(), {kTrainRoundsWeights}, own})},
            .sampling = {{{"pt", "Tempering"}, joined({{kRoundWeights}, own})}},
            .configure = configureTempering,
            .frames = ladderFrames(),
            .isBlockGibbs = true};
}

}  // namespace tempera
