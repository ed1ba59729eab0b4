#pragma once

#include "kinds/gibbs/targets/coupling.h"
#include "record/report.h"

namespace tempera {

// Coupling times of an Ising model, with the given delays and with none. The mixing time is their
// 75th percentile: by then the chain is within 1/4 of the target in total variation.
class CouplingTrials {
public:
    CouplingTrials(int trials, DelayRange delay, std::uint64_t seed)
        : delay_(delay), seed_(seed), delayed_(trials), sequential_(trials) {}

    void runNext(const Ising& model, const ThreadPool& pool);  // Unless all are done.
    void addTo(Report& report, const Ising& model) const;
    void archive(const Archive& archive);

private:
    DelayRange delay_;
    std::uint64_t seed_;
    std::vector<double> delayed_;
    std::vector<double> sequential_;
    std::int64_t done_ = 0;
};

}  // namespace tempera
