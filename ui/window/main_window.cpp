#include "window/main_window.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QRandomGenerator>
#include <QScreen>
#include <QSettings>
#include <QToolBar>

#include "engine/comparison.h"
#include "panels/common.h"
#include "settings/input_error.h"
#include "window/branch_dialog.h"
#include "window/export_dialog.h"
#include "window/theme.h"

namespace tempera {

MainWindow::MainWindow(int threads) : session_(threads) {
    applyTheme(QSettings().value("window/dark", false).toBool());
    setWindowIcon(themedIcon("tempera"));
    setWindowTitle("Tempera");
    setContextMenuPolicy(Qt::NoContextMenu);
    setAcceptDrops(true);
    buildLayout();
    files_ = std::make_unique<RunFiles>(session_, *messages_, this);
    buildFileMenu();
    buildRunMenu();
    buildViewMenu();
    menuBar()->addMenu(dashboard_->panelMenu());
    buildHelpMenu();
    resize(QSize(1440, 860).boundedTo(screen()->availableSize()));

    connect(&session_, &Session::replaced, this, &MainWindow::takeRun);
    connect(&session_, &Session::updated, this, &MainWindow::refresh);
    connect(&session_, &Session::warned, messages_, &MessageBar::notify);
    connect(files_.get(), &RunFiles::changed, this, &MainWindow::refresh);
    connect(sidebar_, &Sidebar::changedAfterEnd, this, [this] {
        messages_->notify("The run has ended, so this change has no update to act on yet.");
        messages_->offer("Extend the run", [this] { extend(); });
        messages_->offer("Restart with it", [this] { files_->restart(sidebar_->experiment()); });
    });
    connect(&session_, &Session::failed, this, &MainWindow::report);
    connect(sidebar_, &Sidebar::restartWanted, this,
            [this] { files_->restart(sidebar_->experiment()); });
    connect(sidebar_, &Sidebar::nextWanted, this,
            [this] { files_->open(nextPreset()->preset.name); });
    background_.run(
        [this]() -> Background::Sequel {
            return [this, items = loadGallery()] {
                gallery_ = items;
                if (session_.hasRun()) takeRun();
            };
        },
        [this](const Failure& failure) { messages_->alarm(failure.message); });
    refresh();
}

MainWindow::~MainWindow() {
    // The widgets use the session, so they go first.
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    files_.reset();
    delete takeCentralWidget();
    delete tools_;
}

void MainWindow::buildLayout() {
    tools_ = addToolBar("Commands");
    tools_->setMovable(false);
    tools_->setIconSize({18, 18});
    tools_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    sidebar_ = new Sidebar(session_);
    dashboard_ = new Dashboard(session_);
    messages_ = new MessageBar;
    timeline_ = new Timeline(session_);
    pace_ = new PaceSlider(session_);

    auto* right = new QVBoxLayout;
    right->addWidget(messages_);
    right->addWidget(dashboard_, 1);
    setCentralWidget(new QWidget);
    auto* grid = new QGridLayout(centralWidget());
    grid->setContentsMargins(0, 6, 10, 5);
    grid->setSpacing(5);
    grid->addWidget(sidebar_, 0, 0);
    grid->addLayout(right, 0, 1);
    grid->addWidget(timeline_, 1, 0, 1, 2);
    grid->setRowStretch(0, 1);
    setMinimumSize(960, 600);
    centralWidget()->setFocusPolicy(Qt::ClickFocus);
    centralWidget()->setFocus();
}

QAction* MainWindow::addCommand(QMenu* menu, const QString& text, const char* keys,
                                const QString& icon, const std::function<void()>& act) {
    QAction* action = menu->addAction(text, QKeySequence(keys), this, act);
    if (!icon.isEmpty()) action->setIcon(themedIcon(icon));
    action->setIconVisibleInMenu(false);
    action->setToolTip(QString("%1 (%2)").arg(
        action->iconText(), action->shortcut().toString(QKeySequence::NativeText)));
    return action;
}

void MainWindow::addToToolBar(QAction* action, const QString& text) {
    action->setIconText(text);
    tools_->addAction(action);
    tools_->widgetForAction(action)->setAccessibleName(text);
}

void MainWindow::buildFileMenu() {
    QMenu* menu = menuBar()->addMenu("&File");
    const auto add = [&](const QString& text, const char* keys, const QString& icon,
                         const std::function<void()>& act) {
        return needRun_.emplaceBack(addCommand(menu, text, keys, icon, act));
    };
    addToToolBar(addCommand(menu, "&Gallery…", "Ctrl+G", "gallery", [this] { showGallery(); }),
                 "Gallery");
    addToToolBar(addCommand(menu, "&Open…", "Ctrl+O", "open", [this] { files_->askToOpen(); }),
                 "Open");
    menu->addMenu(files_->recentMenu());
    add("Compare &with a saved run…", "Ctrl+Shift+O", {}, [this] { files_->askToCompare(); });
    add("C&lose the compared runs", "Ctrl+Shift+W", {}, [this] { session_.closeCompared(); });
    menu->addSeparator();
    addToToolBar(add("&Save the run", "Ctrl+S", "save", [this] { files_->save(); }), "Save");
    add("Save the run &as…", "Ctrl+Shift+S", {}, [this] { files_->saveAs(); });
    add("Save the e&xperiment…", "Ctrl+Alt+S", {}, [this] { files_->saveExperiment(); });
    add("Save the &model…", "Ctrl+Shift+M", {}, [this] { files_->saveModel(); });
    menu->addSeparator();
    addToToolBar(
        add("&Export figures…", "Ctrl+E", "export", [this] { showExport(false, exportFormat_); }),
        "Export");
    const QList<QAction*> forPanel{
        add("Export this &panel…", "Ctrl+Shift+E", {}, [this] { showExport(true, exportFormat_); }),
        add("Save this panel as P&NG…", "Ctrl+Shift+P", {}, [this] { showExport(true, "png"); }),
        add("Cop&y this panel", "Ctrl+Shift+C", {}, [this] { copyPanel(); })};
    QMenu* panelMenu = dashboard_->panelMenu();
    panelMenu->insertActions(panelMenu->insertSeparator(panelMenu->actions().front()), forPanel);
    menu->addSeparator();
    addCommand(menu, "&Quit", "Ctrl+Q", {}, [this] { close(); });
    tools_->addSeparator();
}

void MainWindow::buildRunMenu() {
    QMenu* menu = menuBar()->addMenu("&Run");
    const auto add = [&](const QString& text, const char* keys, const QString& icon,
                         const std::function<void()>& act) {
        needRun_ << addCommand(menu, text, keys, icon, act);
        return needRun_.back();
    };
    play_ = add("&Play or pause", "Space", {}, [this] { togglePlay(); });
    addToToolBar(play_, "Play or pause");
    tools_->widgetForAction(play_)->setProperty("role", "primary");
    tools_->widgetForAction(play_)->setFixedWidth(88);
    addToToolBar(add("&Step one update", ".", "step", [this] { session_.singleStep(); }), "Step");
    addToToolBar(add("&Reset, to replay this run", "Ctrl+R", "reset",
                     [this] { files_->restart(session_.run().experiment); }),
                 "Reset");
    addToToolBar(
        add("Restart with a &new seed", "Ctrl+Shift+R", "seed", [this] { restartWithNewSeed(); }),
        "New seed");
    add("&Extend to twice the length", "Ctrl+L", {}, [this] { extend(); });
    add("Restart with the settings s&hown", "Ctrl+Return", {},
        [this] { files_->restart(sidebar_->experiment()); });
    menu->addSeparator();
    add("&Faster", "]", {}, [this] { pace_->nudge(1); });
    add("S&lower", "[", {}, [this] { pace_->nudge(-1); });
    tools_->addWidget(pace_);
    menu->addSeparator();
    add("&Add an arm", "Ctrl+Shift+A", {}, [this] { sidebar_->addArm(); });
    add("Remo&ve the chosen arm", "Ctrl+Shift+X", {}, [this] { sidebar_->removeArm(); });
    tools_->addSeparator();
    addToToolBar(add("&Branch from this moment…", "Ctrl+B", "branch",
                     [this] { (new BranchDialog(session_, this))->open(); }),
                 "Branch");
    addToToolBar(
        add("&Compare methods at equal cost", "Ctrl+K", "compare", [this] { compareMethods(); }),
        "Compare methods");
}

void MainWindow::buildViewMenu() {
    QMenu* menu = menuBar()->addMenu("&View");
    menu->addMenu(dashboard_->pagesMenu());
    needRun_ << addCommand(menu, "Follow the next &arm", "Ctrl+Tab", {}, [this] {
        session_.chooseArm((session_.scene().arm + 1) % session_.scene().armCount());
    });
    menu->addSeparator();
    addCommand(menu, "&Earlier moment", "Ctrl+Left", {}, [this] { timeline_->nudge(-1); });
    addCommand(menu, "&Later moment", "Ctrl+Right", {}, [this] { timeline_->nudge(1); });
    addCommand(menu, "&First moment", "Ctrl+Home", {}, [this] { session_.moveCursor(0); });
    addCommand(menu, "&Now", "Ctrl+End", {}, [this] { session_.moveCursor(kLatest); });
    menu->addSeparator();
    addCommand(menu, "Light or &dark", "Ctrl+D", {}, [] {
        applyTheme(!screenStyle().isDark);
        QSettings().setValue("window/dark", screenStyle().isDark);
    });
}

void MainWindow::buildHelpMenu() {
    addCommand(menuBar()->addMenu("&Help"), "&About Tempera", "F1", {}, [this] {
        auto* box = new QMessageBox(QMessageBox::NoIcon, "About Tempera",
                                    "Tempera " + QApplication::applicationVersion(),
                                    QMessageBox::Close, this);
        box->setInformativeText(
            "A laboratory for watching Markov chains mix or fail to. It is free software under the "
            "GNU General Public License, version 3, and comes with no warranty.\n\n"
            "Tempered training follows Desjardins, Courville, Bengio, Vincent and Delalleau "
            "(2010). "
            "MNIST is by Yann LeCun, Corinna Cortes and Christopher Burges, under CC BY-SA 3.0.");
        box->setIconPixmap(windowIcon().pixmap(64));
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    });
}

void MainWindow::changeEvent(QEvent* event) {
    QMainWindow::changeEvent(event);
    // Panels are not kept up while the window is minimised.
    if (event->type() == QEvent::WindowStateChange) emit session_.updated();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (mayClose_ || files_->isSafeToDrop()) return;
    event->ignore();
    files_->confirmDropping([this] {
        mayClose_ = true;
        QTimer::singleShot(0, this, &QWidget::close);
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    const QList<QUrl> urls = event->mimeData()->urls();
    if (!urls.isEmpty() && std::ranges::all_of(urls, &QUrl::isLocalFile))
        event->acceptProposedAction();
}

// The first file is opened, and any others are drawn beside it.
void MainWindow::dropEvent(QDropEvent* event) {
    const QList<QUrl> urls = event->mimeData()->urls();
    files_->open(urls.value(0).toLocalFile().toStdString());
    for (const QUrl& url : urls.mid(1)) session_.compareWith(url.toLocalFile().toStdString());
}

void MainWindow::takeRun() {
    const GalleryItem* next = nextPreset();
    sidebar_->suggestNext(next ? qText(next->preset.title) : QString());
    announcedDiverged_.clear();
    messages_->clearAlarm();
}

const GalleryItem* MainWindow::nextPreset() const {
    const std::string title = session_.run().experiment.baseSettings().text("title");
    for (std::size_t index = 0; index + 1 < gallery_.size(); ++index) {
        if (gallery_[index].preset.title == title) return &gallery_[index + 1];
    }
    return nullptr;
}

void MainWindow::refresh() {
    for (QAction* action : needRun_) action->setEnabled(session_.hasRun());
    const bool ended = session_.hasRun() && session_.run().recording.hasEnded();
    const QString idle = ended ? "Replay" : "Play";
    if (const QString text = session_.isPlaying() ? "Pause" : idle; play_->iconText() != text) {
        play_->setIconText(text);
        play_->setIcon(themedIcon(session_.isPlaying() ? "pause" : "play", true));
    }
    if (!session_.hasRun()) return;
    const std::string name = files_->path().empty()
                                 ? session_.run().experiment.baseSettings().text("title")
                                 : files_->path().filename().string();
    const bool unsaved = !files_->path().empty() && files_->isModified();
    setWindowTitle(qText(name) + (unsaved ? " (changed)" : "") + " – Tempera");
    const std::vector<ArmRecording>& arms = session_.run().recording.arms;
    announcedDiverged_.resize(arms.size());
    for (std::size_t index = 0; index < arms.size(); ++index) {
        if (!arms[index].diverged || announcedDiverged_[index]) continue;
        announcedDiverged_[index] = true;
        messages_->alarm(qText(divergenceMessage(arms[index])));
    }
}

void MainWindow::report(const QString& message, const QString& key) {
    if (sidebar_->showError(key, message)) return;
    messages_->alarm(message);
    if (message.startsWith("continuing needs the data"))
        messages_->offer("Find the data…", [this] { files_->askForData(); });
}

void MainWindow::togglePlay() {
    if (session_.run().recording.hasEnded()) {
        files_->restart(session_.run().experiment);
    } else {
        session_.setPlaying(!session_.isPlaying());
    }
}

void MainWindow::extend() {
    const std::vector<ArmRecording> arms = session_.run().recording.arms;
    for (std::size_t arm = 0; arm < arms.size(); ++arm) {
        session_.change({arm}, {{"steps", std::min(kMostSteps, 2 * arms[arm].lastStep())}});
    }
    session_.setPlaying(true);
}

void MainWindow::restartWithNewSeed() {
    Experiment experiment = sidebar_->experiment();
    const std::int64_t shift = QRandomGenerator::global()->bounded(1, 100'000);
    // Arms that have seeds of their own stay apart.
    const auto moved = [&](const Settings& settings) {
        return (settings.integer("seed") + shift) % 100'000;
    };
    experiment.set("seed", moved(experiment.baseSettings()));
    for (Arm& arm : experiment.arms) {
        if (arm.overrides.has("seed")) arm.overrides.set("seed", moved(arm.overrides));
    }
    files_->restart(experiment);
}

void MainWindow::compareMethods() {
    try {
        files_->restart(comparingMethods(sidebar_->experiment(), sidebar_->chosenArm()));
    } catch (const InputError& error) {
        messages_->alarm(error.what());
    }
}

void MainWindow::showGallery() {
    auto* gallery = new Gallery(gallery_, this);
    connect(gallery, &Gallery::chosen, this,
            [this](const QString& name) { files_->open(name.toStdString()); });
    gallery->open();
}

void MainWindow::showExport(bool currentPanelOnly, const std::string& format) {
    FigureSpec spec;
    try {
        spec = parseFigureSpec(session_.run().figure);
    } catch (const InputError& error) {
        messages_->alarm(QString("The saved export choices are not used: ") + error.what());
    }
    std::vector<std::string> names;
    for (const PanelCard* card : dashboard_->cards()) {
        if (!currentPanelOnly || card == dashboard_->currentCard())
            names.push_back(card->panel().name);
    }
    std::map<std::string, Settings> views = dashboard_->views();
    for (const PanelChoice& panel : spec.panels) {
        // What is on the screen wins; titles and labels, which only the dialog sets, are kept.
        Settings view = panel.view;
        view.merge(views[panel.name]);
        views[panel.name] = view;
    }
    if (currentPanelOnly || spec.panels.empty()) spec = spec.showing(names);
    for (PanelChoice& panel : spec.panels) panel.view = views[panel.name];

    const Scene scene = session_.scene();
    spec.layout.erase("at");
    if (scene.cursor != kLatest) spec.layout.set("at", scene.cursor);
    spec.layout.set("arm", scene.arms()[scene.arm].name);
    if (!files_->path().empty()) {
        spec.runs = session_.comparedPaths();
        spec.runs.insert(spec.runs.begin(), files_->path());
    }
    auto* dialog = new ExportDialog(*scene.recording, spec, views, format, this);
    connect(dialog, &QDialog::finished, this, [this, dialog] {
        // A moment, and an arm of another run, are not choices that last.
        FigureSpec kept{{}, dialog->spec().layout, dialog->spec().panels};
        for (const char* key : {"at", "arm"}) kept.layout.erase(key);
        session_.edit([text = toToml(kept)](Run& run) { run.figure = text; });
        exportFormat_ = dialog->format();
    });
    dialog->open();
}

void MainWindow::copyPanel() {
    const PanelCard* card = dashboard_->currentCard();
    if (!card) return;
    Sheet sheet{
        .figures = {card->figureView().figure()}, .size = card->size(), .style = screenStyle()};
    sheet.style.forExport = true;
    QApplication::clipboard()->setImage(toImage(sheet, 2 * Sheet::kUnitsPerInch));
    messages_->inform("Copied to the clipboard.");
}

}  // namespace tempera
