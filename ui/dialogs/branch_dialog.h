#pragma once

#include <QDialog>
#include <QLineEdit>

#include "widgets/settings_form.h"
#include "workspace/session.h"

namespace tempera {

// "What if we had changed this here?" Adds an arm that leaves the chosen one at the cursor.
class BranchDialog : public QDialog {
public:
    BranchDialog(Session& session, QWidget* parent);

    void accept() override;

private:
    Session* session_;
    std::size_t parentArm_;
    Change change_;
    Settings settings_;
    QLineEdit* name_;
    SettingsForm* form_;
    QLabel* error_;
};

}  // namespace tempera
