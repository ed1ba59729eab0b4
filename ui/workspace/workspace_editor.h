#pragma once

#include <QUndoStack>

#include <functional>

#include "workspace/idle_panels.h"
#include "workspace/messages.h"
#include "workspace/playback.h"
#include "workspace/workspace.h"

namespace tempera {

// Holds the workspace, and is the one way to change it. After an edit, an undo or a redo, the run
// is brought to the workspace's experiment by live changes. If it cannot be, that is a draft.
class WorkspaceEditor : public QObject {
    Q_OBJECT

public:
    using Edit = std::function<void(Workspace&)>;

    WorkspaceEditor(Playback& playback, Messages& messages);

    const Workspace& workspace() const { return workspace_; }
    QUndoStack& history() { return history_; }

    // A step that can be undone. Without a name it is no step, as turning a page is none. Nudges
    // of one name that follow each other are one step. Throws InputError, and then changes nothing.
    void edit(const QString& name, const Edit& change, bool isNudge = false);
    void editLayout(const QString& name, const std::function<void(Layout&)>& change,
                    bool isNudge = false);
    // Changes the run even while a draft waits. It is a step once the run has taken it.
    void changeRun(const QString& name, const LiveChanges& changes);
    void discardDraft();
    void restorePages();

    // Once the playback has another run: of another experiment, with a new history; of a lesson,
    // likewise; or of this one again, as a step if it has other settings.
    void takeOpened();
    void takeLesson(Layout layout);
    void takeRestarted(const QString& name);

signals:
    void changed();

private:
    class UndoStep;

    void set(Workspace workspace, bool mayRefuse = false);
    void replay(const Workspace& from, const Workspace& to);
    void followRun();
    void followPanels();
    void startHistory(Layout layout);
    Layout fitted(Layout layout, bool isAnotherExperiment) const;

    Playback* playback_;
    Messages* messages_;
    Workspace workspace_;
    Experiment running_;  // What the run has, or has been told to take.
    IdlePanels idle_;
    QString changeUnderWay_;
    QUndoStack history_;
};

}  // namespace tempera
