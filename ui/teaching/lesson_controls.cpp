#include "teaching/lesson_controls.h"

#include <QBoxLayout>

#include "system/input_error.h"
#include "widgets/controls.h"

namespace tempera {

LessonControls::LessonControls(LessonPlayer& player, Session& session)
    : session_(&session), controls_(player.step().controls) {
    QBoxLayout* column = columnOf({plainLabel("CHANGE", "section")}, 4);
    setLayout(column);
    for (const Control& control : controls_) {
        Setting& setting = settings_.emplace_back(experimentSchema().at(control.key));
        if (control.arm) setting.label += " of " + session.run().experiment.arms[*control.arm].name;
        SettingRow* row = rows_.emplace_back(new SettingRow(setting));
        for (QLabel* label : row->findChildren<QLabel*>()) label->setWordWrap(true);
        column->addWidget(row);
        connect(row, &SettingRow::edited, this,
                [&player, control, row](const std::optional<Value>& value) {
                    try {
                        player.adjust(control, value);
                    } catch (const InputError& error) {
                        row->showError(error.what());
                    }
                });
    }
    connect(&session.sceneModel, &SceneModel::changed, this, &LessonControls::refresh);
    refresh();
}

void LessonControls::refresh() {
    Experiment present = session_->run().asItStands();
    if (present == shown_) return;
    shown_ = std::move(present);
    for (std::size_t index = 0; index < controls_.size(); ++index) {
        const Control& control = controls_[index];
        const std::vector<std::size_t> arms = armsUnder(control, session_->run());
        const std::size_t arm = arms.empty() ? 0 : arms.front();
        // The run of another step may be in place before this one's controls are gone.
        if (arm >= shown_.arms.size()) continue;
        rows_[index]->display(valueIn(shown_.settingsOf(shown_.arms[arm]), control.key),
                              "automatic");
    }
}

}  // namespace tempera
