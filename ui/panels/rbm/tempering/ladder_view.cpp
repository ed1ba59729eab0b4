#include "panels/rbm/tempering/ladder_view.h"

#include <cmath>
#include <numeric>

#include "kinds/rbm/findings.h"
#include "kinds/rbm/methods/ladder_settings.h"
#include "kinds/rbm/methods/method.h"
#include "kinds/rbm/recorders/swap_recorder.h"
#include "panels/common/arm_view.h"
#include "record/run_keys.h"

namespace tempera {
namespace {

// The step at which the sampler that made this step was built: its counts start there.
Step samplerSince(const ArmRecording& arm, Step step) {
    const auto samplerAfter = [&](Step moment) {
        return methodOf(arm.settingsAfter(moment), arm.data);
    };
    Step since = 0;
    for (const Change& change : arm.changes) {
        if (change.step < step && samplerAfter(change.step) != samplerAfter(change.step - 1)) {
            since = change.step;
        }
    }
    return since;
}

}  // namespace

std::optional<int> temperedArm(const Scene& scene) {
    const auto tempers = [&](int index) {
        const ArmRecording& arm = scene.arms()[index];
        return arm.frameAt(frames::kSwaps, scene.cursor) &&
               isTempered(settingsAt(arm, scene.cursor));
    };
    if (tempers(scene.arm)) return scene.arm;
    for (int index = 0; index < scene.armCount(); ++index) {
        if (tempers(index)) return index;
    }
    return std::nullopt;
}

Figure noTemperedArm() {
    return nothingToShow(
        "No arm has a ladder at this step. Set Method to Tempering, even in mid-run, to see one.");
}

std::vector<double> betasAt(const ArmRecording& arm, Step step) {
    // A ladder that tunes itself leaves its settings behind.
    const auto frame = arm.frameAt(frames::kBetas, step);
    if (frame && samplerSince(arm, frame->step) == samplerSince(arm, step)) {
        const auto betas = frame->values;
        return {betas.begin(), betas.end()};
    }
    return methodOf(settingsAt(arm, step), arm.data).options.betas;
}

QString travelWarning(const ArmRecording& arm, Step step) {
    return hasTravelled(arm, step)
               ? QString()
               : "No round trip yet: nothing from the hot end has come back to β = 1.";
}

QString betaText(double beta) {
    return QString::number(beta, 'g', beta > 0.99 ? 4 : 2);
}

Axis rungAxis(const std::vector<double>& betas) {
    Axis axis{.title = "Inverse temperature β, cold to hot",
              .low = -0.5,
              .high = static_cast<double>(betas.size()) - 0.5};
    for (const double beta : betas) {
        axis.ticks.push_back({static_cast<double>(axis.ticks.size()), betaText(beta)});
    }
    return axis;
}

QString Acceptance::summary() const {
    double sum = 0;
    double lowest = 1;
    int tried = 0;
    for (const double share : ofPair) {
        if (std::isnan(share)) continue;
        sum += share;
        lowest = std::min(lowest, share);
        ++tried;
    }
    if (tried == 0) return {};
    return QString("acceptance %1, lowest %2").arg(sum / tried, 0, 'f', 2).arg(lowest, 0, 'f', 2);
}

double Acceptance::barrier() const {
    return static_cast<double>(ofPair.size()) - std::reduce(ofPair.begin(), ofPair.end());
}

Acceptance recentAcceptance(const ArmRecording& arm, Step cursor) {
    constexpr Step kLeastWindow = 500;
    const auto now = arm.frameAt(frames::kSwapCounts, cursor);
    if (!now) return {};
    const Step since = samplerSince(arm, now->step);
    const Step window = std::max(kLeastWindow, 4 * arm.settings[kRecordEvery]);
    auto then = arm.frameAt(frames::kSwapCounts, now->step - window);
    if (then && then->step <= since) then.reset();

    Acceptance acceptance{.from = then ? then->step : since, .to = now->step};
    for (int pair = 0; pair < now->extent(1); ++pair) {
        const auto gained = [&](int row) {
            return static_cast<double>(now->row(row)[pair] - (then ? then->row(row)[pair] : 0));
        };
        acceptance.ofPair.push_back(gained(0) > 0 ? gained(1) / gained(0) : std::nan(""));
    }
    return acceptance;
}

}  // namespace tempera
