#include "panels/rbm/truth/truth_view.h"

#include "kinds/rbm/truth/state_map.h"
#include "kinds/rbm/truth/truth_settings.h"
#include "panels/common/text.h"

namespace tempera {

Figure unmeasured(const Scene& scene, const Key<bool>& key) {
    const ArmRecording& arm = scene.arms()[scene.arm];
    const TruthOptions options(arm.settings, arm.data);
    const bool sums = &key == &kRelaxation || &key == &kPhaseError;
    const bool burns = &key == &kBurnIn;
    if (burns && !options.onGrid)
        return nothingToShow("The exact burn-in needs 4x4 images and at most 12 hidden units.");
    if (sums && !options.enumerable)
        return nothingToShow("The exact answer needs at most 16 visible and 12 hidden units.");
    if ((burns || &key == &kModeMap) && arm.data.isPlaceholder())
        return nothingToShow("There is no data to compare with.");
    if (arm.settings[key]) return nothingYet();
    return nothingToShow(qText("Turn on " + key.key + " and restart to see this."));
}

namespace {

// Each with the probability of the images that are nearest to it.
std::vector<QString> cornersOf(std::span<const double> probabilities) {
    constexpr int kAll = mode_map::kSide - 1;
    std::array<double, 4> shares{};
    for (int cell = 0; cell < mode_map::kCells; ++cell) {
        const auto [y, x] = std::div(cell, mode_map::kSide);
        // A half with four pixels on is as near to lit as to dark.
        const auto litShare = [](int count) {
            return (1 + std::clamp(2 * count - kAll, -1, 1)) / 2.0;
        };
        const double left = litShare(x);
        const double right = litShare(y);
        const std::array parts{(1 - left) * (1 - right), left * right, left * (1 - right),
                               (1 - left) * right};
        for (std::size_t mode = 0; mode < parts.size(); ++mode)
            shares[mode] += parts[mode] * probabilities[cell];
    }
    const auto share = [&](int mode) { return decimals(100 * shares[mode], 0) + '%'; };
    return {share(0), share(2), share(3), share(1)};
}

}  // namespace

Field gridField(std::span<const double> probabilities) {
    constexpr double kMargin = 0.9;
    const auto axis = [](const char* title) {
        return Axis{.title = title,
                    .low = -kMargin,
                    .high = mode_map::kSide - 1 + kMargin,
                    .labelled = false};
    };
    return {.x = axis("Lit on the left, 0 to 8"),
            .y = axis("Lit on the right"),
            .side = mode_map::kSide,
            .probabilities = {probabilities.begin(), probabilities.end()},
            .scale = {ColourScale::Terrain, -6, 0, "log₁₀ probability"},
            .corners = cornersOf(probabilities)};
}

}  // namespace tempera
