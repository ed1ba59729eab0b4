#pragma once

#include <QObject>

#include <filesystem>
#include <functional>
#include <set>
#include <stop_token>

#include "jobs/jobs.h"
#include "kinds/identity.h"
#include "lessons/glossary.h"
#include "workspace/document.h"
#include "workspace/messages.h"
#include "workspace/playback.h"
#include "workspace/run_history.h"
#include "workspace/scene_model.h"
#include "workspace/workspace_editor.h"

namespace tempera {

// A request to open a run.
struct Opening {
    std::function<Run(const std::stop_token&)> prepare;
    std::filesystem::path source;  // If it comes from a file.
    std::function<void()> then;    // Once it is in the window.
    Jobs::OnFailure onFailure;     // In place of Session::failed().

    static Opening of(const Experiment& experiment);
    static Opening ofSource(
        const std::string& source,
        std::optional<SourceKind> kind = {});  // A preset, or any file but data.
};

// The parts of a window that are no widgets, and the ways in which they all take another run. That
// is prepared in the background, and the present one goes on unless it succeeds.
class Session : public QObject {
    Q_OBJECT

    Jobs::Scope jobs_;  // First, so that all of them have been told to stop before it waits.

public:
    explicit Session(int threads);

    void open(const Opening& opening);  // Asks first, if much would be lost.
    void openUnasked(const Opening& opening);
    // Keeps the pace and the history, in which it is a step if the form had other settings.
    void restart(const QString& name, const Experiment& experiment, bool mustPlay = false);
    void applyDraft() { restart("Apply and restart", workspace().experiment); }
    void showLesson(Run run, double pace, Layout layout);  // At once, and paused.
    void compareWith(const std::filesystem::path& file, const std::string& label = {});
    // As a run that has no file yet, since the history may drop it.
    Opening reopening(const std::filesystem::path& kept);

    const Run& run() const { return playback.run(); }
    Scene scene() const { return sceneModel.scene(); }
    const Workspace& workspace() const { return editor.workspace(); }

    Messages messages;
    Playback playback;
    SceneModel sceneModel{playback};
    WorkspaceEditor editor{playback, messages};
    Document document{playback, messages};
    RunHistory history{playback, messages};
    std::vector<Term> glossary;  // Empty until it has been read.
    Jobs loading;                // Of whatever is being opened.

signals:
    void replaced();
    void glossaryRead();
    void failed(const tempera::Failure& failure);

private:
    void take(Run run, bool playing, double pace, bool keepsArm);
    void announceWarnings();
    void announceDivergence();

    std::set<std::size_t> announcedArms_;
    Jobs reading_;
};

}  // namespace tempera
