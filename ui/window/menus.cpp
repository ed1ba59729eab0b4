#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>

#include <algorithm>

#include "dialogs/differences_dialog.h"
#include "dialogs/history_dialog.h"
#include "dialogs/manual_dialog.h"
#include "kinds/gibbs/replay.h"
#include "widgets/controls.h"
#include "widgets/theme.h"
#include "window/layout_menu.h"
#include "window/main_window.h"
#include "window/model_actions.h"
#include "window/run_actions.h"

// The table of the window's commands: each with its key, when it is enabled, and what it does.
namespace tempera {
namespace {

using Precondition = std::function<bool()>;

bool always() {
    return true;
}

Precondition onRun(const Session& session, bool (*holds)(const Session&)) {
    return [&session, holds] { return session.playback.hasRun() && holds(session); };
}

bool anyRun(const Session& /*session*/) {
    return true;
}

bool simulates(const Session& session) {
    return kindOf(session.sceneModel.arm().settings).hasSampler;
}

bool isNoGrid(const Session& session) {
    return !session.run().grid;
}

// Neither the cells of a grid nor arms whose length is in seconds can be repeated to a step.
bool countsSteps(const Session& session) {
    const auto isTimed = [](const ArmRecording& arm) { return arm.secondsAllowed() > 0; };
    return isNoGrid(session) && std::ranges::none_of(session.run().recording.arms, isTimed);
}

bool canGoFurther(const Session& session) {
    return simulates(session) && countsSteps(session);
}

bool hasDelays(const Session& session) {
    return std::ranges::any_of(session.run().recording.arms, hasMeasuredDelays);
}

bool isCompared(const Session& session) {
    return session.scene().arms().size() > session.run().recording.arms.size();
}

bool canRemoveArm(const Session& session) {
    return session.workspace().chosenArm && session.workspace().experiment.arms.size() > 1;
}

bool hasSeveralArms(const Session& session) {
    return session.workspace().experiment.arms.size() > 1;
}

bool hasEarlierCurves(const Session& session) {
    return !session.scene().earlier.empty();
}

bool hasPanel(const Session& session) {
    return session.workspace().layout.hasCurrentPanel();
}

bool hasOwnPages(const Session& session) {
    return !session.workspace().layout.isLessons;
}

void showAbout(QWidget* window) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, "About Tempera",
                                "Tempera " + QApplication::applicationVersion(), QMessageBox::Close,
                                window);
    box->setInformativeText(
        "A laboratory for watching Markov chains mix or fail to. It is free software under the "
        "GNU General Public License, version 3, and comes with no warranty.\n\n"
        "Tempered training follows Desjardins, Courville, Bengio, Vincent and Delalleau (2010). "
        "Asynchronous Gibbs sampling is after Terenin, Simpson and Draper. "
        "MNIST is by Yann LeCun, Corinna Cortes and Christopher Burges, under CC BY-SA 3.0.");
    box->setIconPixmap(window->windowIcon().pixmap(64));
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

}  // namespace

void MainWindow::buildMenus() {
    buildFileMenu(menuBar()->addMenu("&File"));
    buildEditMenu(menuBar()->addMenu("&Edit"));
    buildRunMenu(menuBar()->addMenu("&Run"));
    buildViewMenu(menuBar()->addMenu("&View"));
    buildPanelMenu(menuBar()->addMenu("&Panel"));
    buildTeachMenu(menuBar()->addMenu("&Teach"));
    buildHelpMenu(menuBar()->addMenu("&Help"));
}

void MainWindow::buildHelpMenu(QMenu* menu) {
    const auto showManual = [this](const char* page) {
        return [this, page] { (new ManualDialog(page, keysOf(*menuBar()), this))->open(); };
    };
    commands_.add(menu, {{"&Manual", "F1", always, showManual("window.md")},
                         {"&Keys", "Ctrl+/", always, showManual(kKeysPage)},
                         {"&Glossary…", "", always, [this] { lessons_.showGlossary(); }},
                         {},
                         {"&About Tempera", "Shift+F1", always, [this] { showAbout(this); }}});
}

