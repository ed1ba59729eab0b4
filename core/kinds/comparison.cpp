#include "kinds/comparison.h"

#include <fmt/core.h>

#include <numeric>

#include "kinds/rbm/rbm_settings.h"
#include "kinds/rbm/sampling/fixed_model.h"
#include "system/input_error.h"
#include "system/words.h"

namespace tempera {
namespace {

Experiment withoutArms(const Experiment& experiment, std::size_t arm) {
    return {experimentSchema().overlaid(experiment.base, experiment.arms[arm].overrides),
            {},
            experiment.grid};
}

Experiment comparingSamplers(Experiment compared) {
    compared.vary("sampler.method", {});
    compared.set("title", "Four Gibbs samplers");
    compared.set("description",
                 "The same target and workers for each. A synchronous round draws every "
                 "coordinate; the others draw one block for each worker.");
    for (const Choice& method : experimentSchema().at("sampler.method").choices)
        compared.addArm({method.label, {{"sampler.method", method.value}}, {}});
    return compared;
}

Experiment comparingOnFixedModel(Experiment compared) {
    for (const char* key : {"sample.method", "sample.start"}) compared.vary(key, {});
    addSamplerArms(compared);
    return compared;
}

}  // namespace

Experiment comparingMethods(const Experiment& experiment, std::size_t arm) {
    const Settings settings = experiment.settingsOf(experiment.arms.at(arm));
    if (settings.text("kind") == "chains") refuse("chains from files have no methods to compare");
    if (settings.text("kind") == "peaks")
        refuse("two peaks have one method; add an arm with other peaks.temperatures");
    if (settings.text("kind") == "async") return comparingSamplers(withoutArms(experiment, arm));
    if (isSampling(settings)) return comparingOnFixedModel(withoutArms(experiment, arm));
    const std::int64_t typed = std::ssize(settings.list("tempering.betas"));
    const std::int64_t rungs = typed > 0 ? typed : settings.integer("tempering.replicas");
    const std::int64_t scans = isTempered(settings) ? settings.integer("train.gibbs_steps") : 1;
    const std::int64_t sweeps = rungs * scans;

    // CD has a chain for each example, so the cost must be a multiple of the batch size.
    const std::int64_t batch = settings.integer("train.batch");
    const std::int64_t chainStep = batch / std::gcd(batch, sweeps);
    const std::int64_t chains =
        divideRoundingUp(settings.integer("train.chains"), chainStep) * chainStep;

    Experiment compared = withoutArms(experiment, arm);
    // A sweep of these would undo the equal cost.
    for (const char* key : {"train.method", "train.gibbs_steps", "train.chains", "train.batch",
                            "tempering.replicas", "tempering.betas"})
        compared.vary(key, {});
    compared.set("title", "Four methods at equal cost");
    compared.set("description", fmt::format("Each arm makes {} in an update.",
                                            counted(sweeps * chains, "Gibbs sweep")));
    compared.set("train.chains", chains);
    compared.set("train.average_steps", true);
    const auto add = [&](const std::string& name, const char* method, std::int64_t steps) {
        compared.addArm({name, {{"train.method", method}}, {}});
        compared.setForArm(compared.arms.size() - 1, "train.gibbs_steps", steps);
    };
    const std::int64_t cdSweeps = sweeps * chains / batch;
    add("Tempered", "pt", scans);
    add(fmt::format("PCD-{}", sweeps), "pcd", sweeps);
    add(fmt::format("Fast PCD-{}", sweeps), "fpcd", sweeps);
    add(fmt::format("CD-{}", cdSweeps), "cd", cdSweeps);
    return compared;
}

}  // namespace tempera
