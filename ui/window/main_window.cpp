#include "window/main_window.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QRandomGenerator>
#include <QScreen>
#include <QSettings>
#include <QToolBar>

#include "dialogs/export_dialog.h"
#include "dialogs/grid_dialog.h"
#include "engine/run_data.h"
#include "kinds/comparison.h"
#include "kinds/gibbs/replay.h"
#include "panels/common/common.h"
#include "system/input_error.h"
#include "widgets/loading_bar.h"
#include "widgets/theme.h"

namespace tempera {

MainWindow::MainWindow(int threads) : session_(threads) {
    applyTheme(QSettings().value("window/dark", false).toBool());
    setWindowIcon(themedIcon("tempera"));
    setWindowTitle("Tempera");
    setContextMenuPolicy(Qt::NoContextMenu);
    setAcceptDrops(true);
    buildLayout();
    files_ = std::make_unique<RunFiles>(session_, *messages_, this);
    follower_ = std::make_unique<Follower>(session_, *files_, *messages_);
    ownData_ = std::make_unique<DataActions>(session_, *files_, *sidebar_, *messages_, this);
    models_ = new ModelActions(session_, *files_, *messages_, this);
    lessons_ = std::make_unique<LessonActions>(session_, player_, *files_, *messages_, this);
    reopener_ = std::make_unique<Reopener>(session_, *files_, player_, *dashboard_, presenter_);
    buildFileMenu();
    buildRunMenu();
    buildViewMenu();
    menuBar()->addMenu(dashboard_->panelMenu());
    buildTeachMenu();
    buildHelpMenu();
    // On a small screen the title bar would push the timeline off the bottom.
    constexpr QSize kUsualSize(1440, 860);
    resize(kUsualSize.boundedTo(screen()->availableSize()));
    if (screen()->availableSize().height() < kUsualSize.height() + 40)
        setWindowState(Qt::WindowMaximized);
    restoreGeometry(QSettings().value("window/geometry").toByteArray());

    connect(&session_, &Session::replaced, this, &MainWindow::takeRun);
    connect(&session_, &Session::updated, this, &MainWindow::refresh);
    connect(&session_, &Session::warned, messages_, &MessageBar::notify);
    connect(files_.get(), &RunFiles::changed, this, &MainWindow::refresh);
    connect(sidebar_, &Sidebar::changedAfterEnd, this, [this] {
        messages_->notify("The run has ended, so this change has no step to act on yet.");
        if (needSteps_.front()->isEnabled())
            messages_->offer("Extend the run", [this] { extend(); });
        messages_->offer("Restart with it", [this] { files_->restart(sidebar_->experiment()); });
    });
    connect(&session_, &Session::failed, this, &MainWindow::report);
    connect(sidebar_, &Sidebar::restartWanted, this,
            [this] { files_->restart(sidebar_->experiment()); });
    connect(sidebar_, &Sidebar::sweepWanted, this, &MainWindow::showSweep);
    connect(sidebar_, &Sidebar::nextWanted, this,
            [this] { files_->open(nextPreset()->preset.name); });
    connect(&player_, &LessonPlayer::entered, this, &MainWindow::takeStep);
    connect(&player_, &LessonPlayer::closed, this, [this] {
        dashboard_->letGo();
        showSidePane();
    });
    connect(&presenter_, &Presenter::changed, this, &MainWindow::showSidePane);
    connect(lessonPane_, &LessonPane::playToggled, this, &MainWindow::togglePlay);
    connect(lessonPane_, &LessonPane::glossaryWanted, this, [this] { lessons_->showGlossary(); });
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
    reopener_.reset();
    lessons_.reset();
    ownData_.reset();
    follower_.reset();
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
    lessonPane_ = new LessonPane(player_, session_);
    dashboard_ = new Dashboard(session_);
    messages_ = new MessageBar;
    timeline_ = new Timeline(session_);
    pace_ = new PaceSlider(session_);

    auto* right = new QVBoxLayout;
    right->addWidget(messages_);
    right->addWidget(new LoadingBar(session_.loader(), LoadingBar::Cancel::Offered));
    right->addWidget(dashboard_, 1);
    setCentralWidget(new QWidget);
    auto* middle = new QHBoxLayout;
    middle->addWidget(sidebar_);
    middle->addWidget(lessonPane_, 35);
    middle->addLayout(right, 65);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins(0, 6, 10, 5);
    column->setSpacing(5);
    column->addLayout(middle, 1);
    column->addWidget(timeline_);
    setMinimumSize(960, 600);
    centralWidget()->setFocusPolicy(Qt::ClickFocus);
    centralWidget()->setFocus();
}

void MainWindow::changeEvent(QEvent* event) {
    QMainWindow::changeEvent(event);
    if (event->type() == QEvent::WindowStateChange) session_.setWatched(!isMinimized());
    // Panels are not kept up while the window is minimised.
    if (event->type() == QEvent::WindowStateChange) emit session_.updated();
}

void MainWindow::resizeEvent(QResizeEvent* event) {
    QMainWindow::resizeEvent(event);
    fitToolBar();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (mayClose_ || files_->isSafeToDrop()) {
        reopener_->remember();
        return;
    }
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

void MainWindow::dropEvent(QDropEvent* event) {
    std::vector<std::filesystem::path> paths;
    for (const QUrl& url : event->mimeData()->urls())
        paths.emplace_back(url.toLocalFile().toStdString());
    if (!paths.empty()) files_->openAll(paths);
}

void MainWindow::takeRun() {
    const GalleryItem* next = nextPreset();
    sidebar_->suggestNext(next ? qText(next->preset.title) : QString());
    announcedDiverged_.clear();
    if (std::exchange(startsAtOnce_, false) && !session_.run().isResumed())
        session_.setPlaying(true);
    messages_->clearAlarm();
}

void MainWindow::takeStep() {
    Layout shown{.pages = {{"Lesson", {}}}};
    for (const ShownPanel& panel : player_.step().panels) {
        shown.pages.front().panels.push_back(panel.name);
        shown.views[panel.name] = panel.view;
    }
    dashboard_->hold(std::move(shown));
    showSidePane();
}

void MainWindow::showSidePane() {
    sidebar_->setVisible(!player_.isOpen() && !presenter_.isPresenting());
    lessonPane_->setVisible(player_.isOpen());
    centralWidget()->setFocus();
    refresh();
}

const GalleryItem* MainWindow::nextPreset() const {
    const std::string title = session_.run().experiment.baseSettings().text("title");
    for (std::size_t index = 0; index + 1 < gallery_.size(); ++index) {
        if (gallery_[index].preset.title == title) return &gallery_[index + 1];
    }
    return nullptr;
}

void MainWindow::refresh() {
    QList<QAction*> useless = needRun_;
    if (session_.hasRun()) {
        const auto isTimed = [](const ArmRecording& arm) { return arm.secondsAllowed() > 0; };
        useless.clear();
        if (session_.scene().kind() == "chains") useless << needSampler_;
        if (session_.run().grid) useless << needArms_;
        if (std::ranges::any_of(session_.run().recording.arms, isTimed)) useless << needSteps_;
    }
    for (QAction* action : needRun_) action->setEnabled(!useless.contains(action));
    for (QAction* action : needLesson_) action->setEnabled(player_.isOpen());
    replay_->setEnabled(session_.hasRun() &&
                        std::ranges::any_of(session_.run().recording.arms, hasMeasuredDelays));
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
    // The panels of a sweep count its diverged cells, of which there may be hundreds. A lesson
    // explains its own.
    if (session_.run().grid || player_.isOpen()) return;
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
    if (message.startsWith(kDataNeeded))
        messages_->offer("Find the data…", [this] { files_->askForData(); });
}

void MainWindow::togglePlay() {
    if (session_.run().recording.hasEnded()) {
        reset();
        if (player_.isOpen()) session_.setPlaying(true);
    } else {
        session_.setPlaying(!session_.isPlaying());
    }
}

void MainWindow::reset() {
    if (player_.isOpen()) {
        player_.again(false);
    } else {
        files_->restart(session_.run().asWritten());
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
    if (player_.isOpen()) {
        player_.reseed(shift);
        return;
    }
    // Arms that have seeds of their own stay apart.
    const auto moved = [&](const Settings& settings) {
        return (settings.integer("seed") + shift) % 100'000;
    };
    experiment.set("seed", moved(experiment.baseSettings()));
    for (Arm& arm : experiment.arms) {
        if (arm.overrides.has("seed")) arm.overrides.set("seed", moved(arm.overrides));
    }
    for (GridAxis& axis : experiment.grid) {
        if (axis.key != "seed") continue;
        const std::int64_t lowest = std::get<std::int64_t>(std::ranges::min(axis.values));
        for (Value& seed : axis.values)
            seed = std::get<std::int64_t>(seed) - lowest + (lowest + shift) % 100'000;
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

void MainWindow::replayDelays() {
    // The real run stays on the screen, beside its replay.
    files_->confirmDropping([this] {
        session_.closeCompared();
        session_.drawBeside("real", session_.run().recording);
        session_.open([real = session_.run()](const std::stop_token& stop) {
            return prepareRun(replayingDelays(real), stop);
        });
    });
}

void MainWindow::showGallery() {
    auto* gallery = new Gallery(gallery_, this);
    connect(gallery, &Gallery::chosen, this,
            [this](const QString& name) { files_->open(name.toStdString()); });
    gallery->open();
}

void MainWindow::showSweep() {
    auto* dialog = new GridDialog(sidebar_->experiment(), this);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        startsAtOnce_ = true;
        files_->restart(dialog->experiment());
    });
    dialog->open();
}

void MainWindow::showExport(bool currentPanelOnly, const std::string& format) {
    FigureSpec spec;
    try {
        spec = parseFigureSpec(session_.run().figure);
        // On the page of the experiment's own figure, its size and style are wanted too.
        const FigureSpec own = figureOf(session_.run().experiment);
        const auto nameOf = [](const PanelCard* card) { return card->panel().name; };
        if (spec.panels.empty() && !own.panels.empty() &&
            std::ranges::equal(own.panels, dashboard_->cards(), {}, &PanelChoice::name, nameOf))
            spec = own;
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
    spec.layout.erase("arm");
    if (scene.arm > 0) spec.layout.set("arm", scene.arms()[scene.arm].name);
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
