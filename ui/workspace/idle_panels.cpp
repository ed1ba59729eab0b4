#include "workspace/idle_panels.h"

#include "system/clock.h"
#include "workspace/layout.h"

namespace tempera {

bool IdlePanels::update(const Run& run, bool isResting) {
    constexpr double kSecondsBetweenLooks = 0.5;
    const Recording& recording = run.recording;
    // Before the first steps there is no telling.
    const ArmRecording& first = recording.arms.front();
    if ((first.step == 0 && !first.hasEnded()) ||
        (!isResting && secondsNow() < lookedAt_ + kSecondsBetweenLooks))
        return false;
    lookedAt_ = secondsNow();
    std::set<std::string> idle;
    const FigureSpec own = ownFigureOf(run);
    for (const Page& page : pagesOf(own, recording)) {
        for (const std::string& name : page.panels) {
            if (filled_.contains(name)) continue;
            const Figure figure =
                panelNamed(name).figure({&recording}, own.showing({name}).panels[0].view);
            if (!figure.blocks.empty()) {
                filled_.insert(name);
            } else if (!figure.isPending || isResting || idle_.contains(name)) {
                idle.insert(name);
            }
        }
    }
    return std::exchange(idle_, idle) != idle;
}

}  // namespace tempera
