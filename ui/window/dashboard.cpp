#include "window/dashboard.h"

#include <QApplication>

#include "export/figure_spec.h"
#include "panels/common/common.h"
#include "system/input_error.h"
#include "widgets/theme.h"

namespace tempera {
namespace {

// A cell's keys go without their tables, as the selector has little room.
QString shortName(const ArmRecording& arm) {
    QString name = qText(arm.name);
    if (!arm.cell) return name;
    for (const auto& [key, value] : arm.cell->values)
        name.replace(qText(key + '='), qText(key.substr(key.find('.') + 1) + ' '));
    return name;
}

}  // namespace

Dashboard::Dashboard(Session& session)
    : session_(&session),
      header_(new QWidget),
      tabs_(new QTabBar),
      arms_(new QComboBox),
      grid_(new QGridLayout),
      placeholder_(plainLabel({}, "muted")),
      pagesMenu_(new QMenu("&Go to page", this)),
      panelMenu_(new QMenu("&Panel", this)),
      addMenu_(new QMenu("&Add a panel", this)),
      moveMenu_(new QMenu("Move to pa&ge", this)) {
    tabs_->setAccessibleName("Pages");
    tabs_->setExpanding(false);
    arms_->setAccessibleName("Arm that the panels follow");
    arms_->setToolTip("Panels that show one arm show this one.");
    arms_->setMinimumContentsLength(11);
    arms_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    arms_->hide();
    QToolButton* add = iconButton("add", "Add a panel");
    add->setMenu(addMenu_);
    add->setPopupMode(QToolButton::InstantPopup);
    placeholder_->setAlignment(Qt::AlignCenter);

    auto* header = new QHBoxLayout(header_);
    header->setContentsMargins(0, 0, 0, 0);
    header->addWidget(tabs_, 1);
    header->addWidget(arms_);
    header->addWidget(add);
    grid_->setSpacing(8);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(6);
    column->addWidget(header_);
    column->addLayout(grid_, 1);
    column->addWidget(placeholder_, 1);

    buildPanelMenu();
    connect(tabs_, &QTabBar::currentChanged, this, [this] {
        maximised_.reset();
        rebuildCards();
    });
    connect(arms_, &QComboBox::activated, &session, &Session::chooseArm);
    connect(&session, &Session::replaced, this, &Dashboard::takeRun);
    connect(&session, &Session::updated, this, &Dashboard::refresh);
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*old*/, QWidget* focused) {
        for (int card = 0; card < cards_.size(); ++card) {
            if (cards_[card]->isAncestorOf(focused)) makeCurrent(card);
        }
    });
}

Dashboard::~Dashboard() {
    // The focus still moves while the children are deleted, which is after the members.
    disconnect(qApp, nullptr, this, nullptr);
}

void Dashboard::buildPanelMenu() {
    const auto add = [this](const QString& text, const char* keys,
                            const std::function<void()>& act) {
        panelMenu_->addAction(text, QKeySequence(keys), this, [this, act] {
            if (currentCard()) act();
        });
    };
    add("&Maximise or restore", "Ctrl+M", [this] { toggleMaximised(); });
    add("Reset the &zoom", "Ctrl+0", [this] { currentCard()->resetZoom(); });
    add("Move &earlier", "Alt+Left", [this] { shiftCurrent(-1); });
    add("Move &later", "Alt+Right", [this] { shiftCurrent(1); });
    panelMenu_->addMenu(moveMenu_);
    add("&Close", "Ctrl+W", [this] { closeCurrent(); });
    panelMenu_->addSeparator();
    add("Go to the &next panel", "F6",
        [this] { cards_[(current_ + 1) % cards_.size()]->setFocus(); });
    panelMenu_->addMenu(addMenu_);
    panelMenu_->addAction("&Restore the pages", QKeySequence("Ctrl+Shift+0"), this, [this] {
        rearranged_ = false;
        if (session_->hasRun()) takeRun(false);
    });
    panelMenu_->addSeparator();
    connect(panelMenu_, &QMenu::aboutToShow, this, &Dashboard::fillPanelMenu);
}

void Dashboard::fillPanelMenu() {
    for (QAction* action : std::exchange(optionActions_, {})) panelMenu_->removeAction(action);
    moveMenu_->clear();
    if (!currentCard()) return;
    for (QMenu* menu : currentCard()->optionMenus()) optionActions_ << panelMenu_->addMenu(menu);
    for (int index = 0; index < std::ssize(pages_); ++index) {
        const Page& target = pages_[index];
        moveMenu_->addAction(target.name, this, [this, index] { moveCurrentToPage(index); })
            ->setEnabled(target.panels.size() < Page::kMostPanels && &target != &page());
    }
    moveMenu_->addAction("A new page", this,
                         [this] { moveCurrentToPage(static_cast<int>(pages_.size())); });
}

