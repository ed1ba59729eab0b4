#include <fmt/format.h>

#include <map>

#include "engine/experiment/presets.h"
#include "engine/runner/runner.h"
#include "kinds/rbm/findings.h"
#include "kinds/rbm/likelihood/estimator.h"
#include "system/clock.h"

// How closely the band of AIS follows a run that trains flat out on two threads.
namespace tempera {
namespace {

void follow(const std::string& preset) {
    const double start = secondsNow();
    Runner runner(prepareRun(loadExperiment(preset)), {.threads = 2});
    runner.play();
    std::map<Step, double> lastSeen;  // When the training was last seen at each step.
    double first = 0;
    double lag = 0;
    double trained = 0;
    Runner::Snapshot now;
    do {
        now = runner.wait(0.02);
        if (now.failure) std::rethrow_exception(now.failure);
        const ArmRecording& arm = now.run->recording.arms.front();
        const double seconds = lastSeen[arm.step] = secondsNow() - start;
        if (!arm.hasEnded()) trained = seconds;
        const std::optional<AisSeries> ais = aisSeriesOf(arm);
        if (!ais) continue;
        if (first == 0) first = seconds;
        lag = std::max(lag, seconds - lastSeen.lower_bound(ais->forward->back().step)->second);
    } while (!now.resting);

    const ArmRecording& arm = now.run->recording.arms.front();
    const AisSeries ais = aisSeriesOf(arm).value_or(AisSeries());
    if (!ais.forward) return;
    const auto [low, high] = ais.bandAt(kLatest);
    fmt::print(
        "{}: first point at {:.1f} s, at most {:.1f} s behind, {} points kept in {:.0f} s; then "
        "{:.0f} s "
        "to refine to {:.2f} to {:.2f} with {} steps\n",
        preset, first, lag, ais.forward->size(), trained, secondsNow() - start - trained, low, high,
        arm.series.at(series::kAnnealingStepsUsed).back().value);
}

}  // namespace
}  // namespace tempera

int main(int argc, char** argv) try {
    for (int preset = 1; preset < argc; ++preset) tempera::follow(argv[preset]);
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
