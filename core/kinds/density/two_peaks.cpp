

#include "kinds/density/two_peaks.h"

#include <numbers>

#include "numeric/log_space.h"

namespace tempera {

double TwoPeaks::energy(double x) const {
    const auto term = [&](double weight, double centre) {
        return std::log(weight) - (x - centre) * (x - centre) / 2;
    };
    return std::log(2 * std::numbers::pi) / 2 -
           logSumExp(std::array{term(1 - rightWeight, -gap / 2), term(rightWeight, gap / 2)});
}

double TwoPeaks::shareBelow(double x) const {
    const auto normal = [&](double centre) {
        return std::erfc((centre - x) / std::numbers::sqrt2) / 2;
    };
    return std::lerp(normal(-gap / 2), normal(gap / 2), rightWeight);
}

PeakWalkers::PeakWalkers(PeakWalkOptions options, StreamKey key)
    : options_(std::move(options)),
      random_(key),
      positions_(options_.betas.size() * options_.chains),
      energies_(positions_.size()) {
    for (std::size_t walker = 0; walker < positions_.size(); ++walker)
        positions_[walker] = (walker % options_.chains % 2 == 0 ? -0.5 : 0.5) * options_.target.gap;
    if (options_.betas.size() > 1)
        ladder_.emplace(options_.betas, options_.chains, SwapOrder::Alternating, key);
}

void PeakWalkers::advance() {
    for (std::size_t walker = 0; walker < positions_.size(); ++walker) {
        const double beta = options_.betas[walker / options_.chains];
        // A peak is 1 / sqrt(beta) wide, and the steps grow with it.
        const double proposal =
            positions_[walker] + options_.step / std::sqrt(beta) * random_.normal();
        const double proposed = options_.target.energy(proposal);
        energies_[walker] = options_.target.energy(positions_[walker]);
        if (random_.chance(std::exp(beta * (energies_[walker] - proposed)))) {
            positions_[walker] = proposal;
            energies_[walker] = proposed;
        }
    }
    if (!ladder_) return;
    ladder_->scan(
        [&](int walker) { return energies_[walker]; },
        [&](int colder, int hotter) { std::swap(positions_[colder], positions_[hotter]); });
}

void PeakWalkers::takeOver(const PeakWalkers& previous) {
    for (std::size_t walker = 0; walker < positions_.size(); ++walker)
        positions_[walker] = previous.positions_[walker % options_.chains];
}

void PeakWalkers::archive(const Archive& archive) {
    archive.field("stream", random_);
    archive.field("positions", positions_);
    archive.require("positions",
                    std::ranges::all_of(positions_, [](double x) { return std::abs(x) < 1e9; }));
    if (ladder_) ladder_->archive(archive.section("ladder"));
}

}  // namespace tempera
