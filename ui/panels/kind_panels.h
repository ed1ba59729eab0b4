#pragma once

#include "panels/panel.h"
#include "settings/settings.h"

namespace tempera {

struct ChainTraits;

// All that a kind of experiment shows, and what the panels that kinds share must know of it.
struct KindPanels {
    std::vector<Panel> panels;  // In the order of the menu.
    std::vector<Page> (*pages)(const Recording&) = nullptr;
    ChainTraits (*chains)(const ArmRecording&) = nullptr;

    Choice (*method)(const Settings&) = nullptr;  // That gives an arm its colour.

    bool hasEpochs = false;
    bool namesLoneArm = false;  // Curves have a legend even if there is one arm.
    // The series that scores the training set, if any. Those of the other sets start with its name,
    // and the data's ceiling bounds them all.
    std::string trainingScore;
    QString (*gridWarning)(const Recording&) =
        nullptr;  // A sentence under a sweep's results, or nothing.
};

Choice choiceIn(const Settings& settings, std::string_view key);

const KindPanels& panelsOf(const Settings& settings);
inline const KindPanels& panelsOf(const Recording& recording) {
    return panelsOf(recording.arms.front().settings);
}

}  // namespace tempera
