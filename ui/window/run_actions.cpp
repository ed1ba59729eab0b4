#include "window/run_actions.h"

#include <QRandomGenerator>

#include <algorithm>

#include "dialogs/branch_dialog.h"
#include "dialogs/grid_dialog.h"
#include "engine/grid/grid_results.h"
#include "kinds/gibbs/replay.h"
#include "record/run_keys.h"

namespace tempera {

void togglePlay(Session& session, LessonPlayer& player) {
    if (!session.run().recording.hasEnded()) {
        session.playback.setPlaying(!session.playback.isPlaying());
    } else if (player.isOpen()) {
        player.again(true);
    } else {
        resetRun(session, player);
    }
}

void resetRun(Session& session, LessonPlayer& player) {
    player.isOpen() ? player.again(false) : session.restart("Reset", session.run().asWritten());
}

void restartWithNewSeed(Session& session, LessonPlayer& player) {
    const std::int64_t shift = QRandomGenerator::global()->bounded(1, 100'000);
    player.isOpen()
        ? player.reseed(shift)
        : session.restart("New seed", withSeedsShifted(session.workspace().experiment, shift));
}

void extendRun(Session& session) {
    LiveChanges longer;
    for (std::size_t index = 0; const ArmRecording& arm : session.run().recording.arms) {
        const Step steps = std::min(kMostSteps, 2 * arm.lastStep());
        // A rate that was to reach zero at the end would leave nothing to learn in the rest.
        const Settings before = arm.settingsAfter(arm.step);
        Settings after = before;
        if (const auto stretch = kindOf(before).stretchSchedules)
            stretch(after, arm.lastStep(), steps);
        Settings& change = longer[index++];
        for (const auto& [key, value] : after) {
            if (before.at(key) != value) change.set(key, value);
        }
        change.set(kSteps, steps);
    }
    session.editor.changeRun("Extend", longer);
    session.playback.setPlaying(true);
}

void compareMethods(Session& session) {
    const Workspace& workspace = session.workspace();
    session.restart("Compare methods",
                    comparingMethods(workspace.experiment, workspace.chosenArm.value_or(0)));
}

void addSeeds(Session& session) {
    session.restart("More seeds", withMoreSeeds(session.run()), true);
}

// The real run stays on the screen, beside its replay.
void replayDelays(Session& session) {
    Opening replay = Opening::of(replayingDelays(session.run()));
    replay.then = [&session, real = session.run().recording] {
        session.sceneModel.closeCompared();
        session.sceneModel.compareWith({"real", real});
    };
    session.open(replay);
}

void askToBranch(Session& session, QWidget* window) {
    (new BranchDialog(session, window))->open();
}

void askForGrid(Session& session, QWidget* window) {
    auto* dialog = new GridDialog(session.workspace().experiment, window);
    QObject::connect(dialog, &QDialog::accepted, window, [&session, dialog] {
        session.restart("Try many settings", dialog->experiment(), true);
    });
    dialog->open();
}

}  // namespace tempera
