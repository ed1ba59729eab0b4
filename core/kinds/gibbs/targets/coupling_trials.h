#pragma once

#include "kinds/gibbs/targets/ising.h"
#include "kinds/gibbs/targets/target_type.h"
#include "kinds/gibbs/transports/delays.h"
#include "record/report.h"

namespace tempera {

namespace series {
inline constexpr const char* kMixingTime = "mixing_time";
inline constexpr const char* kSequentialMixingTime = "sequential_mixing_time";
inline constexpr const char* kPredictedMixingTime = "predicted_mixing_time";
inline constexpr const char* kEffectiveDelay = "effective_delay";
inline constexpr const char* kSlowingPerDelay = "slowing_per_delay";
inline constexpr const char* kCouplingTrials = "coupling_trials";
}  // namespace series

// Coupling times of an Ising model, with the given delays and with none. The mixing time is their
// 75th percentile: by then the chain is within 1/4 of the target in total variation.
class CouplingTrials final : public SideMeasurement {
public:
    // The model must outlive it.
    CouplingTrials(const Ising& model, int trials, Delays delay, std::uint64_t seed)
        : model_(&model),
          delay_(std::move(delay)),
          seed_(seed),
          delayed_(trials),
          sequential_(trials) {}

    void afterRound(Step round, const ThreadPool& pool) override;
    void addTo(Report& report) const override;
    void archive(const Archive& archive) override;

private:
    const Ising* model_;
    Delays delay_;
    std::uint64_t seed_;
    std::vector<double> delayed_;
    std::vector<double> sequential_;
    std::int64_t done_ = 0;
};

}  // namespace tempera
