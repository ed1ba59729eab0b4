#include "workspace/workspace_editor.h"

#include <utility>

#include "system/input_error.h"
#include "workspace/live_changes.h"

namespace tempera {

// It is pushed once it has been done.
class WorkspaceEditor::UndoStep : public QUndoCommand {
public:
    UndoStep(const QString& name, WorkspaceEditor& editor, Workspace before, bool isNudge)
        : QUndoCommand(name),
          editor_(&editor),
          before_(std::move(before)),
          after_(editor.workspace_),
          isNudge_(isNudge) {}

    void undo() override { editor_->replay(after_, before_); }
    void redo() override {
        if (std::exchange(wasPushed_, true)) editor_->replay(before_, after_);
    }

    int id() const override { return isNudge_ ? 0 : -1; }
    bool mergeWith(const QUndoCommand* next) override {
        if (next->text() != text()) return false;
        after_ = editor_->workspace_;
        return true;
    }

private:
    WorkspaceEditor* editor_;
    Workspace before_;
    Workspace after_;
    bool isNudge_;
    bool wasPushed_ = false;
};

WorkspaceEditor::WorkspaceEditor(Playback& playback, Messages& messages)
    : playback_(&playback), messages_(&messages) {
    history_.setUndoLimit(500);
    connect(&playback, &Playback::updated, this, &WorkspaceEditor::followRun);
    connect(&playback, &Playback::updated, this, &WorkspaceEditor::followPanels);
}

void WorkspaceEditor::edit(const QString& name, const Edit& change, bool isNudge) {
    Workspace before = workspace_;
    Workspace after = workspace_;
    change(after);
    const bool differs = after.experiment != before.experiment || after.layout != before.layout;
    if (!differs && after.chosenArm == before.chosenArm) return;
    set(std::move(after), !name.isEmpty() && !before.isDraft);
    if (!differs || name.isEmpty()) return;
    history_.push(new UndoStep(name, *this, std::move(before), isNudge));
    // A refusal is over once something has been accepted.
    if (messages_->current().isError && messages_->current().remedies.empty()) messages_->dismiss();
}

void WorkspaceEditor::editLayout(const QString& name, const std::function<void(Layout&)>& change,
                                 bool isNudge) {
    edit(name, [&](Workspace& workspace) { change(workspace.layout); }, isNudge);
}

void WorkspaceEditor::changeRun(const QString& name, const LiveChanges& changes) {
    playback_->change(changes);
    changeUnderWay_ = name;
}

void WorkspaceEditor::discardDraft() {
    edit("Discard", [this](Workspace& workspace) { workspace.experiment = running_; });
}

void WorkspaceEditor::restorePages() {
    editLayout("Restore the pages", [this](Layout& layout) {
        layout.isRearranged = false;
        layout = fitted(layout, false);
    });
}

void WorkspaceEditor::set(Workspace workspace, bool mayRefuse) {
    if (const auto labelled = relabelled(running_, workspace_.experiment, workspace.experiment);
        labelled && workspace.experiment != running_) {
        running_ = *labelled;
        playback_->edit([labels = running_](Run& run) { run.relabel(labels); });
    }
    const auto changes = liveChanges(running_, workspace.experiment, playback_->run());
    workspace.isDraft = !changes;
    try {
        if (changes && !changes->empty()) playback_->change(*changes);
    } catch (const InputError&) {
        if (mayRefuse) throw;
        workspace.isDraft = true;
    }
    if (!workspace.isDraft) running_ = workspace.experiment;
    if (workspace.chosenArm >= workspace.experiment.arms.size()) workspace.chosenArm.reset();
    workspace_ = std::move(workspace);
    emit changed();
}

// Only what the step changed goes back or forth: the run may have changed other settings since.
void WorkspaceEditor::replay(const Workspace& from, const Workspace& to) {
    Workspace workspace = workspace_;
    if (from.experiment != to.experiment) {
        workspace.experiment = merged(from.experiment, to.experiment, workspace.experiment);
        workspace.chosenArm = to.chosenArm;
    }
    if (from.layout != to.layout) {
        const bool suits = to.layout.madeFor == workspace.layout.madeFor;
        workspace.layout = suits ? to.layout : fitted(to.layout, false);
    }
    set(std::move(workspace));
}

// A run has changes of its own: those that its experiment schedules, and branches.
void WorkspaceEditor::followRun() {
    if (!playback_->showsAllEdits()) return;
    const QString name = std::exchange(changeUnderWay_, {});
    const Experiment present = playback_->run().asItStands();
    if (present == running_) return;
    const Experiment before = std::exchange(running_, present);
    edit(present.arms.size() > before.arms.size() ? "Branch" : name, [&](Workspace& workspace) {
        workspace.experiment =
            workspace.isDraft ? merged(before, workspace.experiment, present) : present;
    });
}

// Only the default pages leave out what has nothing to show.
void WorkspaceEditor::followPanels() {
    if (workspace_.layout.isLessons || workspace_.layout.isRearranged ||
        !idle_.update(playback_->run(), playback_->isResting()))
        return;
    editLayout({}, [this](Layout& layout) { layout = fitted(layout, false); });
}

void WorkspaceEditor::takeOpened() {
    idle_ = {};
    startHistory(fitted(workspace_.layout.isLessons ? Layout() : workspace_.layout, true));
}

void WorkspaceEditor::takeLesson(Layout layout) {
    layout.isLessons = true;
    layout.madeFor = RunType::of(playback_->run());
    startHistory(std::move(layout));
}

void WorkspaceEditor::takeRestarted(const QString& name) {
    if (workspace_.layout.isLessons) {
        takeOpened();
        return;
    }
    idle_.restart();
    workspace_.layout = fitted(workspace_.layout, false);
    Workspace before = workspace_;
    Workspace after = workspace_;
    after.experiment = running_ = playback_->run().asItStands();
    set(std::move(after));
    if (running_ != before.experiment)
        history_.push(new UndoStep(name, *this, std::move(before), false));
}

void WorkspaceEditor::startHistory(Layout layout) {
    running_ = playback_->run().asItStands();
    set({.experiment = running_, .layout = std::move(layout)});
    history_.clear();
}

Layout WorkspaceEditor::fitted(Layout layout, bool isAnotherExperiment) const {
    FigureSpec figure;
    try {
        figure = figureOf(playback_->run().experiment);
    } catch (const InputError& error) {
        messages_->notify(error.what());
    }
    layout.fitTo(playback_->run(), figure, idle_.names(), isAnotherExperiment);
    return layout;
}

}  // namespace tempera
