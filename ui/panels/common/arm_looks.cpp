#include "panels/common/arm_looks.h"

#include <QColor>

#include <set>

#include "engine/experiment/experiment.h"
#include "panels/common/text.h"
#include "panels/kind_panels.h"
#include "record/run_keys.h"

namespace tempera {
namespace {

std::optional<int> slotOfColour(const std::string& colour) {
    const Choice* choice = kColour.choice(colour);
    if (!choice || choice == kColour.choices.data()) return std::nullopt;
    return static_cast<int>(choice - kColour.choices.data()) - 1;
}

std::optional<int> slotOfMethod(const std::string& method) {
    static const std::map<std::string, const char*> kColours{
        {"pt", "blue"},           {"pcd", "orange"},         {"gibbs", "orange"},
        {"fpcd", "green"},        {"fast-weights", "green"}, {"async-mh", "green"},
        {"cd", "pink"},           {"synchronous", "yellow"}, {"tempered-transitions", "yellow"},
        {"async", "violet"},      {"exact", "grey"},         {"sequential", "grey"},
        {"metropolis", "violet"}, {"mala", "pink"},          {"hmc", "yellow"},
        {"nuts", "green"},        {"async-exact", "blue"}};
    return kColours.contains(method) ? slotOfColour(kColours.at(method)) : std::nullopt;
}

}  // namespace

ArmIdentity::ArmIdentity(const Settings& settings, std::string chosenColour)
    : colour(std::move(chosenColour)) {
    if (const auto methodOf = panelsOf(settings).method) method = methodOf(settings).value;
}

std::string shownName(const std::string& name, const Settings& settings) {
    if (name != Experiment().arms[0].name) return name;
    const auto methodOf = panelsOf(settings).method;
    return methodOf ? methodOf(settings).label : "Chains";
}

std::vector<ArmLook> armLooks(const std::vector<ArmIdentity>& arms) {
    std::vector<ArmLook> looks(arms.size(), {-1});
    std::set<int> taken;
    const auto deal = [&](const auto& slotFor) {
        for (std::size_t arm = 0; arm < arms.size(); ++arm) {
            if (looks[arm].slot < 0)
                taken.insert(looks[arm].slot = slotFor(arms[arm]).value_or(-1));
        }
    };
    deal([](const ArmIdentity& arm) { return slotOfColour(arm.colour); });
    deal([&](const ArmIdentity& arm) {
        const std::optional<int> slot = slotOfMethod(arm.method);
        return slot && taken.contains(*slot) ? std::nullopt : slot;
    });
    int next = 0;
    deal([&](const ArmIdentity& /*arm*/) {
        while (taken.contains(next)) ++next;
        return std::optional(next);
    });
    for (std::size_t arm = 0; arm < arms.size(); ++arm) {
        if (const QColor own = QColor::fromString(qText(arms[arm].colour));
            own.isValid() && !kColour.choice(arms[arm].colour))
            looks[arm].colour = own.rgb();
    }
    return looks;
}

std::vector<ArmLook> looksIn(const Scene& scene) {
    const auto looksOf = [](const Recording& recording) {
        return armLooks({recording.arms.begin(), recording.arms.end()});
    };
    std::vector<ArmLook> looks = looksOf(*scene.recording);
    for (const Recording& earlier : scene.earlier)
        std::ranges::copy(looksOf(earlier), std::back_inserter(looks));
    return looks;
}

}  // namespace tempera
