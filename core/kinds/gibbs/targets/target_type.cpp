#include "kinds/gibbs/targets/target_type.h"

#include "settings/choices.h"

namespace tempera {

const TextKey kTargetName({.key = "target.name",
                           .label = "Target",
                           .fallback = "exponential",
                           .help = "The distribution to sample.",
                           .common = true});

const Key<int> kBlockSize(
    {.key = "target.block",
     .label = "Block size",
     .automatic = "for gp 20, or 500 beyond 10,000 points; otherwise 1",
     .least = 1,
     .most = 1000,
     .help = "Consecutive coordinates of a Gaussian target that are drawn together, exactly."});

const TargetType& targetTypeOf(const Settings& settings) {
    return chosenType(settings[kTargetName], targetTypes());
}

Keys targetKeys() {
    const auto [name, own] = choicesAndKeys(kTargetName, targetTypes());
    return joined({{name}, own});
}

int blockSizeOf(const Settings& settings) {
    const TargetType& type = targetTypeOf(settings);
    return type.blockSize ? type.blockSize(settings) : 1;
}

int blocksIn(const Settings& settings, const DataSummary& target) {
    return divideRoundingUp(std::max(1, target.dimensions), blockSizeOf(settings));
}

}  // namespace tempera
