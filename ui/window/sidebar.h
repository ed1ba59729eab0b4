#pragma once

#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

#include <optional>

#include "engine/experiment/presets.h"
#include "teaching/terms.h"
#include "widgets/settings_form.h"
#include "window/arm_list.h"
#include "window/commands.h"
#include "workspace/session.h"

namespace tempera {

// The story, arms and settings of the workspace's experiment.
class Sidebar : public QWidget {
    Q_OBJECT

public:
    Sidebar(Session& session, const Commands& commands);

    void suggestNext(const Preset& preset);  // One without a name is none.
    bool showError(const Failure& failure);  // False if the form has no place for it.
    void reveal(const std::string& key);

signals:
    void presetWanted(const std::string& name);

private:
    QWidget* buildDraftNotice();
    void refresh();
    void refreshForm();
    void edit(const Setting& setting, const std::optional<Value>& value, bool isNudge);
    void tellThatRunHasEnded();

    Session* session_;
    const Commands* commands_;
    QLabel* title_;
    TermLabel* description_;
    QLabel* data_;
    QPushButton* editData_;
    QPushButton* next_;
    QLabel* grid_;
    QPushButton* editGrid_;
    SettingsForm* form_;
    QScrollArea* scroller_;
    QWidget* draftNotice_;
    std::string nextPreset_;
    std::optional<Workspace> shown_;
};

}  // namespace tempera
