#pragma once

#include "record/recording.h"
#include "record/report.h"

// What a recording of an RBM says that nobody should overlook.
namespace tempera {

// False if the arm tempers, has taken steps, and has made no round trip by this one.
bool hasTravelled(const ArmRecording& arm, Step step);

// The AIS estimates of the set that reverse AIS also covers.
struct AisSeries {
    std::string split;  // validation, test or training
    const Series* forward = nullptr;
    const Series* reverse = nullptr;
    const Series* baseline = nullptr;
    const Series* exact = nullptr;  // Of the last model, if it is cheap.
    const Series* forwardError = nullptr;
    const Series* reverseError = nullptr;

    // Each is NaN before the first estimate.
    double gapAt(Step step) const;
    std::pair<double, double> bandAt(Step step) const;  // Both, with their standard errors.
};
std::optional<AisSeries> aisSeriesOf(const ArmRecording& arm);

bool endsWithWideGap(const ArmRecording& arm);

// In words, about the arm's last step.
std::vector<std::string> rbmWarnings(const ArmRecording& arm);

}  // namespace tempera
