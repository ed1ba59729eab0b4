#include "window/main_window.h"

#include <QCloseEvent>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

#include <algorithm>

#include "engine/run_data.h"
#include "panels/common/text.h"
#include "record/run_keys.h"
#include "system/paths.h"
#include "widgets/controls.h"
#include "widgets/loading_bar.h"
#include "widgets/message_bar.h"
#include "widgets/theme.h"
#include "window/last_session.h"

namespace tempera {

MainWindow::MainWindow(int threads) : session_(threads) {
    // Before any widget is made, as one that exists already would keep the system's font.
    applyTheme(QSettings().value("window/dark", false).toBool());
    dashboard_ = new Dashboard(session_);
    lessonPane_ = new LessonPane(player_, session_);
    addDockWidget(Qt::RightDockWidgetArea,
                  lessonEditor_ = new LessonEditor(session_, player_, this));
    annotations_ = new Annotations(this);
    timeline_ = new Timeline(session_);
    pace_ = new PaceSlider(session_.playback);
    setWindowIcon(themedIcon("tempera"));
    setWindowTitle("Tempera");
    setContextMenuPolicy(Qt::NoContextMenu);
    setAcceptDrops(true);
    commands_.setParent(this);  // A panel's button finds its command through the window.
    buildMenus();
    addToolBar(tools_ = new ToolBar(commands_, pace_));
    buildCentre();
    // On a small screen the title bar would push the timeline off the bottom.
    constexpr QSize kUsualSize(1440, 860);
    setMinimumSize(960, 600);
    resize(kUsualSize.boundedTo(screen()->availableSize()));
    if (screen()->availableSize().height() < kUsualSize.height() + 40)
        setWindowState(Qt::WindowMaximized);
    restoreGeometry(QSettings().value("window/geometry").toByteArray());

    connect(&session_.sceneModel, &SceneModel::changed, this, &MainWindow::refresh);
    connect(&session_.editor, &WorkspaceEditor::changed, this, &MainWindow::refresh);
    connect(&session_.document, &Document::changed, this, &MainWindow::refresh);
    connect(&session_.loading, &Jobs::busyChanged, this, &MainWindow::refresh);
    connect(&session_, &Session::replaced, this, &MainWindow::suggestNextPreset);
    connect(&session_, &Session::failed, this, &MainWindow::showFailure);
    connect(&player_, &LessonPlayer::entered, this, &MainWindow::showSidePane);
    connect(&player_, &LessonPlayer::closed, this, &MainWindow::showSidePane);
    connect(&player_, &LessonPlayer::entered, annotations_, &Annotations::erase);
    connect(&presenter_, &Presenter::changed, this, [this] {
        player_.setPresenting(presenter_.isPresenting());
        if (presenter_.isPresenting()) session_.messages.dismiss();
        annotations_->toggle(Annotations::Tool::None);
        showSidePane();
    });
    connect(lessonPane_, &LessonPane::playToggled, commands_.named("Play or pause"),
            &QAction::trigger);
    connect(lessonPane_, &LessonPane::glossaryWanted, &lessons_, &LessonActions::showGlossary);
    connect(sidebar_, &Sidebar::presetWanted, this,
            [this](const std::string& name) { files_.open(name); });
    connect(&reading_, &Jobs::failed, this, &MainWindow::showFailure);
    reading_.enqueue(loadGallery, [this](const std::vector<GalleryItem>& items) {
        gallery_ = items;
        if (session_.playback.hasRun()) suggestNextPreset();
    });
    refresh();
}

MainWindow::~MainWindow() {
    // The widgets use the members, so they go first.
    session_.editor.disconnect();
    session_.messages.usualRemedies = {};
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete lessonEditor_;
    delete takeCentralWidget();
    delete tools_;
}

void MainWindow::buildCentre() {
    sidebar_ = new Sidebar(session_, commands_);
    auto* loading = new LoadingBar(session_.loading, LoadingBar::Cancel::Offered);
    auto* messages = new MessageBar(session_.messages);
    // They share a cell, so that messages float over the page and move nothing.
    auto* right = new QGridLayout;
    right->addWidget(dashboard_, 0, 0);
    right->addLayout(columnOf({kGap, loading, messages}, 4, {48, 0, 48, 8}), 0, 0);
    QLayout* middle = rowOf({sidebar_, {lessonPane_, 35}, {right, 65}});
    setCentralWidget(new QWidget);
    centralWidget()->setLayout(columnOf({{middle, 1}, timeline_}, 5, {0, 6, 10, 5}));
    loading->raise();
    messages->raise();
    session_.messages.usualRemedies = [this](const QString& text) { return remediesFor(text); };
    centralWidget()->setFocusPolicy(Qt::ClickFocus);
    centralWidget()->setFocus();
}

void MainWindow::changeEvent(QEvent* event) {
    QMainWindow::changeEvent(event);
    if (event->type() == QEvent::WindowStateChange) session_.playback.setWatched(!isMinimized());
}

void MainWindow::resizeEvent(QResizeEvent* event) {
    QMainWindow::resizeEvent(event);
    tools_->fitTo(width());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (mayClose_ || session_.document.isSafeToDrop()) {
        saveLastSession(*this);
        return;
    }
    event->ignore();
    session_.document.confirmDropping([this] {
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
    if (!paths.empty()) files_.openAll(paths);
}

void MainWindow::refresh() {
    const Playback& playback = session_.playback;
    commands_.refresh();
    tools_->showPlaying(playback.isPlaying(),
                        playback.hasRun() && playback.run().recording.hasEnded());
    if (!playback.hasRun()) return;
    const Document& document = session_.document;
    const std::string name =
        document.path().empty()
            ? playback.run().experiment.baseSettings()[kTitle]
            : fileNameOf(document.path()) + (document.isModified() ? " (changed)" : "");
    setWindowTitle(qText(name) + " – Tempera");
}

void MainWindow::showSidePane() {
    sidebar_->setVisible(!player_.isOpen() && !presenter_.isPresenting());
    lessonPane_->setVisible(player_.isOpen());
    tools_->setVisible(sidebar_->isVisibleTo(this));
    if (lessonEditor_->isHidden()) centralWidget()->setFocus();
    refresh();
}

void MainWindow::showFailure(const Failure& failure) {
    if (sidebar_->showError(failure)) return;
    std::vector<Remedy> remedies;
    if (failure.message.startsWith(kDataNeeded))
        remedies.push_back({"Find the data…", [this] { files_.askForData(); }});
    session_.messages.alarm(failure.message, remedies);
}

std::vector<Remedy> MainWindow::remediesFor(const QString& message) {
    const Setting* setting = firstSettingIn(message);
    if (!setting || !experimentSchema().find(setting->key) || !session_.playback.hasRun() ||
        !sidebar_->isVisible() || !setting->appliesTo(session_.workspace().chosenSettings()))
        return {};
    return {{asMenuText(qText("Go to “" + setting->label + "”")),
             [this, setting] { sidebar_->reveal(setting->key); }}};
}

void MainWindow::showGallery() {
    auto* gallery = new Gallery(gallery_, this);
    connect(gallery, &Gallery::chosen, this,
            [this](const QString& name) { files_.open(name.toStdString()); });
    gallery->open();
}

void MainWindow::suggestNextPreset() {
    const auto titleOf = [](const GalleryItem& item) { return item.preset.title; };
    const auto shown =
        std::ranges::find(gallery_, session_.run().experiment.baseSettings()[kTitle], titleOf);
    sidebar_->suggestNext(gallery_.end() - shown > 1 ? shown[1].preset : Preset());
}

void MainWindow::togglePresenting() {
    presenter_.setPresenting(!presenter_.isPresenting());
    if (presenter_.isPresenting())
        session_.messages.inform(
            "Page Down goes on, Space plays, L points, P draws, B blanks, Esc leaves.");
}

void MainWindow::turnPage(int direction) {
    if (annotations_->tool() == Annotations::Tool::Blank) {
        annotations_->toggle(Annotations::Tool::Blank);
    } else if (player_.isOpen()) {
        direction > 0 ? lessonPane_->pageForward() : lessonPane_->pageBack();
    } else {
        annotations_->erase();
        dashboard_->turnPage(direction);
    }
}

}  // namespace tempera
