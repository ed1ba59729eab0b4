#include "window/arm_list.h"

#include <QBoxLayout>

#include <algorithm>

#include "panels/common/arm_looks.h"
#include "panels/common/text.h"
#include "record/run_keys.h"
#include "system/input_error.h"
#include "widgets/controls.h"
#include "widgets/theme.h"

namespace tempera {

ArmList::ArmList(Session& session, const Commands& commands)
    : session_(&session), list_(new QListWidget) {
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    list_->setAccessibleName("Arms");
    list_->setToolTip(asToolTip(
        "Arms run side by side. Choose one to edit it alone; double-click to rename it."));
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->addItem(new QListWidgetItem(themedIcon("compare"), "All arms"));
    list_->setCurrentRow(0);

    QBoxLayout* header = rowOf({{plainLabel("ARMS, RUN SIDE BY SIDE", "section"), 1}}, 0);
    for (const auto& [command, icon] : {std::pair("Add arm", "add"), {"Remove arm", "remove"}}) {
        QAction* action = commands.named(command);
        action->setIcon(themedIcon(icon));
        QToolButton* button = iconButton(icon, action->iconText());
        button->setDefaultAction(action);
        header->addWidget(button, 0, Qt::AlignBottom);
    }
    header->insertWidget(1, buildColourButton(), 0, Qt::AlignBottom);
    setLayout(columnOf({header, list_}, 2));

    connect(list_, &QListWidget::currentRowChanged, this, &ArmList::choose);
    connect(list_, &QListWidget::itemChanged, this, &ArmList::rename);
    connect(&session.editor, &WorkspaceEditor::changed, this, &ArmList::refresh);
    connect(&session.sceneModel, &SceneModel::changed, this, [this] {
        const Scene scene = session_->scene();
        if (scene.recording->isGrid()) return;
        if (const auto looks = looksIn({scene.recording});
            std::exchange(shownLooks_, looks) != looks)
            refresh();
    });
}

QToolButton* ArmList::buildColourButton() {
    colour_ = iconButton("colour", "Colour of the chosen arm");
    auto* menu = new QMenu(colour_);
    for (int slot = -1; const Choice& choice : kColour.choices) {
        menu->addAction(slot < 0 ? QIcon() : armIcon({slot}), qText(choice.label), this,
                        [this, &choice] {
                            session_->editor.edit("Change a colour", [&](Workspace& workspace) {
                                workspace.experiment.setForArm(workspace.chosenArm.value_or(0),
                                                               kColour, choice.value);
                            });
                        });
        ++slot;
    }
    colour_->setMenu(menu);
    colour_->setPopupMode(QToolButton::InstantPopup);
    return colour_;
}

void ArmList::refresh() {
    const Workspace& workspace = session_->workspace();
    const Experiment& experiment = workspace.experiment;
    const QSignalBlocker quiet(list_);
    const int rows = static_cast<int>(experiment.arms.size()) + 1;
    while (list_->count() > rows) delete list_->takeItem(rows);
    std::vector<ArmIdentity> identities;
    for (const Arm& arm : experiment.arms) {
        const Settings settings = experiment.settingsOf(arm);
        identities.emplace_back(settings, settings[kColour]);
    }
    // Runs that are drawn beside this one take colours too.
    const bool isAsShown = !workspace.isDraft && std::ssize(shownLooks_) >= rows - 1;
    const std::vector<ArmLook> looks = isAsShown ? shownLooks_ : armLooks(identities);
    colour_->setEnabled(workspace.chosenArm || rows == 2);
    for (int row = 1; row < rows; ++row) {
        const Arm& arm = experiment.arms[row - 1];
        if (row == list_->count()) {
            auto* item = new QListWidgetItem(list_);
            item->setFlags(item->flags() | Qt::ItemIsEditable);
        }
        // In a grid the colours belong to groups.
        list_->item(row)->setIcon(experiment.grid.empty() ? armIcon(looks[row - 1]) : QIcon());
        list_->item(row)->setText(
            qText(rows == 2 ? shownName(arm.name, experiment.settingsOf(arm)) : arm.name));
    }
    list_->setCurrentRow(workspace.chosenArm ? static_cast<int>(*workspace.chosenArm) + 1 : 0);
    constexpr int kMostRows = 6;
    list_->setFixedHeight(std::min(rows, kMostRows) * 22 + 6);
}

// The panels follow the choice too.
void ArmList::choose(int row) {
    session_->editor.edit({}, [row](Workspace& workspace) {
        workspace.chosenArm = row > 0 ? std::optional<std::size_t>(row - 1) : std::nullopt;
    });
    const Run& run = session_->run();
    const auto cellsInArm = run.recording.arms.size() / run.asWritten().arms.size();
    session_->sceneModel.chooseArm((row - 1) * static_cast<int>(cellsInArm));
}

void ArmList::rename(const QListWidgetItem* item) {
    try {
        session_->editor.edit("Rename an arm", [&](Workspace& workspace) {
            workspace.experiment.rename(list_->row(item) - 1, item->text().trimmed().toStdString());
        });
    } catch (const InputError& error) {
        session_->messages.alarm(error.what());
    }
    refresh();
}

}  // namespace tempera
