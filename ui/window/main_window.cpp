#include "window/main_window.h"

#include <QApplication>
#include <QBoxLayout>
#include <QMenuBar>
#include <QMessageBox>
#include <QRandomGenerator>
#include <QScreen>
#include <QSettings>
#include <QToolBar>

#include "engine/comparison.h"
#include "engine/experiment_file.h"
#include "export/sheet.h"
#include "formats/atomic_file.h"
#include "panels/common.h"
#include "settings/input_error.h"
#include "window/dialogs.h"
#include "window/theme.h"

namespace tempera {

MainWindow::MainWindow(int threads) : session_(threads) {
    applyTheme(QSettings().value("window/dark", false).toBool());
    setWindowIcon(themedIcon("tempera"));
    setWindowTitle("Tempera");
    setContextMenuPolicy(Qt::NoContextMenu);
    buildLayout();
    buildFileMenu();
    buildRunMenu();
    buildViewMenu();
    menuBar()->addMenu(dashboard_->panelMenu());
    buildHelpMenu();
    resize(QSize(1440, 860).boundedTo(screen()->availableSize()));

    connect(&session_, &Session::replaced, this, &MainWindow::takeRun);
    connect(&session_, &Session::updated, this, &MainWindow::refresh);
    connect(&session_, &Session::failed, this, &MainWindow::report);
    connect(sidebar_, &Sidebar::restartWanted, this, [this] { restart(sidebar_->experiment()); });
    connect(sidebar_, &Sidebar::nextWanted, this, [this] { open(nextPreset()->preset.name); });
    files_.run(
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
    addToToolBar(addCommand(menu, "&Gallery…", "Ctrl+G", "gallery", [this] { showGallery(); }),
                 "Gallery");
    addToToolBar(addCommand(menu, "&Open…", "Ctrl+O", "open",
                            [this] {
                                askOpenPath(this, "Open an experiment",
                                            "Experiments (*.toml);;All files (*)",
                                            [this](const auto& path) { open(path.string()); });
                            }),
                 "Open");
    needRun_ << addCommand(menu, "Save the &experiment…", "Ctrl+S", "save",
                           [this] { saveExperiment(); });
    addToToolBar(needRun_.back(), "Save");
    needRun_ << addCommand(menu, "Save the panel as &PNG…", "Ctrl+E", "export",
                           [this] { savePanel(); });
    dashboard_->panelMenu()->insertAction(dashboard_->panelMenu()->actions().front(),
                                          needRun_.back());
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
                     [this] { restart(session_.run().experiment); }),
                 "Reset");
    addToToolBar(
        add("Restart with a &new seed", "Ctrl+Shift+R", "seed", [this] { restartWithNewSeed(); }),
        "New seed");
    add("Restart with the settings s&hown", "Ctrl+Return", {},
        [this] { restart(sidebar_->experiment()); });
    menu->addSeparator();
    add("&Faster", "]", {}, [this] { pace_->nudge(1); });
    add("S&lower", "[", {}, [this] { pace_->nudge(-1); });
    tools_->addWidget(pace_);
    menu->addSeparator();
    add("&Add an arm", "Ctrl+Shift+A", {}, [this] { sidebar_->addArm(); });
    add("Remo&ve the chosen arm", "Ctrl+Shift+X", {}, [this] { sidebar_->removeArm(); });
    tools_->addSeparator();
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

void MainWindow::open(const std::string& source) {
    session_.open(
        [source](const std::stop_token& stop) { return prepareRun(loadExperiment(source), stop); });
}

void MainWindow::changeEvent(QEvent* event) {
    QMainWindow::changeEvent(event);
    // Panels are not kept up while the window is minimised.
    if (event->type() == QEvent::WindowStateChange) emit session_.updated();
}

void MainWindow::takeRun() {
    setWindowTitle(qText(session_.run().experiment.baseSettings().text("title")) + " – Tempera");
    const GalleryItem* next = nextPreset();
    sidebar_->suggestNext(next ? qText(next->preset.title) : QString());
    announcedDiverged_.clear();
    messages_->hide();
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
    const std::vector<ArmRecording>& arms = session_.run().recording.arms;
    announcedDiverged_.resize(arms.size());
    for (std::size_t index = 0; index < arms.size(); ++index) {
        if (!arms[index].diverged || announcedDiverged_[index]) continue;
        announcedDiverged_[index] = true;
        messages_->alarm(qText(divergenceMessage(arms[index])));
    }
}

void MainWindow::report(const QString& message, const QString& key) {
    if (!sidebar_->showError(key, message)) messages_->alarm(message);
}

void MainWindow::togglePlay() {
    if (session_.run().recording.hasEnded()) {
        restart(session_.run().experiment);
    } else {
        session_.setPlaying(!session_.isPlaying());
    }
}

void MainWindow::restart(Experiment experiment) {
    session_.restart(std::move(experiment));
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
    restart(std::move(experiment));
}

void MainWindow::compareMethods() {
    try {
        restart(comparingMethods(sidebar_->experiment(), sidebar_->chosenArm()));
    } catch (const InputError& error) {
        messages_->alarm(error.what());
    }
}

void MainWindow::showGallery() {
    auto* gallery = new Gallery(gallery_, this);
    connect(gallery, &Gallery::chosen, this,
            [this](const QString& name) { open(name.toStdString()); });
    gallery->open();
}

void MainWindow::saveExperiment() {
    askSavePath(this, "Save the experiment", "Experiments (*.toml)", "experiment.toml",
                [this](const auto& path) {
                    save(path,
                         [experiment = session_.run().experiment] { return toToml(experiment); });
                });
}

void MainWindow::savePanel() {
    const PanelCard* card = dashboard_->currentCard();
    if (!card) return;
    const Sheet sheet{
        .figures = {card->figureView().figure()}, .size = card->size(), .style = screenStyle()};
    askSavePath(this, "Save the panel", "PNG images (*.png)", qText(card->panel().name + ".png"),
                [this, sheet](const auto& path) {
                    save(path, [image = toImage(sheet, 3 * Sheet::kUnitsPerInch)] {
                        return toPng(image).toStdString();
                    });
                });
}

void MainWindow::save(const std::filesystem::path& path, std::function<std::string()> bytes) {
    files_.run(
        [this, path, bytes = std::move(bytes)]() -> Background::Sequel {
            writeFile(path, bytes());
            return [this, path] { messages_->inform(qText("Saved " + path.string())); };
        },
        [this](const Failure& failure) { messages_->alarm(failure.message); });
}

}  // namespace tempera
