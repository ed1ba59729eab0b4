#include "window/panel_card.h"

#include <QBoxLayout>

#include <numeric>

#include "panels/gibbs/worker_timeline.h"
#include "panels/mcmc/trace_view.h"
#include "widgets/theme.h"

namespace tempera {

PanelCard::PanelCard(Session& session, const Panel& panel, Settings& view, bool maximised)
    : session_(&session),
      panel_(&panel),
      view_(&view),
      title_(plainLabel(panel.title, "title")),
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
        if (!setting.belongsToKindOf(session.scene().arms().front().settings)) continue;
        if (setting.type == SettingType::Choice) addChoiceOption(setting);
        if (setting.type == SettingType::Text && panel.offers) addOfferedOption(setting);
        if (setting.key == "variable") addVariableOption(setting);
        if (setting.key == "event") addEventButtons(setting);
    }
    if (panel.showsFilm && !session.run().grid) addFilmSpacingOption();
    QToolButton* maximise = maximised ? iconButton("restore", "Restore the page")
                                      : iconButton("maximise", "Maximise the panel");
    QToolButton* more = iconButton("more", "Panel menu");

    auto* header = new QHBoxLayout;
    header->setSpacing(0);
    header->addWidget(title_, 1);
    for (const Option& option : options_) header->addWidget(option.button);
    if (!panel.command.isEmpty()) header->addWidget(commandButton(panel.command));
    header->addWidget(maximise);
    header->addWidget(more);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 5, 8, 6);
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(plainLabel(panel.help, "help", true));
    column->addSpacing(5);
    column->addWidget(figure_, 1);

    connect(maximise, &QToolButton::clicked, this, &PanelCard::maximiseToggled);
    connect(more, &QToolButton::clicked, this,
            [this, more] { emit menuWanted(more->mapToGlobal(more->rect().bottomLeft())); });
    setContextMenuPolicy(Qt::CustomContextMenu);
    connect(this, &QWidget::customContextMenuRequested, this,
            [this](QPoint point) { emit menuWanted(mapToGlobal(point)); });
    connect(figure_, &FigureView::zoomed, this, [this](const Settings& ranges) {
        view_->merge(ranges);
        refresh();
    });
    connect(figure_, &FigureView::zoomReset, this, &PanelCard::resetZoom);
    connect(figure_, &FigureView::cellClicked, this, &PanelCard::toggleCell);
    connect(&player_, &QTimer::timeout, this, &PanelCard::playOn);
    refresh();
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

void PanelCard::addChoiceOption(const Setting& setting) {
    const auto chosen = [this, &setting] {
        return view_->has(setting.key) ? setting.choice(view_->text(setting.key))
                                       : &setting.choices.front();
    };
    QMenu* menu = addOption(setting, [chosen] { return qText(chosen()->label); });
    for (const Choice& choice : setting.choices) {
        QAction* action = menu->addAction(qText(choice.label), this, [this, &setting, &choice] {
            view_->set(setting.key, choice.value);
            resetZoom();
        });
        action->setCheckable(true);
        connect(menu, &QMenu::aboutToShow, action,
                [=, &choice] { action->setChecked(chosen() == &choice); });
    }
}

void PanelCard::addOfferedOption(const Setting& setting) {
    const auto offered = [this, &setting] {
        const Scene scene = session_->scene();
        return panel_->suits(scene) ? panel_->offers(scene, setting.key) : std::vector<Choice>();
    };
    const auto chosen = [this, &setting](const std::vector<Choice>& choices) {
        for (const Choice& choice : choices) {
            if (view_->has(setting.key) && view_->text(setting.key) == choice.value) return choice;
        }
        return choices.empty() ? Choice() : choices.front();
    };
    QMenu* menu = addOption(setting, [=] { return asMenuText(qText(chosen(offered()).label)); });
    connect(menu, &QMenu::aboutToShow, this, [=, this, &setting] {
        menu->clear();
        const std::vector<Choice> choices = offered();
        for (const Choice& choice : choices) {
            QAction* action =
                menu->addAction(asMenuText(qText(choice.label)), this, [this, &setting, choice] {
                    view_->set(setting.key, choice.value);
                    resetZoom();
                });
            action->setCheckable(true);
            action->setChecked(choice.value == chosen(choices).value);
        }
    });
}