void Dashboard::fillAddMenu() {
    addMenu_->clear();
    for (const Panel& panel : panels()) {
        if (!panel.suits(session_->scene())) continue;
        addMenu_->addAction(panel.title, this, [this, &panel] { addPanel(panel.name); });
    }
}

void Dashboard::arrange(Layout layout, bool usersOwn) {
    const auto isUnsuited = [this](const std::string& name) {
        return !session_->hasRun() || !panelNamed(name).suits(session_->scene());
    };
    for (Page& each : layout.pages) std::erase_if(each.panels, isUnsuited);
    std::erase_if(layout.pages, [](const Page& each) { return each.panels.empty(); });
    if (layout.pages.empty()) refuse("none of its panels suits this kind of experiment");
    rearranged_ = usersOwn;
    install(std::move(layout));
}

void Dashboard::hold(Layout layout) {
    held_ = true;
    install(std::move(layout));
}

void Dashboard::letGo() {
    held_ = rearranged_ = false;
    takeRun(true);
    refresh();
}

void Dashboard::install(Layout layout) {
    for (auto& [name, view] : views_) view = {};
    for (auto& [name, view] : layout.views) views_[name] = std::move(view);
    pages_ = std::move(layout.pages);
    maximised_.reset();
    rebuildTabs(layout.page);
}

void Dashboard::takeRun(bool anotherExperiment) {
    fillAddMenu();
    arms_->clear();
    if (held_) return;
    // Cards refer to their views, so these are emptied and not removed.
    for (auto& [name, view] : views_) {
        if (anotherExperiment) view = {};
    }
    const Run& run = session_->run();
    const Settings base = run.experiment.baseSettings();
    const std::string needs =
        base.text("kind") + (run.grid ? " sweep " : " ") + base.text("figure");
    const bool otherPages = std::exchange(madeFor_, needs) != needs;
    if (otherPages) rearranged_ = false;
    if (!rearranged_) {
        pages_ = defaultPages(run.recording);
        addFigurePage(anotherExperiment || otherPages);
    }
    if (anotherExperiment || !rearranged_) maximised_.reset();
    rebuildTabs(anotherExperiment || otherPages ? 0 : tabs_->currentIndex());
}

void Dashboard::addFigurePage(bool withViews) {
    FigureSpec spec;
    try {
        spec = figureOf(session_->run().experiment);
    } catch (const InputError& error) {
        // Later, as a new run clears the alarms.
        QTimer::singleShot(
            0, this, [this, message = QString(error.what())] { emit session_->warned(message); });
    }
    for (std::size_t index = 0; index < spec.panels.size(); ++index) {
        const auto place = static_cast<int>(index / Page::kMostPanels);
        if (index % Page::kMostPanels == 0)
            pages_.insert(pages_.begin() + place,
                          {place == 0 ? "Figure" : "Figure, continued", {}});
        const PanelChoice& panel = spec.panels[index];
        pages_[place].panels.push_back(panel.name);
        if (withViews) views_[panel.name] = panel.view;
    }
}

void Dashboard::refresh() {
    if (!session_->hasRun()) {
        placeholder_->setText(session_->isLoading() ? "Loading…"
                                                    : "Choose an experiment from the Gallery.");
        return;
    }
    refreshArms();
    if (window()->isMinimized()) return;
    for (PanelCard* card : cards_) card->refresh();
}

void Dashboard::refreshArms() {
    const Scene scene = session_->scene();
    while (arms_->count() > scene.armCount()) arms_->removeItem(arms_->count() - 1);
    for (int arm = 0; arm < scene.armCount(); ++arm) {
        const QString name = shortName(scene.arms()[arm]);
        if (arm == arms_->count()) {
            // In a sweep the colours belong to groups.
            arms_->addItem(scene.recording->isGrid() ? QIcon() : armIcon(arm), name);
        }
        if (arms_->itemText(arm) != name) arms_->setItemText(arm, name);
    }
    if (arms_->currentIndex() != scene.arm) arms_->setCurrentIndex(scene.arm);
    qsizetype longest = 0;
    for (int arm = 0; arm < arms_->count(); ++arm)
        longest = std::max(longest, arms_->itemText(arm).size());
    const int letters =
        scene.recording->isGrid() ? 36 : std::clamp(static_cast<int>(longest) + 2, 11, 26);
    if (arms_->minimumContentsLength() != letters) {
        arms_->setMinimumContentsLength(letters);
        arms_->setMinimumWidth(letters * 8);
    }
    arms_->setVisible(scene.armCount() > 1);
}

