#include "window/sidebar.h"

#include <span>

#include "data/sources.h"
#include "engine/experiment/experiment_file.h"
#include "panels/common/text.h"
#include "record/run_keys.h"
#include "system/input_error.h"
#include "widgets/controls.h"
#include "window/data_actions.h"
#include "window/welcome.h"

namespace tempera {
namespace {

// The pace has its slider, and the colour its button.
bool belongsInSidebar(const Setting& setting) {
    return setting.key != kPace.key && setting.key != kColour.key;
}

}  // namespace

Sidebar::Sidebar(Session& session, const Commands& commands)
    : session_(&session),
      commands_(&commands),
      title_(plainLabel({}, "headline", true)),
      description_(new TermLabel(session, "muted")),
      data_(plainLabel({}, "muted", true)),
      editData_(linkButton("edit-data")),
      next_(linkButton("next-preset")),
      grid_(plainLabel({}, "muted", true)),
      editGrid_(linkButton("edit-sweep")),
      form_(new SettingsForm(belongsInSidebar)),
      scroller_(scrollArea()),
      draftNotice_(buildDraftNotice()) {
    setFixedWidth(284);
    scroller_->setEnabled(false);
    next_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    for (QPushButton* link : {editData_, next_, editGrid_}) link->hide();
    auto* content = new QWidget;
    content->setLayout(columnOf({title_, description_, data_, editData_, next_,
                                 new ArmList(session, commands), grid_, editGrid_, form_, kGap},
                                3, {14, 6, 8, 10}));
    scroller_->setWidget(content);
    setLayout(columnOf({{scroller_, 1}, draftNotice_, welcomeCard(commands)}));

    connect(next_, &QPushButton::clicked, this, [this] { emit presetWanted(nextPreset_); });
    connect(editData_, &QPushButton::clicked, commands.named("Data"), &QAction::trigger);
    for (QLabel* label : form_->findChildren<QLabel*>()) {
        if (label->buddy()) new TermLinks(session, label);
    }
    connect(editGrid_, &QPushButton::clicked, commands.named("Sweep"), &QAction::trigger);
    connect(form_, &SettingsForm::edited, this, &Sidebar::edit);
    connect(&session.editor, &WorkspaceEditor::changed, this, &Sidebar::refresh);
    connect(&session, &Session::replaced, this, [this] {
        shown_.reset();
        refresh();
    });
}

QWidget* Sidebar::buildDraftNotice() {
    QPushButton* apply = textButton("Apply and restart", [this] { session_->applyDraft(); }, true);
    QPushButton* discard = textButton("Discard", [this] { session_->editor.discardDraft(); });
    apply->setObjectName("apply-draft");
    discard->setObjectName("discard-draft");

    auto* card = new QFrame;
    card->setProperty("role", "notice");
    auto* grid = new QGridLayout(card);
    grid->addWidget(plainLabel("These settings need a new run."), 0, 0, 1, 2);
    grid->addWidget(apply, 1, 0);
    grid->addWidget(discard, 1, 1);
    auto* notice = new QWidget;
    notice->setLayout(rowOf({card}, -1, {10, 0, 4, 0}));
    notice->hide();
    return notice;
}

void Sidebar::refresh() {
    const Workspace& now = session_->workspace();
    // A refused entry stays until the form turns to another run or arm, or the draft ends.
    const bool startsAfresh =
        !shown_ || shown_->chosenArm != now.chosenArm || (shown_->isDraft && !now.isDraft);
    if (!startsAfresh && shown_->experiment == now.experiment) return;
    shown_ = now;
    if (startsAfresh) form_->clearErrors();
    scroller_->setEnabled(true);

    const Settings settings = now.chosenSettings();
    title_->setText(qText(settings[kTitle]));
    description_->setWords(qText(settings[kDescription]));
    description_->setVisible(!description_->text().isEmpty());
    data_->setText(qText(sizeInWords(session_->sceneModel.arm().data)));
    data_->setVisible(isOwnFile(settings) && !now.isDraft);
    editData_->setText(isOwnFile(settings) ? "How the file is read…" : "Edit the patterns…");
    editData_->setVisible(hasOwnData(*session_));
    QStringList swept;
    for (const GridAxis& axis : now.experiment.grid)
        swept << qText(experimentSchema().at(axis.key).label + ": " + valuesAsText(axis.values));
    grid_->setText(swept.join('\n'));
    grid_->setVisible(!swept.isEmpty());
    editGrid_->setText(swept.isEmpty() ? "Try many settings and seeds…" : "Edit the values tried…");
    editGrid_->setVisible(kindOf(settings).hasSampler);
    draftNotice_->setVisible(now.isDraft);
    refreshForm();
}

void Sidebar::refreshForm() {
    const Experiment& experiment = shown_->experiment;
    std::vector<Settings> settings;
    std::vector<std::string> sweptKeys;
    for (const std::size_t arm : shown_->chosenArms()) {
        const Settings own = experiment.settingsOf(experiment.arms[arm]);
        if (experiment.grid.empty()) settings.push_back(own);
        // A swept choice, such as the method, brings the settings of each of its values into use.
        for (const GridAxis& axis : experiment.grid) {
            sweptKeys.push_back(axis.key);
            const bool isChoice = !experimentSchema().at(axis.key).choices.empty();
            for (const Value& value :
                 std::span(axis.values).first(isChoice ? axis.values.size() : 1))
                experimentSchema().assign(settings.emplace_back(own), axis.key, value);
        }
    }
    form_->display(std::move(settings), sweptKeys);
}

void Sidebar::edit(const Setting& setting, const std::optional<Value>& value, bool isNudge) try {
    const Workspace& now = session_->workspace();
    const std::string ofArm =
        now.chosenArm ? " of " + now.experiment.arms[*now.chosenArm].name : "";
    session_->editor.edit(
        qText("Change " + setting.label + ofArm),
        [&](Workspace& workspace) { workspace.set(setting, value); }, isNudge);
    refreshForm();
    if (!now.isDraft && setting.takes == Takes::Live && session_->run().recording.hasEnded())
        tellThatRunHasEnded();
} catch (const InputError& error) {
    form_->showError(setting.key, error.what());
}

void Sidebar::tellThatRunHasEnded() {
    std::vector<Remedy> remedies;
    if (QAction* extend = commands_->named("Extend"); extend->isEnabled())
        remedies.push_back({"Extend the run", [extend] { extend->trigger(); }});
    remedies.push_back({"Restart with it", [this] { session_->applyDraft(); }});
    session_->messages.notify("The run has ended, so this change has no step to act on yet.",
                              remedies);
}

void Sidebar::suggestNext(const Preset& preset) {
    constexpr int kRoom = 232;
    const QString text = "Next: " + qText(preset.title);
    next_->setText(asMenuText(next_->fontMetrics().elidedText(text, Qt::ElideRight, kRoom) + " →"));
    next_->setVisible(!preset.name.empty());
    nextPreset_ = preset.name;
}

bool Sidebar::showError(const Failure& failure) {
    if (!isVisible() || !session_->workspace().isDraft ||
        !form_->showError(failure.key.toStdString(), failure.message))
        return false;
    reveal(failure.key.toStdString());
    return true;
}

void Sidebar::reveal(const std::string& key) {
    SettingRow* row = form_->reveal(key);
    if (!row) return;
    QTimer::singleShot(0, row, [this, row] {
        scroller_->ensureWidgetVisible(row);
        row->findChild<QWidget*>(qText(row->setting().key))->setFocus();
    });
}

}  // namespace tempera
