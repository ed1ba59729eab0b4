#include "window/dashboard.h"

#include <QApplication>

#include <algorithm>
#include <tuple>
#include <utility>

#include "panels/common/arm_looks.h"
#include "panels/common/text.h"
#include "widgets/controls.h"
#include "widgets/theme.h"

namespace tempera {

Dashboard::Dashboard(Session& session)
    : session_(&session),
      header_(new QWidget),
      tabs_(new QTabBar),
      arms_(new QComboBox),
      grid_(new QGridLayout),
      placeholder_(plainLabel({}, "muted")),
      pagesMenu_(new QMenu("&Go to page", this)),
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

    header_->setLayout(rowOf({{tabs_, 1}, arms_, add}));
    grid_->setSpacing(8);
    setLayout(columnOf({header_, {grid_, 1}, {placeholder_, 1}}, 6));

    connect(tabs_, &QTabBar::currentChanged, this, &Dashboard::turnTo);
    connect(arms_, &QComboBox::activated, &session.sceneModel, &SceneModel::chooseArm);
    connect(moveMenu_, &QMenu::aboutToShow, this, &Dashboard::fillMoveMenu);
    connect(&session.editor, &WorkspaceEditor::changed, this, &Dashboard::refreshLayout);
    connect(&session.sceneModel, &SceneModel::changed, this, &Dashboard::refreshScene);
    connect(&session.loading, &Jobs::busyChanged, this, &Dashboard::refreshScene);
    connect(&session, &Session::replaced, this, [this] {
        fillAddMenu();
        arms_->clear();
        refreshArms();
    });
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*old*/, QWidget* focused) {
        const auto holds = [=](const PanelCard* card) { return card->isAncestorOf(focused); };
        if (const auto card = std::ranges::find_if(cards_, holds); card != cards_.end())
            makeCurrent(*card);
    });
}

Dashboard::~Dashboard() {
    // The focus still moves while the children are deleted, which is after the members.
    disconnect(qApp, nullptr, this, nullptr);
}

PanelCard* Dashboard::currentCard() const {
    return cards_.value(shown_.isMaximised ? 0 : shown_.place);
}

void Dashboard::focusNextCard() {
    cards_[(shown_.place + 1) % cards_.size()]->setFocus();
}

void Dashboard::makeCurrent(const PanelCard* card) {
    if (shown_.isMaximised) return;
    session_->editor.editLayout(
        {}, [&](Layout& layout) { layout.place = static_cast<int>(cards_.indexOf(card)); });
}

void Dashboard::turnTo(int page) {
    if (page < 0 || page >= tabs_->count() || page == shown_.page) return;
    session_->editor.editLayout({}, [page](Layout& layout) { layout.turnTo(page); });
}

void Dashboard::setPanelMenu(QMenu* menu) {
    panelMenu_ = menu;
    connect(menu, &QMenu::aboutToShow, this, [this, commands = menu->actions().size()] {
        for (QAction* option : panelMenu_->actions().mid(commands))
            panelMenu_->removeAction(option);
        if (!currentCard()) return;
        for (QMenu* options : currentCard()->optionMenus()) panelMenu_->addMenu(options);
    });
}

void Dashboard::fillAddMenu() {
    addMenu_->clear();
    for (const Panel& panel : panels()) {
        if (!panel.suits(session_->scene())) continue;
        addMenu_->addAction(panel.title, this, [this, &panel] {
            session_->editor.editLayout(
                "Add a panel", [&](Layout& layout) { layout.addPanel(panel.name, layout.page); });
        });
    }
}

void Dashboard::fillMoveMenu() {
    const auto addTarget = [this](const QString& name, int page) {
        return moveMenu_->addAction(asMenuText(name), this, [this, page] {
            session_->editor.editLayout("Move a panel", [&](Layout& layout) {
                if (layout.hasCurrentPanel()) layout.movePanel(page);
            });
        });
    };
    moveMenu_->clear();
    int page = 0;
    for (const Page& target : shown_.pages) {
        addTarget(target.name, page)
            ->setEnabled(target.panels.size() < Page::kMostPanels && page != shown_.page);
        ++page;
    }
    addTarget("A new page", page);
}

void Dashboard::refreshLayout() {
    const Layout before = std::exchange(shown_, session_->workspace().layout);
    if (before.pages != shown_.pages) rebuildTabs();
    tabs_->setCurrentIndex(shown_.page);
    header_->setVisible(!shown_.isLessons || shown_.pages.size() > 1);
    const auto cardsOf = [](const Layout& layout) {
        return std::tuple(layout.shownPanels(), layout.isMaximised, layout.isLessons,
                          layout.madeFor);
    };
    if (cardsOf(before) != cardsOf(shown_)) rebuildCards();
    for (PanelCard* card : cards_) {
        setStyleProperty(card, "current", card == currentCard());
        if (before.viewOf(card->panel().name) != shown_.viewOf(card->panel().name)) card->refresh();
    }
}

