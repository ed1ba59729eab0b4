#pragma once

#include "panels/rbm/rbm_view.h"

// What the panels about a ladder share.
namespace tempera {

// The chosen arm if it tempers at the cursor, or else the first one that does.
std::optional<int> temperedArm(const Scene& scene);
Figure noTemperedArm();

// The ladder that a frame of this step shows.
std::vector<double> betasAt(const ArmRecording& arm, Step step);

// A frame of that arm's ladder at the cursor.
struct LadderFrame {
    int arm = 0;
    Step step = 0;
    const Array* value = nullptr;
    std::vector<double> betas;
};
std::optional<LadderFrame> ladderFrame(const Scene& scene, const char* name);

QString travelWarning(const ArmRecording& arm, Step step);  // Empty after a round trip.

QString betaText(double beta);

// Rung r is at r, and is labelled with its beta.
Axis rungAxis(const std::vector<double>& betas);

// The share of swaps accepted in each pair lately; NaN for a pair that was not tried.
struct Acceptance {
    std::vector<double> ofPair;
    Step from = 0;
    Step to = 0;

    QString summary() const;
    double barrier() const;  // The sum of the rejection rates.
};
Acceptance recentAcceptance(const ArmRecording& arm, Step cursor);

}  // namespace tempera
