#include "panels/catalogue.h"

#include "settings/input_error.h"
#include "simulations/rbm_settings.h"

namespace tempera {

std::span<const Panel> panels() {
    static const std::vector<Panel> kPanels{
        samplesPanel(),    filmPanel(),       likelihoodPanel(),  reconstructionPanel(),
        swapsPanel(),      modesPanel(),      ladderPanel(),      acceptancePanel(),
        roundTripsPanel(), freeEnergyPanel(), modeChangesPanel(), filtersPanel(),
        ratePanel()};
    return kPanels;
}

const Panel& panelNamed(std::string_view name) {
    std::vector<std::string> names;
    for (const Panel& panel : panels()) {
        if (panel.name == name) return panel;
        names.push_back(panel.name);
    }
    refuse("there is no figure \"{}\".{}", name, suggestion(name, names));
}

std::vector<Page> defaultPages(const Recording& recording) {
    const bool tempered = std::ranges::any_of(recording.arms, [](const ArmRecording& arm) {
        return isTempered(arm.settings) || isTempered(arm.settingsAfter(kLatest));
    });
    const bool hasModes = std::ranges::any_of(
        recording.arms, [](const ArmRecording& arm) { return !arm.data.modeNames.empty(); });
    return {{"Train",
             {"samples", "likelihood", tempered ? "swaps" : "filters",
              hasModes ? "modes" : "free-energy"}},
            {"Tempering", {"ladder", "acceptance", "swaps", "round-trips"}},
            {"Diagnostics", {"film", "modes", "free-energy", "mode-changes"}},
            {"Model", {"filters", "likelihood", "rate", "reconstruction"}}};
}

}  // namespace tempera
