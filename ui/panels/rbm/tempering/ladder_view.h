#pragma once

#include "panels/panel.h"

// What the panels about a ladder share.
namespace tempera {

// The chosen arm if it tempers at the cursor, or else the first one that does.
std::optional<int> temperedArm(const Scene& scene);
Figure noTemperedArm();

// The ladder that a frame of this step shows.
std::vector<double> betasAt(const ArmRecording& arm, Step step);

// A frame of that arm's ladder at the cursor.
template <class T>
struct LadderFrame : FrameView<T> {
    int arm = 0;
    std::vector<double> betas;
};

template <class T>
std::optional<LadderFrame<T>> ladderFrame(const Scene& scene, const Frame<T>& wanted) {
    const std::optional<int> index = temperedArm(scene);
    if (!index) return std::nullopt;
    const ArmRecording& arm = scene.arms()[*index];
    const auto frame = arm.frameAt(wanted, scene.cursor);
    if (!frame) return std::nullopt;
    return LadderFrame<T>{*frame, *index, betasAt(arm, frame->step)};
}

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
