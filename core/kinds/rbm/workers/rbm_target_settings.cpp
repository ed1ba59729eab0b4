#include "data/generators.h"
#include "kinds/gibbs/targets/target_type.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/workers/rbm_problem.h"
#include "system/files.h"
#include "system/paths.h"

// An RBM as a choice of target for the Gibbs samplers.
namespace tempera {
namespace {

const TextKey kTargetModel(
    {.key = "target.model",
     .label = "Model",
     .type = SettingType::Source,
     .fallback = "four-modes",
     .choices = {{"four-modes", "Four modes"}},
     .help = "The RBM to sample: a small one with four modes, or an .npz file.",
     .common = true});

bool isBuiltInRbm(const Settings& settings) {
    return settings[kTargetModel] == "four-modes";
}

const Key<double> kStrength(
    {.key = "target.strength",
     .label = "Weights",
     .fallback = 3.0,
     .most = 10,
     .help = "Of the built-in RBM. The larger they are, the deeper its modes.",
     .takes = Takes::Live,
     .common = true,
     .slider = true,
     .applies = isBuiltInRbm});

std::shared_ptr<const Problem> problemOf(const Parameters& model, const Settings& settings) {
    VisibleSpace space = plainVisibleSpace(model.visible(), settings[kSamplerChains]);
    if (isBuiltInRbm(settings)) space.modeOf = fourModes({1, 0, 0}).modeOf;
    const auto problem = std::make_shared<RbmProblem>(model, std::move(space));
    problem->countOnModeMap();
    return problem;
}

TargetInput loadRbm(const Settings& given, const Loader& /*loader*/) {
    if (isBuiltInRbm(given))
        return {[](const Settings& settings) {
            return problemOf(fourModeModel(settings[kStrength]), settings);
        }};
    Parameters model =
        blaming(kTargetModel, [&] { return readModel(asPath(given[kTargetModel])); });
    if (!model.layer.isBinary()) {
        refuseSetting(
            kTargetModel,
            "workers draw only binary units, and this model has {}; sample it with kind = sample",
            typesInWords(model.visible(), model.layer.layout()));
    }
    std::uint32_t sum = 0;
    for (const auto& [name, array] : stateOf(model)) sum = checksum(array.bytes(), sum);
    return {[model = std::make_shared<const Parameters>(std::move(model))](
                const Settings& settings) { return problemOf(*model, settings); },
            fileNameOf(asPath(given[kTargetModel])), sum};
}

}  // namespace

TargetType rbmTarget() {
    return {.choice = {"rbm", "RBM"},
            .keys = {kTargetModel, kStrength},
            .frames = {frames::kFrequencies},
            .load = loadRbm,
            .sourceKey = [](const Settings& /*settings*/) { return &kTargetModel; },
            .isFullyLinked = true};
}

}  // namespace tempera
