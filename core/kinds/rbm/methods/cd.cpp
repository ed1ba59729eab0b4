#include "kinds/rbm/methods/method.h"

namespace tempera {
namespace {

// CD-k (Hinton 2002): chains start afresh at the data in every update, so they never see what the
// model believes far from it.
class Cd final : public NegativePhase {
public:
    using NegativePhase::NegativePhase;

private:
    void run(const Rbm& model, const UnitMatrix& batch, ThreadPool& pool) override {
        const Range rows = batch.allRows();
        for (int row = 0; row < batch.rows(); ++row) chains_.visible.setRow(row, batch[row]);
        for (int sweep = 0; sweep < k(); ++sweep) {
            chains_.drawHiddenGivenVisible(model, rows, pool);
            chains_.drawVisibleGivenHidden(model, rows, pool);
            keepSamples(sweep, rows);
        }
    }
};

Method configureCd(const Settings& settings, const DataSummary& data, ChainOptions options) {
    options.chains = batchSize(settings, data);
    return {.options = std::move(options),
            .factory = PhaseFactory::of<Cd>(),
            .doubt = Verdict{Verdict::CannotTell,
                             "they start at the data in every update, so they agree whatever the "
                             "model does"}};
}

}  // namespace

MethodType cdMethod() {
    return {.training = {{"cd", "CD"}, {kGibbsSteps, kAverageSteps, kTrainRoundsWeights}},
            .configure = configureCd,
            .isBlockGibbs = true,
            .persists = false};
}

}  // namespace tempera
