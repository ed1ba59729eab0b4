

#include "kinds/rbm/findings.h"

#include <fmt/format.h>

#include "kinds/rbm/likelihood/annealing.h"
#include "kinds/rbm/likelihood/estimator.h"
#include "kinds/rbm/likelihood/scorer.h"
#include "kinds/rbm/recorders/swap_recorder.h"

namespace tempera {

bool hasTravelled(const ArmRecording& arm, Step step) {
    const Series* trips = arm.findSeries(series::kRoundTrips);
    const Series::Entry* entry = trips ? trips->at(step) : nullptr;
    return !entry || entry->step == 0 || entry->value > 0;
}

double AisSeries::gapAt(Step step) const {
    const Series::Entry* high = forward->at(step);
    const Series::Entry* low = reverse->at(step);
    return high && low ? std::abs(high->value - low->value) : std::nan("");
}

std::pair<double, double> AisSeries::bandAt(Step step) const {
    const auto at = [step](const Series* series) {
        const Series::Entry* entry = series ? series->at(step) : nullptr;
        return entry ? entry->value : std::nan("");
    };
    return {std::min(at(reverse) - at(reverseError), at(forward) - at(forwardError)),
            std::max(at(reverse) + at(reverseError), at(forward) + at(forwardError))};
}

std::optional<AisSeries> aisSeriesOf(const ArmRecording& arm) {
    for (const std::string suffix : {series::kValidationSuffix, series::kTestSuffix, ""}) {
        const std::string name = series::kLogLikelihood + suffix;
        AisSeries found{suffix.empty() ? "training" : suffix.substr(1),
                        arm.findSeries(name + series::kAisSuffix),
                        arm.findSeries(name + series::kReverseSuffix),
                        arm.findSeries(name + series::kBaselineSuffix),
                        arm.findSeries(name + series::kExactSuffix),
                        arm.findSeries(series::kAisError),
                        arm.findSeries(series::kReverseError)};
        if (found.forward && found.reverse && found.baseline) return found;
    }
    return std::nullopt;
}

bool endsWithWideGap(const ArmRecording& arm) {
    const std::optional<AisSeries> ais = aisSeriesOf(arm);
    if (!ais || ais->exact) return false;
    const auto [low, high] = ais->bandAt(kLatest);
    return (arm.hasEnded() ? high - low : ais->gapAt(kLatest)) > kWideAisGap;
}

std::vector<std::string> rbmWarnings(const ArmRecording& arm) {
    std::vector<std::string> warnings;
    if (!hasTravelled(arm, kLatest)) {
        warnings.push_back(fmt::format(
            "the ladder of arm \"{}\" made no round trip, so its hot end has not helped it mix; "
            "run longer, or see the barrier for how many replicas it needs",
            arm.name));
    }
    if (const std::optional<AisSeries> ais = aisSeriesOf(arm); ais && endsWithWideGap(arm)) {
        warnings.push_back(
            fmt::format("with their errors, AIS and reverse AIS are {:.1f} nats apart for arm "
                        "\"{}\", so neither can "
                        "be trusted closer than that; raise measure.{}",
                        ais->bandAt(kLatest).second - ais->bandAt(kLatest).first, arm.name,
                        arm.hasEnded() ? "ais_most_steps" : "ais_steps"));
    }
    return warnings;
}

}  // namespace tempera
