#pragma once

#include <algorithm>

#include "record/report.h"

namespace tempera {

// Decides how many steps the next round may take: few enough that commands are answered soon, and
// no more than the pace allows. Times are in seconds, from any origin.
class Pacer {
public:
    static constexpr double kRoundSeconds = 0.008;

    // In steps a second; 0 is flat out. The first step is due at once.
    void start(double pace, double now) {
        pace_ = pace;
        paidUntil_ = pace > 0 ? now - 1 / pace : now;
        stepsSinceSample_ = 0;
        sampledAt_ = now;
    }

    // After anything that may have made steps slower.
    void forgetSpeed() { round_ = 1; }

    Step round() const { return round_; }

    // When the next round is due.
    double due() const { return pace_ > 0 ? paidUntil_ + std::max(1 / pace_, kRoundSeconds) : 0; }

    Step allowed(double now) {
        if (pace_ <= 0) return round_;
        // Time that the engine could not use is not made up later.
        paidUntil_ = std::max(paidUntil_, now - std::max(2 / pace_, 0.1));
        return std::clamp(static_cast<Step>((now - paidUntil_) * pace_), Step{1}, round_);
    }

    void took(Step steps, double started, double now) {
        if (pace_ > 0) paidUntil_ += static_cast<double>(steps) / pace_;
        const double fitting =
            static_cast<double>(steps) * kRoundSeconds / std::max(now - started, 1e-7);
        round_ = std::clamp(static_cast<Step>(fitting), Step{1}, 4 * round_);
        stepsSinceSample_ += steps;
        if (now - sampledAt_ > 0.5) {
            speed_ = static_cast<double>(stepsSinceSample_) / (now - sampledAt_);
            stepsSinceSample_ = 0;
            sampledAt_ = now;
        }
    }

    // Steps a second, as lately measured.
    double speed() const { return speed_; }

private:
    double pace_ = 0;
    double paidUntil_ = 0;
    Step round_ = 1;
    Step stepsSinceSample_ = 0;
    double sampledAt_ = 0;
    double speed_ = 0;
};

}  // namespace tempera