void MainWindow::buildFileMenu(QMenu* menu) {
    const Precondition run = onRun(session_, anyRun);
    commands_.add(
        menu, {{"&Gallery…", "Ctrl+G", always, [this] { showGallery(); }, "Gallery"},
               {"&Lessons…", "Ctrl+T", always, [this] { lessons_.choose(); }, "Lessons"},
               {"&Open…", "Ctrl+O", always, [this] { files_.askToOpen(); }, "Open"},
               {"Open as a chosen &kind…", "Ctrl+Alt+K", always, [this] { files_.askToOpenAs(); }},
               {"Open a &folder…", "Ctrl+Alt+O", always, [this] { files_.askToOpenFolder(); }}});
    menu->addMenu(files_.recentMenu());
    commands_.add(menu, {{"Histor&y…", "Ctrl+H", always,
                          [this] { (new HistoryDialog(session_, this))->open(); }, "History"}});
    commands_.add(
        menu,
        {{"Cancel load&ing", "Esc", [this] { return session_.loading.isBusy(); },
          [this] { session_.loading.cancel(); }},
         {"&Draw patterns…", "Ctrl+N", always, [this] { data_.drawPatterns(); }},
         {"&How the data is read…", "Ctrl+I", onRun(session_, hasOwnData),
          [this] { data_.editData(); }, "Data"},
         {"Compare &with a saved run…", "Ctrl+Shift+O", run, [this] { files_.askToCompare(); }},
         {"&Close the compared runs", "Ctrl+Shift+W", onRun(session_, isCompared),
          [this] { session_.sceneModel.closeCompared(); }},
         {},
         {"&Save the run", "Ctrl+S", run, [this] { files_.save(); }, "Save"},
         {"Save the run &as…", "Ctrl+Shift+S", run, [this] { files_.saveAs(); }},
         {"Save the e&xperiment…", "Ctrl+Alt+S", run, [this] { files_.saveExperiment(); }},
         {"Save the &model…", "Ctrl+Shift+M", onRun(session_, hasModel),
          [this] { saveModel(session_, this); }},
         {"Expor&t samples…", "Ctrl+Alt+E", onRun(session_, hasSamples),
          [this] { exportSamples(session_, this); }},
         {},
         {"&Export figures…", "Ctrl+E", run, [this] { exports_.exportPage(); }, "Export"},
         {"Export this &panel…", "Ctrl+Shift+E", onRun(session_, hasPanel),
          [this] { exports_.exportPanel(); }, "Export panel"},
         {"Save this panel as P&NG…", "Ctrl+Shift+P", onRun(session_, hasPanel),
          [this] { exports_.exportPanel("png"); }, "Save panel"},
         {"Copy this panel", "Ctrl+Shift+C", onRun(session_, hasPanel),
          [this] { exports_.copy(*dashboard_->currentCard()); }, "Copy panel"},
         {},
         {"&Quit", "Ctrl+Q", always, [this] { close(); }}});
}

void MainWindow::buildEditMenu(QMenu* menu) {
    WorkspaceEditor* editor = &session_.editor;
    QUndoStack* history = &editor->history();
    const Precondition run = onRun(session_, anyRun);
    commands_.add(
        menu,
        {{"&Undo", "Ctrl+Z", [=] { return history->canUndo(); }, [=] { history->undo(); }, "Undo"},
         {"&Redo", "Ctrl+Shift+Z; Ctrl+Y", [=] { return history->canRedo(); },
          [=] { history->redo(); }, "Redo"},
         {},
         {"&Add an arm", "Ctrl+Shift+A", run,
          [=] { editor->edit("Add an arm", &Workspace::addArm); }, "Add arm"},
         {"Remo&ve the chosen arm", "Ctrl+Shift+X", onRun(session_, canRemoveArm),
          [=] { editor->edit("Remove an arm", &Workspace::removeArm); }, "Remove arm"},
         {"&How the arms differ…", "Ctrl+Alt+D", onRun(session_, hasSeveralArms),
          [this] { showHowArmsDiffer(session_.workspace().experiment, this); }}});
    connect(history, &QUndoStack::indexChanged, &commands_, [=, this] {
        commands_.named("Undo")->setText(("&Undo " + asMenuText(history->undoText())).trimmed());
        commands_.named("Redo")->setText(("&Redo " + asMenuText(history->redoText())).trimmed());
        commands_.refresh();
    });
}