void Dashboard::rebuildTabs(int page) {
    {
        const QSignalBlocker quiet(tabs_);
        while (tabs_->count() > 0) tabs_->removeTab(0);
        pagesMenu_->clear();
        for (const Page& each : pages_) {
            const int index = tabs_->addTab(asMenuText(each.name));
            const QKeySequence keys(index < 9 ? QString("Ctrl+%1").arg(index + 1) : QString());
            pagesMenu_->addAction(asMenuText(each.name), keys, this,
                                  [this, index] { tabs_->setCurrentIndex(index); });
        }
        tabs_->setCurrentIndex(std::clamp(page, 0, tabs_->count() - 1));
    }
    header_->setVisible(!held_ || pages_.size() > 1);
    rebuildCards();
}

void Dashboard::rebuildCards() {
    for (QAction* action : std::exchange(optionActions_, {})) panelMenu_->removeAction(action);
    for (PanelCard* card : std::exchange(cards_, {})) {
        grid_->removeWidget(card);
        card->hide();
        card->deleteLater();
    }
    const std::vector<std::string> names =
        maximised_ ? std::vector{page().panels[*maximised_]} : page().panels;
    const auto count = static_cast<int>(names.size());
    // Beside a lesson there is more height than width to share.
    const int columns = held_ && count == 2 ? 1 : 2;
    for (int index = 0; index < count; ++index) {
        auto* card = new PanelCard(*session_, panelNamed(names[index]), views_[names[index]],
                                   maximised_.has_value());
        const bool aloneInRow = columns == 1 || (index == count - 1 && index % 2 == 0);
        grid_->addWidget(card, index / columns, index % columns, 1, aloneInRow ? 2 : 1);
        cards_ << card;
        connect(card, &PanelCard::maximiseToggled, this, [this, index] {
            makeCurrent(index);
            toggleMaximised();
        });
        connect(card, &PanelCard::menuWanted, this, [this, index](QPoint where) {
            makeCurrent(index);
            panelMenu_->popup(where);
        });
    }
    // A map is square, so only height can make it larger.
    const auto weightOf = [&](int row) {
        return columns == 1 && (names[row] == "mode-map" || names[row] == "burn-in") ? 3 : 2;
    };
    grid_->setRowStretch(0, weightOf(0));
    grid_->setRowStretch(1, count > columns ? weightOf(1) : 0);
    placeholder_->setText("This page is empty. Add a panel with the + above.");
    placeholder_->setVisible(count == 0);
    makeCurrent(std::clamp(current_, 0, std::max(0, count - 1)));
}

void Dashboard::makeCurrent(int card) {
    current_ = card;
    for (int index = 0; index < cards_.size(); ++index) {
        setStyleProperty(cards_[index], "current", index == card);
    }
}

void Dashboard::addPanel(const std::string& name) {
    if (pages_.empty()) return;
    rearranged_ = true;
    maximised_.reset();
    int target = tabs_->currentIndex();
    if (page().panels.size() == Page::kMostPanels) {
        target = static_cast<int>(pages_.size());
        pages_.push_back({QString("Page %1").arg(target + 1), {}});
    }
    current_ = static_cast<int>(pages_[target].panels.size());
    pages_[target].panels.push_back(name);
    rebuildTabs(target);
}

void Dashboard::closeCurrent() {
    rearranged_ = true;
    page().panels.erase(page().panels.begin() + std::exchange(maximised_, {}).value_or(current_));
    rebuildCards();
}

void Dashboard::shiftCurrent(int places) {
    const int target = current_ + places;
    if (target < 0 || target >= cards_.size()) return;
    rearranged_ = true;
    std::swap(page().panels[current_], page().panels[target]);
    current_ = target;
    rebuildCards();
}

void Dashboard::moveCurrentToPage(int page) {
    const std::string name = currentCard()->panel().name;
    closeCurrent();
    if (page == std::ssize(pages_)) pages_.push_back({QString("Page %1").arg(page + 1), {}});
    current_ = static_cast<int>(pages_[page].panels.size());
    pages_[page].panels.push_back(name);
    rebuildTabs(page);
}

void Dashboard::toggleMaximised() {
    if (maximised_) {
        current_ = *std::exchange(maximised_, {});
    } else {
        maximised_ = current_;
    }
    rebuildCards();
}

}  // namespace tempera
