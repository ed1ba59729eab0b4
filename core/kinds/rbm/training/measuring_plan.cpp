#include "kinds/rbm/training/measuring_plan.h"

#include "kinds/rbm/likelihood/estimator.h"
#include "kinds/rbm/methods/ladder_settings.h"
#include "kinds/rbm/methods/method.h"
#include "kinds/rbm/model/model_settings.h"
#include "kinds/rbm/training/own_chains.h"
#include "kinds/rbm/uses/probe.h"
#include "kinds/rbm/workers/monitor.h"
#include "record/run_keys.h"

namespace tempera {
namespace {

constexpr double kDiagnosingShare = 0.1;
constexpr double kEstimatingShare = 0.25;

// In seconds of one core of 2025.
struct Costs {
    Costs(const Settings& settings, const DataSummary& data) {
        const double weights = 1.0 * data.shape.pixels() * settings[kHidden];
        const double units = 1.0 * data.shape.pixels() + settings[kHidden];
        sweep = 0.5e-6 + 2e-9 * units + 1.2e-11 * weights +
                6e-9 * (data.units.oneHot() + data.units.reals()) +
                4e-11 * data.units.reals() * settings[kHidden];
        workersSweep =
            data.units.isBinary() ? std::max(0.7e-6 * units, 2e-9 * weights) : 10 * sweep;
        const int batch = batchSize(settings, data);
        const double chains = methodUses(settings, kTrainChains) ? settings[kTrainChains] : batch;
        const int rungs = methodUses(settings, kReplicas) ? rungsOf(settings) : 1;
        update = sweep * (chains * rungs * sweepsPerStep(settings) + 1.5 * batch);
    }

    double sweep;
    double workersSweep;
    double update;
};

}  // namespace

void planMeasuring(Settings& settings, const DataSummary& data) {
    const Costs costs(settings, data);
    const Step steps = settings[kSteps];
    const auto spacingFor = [&](double seconds, double share) {
        constexpr double kAlwaysAllowed = 2;
        const double allowed =
            std::max(kAlwaysAllowed, share * costs.update * static_cast<double>(steps));
        return divideRoundingUp(steps,
                                static_cast<Step>(std::clamp(allowed / seconds, 1.0, 100.0)));
    };

    settings.fill(kMonitorSweeps,
                  static_cast<int>(std::clamp(0.18 / costs.workersSweep, 200.0, 1000.0)));
    const double ownSteps = std::min(0.1 / costs.update, static_cast<double>(steps) / 5);
    settings.fill(kOwnSteps, settings[kMonitorSweeps] == 0
                                 ? 0
                                 : static_cast<int>(std::clamp(ownSteps, 200.0, 16'000.0)));
    const double diagnosis =
        0.015 + settings[kOwnSteps] * costs.update +
        settings[kMonitorSweeps] *
            (settings[kSamplerChains] * costs.workersSweep + FreshChains::kCount * costs.sweep);
    settings.fill(kDiagnoseEvery, spacingFor(diagnosis, kDiagnosingShare));

    const double annealing =
        (4.5 * settings[kAisSteps] * settings[kAisChains] + 15'000) * costs.sweep;
    const double probing = 0.1 + 12.0 * data.trainingExamples * costs.sweep;
    const double estimate =
        (isAnnealed(settings, data) ? annealing : 0) + (settings[kProbe] ? probing : 0);
    settings.fill(kEstimateEvery, estimate > 0 ? spacingFor(estimate, kEstimatingShare)
                                               : std::max<Step>(1000, steps / 20));
}

}  // namespace tempera