void MainWindow::buildRunMenu(QMenu* menu) {
    const Precondition run = onRun(session_, anyRun);
    const Precondition simulated = onRun(session_, simulates);
    const Precondition paced = onRun(session_, isNoGrid);
    const Precondition model = onRun(session_, hasModel);
    commands_.add(
        menu, {{"&Play or pause", "Space", run, [this] { togglePlay(session_, player_); },
                "Play or pause"},
               {"&Step", ".", paced, [this] { session_.playback.singleStep(); }, "Step"},
               {"&Reset, to replay this run", "Ctrl+R", run,
                [this] { resetRun(session_, player_); }, "Reset"},
               {"Restart with a &new seed", "Ctrl+Shift+R", simulated,
                [this] { restartWithNewSeed(session_, player_); }, "New seed"},
               {"&Extend to twice the length", "Ctrl+L", onRun(session_, canGoFurther),
                [this] { extendRun(session_); }, "Extend"},
               {"Restart with the settings s&hown", "Ctrl+Return", run,
                [this] { session_.applyDraft(); }},
               {},
               {"&Faster", "]", paced, [this] { pace_->nudge(1); }},
               {"S&lower", "[", paced, [this] { pace_->nudge(-1); }},
               {},
               {"&Branch from this moment…", "Ctrl+B", onRun(session_, canGoFurther),
                [this] { askToBranch(session_, this); }, "Branch"},
               {"&Compare methods", "Ctrl+K", simulated, [this] { compareMethods(session_); },
                "Compare methods"},
               {"Run a&gain with more seeds", "Ctrl+Shift+K", simulated,
                [this] { addSeeds(session_); }, "More seeds"},
               {"Try many sett&ings and seeds…", "Ctrl+Shift+G", simulated,
                [this] { askForGrid(session_, this); }, "Sweep"},
               {"Score the &model…", "Ctrl+Shift+L", model,
                [this] { askForModelTask(session_, this, scoringTask); }},
               {"Apply the m&odel to a file…", "Ctrl+Shift+U", model,
                [this] { askForModelTask(session_, this, applyingTask); }},
               {"&Draw samples into a file…", "Ctrl+Shift+N", model,
                [this] { askForModelTask(session_, this, drawingTask); }},
               {"Complete a pict&ure…", "Ctrl+Shift+I", onRun(session_, modelsPictures),
                [this] { completePicture(session_, this); }},
               {"Sample &this model", "Ctrl+Shift+D", model, [this] { sampleModel(session_); }},
               {"Repla&y the delays in the simulator", "Ctrl+Shift+Y", onRun(session_, hasDelays),
                [this] { replayDelays(session_); }, "Simulate"}});
    commands_.named("More seeds")->setIcon(themedIcon("seed"));
    commands_.named("More seeds")->setIconText("More seeds");
    commands_.named("Simulate")->setIcon(themedIcon("reset"));
    commands_.named("Simulate")->setIconText("Simulate");
}

void MainWindow::buildViewMenu(QMenu* menu) {
    SceneModel* model = &session_.sceneModel;
    const Precondition run = onRun(session_, anyRun);
    commands_.add(menu, dashboard_->pagesMenu(), run);
    commands_.add(menu, new LayoutMenu(session_, this), run);
    commands_.add(
        menu, {{"Follow the next &arm", "Ctrl+Tab", run,
                [=] { model->chooseArm((model->scene().arm + 1) % model->scene().armCount()); }},
               {},
               {"&Earlier moment", "Ctrl+Left", run, [this] { timeline_->nudge(-1); }},
               {"&Later moment", "Ctrl+Right", run, [this] { timeline_->nudge(1); }},
               {"&First moment", "Ctrl+Home", run, [=] { model->moveCursor(0); }},
               {"&Now", "Ctrl+End", run, [=] { model->moveCursor(kLatest); }},
               {},
               {"&Clear the earlier curves", "Ctrl+Alt+C", onRun(session_, hasEarlierCurves),
                [=] { model->forgetEarlier(); }},
               {"Light or &dark", "Ctrl+D", always,
                [this] { presenter_.setDark(!screenStyle().isDark); }}});
}

