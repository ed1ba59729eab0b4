#include "kinds/gibbs/targets/coupling_trials.h"

#include "kinds/gibbs/targets/coupling.h"

namespace tempera {
namespace {

// NaN if too many trials were cut short to tell.
double upperQuartile(std::span<const double> times) {
    if (times.empty()) return std::nan("");
    std::vector<double> sorted(times.begin(), times.end());
    const auto place =
        sorted.begin() + divideRoundingUp<std::int64_t>(3 * std::ssize(times), 4) - 1;
    std::ranges::nth_element(sorted, place);
    return std::isinf(*place) ? std::nan("") : *place;
}

}  // namespace

void CouplingTrials::afterRound(Step round, const ThreadPool& pool) {
    constexpr Step kRoundsPerTrial = 100;
    if (round % kRoundsPerTrial != 0 || done_ == std::ssize(delayed_)) return;
    const Ising& model = *model_;
    // Independent spins take n log n updates. Far beyond that, the model is too cold to wait for.
    const auto limit = static_cast<std::int64_t>(30 * model.size() * std::log(model.size()));
    const StreamKey key{seed_, Purpose::Coupling, static_cast<std::uint64_t>(done_)};
    sequential_[done_] = couplingTime(model, {}, key, limit, pool);
    delayed_[done_] =
        delay_.most == 0 ? sequential_[done_] : couplingTime(model, delay_, key, limit, pool);
    ++done_;
}

void CouplingTrials::addTo(Report& report) const {
    const Ising& model = *model_;
    const double sequential = upperQuartile(std::span(sequential_).first(done_));
    const double tau = effectiveDelay(model.size(), delay_);
    report.values[series::kCouplingTrials] = static_cast<double>(done_);
    report.values[series::kEffectiveDelay] = tau;
    report.values[series::kSlowingPerDelay] = slowingPerDelay(model);
    report.values[series::kMixingTime] = upperQuartile(std::span(delayed_).first(done_));
    report.values[series::kSequentialMixingTime] = sequential;
    report.values[series::kPredictedMixingTime] = (1 + slowingPerDelay(model) * tau) * sequential;
}

void CouplingTrials::archive(const Archive& archive) {
    const Archive own = archive.section("coupling");
    own.field("delayed", delayed_);
    own.field("sequential", sequential_);
    own.counter("done", done_);
    own.require("done", done_ <= std::ssize(delayed_));
}

}  // namespace tempera
