#pragma once

#include "panels/common.h"

// What the panels about a ladder share.
namespace tempera {

// The chosen arm if it tempers at the cursor, or else the first one that does.
std::optional<int> temperedArm(const Scene& scene);
Figure noTemperedArm();

// The ladder that a frame of this step shows.
std::vector<double> betasAt(const ArmRecording& arm, Step step);
QString betaText(double beta);

// Rung r is at r, and is labelled with its beta.
Axis rungAxis(const std::vector<double>& betas);

// The share of swaps accepted in each pair lately; NaN for a pair that was not tried.
struct Acceptance {
    std::vector<double> ofPair;
    Step from = 0;
    Step to = 0;

    QString summary() const;
};
Acceptance recentAcceptance(const ArmRecording& arm, Step cursor);

}  // namespace tempera
