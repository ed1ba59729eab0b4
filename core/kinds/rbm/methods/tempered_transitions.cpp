#include "kinds/rbm/methods/tempered_transitions.h"

namespace tempera {

TemperedTransitions::TemperedTransitions(const Rbm& model, const SamplerOptions& options,
                                         StreamKey key)
    : NegativePhase(model, options, key),
      travellers_(model, Matrix(1, model.visible()), options.chains,
                  {key.seed, Purpose::Trips, 0, key.generation}),
      logRatios_(options.chains),
      coins_({key.seed, Purpose::Swaps, 0, key.generation}) {}

const BitMatrix& TemperedTransitions::sample(const Rbm& model, const BitMatrix& /*batch*/,
                                             ThreadPool& pool) {
    const Range all{0, chains().size()};
    const std::int64_t sweepsInTrip = 2 * (std::ssize(options().tripBetas) - 1);
    return collect(model, all, [&] {
        travellers_.startAt(model, chains().visible);
        pool.forRows(all, 2 * model.weightCount() * static_cast<double>(sweepsInTrip),
                     [&](Range rows) { travel(rows, pool); });
        countSweeps(sweepsInTrip * all.size());
        acceptOrReject();
        mutableChains().sweep(model, all, pool);
    });
}

void TemperedTransitions::travel(Range rows, const ThreadPool& pool) {
    const auto betaOf = [&](int rung) { return static_cast<float>(options().tripBetas[rung]); };
    const auto move = [&](int from, int to) {
        pool.throwIfCancelled();
        for (int row = rows.begin; row < rows.end; ++row) {
            logRatios_[row] +=
                travellers_.logWeight(row, betaOf(to)) - travellers_.logWeight(row, betaOf(from));
        }
    };
    const auto sweepAt = [&](int rung) {
        std::fill_n(&travellers_.betas[rows.begin], rows.size(), betaOf(rung));
        travellers_.sweep(rows);
    };
    std::fill_n(&logRatios_[rows.begin], rows.size(), 0);
    const int hottest = static_cast<int>(options().tripBetas.size()) - 1;
    for (int rung = 1; rung <= hottest; ++rung) {
        move(rung - 1, rung);
        sweepAt(rung);
    }
    for (int rung = hottest; rung >= 1; --rung) {
        sweepAt(rung);
        move(rung, rung - 1);
    }
}

void TemperedTransitions::acceptOrReject() {
    for (int row = 0; row < chains().size(); ++row) {
        ++trips_.tried;
        if (coins_.chance(std::exp(logRatios_[row]))) {
            ++trips_.accepted;
            mutableChains().visible.setRow(row, travellers_.states().row(row));
        }
    }
}

void TemperedTransitions::archive(const Archive& archive) {
    NegativePhase::archive(archive);
    travellers_.archive(archive.section("travellers"));
    archive.field("coins", coins_.draws());
    archive.counter("trips_tried", trips_.tried);
    archive.counter("trips_accepted", trips_.accepted);
}

}  // namespace tempera
