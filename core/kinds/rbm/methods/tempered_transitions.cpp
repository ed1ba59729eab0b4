#include "kinds/rbm/methods/tempered_transitions.h"

#include "kinds/rbm/methods/ladder_settings.h"
#include "kinds/rbm/model/annealed_chains.h"
#include "kinds/rbm/model/model_settings.h"

namespace tempera {
namespace {

// Tempered transitions (Neal 1996): a chain is heated through the betas and cooled again, and the
// whole trip is accepted or rejected. With h summed out, a sweep is its own reverse, so the way
// down mirrors the way up. A plain sweep follows, so that a chain moves even if its trips fail.
class TemperedTransitions final : public NegativePhase {
public:
    TemperedTransitions(const Start& start, std::vector<double> betas)
        : NegativePhase(start),
          betas_(std::move(betas)),
          candidates_(start.model, Parameters(start.model.layer(), 1), start.options.chains,
                      {start.key.seed, Purpose::Trips, 0, start.key.generation}),
          logRatios_(start.options.chains),
          coins_({start.key.seed, Purpose::Swaps, 0, start.key.generation}) {
        if (start.options.baseRateHotEnd)
            candidates_.setHotEnd(independentModel(start.model.layer(), start.data));
    }

    const Tally* trips() const override { return &trips_; }

    void archive(const Archive& archive) override {
        NegativePhase::archive(archive);
        candidates_.archive(archive.section("travellers"));
        archive.field("coins", coins_.draws());
        archive.counter("trips_tried", trips_.tried);
        archive.counter("trips_accepted", trips_.accepted);
    }

private:
    void run(const Rbm& model, const UnitMatrix& /*batch*/, ThreadPool& pool) override {
        const Range all = chains_.all();
        const std::int64_t sweepsInTrip = 2 * (std::ssize(betas_) - 1);
        for (int trip = 0; trip < k(); ++trip) {
            candidates_.startAt(model, chains_.visible);
            pool.forRows(all, 2 * model.weightCount() * static_cast<double>(sweepsInTrip),
                         [&](Range rows) { heatAndCool(rows, pool); });
            sweepsDone_ += sweepsInTrip * all.size();
            acceptOrReject();
            chains_.sweep(model, all, pool);
            keepSamples(trip, all);
        }
    }

    void heatAndCool(Range rows, const ThreadPool& pool) {
        const auto betaOf = [&](int rung) { return static_cast<float>(betas_[rung]); };
        const auto move = [&](int from, int to) {
            pool.throwIfCancelled();
            for (int row = rows.begin; row < rows.end; ++row)
                logRatios_[row] += candidates_.logRatio(row, betaOf(from), betaOf(to));
        };
        const auto sweepAt = [&](int rung) {
            std::fill_n(&candidates_.betas[rows.begin], rows.size(), betaOf(rung));
            candidates_.sweep(rows);
        };

        std::fill_n(&logRatios_[rows.begin], rows.size(), 0);
        const int hottest = static_cast<int>(betas_.size()) - 1;
        for (int rung = 1; rung <= hottest; ++rung) {
            move(rung - 1, rung);
            sweepAt(rung);
        }
        for (int rung = hottest; rung >= 1; --rung) {
            sweepAt(rung);
            move(rung, rung - 1);
        }
    }

    void acceptOrReject() {
        for (int row = 0; row < chains_.size(); ++row) {
            ++trips_.tried;
            if (!coins_.chance(std::exp(logRatios_[row]))) continue;
            ++trips_.accepted;
            chains_.visible.setRow(row, candidates_.states()[row]);
        }
    }

    std::vector<double> betas_;
    AnnealedChains candidates_;
    std::vector<double> logRatios_;
    Random coins_;
    Tally trips_;
};

Method configureTransitions(const Settings& settings, const DataSummary& data,
                            ChainOptions options) {
    options.baseRateHotEnd = hasBaseRateHotEnd(settings, data);
    if (tuningRoundOf(settings) > 0) {
        refuseSetting(kSpacing,
                      "tempered transitions make no swaps to tune by; set tempering.spacing to "
                      "even or geometric, or type in the betas of a tuned ladder");
    }
    Method method = temperedTransitions(std::move(options), betasOf(settings));
    method.extraBytes =
        2 * sizeof(float) * LayerWidths(settings, data).units() * method.options.chains;
    return method;
}

}  // namespace

Method temperedTransitions(ChainOptions options, std::vector<double> betas) {
    return {std::move(options), PhaseFactory::of<TemperedTransitions>(std::move(betas))};
}

bool makesTrips(const Settings& settings) {
    return methodTypeOf(settings).configure == configureTransitions;
}

MethodType temperedTransitionsMethod() {
    const Choice choice{"tempered-transitions", "Tempered transitions"};
    return {.training = {choice, joined({chainKeys(), ladderKeys()})},
            .sampling = {{choice, ladderKeys()}},
            .configure = configureTransitions,
            .sweepNoun = "trip"};
}

}  // namespace tempera
