
#include "kinds/rbm/training/comparison.h"

#include <fmt/format.h>

#include "kinds/rbm/methods/ladder_settings.h"
#include "kinds/rbm/methods/method.h"
#include "record/run_keys.h"
#include "system/words.h"

namespace tempera {

void compareAtEqualCost(Experiment& compared, const Settings& settings) {
    const std::int64_t scans = isTempered(settings) ? settings[kGibbsSteps] : 1;
    const std::int64_t sweeps = rungsOf(settings) * scans;
    // CD has a chain for each example, so the cost must be a multiple of the batch size.
    const std::int64_t batch = settings[kBatch];
    const std::int64_t chainStep = batch / std::gcd(batch, sweeps);
    const std::int64_t chains =
        divideRoundingUp<std::int64_t>(settings[kTrainChains], chainStep) * chainStep;

    // A grid over these would undo the equal cost.
    for (const Setting& setting :
         Keys{kTrainMethod, kGibbsSteps, kTrainChains, kBatch, kReplicas, kTypedBetas})
        compared.vary(setting.key, {});
    compared.set(kTitle, "Four methods at equal cost");
    compared.set(kDescription, fmt::format("Each arm makes {} in an update.",
                                           counted(sweeps * chains, "Gibbs sweep")));
    compared.set(kTrainChains, chains);
    compared.set(kAverageSteps, true);

    const auto add = [&](const std::string& name, const char* method, std::int64_t steps) {
        compared.addArm({name, {{kTrainMethod, method}}, {}});
        compared.setForArm(compared.arms.size() - 1, kGibbsSteps, steps);
    };
    const std::int64_t cdSweeps = sweeps * chains / batch;
    add("Tempered", "pt", scans);
    add(fmt::format("PCD-{}", sweeps), "pcd", sweeps);
    add(fmt::format("Fast PCD-{}", sweeps), "fpcd", sweeps);
    add(fmt::format("CD-{}", cdSweeps), "cd", cdSweeps);
}

}  // namespace tempera