void Dashboard::refreshScene() {
    if (!session_->playback.hasRun()) {
        placeholder_->setText(
            session_->loading.isBusy() ? "Loading…" : "Choose an experiment from the Gallery.");
        return;
    }
    refreshArms();
    if (window()->isMinimized()) return;
    for (PanelCard* card : cards_) card->refresh();
}

void Dashboard::refreshArms() {
    const Scene scene = session_->scene();
    while (arms_->count() > scene.armCount()) arms_->removeItem(arms_->count() - 1);
    // In a grid the colours belong to groups.
    const std::vector<ArmLook> looks =
        scene.recording->isGrid() ? std::vector<ArmLook>() : looksIn(scene);
    const bool isRecoloured =
        std::exchange(looks_, looks) != looks || arms_->count() != scene.armCount();
    qsizetype longest = 0;
    for (int arm = 0; arm < scene.armCount(); ++arm) {
        const QString name = withLabels(qText(scene.arms()[arm].name));
        if (arm == arms_->count()) arms_->addItem(name);
        if (isRecoloured) arms_->setItemIcon(arm, looks.empty() ? QIcon() : armIcon(looks[arm]));
        if (arms_->itemText(arm) != name) arms_->setItemText(arm, name);
        longest = std::max(longest, name.size());
    }
    if (arms_->currentIndex() != scene.arm) arms_->setCurrentIndex(scene.arm);
    const int letters =
        scene.recording->isGrid() ? 36 : std::clamp(static_cast<int>(longest) + 2, 11, 26);
    if (arms_->minimumContentsLength() != letters) {
        arms_->setMinimumContentsLength(letters);
        arms_->setMinimumWidth(letters * 8);
    }
    arms_->setVisible(scene.armCount() > 1);
}

void Dashboard::resizeEvent(QResizeEvent* /*event*/) {
    const bool isNarrow = width() < 66 * screenStyle().em();
    if (std::exchange(isNarrow_, isNarrow) != isNarrow && cards_.size() == 2) rebuildCards();
}

void Dashboard::rebuildTabs() {
    const QSignalBlocker quiet(tabs_);
    while (tabs_->count() > 0) tabs_->removeTab(0);
    pagesMenu_->clear();
    for (const Page& page : shown_.pages) {
        const int index = tabs_->addTab(asMenuText(page.name));
        const QKeySequence keys(index < 9 ? QString("Ctrl+%1").arg(index + 1) : QString());
        pagesMenu_->addAction(asMenuText(page.name), keys, this, [this, index] { turnTo(index); });
    }
}

void Dashboard::rebuildCards() {
    for (PanelCard* card : std::exchange(cards_, {})) {
        grid_->removeWidget(card);
        card->hide();
        card->deleteLater();
    }
    const std::vector<std::string> names = shown_.shownPanels();
    const auto count = static_cast<int>(names.size());
    // Only height can make a square picture larger. As the first of three it has a row, and a
    // single square has a column.
    const bool leads = count == 3 && panelNamed(names[0]).isSquare;
    const Scene scene = session_->scene();
    const bool isOneSquare =
        count > 1 && panelNamed(names[0]).isSquare && scene.armCount() == 1 &&
        panelNamed(names[0]).figure(scene, shown_.viewOf(names[0])).blocks.size() < 2;
    const bool hasColumn = leads && isOneSquare;
    // Beside a lesson, or in a small window, there is more height than width to share.
    const int columns = count == 2 && (shown_.isLessons ? !isOneSquare : isNarrow_) ? 1 : 2;
    grid_->setRowStretch(1, 0);
    for (int index = 0; index < count; ++index) {
        auto* card = new PanelCard(*session_, panelNamed(names[index]));
        const int place = leads && index > (hasColumn ? 1 : 0) ? index + 1 : index;
        const bool isWide = leads ? index == 0 && !hasColumn : index == count - 1 && index % 2 == 0;
        const bool aloneInRow = columns == 1 || isWide;
        grid_->addWidget(card, place / columns, place % columns, hasColumn && index == 0 ? 2 : 1,
                         aloneInRow ? 2 : 1);
        grid_->setRowStretch(place / columns, aloneInRow && card->panel().isSquare ? 3 : 2);
        cards_ << card;
        connect(card, &PanelCard::maximiseToggled, this, [this, card] {
            makeCurrent(card);
            session_->editor.editLayout({}, &Layout::toggleMaximised);
        });
        connect(card, &PanelCard::menuWanted, this, [this, card](QPoint where) {
            makeCurrent(card);
            panelMenu_->popup(where);
        });
    }
    placeholder_->setText("This page is empty. Add a panel with the + above.");
    placeholder_->setVisible(count == 0);
}

}  // namespace tempera
