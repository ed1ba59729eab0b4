#include "window/last_session.h"

#include <QSettings>

#include "engine/experiment/experiment_file.h"
#include "engine/experiment/presets.h"
#include "panels/common/common.h"
#include "system/input_error.h"

namespace tempera {

Reopener::Reopener(Session& session, RunFiles& files, LessonPlayer& player, Dashboard& dashboard,
                   Presenter& presenter)
    : session_(&session),
      files_(&files),
      player_(&player),
      dashboard_(&dashboard),
      presenter_(&presenter) {}

void Reopener::remember() const {
    QSettings left;
    left.setValue("window/geometry", presenter_->geometry());
    if (!session_->hasRun()) return;
    left.remove("left");
    left.beginGroup("left");
    left.setValue("presenting", presenter_->isPresenting());
    if (player_->isOpen()) {
        left.setValue("lesson", qText(player_->lesson().name));
        left.setValue("step", static_cast<int>(player_->index()));
        return;
    }
    if (files_->path().empty()) {
        left.setValue("experiment", qText(toToml(session_->run().asWritten())));
    } else {
        left.setValue("run", qText(files_->path().string()));
    }
    left.setValue("layout", qText(toToml(dashboard_->arrangement())));
    left.setValue("rearranged", dashboard_->isRearranged());
}

void Reopener::reopen() {
    QSettings left;
    left.beginGroup("left");
    const auto text = [&](const char* key) { return left.value(key).toString().toStdString(); };
    if (left.contains("lesson")) {
        player_->open(text("lesson"), left.value("step").toUInt());
    } else if (left.contains("run")) {
        files_->open(text("run"));
    } else if (left.contains("experiment")) {
        session_->open([toml = text("experiment")](const std::stop_token& stop) {
            return prepareRun(parseExperiment(toml), stop);
        });
    } else {
        files_->open(kOpeningPreset);
        return;
    }
    presenter_->setPresenting(left.value("presenting").toBool());

    // It listens until the first run has come, or failed to.
    auto* waiting = new QObject(this);
    connect(session_, &Session::replaced, waiting,
            [this, waiting, layout = text("layout"), own = left.value("rearranged").toBool()] {
                session_->disconnect(waiting);
                arrangeAsLeft(layout, own);
            });
    connect(session_, &Session::failed, waiting, [this, waiting](const QString& message) {
        session_->disconnect(waiting);
        files_->open(kOpeningPreset);
        emit session_->warned("What was open last time cannot be opened: " + message);
    });
}

void Reopener::arrangeAsLeft(const std::string& text, bool rearranged) {
    if (text.empty()) return;
    try {
        dashboard_->arrange(parseLayout(text), rearranged);
    } catch (const InputError& error) {
        emit session_->warned(QString("The pages cannot be put as they were: ") + error.what());
    }
}

}  // namespace tempera
