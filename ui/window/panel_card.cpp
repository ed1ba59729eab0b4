#include "window/panel_card.h"

#include <QBoxLayout>

#include <algorithm>
#include <utility>

#include "figure/markup.h"
#include "kinds/rbm/recorders/film.h"
#include "panels/gibbs/worker_timeline.h"
#include "panels/mcmc/trace_view.h"
#include "widgets/controls.h"

namespace tempera {
namespace {

void eraseZoom(Settings& view) {
    for (const AxisKeys* axis : {&kXAxisKeys, &kYAxisKeys}) {
        view.erase(axis->least);
        view.erase(axis->most);
    }
}

}  // namespace

PanelCard::PanelCard(Session& session, const Panel& panel)
    : session_(&session),
      panel_(&panel),
      title_(plainLabel(panel.title, "title", true)),
      help_(new TermLabel(session, "help")),
      figure_(new FigureView) {
    setProperty("role", "card");
    setObjectName(qText(panel.name));
    setAccessibleName(panel.title);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(figure_);
    figure_->setAccessibleName(panel.title + " figure");
    figure_->setAccessibleDescription(panel.help);

    for (const Setting& setting : panel.options) {
        if (!panel.offersOption(session.scene(), setting)) continue;
        if (setting.type == SettingType::Choice || setting.key == kVariableOption.key ||
            (setting.type == SettingType::Text && panel.offers))
            addChoices(setting);
        if (setting.key == kEventOption.key) addEventButtons(setting);
    }
    if (panel.showsFilm && !session.run().grid) addFilmSpacingOption();
    QToolButton* maximise = session.workspace().layout.isMaximised
                                ? iconButton("restore", "Restore the page")
                                : iconButton("maximise", "Maximise the panel");
    QToolButton* more = iconButton("more", "Panel menu");

    QBoxLayout* header = rowOf({{title_, 1}}, 0);
    for (const Option& option : options_) header->addWidget(option.button);
    if (!panel.command.isEmpty()) header->addWidget(command_ = commandButton(panel.command));
    QLayout* help = columnOf({help_}, 0, {0, 0, 0, 5});
    setLayout(
        columnOf({rowOf({{header, 1}, maximise, more}), help, {figure_, 1}}, 0, {12, 5, 8, 6}));

    connect(maximise, &QToolButton::clicked, this, &PanelCard::maximiseToggled);
    connect(more, &QToolButton::clicked, this,
            [this, more] { emit menuWanted(more->mapToGlobal(more->rect().bottomLeft())); });
    setContextMenuPolicy(Qt::CustomContextMenu);
    connect(this, &QWidget::customContextMenuRequested, this,
            [this](QPoint point) { emit menuWanted(mapToGlobal(point)); });
    connect(figure_, &FigureView::zoomed, this, [this](const Settings& ranges, bool byWheel) {
        editView("Zoom", [&](Settings& view) { view.merge(ranges); }, byWheel);
    });
    connect(figure_, &FigureView::zoomReset, this, &PanelCard::resetZoom);
    connect(figure_, &FigureView::cellClicked, this, &PanelCard::toggleCell);
    connect(figure_, &FigureView::handleMoved, this, &PanelCard::moveHandle);
    connect(&animation_, &QTimer::timeout, this, &PanelCard::animate);
    refresh();
}

void PanelCard::editView(const QString& action, const std::function<void(Settings&)>& change,
                         bool isNudge) {
    Settings edited = view();
    change(edited);
    if (edited == view()) return;
    session_->editor.editLayout(
        action.isEmpty() ? action : action + " in " + panel_->title,
        [&](Layout& layout) { layout.views[panel_->name] = edited; }, isNudge);
}

QToolButton* PanelCard::commandButton(const QString& name) {
    auto* button = new QToolButton(this);
    button->setAccessibleName(name);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    // The card has no window yet.
    QTimer::singleShot(0, button, [button, name] {
        button->setDefaultAction(button->window()->findChild<QAction*>(name));
    });
    return button;
}

QMenu* PanelCard::addOption(const Setting& setting, std::function<QString()> text) {
    auto* button = new QToolButton(this);
    auto* menu = new QMenu(qText(setting.label), this);
    button->setProperty("role", "option");
    button->setAccessibleName(menu->title());
    button->setToolTip(asToolTip(qText(setting.help)));
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(menu);
    options_.push_back({&setting, button, std::move(text)});
    menus_ << menu;
    return menu;
}

std::vector<Choice> PanelCard::choicesOf(const Setting& setting) const {
    if (setting.type == SettingType::Choice) return setting.choices;
    const Scene scene = session_->scene();
    if (!panel_->suits(scene)) return {};
    if (setting.key != kVariableOption.key) return panel_->offers(scene, setting.key);
    std::vector<Choice> variables;
    for (const std::string& name : session_->sceneModel.arm().data.variables)
        variables.push_back({name, name});
    return variables;
}

Choice PanelCard::chosenOf(const Setting& setting) const {
    const Settings now = view();
    const std::vector<std::string>& names = session_->sceneModel.arm().data.variables;
    if (setting.key == kVariableOption.key && !names.empty()) {
        const auto count = static_cast<int>(names.size());
        const std::string& name = names[Traced(session_->scene(), now).variable(now, count)];
        return {name, fontMetrics().elidedText(qText(name), Qt::ElideMiddle, 120).toStdString()};
    }
    const std::vector<Choice> choices = choicesOf(setting);
    for (const Choice& choice : choices) {
        if (valueIn(now, setting.key) == Value(choice.value)) return choice;
    }
    return choices.empty() ? Choice() : choices.front();
}

void PanelCard::addChoices(const Setting& setting) {
    QMenu* menu = addOption(setting, [this, &setting] {
        const std::string chosen = chosenOf(setting).label;
        return asMenuText(qText(chosen == "Automatic" ? setting.label : chosen));
    });
    connect(menu, &QMenu::aboutToShow, this, [this, menu, &setting] {
        menu->clear();
        const std::string chosen = chosenOf(setting).value;
        for (const Choice& choice : choicesOf(setting)) {
            const auto choose = [this, &setting, choice] {
                editView(qText("Change " + setting.label), [&](Settings& view) {
                    view.set(setting.key, choice.value);
                    eraseZoom(view);
                });
            };
            QAction* action = menu->addAction(asMenuText(qText(choice.label)), this, choose);
            action->setCheckable(true);
            action->setChecked(choice.value == chosen);
        }
    });
}

void PanelCard::addEventButtons(const Setting& setting) {
    QMenu* menu = menus_.emplaceBack(new QMenu(qText(setting.label), this));
    for (const int direction : {-1, 1}) {
        const QString name = direction < 0 ? "Previous event" : "Next event";
        const QKeySequence keys(direction < 0 ? "Shift+Left" : "Shift+Right");
        const auto step = [this, direction] { stepEvent(direction); };
        addAction(menu->addAction(name, keys, this, step));
        QToolButton* button = iconButton(direction < 0 ? "previous" : "next", name);
        button->setParent(this);
        button->setAutoRepeat(true);
        connect(button, &QToolButton::clicked, this, step);
        options_.push_back({&setting, button, [] { return QString(); }});
    }
}

// Past the newest event, the run takes a step and its first event is shown.
void PanelCard::stepEvent(int direction) {
    if (session_->playback.isPlaying()) {
        session_->playback.setPlaying(false);
        return;
    }
    const Scene scene = session_->scene();
    const EventRange range = eventRange(scene);
    const bool goesOn = range.growsWithEachStep && !scene.recording->isGrid() &&
                        scene.cursor == kLatest && !scene.arms()[scene.arm].hasEnded();
    const std::int64_t shown = view().find(kEventOption).value_or(range.last);
    const std::int64_t wanted =
        std::max(range.first, std::min(shown + direction, range.last + (goesOn ? 1 : 0)));
    newestEvent_ = range.last;
    editView({}, [wanted](Settings& view) { view.set(kEventOption, wanted); });
    if (wanted > range.last && goesOn && session_->playback.isResting())
        session_->playback.singleStep();
}

// Stepping ends when anything else moves the run or the timeline.
void PanelCard::followEvents() {
    const std::int64_t newest = eventRange(session_->scene()).last;
    const std::int64_t before = std::exchange(newestEvent_, newest);
    if (newest != before && view()[kEventOption] != before + 1)
        editView({}, [](Settings& view) { view.erase(kEventOption); });
}

void PanelCard::addFilmSpacingOption() {
    const Setting& setting = experimentSchema().at(kFilmSweeps);
    QMenu* menu = addOption(setting, [this, &setting] {
        const ArmRecording& arm = session_->sceneModel.arm();
        if (!arm.settings.has(setting.key)) return QString();
        return qCounted(std::get<std::int64_t>(arm.settingsAfter(arm.step).at(setting.key)),
                        "sweep");
    });
    for (const std::int64_t sweeps : {1, 5, 20, 50, 100, 500, 2000, 10'000}) {
        menu->addAction(qCounted(sweeps, "sweep") + " apart", this, [this, &setting, sweeps] {
            session_->editor.edit(qText("Change " + setting.label), [&](Workspace& workspace) {
                for (Arm& arm : workspace.experiment.arms) arm.overrides.set(setting.key, sweeps);
            });
        });
    }
}

void PanelCard::refresh() {
    if (view().has(kEventOption)) followEvents();
    Settings drawn = view();
    if (animation_.isActive()) drawn.set(panel_->clickPlays, animationFrame_);
    Figure figure = panel_->figure(session_->scene(), drawn);
    bool resized = title_->text() != plainText(figure.title);
    title_->setText(plainText(figure.title));
    const QString help = figure.help.isEmpty() ? panel_->help : figure.help;
    help_->setWords(session_->sceneModel.isCaptioned() ? help : QString());
    figure.note = withLabels(figure.note);
    figure_->display(std::move(figure));
    for (const Option& option : options_) {
        const QString text = option.text();
        resized |= option.button->text() != text;
        option.button->setText(text);
    }
    if (resized) fitOptions();
}

void PanelCard::resetZoom() {
    editView("Reset the zoom", eraseZoom);
}

void PanelCard::toggleCell(int value) {
    const std::string& key = panel_->clickSets;
    if (key.empty()) return;
    constexpr int kFrameMilliseconds = 140;
    animationFrame_ = 0;
    if (!panel_->clickPlays.empty()) animation_.start(kFrameMilliseconds);
    editView("Click", [&](Settings& view) {
        valueIn(view, key) == Value(value) ? view.erase(key) : view.set(key, value);
    });
}

void PanelCard::moveHandle(int handle, QPointF to) try {
    const ListKey& key = *panel_->dragSets;
    const auto allowed = [&](double value) {
        return std::clamp(std::round(10 * value) / 10, key.least, key.most);
    };
    session_->editor.edit(qText("Change " + key.label), [&](Workspace& workspace) {
        Experiment& experiment = workspace.experiment;
        for (std::size_t arm = 0; arm < experiment.arms.size(); ++arm) {
            std::vector<double> places = experiment.settingsOf(experiment.arms[arm])[key];
            if (2 * handle >= std::ssize(places)) continue;
            places[2 * handle] = allowed(to.x());
            places[2 * handle + 1] = allowed(to.y());
            experiment.setForArm(arm, key, places);
        }
    });
} catch (const InputError& error) {
    session_->messages.alarm(error.what());
}

void PanelCard::animate() {
    if (Value(++animationFrame_) > panel_->completed({}).at(panel_->clickPlays)) animation_.stop();
    refresh();
}

void PanelCard::resizeEvent(QResizeEvent* event) {
    QFrame::resizeEvent(event);
    fitOptions();
}

// Options that find no room beside the title remain in the panel's menu.
void PanelCard::fitOptions() {
    constexpr int kMarginsAndIcons = 84;
    int room =
        width() - kMarginsAndIcons - title_->fontMetrics().horizontalAdvance(title_->text()) - 4;
    if (command_) {
        constexpr int kCommandWidth = 110;
        command_->setToolButtonStyle(room < kCommandWidth ? Qt::ToolButtonIconOnly
                                                          : Qt::ToolButtonTextBesideIcon);
        room -= kCommandWidth;
    }
    // The film's spacing is a setting of the arm, and the other options are of the view.
    Settings full = session_->sceneModel.arm().settings;
    full.merge(panel_->completed(view()));
    for (const Option& option : options_) {
        const bool applies = option.setting->appliesTo(full);
        if (applies) room -= option.button->sizeHint().width();
        option.button->setVisible(applies && room >= 0);
    }
}

}  // namespace tempera
