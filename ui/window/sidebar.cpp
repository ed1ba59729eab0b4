#include "window/sidebar.h"

#include <QBoxLayout>
#include <QRegularExpression>
#include "engine/kind.h"
#include "kinds/gibbs/targets/target_settings.h"

#include <numeric>

#include "data/sources.h"
#include "engine/experiment/experiment_file.h"
#include "panels/common/common.h"
#include "system/input_error.h"
#include "widgets/theme.h"

namespace tempera {
namespace {

// The pace has its slider.
bool belongsInSidebar(const Setting& setting) {
    return setting.key != "pace";
}

// Arms that nobody has named take the names of their methods, once these differ.
void nameArmsByMethod(Experiment& draft, const Setting& method) {
    static const QRegularExpression kCopyNumber(R"( \(\d+\)$)");
    std::vector<std::string> labels;
    for (const Arm& arm : draft.arms) {
        const Settings settings = draft.settingsOf(arm);
        labels.push_back(method.choice(settings.text(method.key))->label);
    }
    if (std::ranges::count(labels, labels.front()) == std::ssize(labels)) return;
    for (std::size_t arm = 0; arm < labels.size(); ++arm) {
        const std::string& name = draft.arms[arm].name;
        const std::string stem = qText(name).remove(kCopyNumber).toStdString();
        const bool isUnnamed = stem != name || stem == "main" ||
                               std::ranges::count(method.choices, stem, &Choice::label) > 0;
        if (isUnnamed && stem != labels[arm]) draft.rename(arm, draft.unusedName(labels[arm]));
    }
}

}  // namespace

void setOrErase(Experiment& experiment, std::optional<std::size_t> arm, const Setting& setting,
                const std::optional<Value>& value) {
    // One value takes the place of the swept ones.
    experiment.vary(setting.key, {});
    if (arm && !setting.shared && experiment.arms.size() > 1) {
        experiment.arms[*arm].overrides.erase(setting.key);
        if (value) experiment.setForArm(*arm, setting.key, *value);
        return;
    }
    experiment.base.erase(setting.key);
    if (value) experiment.set(setting.key, *value);
    for (Arm& each : experiment.arms) {
        each.overrides.erase(setting.key);
        if (value) each.overrides.erase(setting.replaces);
    }
}

Sidebar::Sidebar(Session& session)
    : session_(&session),
      title_(plainLabel({}, "headline", true)),
      description_(plainLabel({}, "muted", true)),
      data_(plainLabel({}, "muted", true)),
      editData_(new QPushButton),
      next_(new QPushButton),
      sweep_(plainLabel({}, "muted", true)),
      editSweep_(new QPushButton),
      arms_(new ArmList),
      armError_(plainLabel({}, "error", true)),
      form_(new SettingsForm(belongsInSidebar)),
      scroller_(new QScrollArea),
      notice_(new QWidget) {
    buildNotice();
    setFixedWidth(284);
    setEnabled(false);
    next_->setProperty("role", "link");
    next_->setObjectName("next-preset");
    next_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    next_->hide();
    editSweep_->setProperty("role", "link");
    editSweep_->setObjectName("edit-sweep");
    editSweep_->hide();
    editData_->setProperty("role", "link");
    editData_->setObjectName("edit-data");
    editData_->hide();
    armError_->hide();

    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(14, 6, 8, 10);
    column->setSpacing(3);
    for (QWidget* part :
         std::initializer_list<QWidget*>{title_, description_, data_, editData_, next_, arms_,
                                         armError_, sweep_, editSweep_, form_}) {
        column->addWidget(part);
    }
    column->addStretch();
    scroller_->setWidget(content);
    scroller_->setWidgetResizable(true);
    scroller_->setFocusPolicy(Qt::NoFocus);
    scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* outer = new QVBoxLayout(this);
    outer->setContentsMargins(0, 0, 0, 0);
    outer->addWidget(scroller_, 1);
    outer->addWidget(notice_);

    connect(next_, &QPushButton::clicked, this, &Sidebar::nextWanted);
    connect(editData_, &QPushButton::clicked, this, &Sidebar::dataWanted);
    connect(editSweep_, &QPushButton::clicked, this, &Sidebar::sweepWanted);
    connect(form_, &SettingsForm::edited, this, &Sidebar::edit);
    connect(arms_, &ArmList::addWanted, this, &Sidebar::addArm);
    connect(arms_, &ArmList::removeWanted, this, &Sidebar::removeArm);
    connect(arms_, &ArmList::renamed, this, [this](std::size_t arm, const QString& name) {
        editDraft([&](Experiment& draft) { draft.rename(arm, name.trimmed().toStdString()); });
    });
    connect(arms_, &ArmList::chosenChanged, this, [this] {
        followChosenArm();
        form_->clearErrors();
        refresh();
    });
    connect(&session, &Session::replaced, this, [this](bool another) {
        setEnabled(true);
        if (another) arms_->choose(std::nullopt);
        discardDraft();
    });
    connect(&session, &Session::updated, this, &Sidebar::followRun);
}

void Sidebar::buildNotice() {
    auto* apply = new QPushButton("Apply and restart");
    auto* discard = new QPushButton("Discard");
    apply->setProperty("role", "primary");
    apply->setObjectName("apply-draft");
    discard->setObjectName("discard-draft");
    connect(apply, &QPushButton::clicked, this, &Sidebar::restartWanted);
    connect(discard, &QPushButton::clicked, this, &Sidebar::discardDraft);

    auto* card = new QFrame;
    card->setProperty("role", "notice");
    auto* grid = new QGridLayout(card);
    grid->addWidget(plainLabel("These settings need a new run."), 0, 0, 1, 2);
    grid->addWidget(apply, 1, 0);
    grid->addWidget(discard, 1, 1);
    auto* margins = new QHBoxLayout(notice_);
    margins->setContentsMargins(10, 0, 4, 0);
    margins->addWidget(card);
    notice_->hide();
}

void Sidebar::followRun() {
    if (isDraft_ || !session_->hasRun()) return;
    Experiment present = session_->run().asItStands();
    if (present == shown_) return;
    shown_ = std::move(present);
    refresh();
}

void Sidebar::followChosenArm() {
    const auto arm = arms_->chosen();
    if (!arm) return;
    const Run& run = session_->run();
    const std::size_t cellsInArm = run.recording.arms.size() / run.asWritten().arms.size();
    session_->chooseArm(static_cast<int>(*arm * cellsInArm));
}

void Sidebar::refresh() {
    const Settings base = shown_.baseSettings();
    title_->setText(qText(base.text("title")));
    description_->setText(qText(base.text("description")));
    description_->setVisible(!description_->text().isEmpty());
    arms_->display(shown_);
    refreshData();
    std::vector<Settings> settings;
    QStringList swept;
    std::vector<std::string> sweptKeys;
    for (const GridAxis& axis : shown_.grid) {
        swept << qText(experimentSchema().at(axis.key).label + ": " + valuesAsText(axis.values));
        sweptKeys.push_back(axis.key);
    }
    sweep_->setText(swept.join('\n'));
    sweep_->setVisible(!swept.isEmpty());
    editSweep_->setText(swept.isEmpty() ? "Sweep settings and seeds…" : "Edit the sweep…");
    editSweep_->setVisible(base.text("kind") != "chains");
    for (const std::size_t arm : chosenArms()) {
        const Settings own = shown_.settingsOf(shown_.arms[arm]);
        if (shown_.grid.empty()) settings.push_back(own);
        // A swept choice, such as the method, brings the settings of each of its values into use.
        for (const GridAxis& axis : shown_.grid) {
            const bool isChoice = !experimentSchema().at(axis.key).choices.empty();
            for (const Value& value :
                 std::span(axis.values).first(isChoice ? axis.values.size() : 1))
                experimentSchema().assign(settings.emplace_back(own), axis.key, value);
        }
    }
    form_->display(std::move(settings), sweptKeys);
    notice_->setVisible(isDraft_);
}

void Sidebar::refreshData() {
    if (!session_->hasRun()) return;
    const Settings settings =
        shown_.settingsOf(shown_.arms[std::min(chosenArm(), shown_.arms.size() - 1)]);
    const bool isFile = isOwnFile(settings);
    const Scene scene = session_->scene();
    data_->setText(qText(sizeInWords(scene.arms()[scene.arm].data)));
    data_->setVisible(isFile && !isDraft_);
    editData_->setText(isFile ? "How the file is read…" : "Edit the patterns…");
    editData_->setVisible(isFile || isDrawn(settings));
}

std::vector<std::size_t> Sidebar::chosenArms() const {
    if (const auto arm = arms_->chosen()) return {*arm};
    std::vector<std::size_t> all(shown_.arms.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

void Sidebar::edit(const Setting& setting, const std::optional<Value>& value) {
    if (isDraft_ || !value || setting.takes == Takes::Restart || !shown_.grid.empty()) {
        editDraft([&](Experiment& draft) {
            const bool wasOfTopics = isTopicModel(draft.baseSettings());
            setOrErase(draft, arms_->chosen(), setting, value);
            if (setting.key.ends_with(".method")) nameArmsByMethod(draft, setting);
            // A sweep of a corpus is thousands of times as much as a round.
            if (isTopicModel(draft.baseSettings()) != wasOfTopics)
                draft.set("steps", wasOfTopics ? Step{100'000} : kUsualTopicSweeps);
        });
        return;
    }
    // An arm that a setting does not apply to is spared the mark on its curves.
    std::vector<std::size_t> arms = chosenArms();
    std::erase_if(arms, [&](std::size_t arm) {
        return !setting.appliesTo(shown_.settingsOf(shown_.arms[arm]));
    });
    try {
        session_->change(arms, {{setting.key, *value}});
        if (session_->run().recording.hasEnded() && setting.takes == Takes::Live)
            emit changedAfterEnd();
    } catch (const InputError& error) {
        form_->showError(setting.key, error.what());
    }
}

void Sidebar::editDraft(const std::function<void(Experiment&)>& apply) {
    if (!session_->hasRun()) return;
    try {
        apply(shown_);
        isDraft_ = isDraft_ || shown_ != session_->run().asItStands();
        armError_->hide();
    } catch (const InputError& error) {
        armError_->setText(error.what());
        armError_->show();
    }
    refresh();
}

void Sidebar::discardDraft() {
    isDraft_ = false;
    shown_ = session_->run().asItStands();
    armError_->hide();
    form_->clearErrors();
    refresh();
}

void Sidebar::addArm() {
    editDraft([this](Experiment& draft) {
        Arm copy = draft.arms[chosenArm()];
        copy.name = draft.unusedName(copy.name);
        draft.addArm(std::move(copy));
    });
    arms_->choose(shown_.arms.size() - 1);
}

void Sidebar::removeArm() {
    const auto arm = arms_->chosen();
    if (!arm || shown_.arms.size() < 2) return;
    arms_->choose(std::nullopt);
    editDraft(
        [&](Experiment& draft) { draft.arms.erase(draft.arms.begin() + static_cast<int>(*arm)); });
}

void Sidebar::suggestNext(const QString& title) {
    constexpr int kRoom = 232;
    next_->setText(asMenuText(
        next_->fontMetrics().elidedText("Next: " + title, Qt::ElideRight, kRoom) + " →"));
    next_->setVisible(!title.isEmpty());
}

bool Sidebar::showError(const QString& key, const QString& message) {
    if (!isDraft_ || !form_->showError(key.toStdString(), message)) return false;
    QTimer::singleShot(0, this, [this, key] {
        scroller_->ensureWidgetVisible(findChild<QWidget*>(key)->parentWidget());
    });
    return true;
}

}  // namespace tempera
