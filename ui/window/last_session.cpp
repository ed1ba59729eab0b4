#include "window/last_session.h"

#include <QSettings>

#include "engine/experiment/experiment_file.h"
#include "engine/experiment/presets.h"
#include "panels/common/text.h"
#include "system/files.h"
#include "system/input_error.h"
#include "system/paths.h"

namespace tempera {
namespace {

void restoreLayout(Session& session, const std::string& text, bool isRearranged) try {
    if (text.empty()) return;
    session.editor.editLayout({}, [&](Layout& layout) {
        layout.load(parseLayout(text), session.scene());
        layout.isRearranged = isRearranged;
    });
} catch (const InputError& error) {
    session.messages.notify(QString("The pages cannot be put as they were: ") + error.what());
}

}  // namespace

void saveLastSession(MainWindow& window) {
    const Session& session = window.session();
    QSettings left;
    left.setValue("window/geometry", window.presenter().geometry());
    if (!session.playback.hasRun()) return;
    left.remove("left");
    left.beginGroup("left");
    left.setValue("presenting", window.presenter().isPresenting());
    if (const LessonPlayer& player = window.player(); player.isOpen()) {
        left.setValue("lesson", qText(player.lesson().name));
        left.setValue("step", player.lesson().isClass ? 0 : static_cast<int>(player.index()));
        return;
    }
    if (session.document.path().empty()) {
        left.setValue("experiment", qText(toToml(session.run().asWritten())));
        left.setValue("kept", qText(asText(session.history.file())));
    } else {
        left.setValue("run", qText(asText(session.document.path())));
    }
    left.setValue("layout", qText(toToml(session.workspace().layout)));
    left.setValue("rearranged", session.workspace().layout.isRearranged);
}

void restoreLastSession(MainWindow& window) {
    Session& session = window.session();
    QSettings left;
    left.beginGroup("left");
    const auto text = [&](const char* key) { return left.value(key).toString().toStdString(); };
    const auto giveUp = [&session](const Failure& failure) {
        session.open(Opening::ofSource(kOpeningPreset));
        session.messages.notify("What was open last time cannot be opened: " + failure.message);
    };
    const auto reopen = [&](Opening opening) {
        opening.then = [&session, first = opening.then, layout = text("layout"),
                        isRearranged = left.value("rearranged").toBool()] {
            if (first) first();
            restoreLayout(session, layout, isRearranged);
        };
        opening.onFailure = giveUp;
        session.open(opening);
    };
    if (left.contains("lesson")) {
        window.player().open(text("lesson"), left.value("step").toUInt(), giveUp);
    } else if (left.contains("run")) {
        reopen(Opening::ofSource(text("run")));
    } else if (left.contains("experiment")) {
        // A finished run comes back from the history, for as long as that has it.
        Opening opening = session.reopening(asPath(text("kept")));
        opening.prepare = [kept = asPath(text("kept")), read = opening.prepare,
                           toml = text("experiment")](const std::stop_token& stop) {
            return isFile(kept) ? read(stop) : prepareRun(parseExperiment(toml), stop);
        };
        reopen(opening);
    } else {
        session.open(Opening::ofSource(kOpeningPreset));
    }
    window.presenter().setPresenting(left.value("presenting").toBool());
}

}  // namespace tempera
