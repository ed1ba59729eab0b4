#include "dialogs/branch_dialog.h"

#include "panels/common/text.h"
#include "system/input_error.h"
#include "widgets/controls.h"

namespace tempera {

BranchDialog::BranchDialog(Session& session, QWidget* parent)
    : QDialog(parent),
      session_(&session),
      parentArm_(
          std::min<std::size_t>(session.scene().arm, session.run().recording.arms.size() - 1)),
      name_(new QLineEdit),
      form_(new SettingsForm([](const Setting& setting) { return setting.takes == Takes::Live; })),
      error_(plainLabel({}, "error", true)) {
    const ArmRecording& trunk = session.run().recording.arms[parentArm_];
    change_.step = std::min(session.scene().cursor, trunk.step);
    settings_ = trunk.settingsAfter(change_.step - 1);
    // A branch from the very end needs somewhere to go.
    if (change_.step == trunk.lastStep()) change_.settings.set(kSteps, 2 * change_.step);

    // A run that was still loading can take the place of this one.
    connect(&session, &Session::replaced, this, &BranchDialog::reject);
    name_->setAccessibleName("Name of the branch");
    name_->setText(qText(session.run().experiment.unusedName("What if")));
    connect(name_, &QLineEdit::returnPressed, this, &BranchDialog::accept);
    form_->display({settings_});
    connect(form_, &SettingsForm::edited, this,
            [this](const Setting& setting, const std::optional<Value>& value) {
                if (!value) return;
                change_.settings.set(setting.key, *value);
                settings_.set(setting.key, *value);
                form_->display({settings_});
            });

    QLabel* heading = plainLabel(qText(fmt::format("Branch from {} at {}", trunk.name,
                                                   stepInWords(trunk.settings, change_.step))),
                                 "headline", true);
    QLabel* help = plainLabel(
        "A new arm repeats this one exactly up to there, and goes on with the settings "
        "below. The timeline and the arm selector choose the place.",
        "muted", true);
    QPushButton* start = textButton("Start the branch", [this] { accept(); }, true);
    setUpDialog(this, "Branch",
                columnOf({heading,
                          help,
                          rowOf({{plainLabel("Name"), 1}, {name_, 2}}),
                          {scrollArea(form_), 1},
                          error_,
                          dialogButtons(this, start)},
                         -1, kDialogMargins));
    resize(380, 560);
}

void BranchDialog::accept() {
    try {
        session_->playback.branch(parentArm_, name_->text().trimmed().toStdString(), change_);
        QDialog::accept();
    } catch (const InputError& error) {
        if (!form_->showError(error.key(), error.what())) error_->setText(asSentence(error.what()));
    }
}

}  // namespace tempera