void MainWindow::buildPanelMenu(QMenu* menu) {
    const Precondition panel = onRun(session_, hasPanel);
    const auto editing = [this](const char* name, const std::function<void(Layout&)>& change) {
        return [=, this] { session_.editor.editLayout(name, change); };
    };
    for (const char* name : {"Export panel", "Save panel", "Copy panel"})
        menu->addAction(commands_.named(name));
    commands_.add(
        menu,
        {{},
         {"&Maximise or restore", "Ctrl+M", panel, editing("", &Layout::toggleMaximised)},
         {"Reset the &zoom", "Ctrl+0", panel, [this] { dashboard_->currentCard()->resetZoom(); }},
         {"Move &earlier", "Alt+Left", panel,
          editing("Move a panel", [](Layout& layout) { layout.shiftPanel(-1); })},
         {"Move &later", "Alt+Right", panel,
          editing("Move a panel", [](Layout& layout) { layout.shiftPanel(1); })}});
    commands_.add(menu, dashboard_->moveMenu(), panel);
    commands_.add(
        menu, {{"&Close", "Ctrl+W", panel, editing("Close a panel", &Layout::closePanel)},
               {},
               {"Go to the &next panel", "F6", panel, [this] { dashboard_->focusNextCard(); }}});
    commands_.add(menu, dashboard_->addMenu(), onRun(session_, anyRun));
    commands_.add(menu, {{"&Restore the pages", "Ctrl+Shift+0", onRun(session_, hasOwnPages),
                          [this] { session_.editor.restorePages(); }},
                         {}});
    dashboard_->setPanelMenu(menu);
}

void MainWindow::buildTeachMenu(QMenu* menu) {
    const Precondition run = onRun(session_, anyRun);
    const Precondition lesson = [this] { return player_.isOpen(); };
    const Precondition presenting = [this] { return presenter_.isPresenting(); };
    const auto taking = [this](Annotations::Tool tool) {
        return [this, tool] { annotations_->toggle(tool); };
    };
    commands_.add(
        menu,
        {{"&Lessons…", "", always, [this] { lessons_.choose(); }},
         {"&Glossary…", "F2", always, [this] { lessons_.showGlossary(); }},
         {},
         {"&Present", "F5", always, [this] { togglePresenting(); }, "Present"},
         {"St&op presenting", "Esc",
          [this] { return presenter_.isPresenting() && !session_.loading.isBusy(); },
          [this] { togglePresenting(); }},
         {"&Forward", "PgDown", run, [this] { turnPage(1); }},
         {"&Back", "PgUp", run, [this] { turnPage(-1); }},
         {"Poi&nter", "L", presenting, taking(Annotations::Tool::Pointer)},
         {"Pen", "P", presenting, taking(Annotations::Tool::Pen)},
         {"E&rase the strokes", "E", presenting, [this] { annotations_->erase(); }},
         {"Blan&k screen", "B", presenting, taking(Annotations::Tool::Blank)},
         {},
         {"Hand &in…", "Ctrl+Alt+I", lesson, [this] { lessons_.classActions().handIn(); }},
         {"Export my &work…", "Ctrl+Alt+W", lesson, [this] { lessons_.exportWork(); }},
         {"Export a &handout…", "Ctrl+Alt+H", lesson, [this] { lessons_.exportHandout(); }},
         {"E&xport as a web page…", "Ctrl+Alt+X", lesson, [this] { lessons_.exportWebPage(); }},
         {"Save the lesson with its &data…", "Ctrl+Alt+B", lesson,
          [this] { lessons_.exportBundle(); }},
         {"L&eave the lesson", "Ctrl+Shift+T", lesson, [this] { player_.leave(); }},
         {},
         {"Wri&te or edit a lesson…", "Ctrl+Alt+N", always, [this] { lessonEditor_->begin(); }},
         {"&Mark a folder of hand-ins…", "Ctrl+Alt+M", always,
          [this] { lessons_.classActions().mark(); }},
         {"&Save this view as a lesson step…", "Ctrl+Alt+V", onRun(session_, countsSteps),
          [this] { lessons_.saveView(); }}});
}

}  // namespace tempera