void PanelCard::addVariableOption(const Setting& setting) {
    const auto names = [this]() -> const std::vector<std::string>& {
        return session_->scene().arms()[session_->scene().arm].data.variables;
    };
    const auto chosen = [this, names] {
        const auto count = static_cast<int>(names().size());
        if (count == 0) return std::string();
        return names()[Traced(session_->scene(), *view_).variable(*view_, count)];
    };
    QMenu* menu = addOption(setting, [this, chosen] {
        return asMenuText(fontMetrics().elidedText(qText(chosen()), Qt::ElideMiddle, 120));
    });
    connect(menu, &QMenu::aboutToShow, this, [=, this] {
        menu->clear();
        for (const std::string& name : names()) {
            QAction* action = menu->addAction(asMenuText(qText(name)), this, [this, name] {
                view_->set("variable", name);
                resetZoom();
            });
            action->setCheckable(true);
            action->setChecked(name == chosen());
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
    if (session_->isPlaying()) {
        session_->setPlaying(false);
        return;
    }
    const Scene scene = session_->scene();
    const EventRange range = eventRange(scene);
    const bool goesOn = scene.kind() == "async" && !scene.recording->isGrid() &&
                        scene.cursor == kLatest && !scene.arms()[scene.arm].hasEnded();
    const std::int64_t shown = view_->has("event") ? view_->integer("event") : range.last;
    const std::int64_t wanted =
        std::max(range.first, std::min(shown + direction, range.last + (goesOn ? 1 : 0)));
    view_->set("event", wanted);
    newestEvent_ = range.last;
    if (wanted > range.last && goesOn && session_->isResting()) session_->singleStep();
    refresh();
}

// Stepping ends when anything else moves the run or the timeline.
void PanelCard::followEvents() {
    const std::int64_t newest = eventRange(session_->scene()).last;
    const std::int64_t before = std::exchange(newestEvent_, newest);
    if (newest != before && view_->integer("event") != before + 1) view_->erase("event");
}

void PanelCard::addFilmSpacingOption() {
    const Setting& setting = experimentSchema().at("record.film_sweeps");
    QMenu* menu = addOption(setting, [this, &setting] {
        const ArmRecording& arm = session_->scene().arms()[session_->scene().arm];
        if (!arm.settings.has(setting.key)) return QString();
        return qCounted(arm.settingsAfter(arm.step).integer(setting.key), "sweep");
    });
    for (const std::int64_t sweeps : {1, 5, 20, 50, 100, 500, 2000, 10'000}) {
        menu->addAction(qCounted(sweeps, "sweep") + " apart", this, [this, &setting, sweeps] {
            std::vector<std::size_t> arms(session_->run().recording.arms.size());
            std::iota(arms.begin(), arms.end(), 0);
            session_->change(arms, {{setting.key, sweeps}});
        });
    }
}

void PanelCard::refresh() {
    if (view_->has("event")) followEvents();
    Figure figure = panel_->figure(session_->scene(), *view_);
    bool resized = title_->text() != figure.title;
    title_->setText(figure.title);
    figure_->display(std::move(figure));
    for (const Option& option : options_) {
        const QString text = option.text();
        resized |= option.button->text() != text;
        option.button->setText(text);
    }
    if (resized) fitOptions();
}

void PanelCard::resetZoom() {
    for (const char* key : {"x_min", "x_max", "y_min", "y_max"}) view_->erase(key);
    refresh();
}

void PanelCard::toggleCell(int value) {
    const std::string& key = panel_->clickSets;
    if (key.empty()) return;
    if (view_->has(key) && view_->integer(key) == value) {
        view_->erase(key);
    } else {
        view_->set(key, value);
    }
    if (!panel_->clickPlays.empty()) {
        constexpr int kFrameMilliseconds = 140;
        view_->set(panel_->clickPlays, 0);
        player_.start(kFrameMilliseconds);
    }
    refresh();
}

void PanelCard::playOn() {
    const std::string& key = panel_->clickPlays;
    const std::int64_t last = panel_->completed({}).integer(key);
    if (view_->has(key) && view_->integer(key) < last) {
        view_->set(key, view_->integer(key) + 1);
    } else {
        view_->erase(key);
        player_.stop();
    }
    refresh();
}

void PanelCard::resizeEvent(QResizeEvent* event) {
    QFrame::resizeEvent(event);
    fitOptions();
}

// Options that find no room beside the title remain in the panel's menu.
void PanelCard::fitOptions() {
    constexpr int kMarginsAndIcons = 84;
    int room = width() - kMarginsAndIcons - title_->sizeHint().width();
    Settings view = panel_->completed(*view_);
    view.set("kind", session_->scene().kind());
    for (const Option& option : options_) {
        const bool applies = option.setting->appliesTo(view);
        if (applies) room -= option.button->sizeHint().width();
        option.button->setVisible(applies && room >= 0);
    }
}

}  // namespace tempera
