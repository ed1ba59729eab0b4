#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolBar>

#include "dialogs/branch_dialog.h"
#include "widgets/theme.h"
#include "window/layout_menu.h"
#include "window/main_window.h"

// The main window's menus and tool bar: every command, with its key.
namespace tempera {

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

// On a narrow screen the buttons lose their words, the least needed first.
void MainWindow::fitToolBar() {
    QList<QToolButton*> buttons;
    for (const char* name :
         {"Compare methods", "Branch", "New seed", "Save", "Open", "Step", "Reset", "Export"}) {
        for (QToolButton* button : tools_->findChildren<QToolButton*>()) {
            if (button->accessibleName() == name) buttons << button;
        }
    }
    for (QToolButton* button : buttons) button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    for (QToolButton* button : buttons) {
        if (tools_->sizeHint().width() > width())
            button->setToolButtonStyle(Qt::ToolButtonIconOnly);
    }
}

void MainWindow::buildFileMenu() {
    QMenu* menu = menuBar()->addMenu("&File");
    const auto add = [&](const QString& text, const char* keys, const QString& icon,
                         const std::function<void()>& act) {
        return needRun_.emplaceBack(addCommand(menu, text, keys, icon, act));
    };
    addToToolBar(addCommand(menu, "&Gallery…", "Ctrl+G", "gallery", [this] { showGallery(); }),
                 "Gallery");
    addToToolBar(addCommand(menu, "&Lessons…", "Ctrl+T", "lessons", [this] { lessons_->choose(); }),
                 "Lessons");
    addToToolBar(addCommand(menu, "&Open…", "Ctrl+O", "open", [this] { files_->askToOpen(); }),
                 "Open");
    addCommand(menu, "Open a &folder…", "Ctrl+Alt+O", {}, [this] { files_->askToOpenFolder(); });
    menu->addMenu(files_->recentMenu());
    addCommand(menu, "&Draw patterns…", "Ctrl+N", {}, [this] { ownData_->drawPatterns(); });
    add("&How the data is read…", "Ctrl+I", {}, [this] { ownData_->editData(); });
    add("Compare &with a saved run…", "Ctrl+Shift+O", {}, [this] { files_->askToCompare(); });
    add("&Close the compared runs", "Ctrl+Shift+W", {}, [this] { session_.closeCompared(); });
    menu->addSeparator();
    addToToolBar(add("&Save the run", "Ctrl+S", "save", [this] { files_->save(); }), "Save");
    add("Save the run &as…", "Ctrl+Shift+S", {}, [this] { files_->saveAs(); });
    add("Save the e&xperiment…", "Ctrl+Alt+S", {}, [this] { files_->saveExperiment(); });
    add("Save the &model…", "Ctrl+Shift+M", {}, [this] { models_->save(); });
    add("Expor&t samples…", "Ctrl+Alt+E", {}, [this] { models_->exportSamples(); });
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
    addToToolBar(add("&Step", ".", "step", [this] { session_.singleStep(); }), "Step");
    needArms_ << needRun_.back();
    addToToolBar(add("&Reset, to replay this run", "Ctrl+R", "reset", [this] { reset(); }),
                 "Reset");
    addToToolBar(
        add("Restart with a &new seed", "Ctrl+Shift+R", "seed", [this] { restartWithNewSeed(); }),
        "New seed");
    needSampler_ << needRun_.back();
    needSampler_ << add("&Extend to twice the length", "Ctrl+L", {}, [this] { extend(); });
    needSteps_ << needRun_.back();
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
    needSteps_ << needRun_.back();
    addToToolBar(add("&Compare methods", "Ctrl+K", "compare", [this] { compareMethods(); }),
                 "Compare methods");
    needRun_.back()->setIconText("Compare");
    add("S&weep settings and seeds…", "Ctrl+Shift+G", {}, [this] { showSweep(); });
    add("Score the &model…", "Ctrl+Shift+L", {}, [this] { models_->score(evaluations_); });
    add("Sample &this model", "Ctrl+Shift+D", {}, [this] { models_->sample(); });
    needSampler_ << needRun_.last(5);
    needArms_ << needSteps_;
    replay_ = addCommand(menu, "Repla&y the delays in the simulator", "Ctrl+Shift+Y", "reset",
                         [this] { replayDelays(); });
    replay_->setObjectName("Simulate");
    replay_->setIconText("Simulate");
}

void MainWindow::buildViewMenu() {
    QMenu* menu = menuBar()->addMenu("&View");
    menu->addMenu(dashboard_->pagesMenu());
    needRun_ << menu->addMenu(new LayoutMenu(*dashboard_, *messages_, this));
    needRun_ << addCommand(menu, "Follow the next &arm", "Ctrl+Tab", {}, [this] {
        session_.chooseArm((session_.scene().arm + 1) % session_.scene().armCount());
    });
    menu->addSeparator();
    addCommand(menu, "&Earlier moment", "Ctrl+Left", {}, [this] { timeline_->nudge(-1); });
    addCommand(menu, "&Later moment", "Ctrl+Right", {}, [this] { timeline_->nudge(1); });
    addCommand(menu, "&First moment", "Ctrl+Home", {}, [this] { session_.moveCursor(0); });
    addCommand(menu, "&Now", "Ctrl+End", {}, [this] { session_.moveCursor(kLatest); });
    menu->addSeparator();
    addCommand(menu, "Light or &dark", "Ctrl+D", {},
               [this] { presenter_.setDark(!screenStyle().isDark); });
}

void MainWindow::buildTeachMenu() {
    QMenu* menu = menuBar()->addMenu("&Teach");
    menu->addAction("&Lessons…", this, [this] { lessons_->choose(); });
    addCommand(menu, "&Glossary…", "F2", {}, [this] { lessons_->showGlossary(); });
    menu->addSeparator();
    QAction* present = addCommand(menu, "&Present", "F5", "present", [this] {
        presenter_.setPresenting(!presenter_.isPresenting());
        if (presenter_.isPresenting())
            messages_->inform("Page Down goes on, Page Up goes back, Space plays, Esc leaves.");
    });
    addToToolBar(present, "Present");
    QAction* stop = addCommand(menu, "St&op presenting", "Esc", {},
                               [this] { presenter_.setPresenting(false); });
    stop->setEnabled(false);
    connect(&presenter_, &Presenter::changed, stop,
            [this, stop] { stop->setEnabled(presenter_.isPresenting()); });
    addCommand(menu, "&Forward", "PgDown", {}, [this] {
        if (player_.isOpen())
            lessonPane_->pageForward();
        else
            dashboard_->turnPage(1);
    });
    addCommand(menu, "&Back", "PgUp", {}, [this] {
        if (player_.isOpen())
            lessonPane_->pageBack();
        else
            dashboard_->turnPage(-1);
    });
    menu->addSeparator();
    const auto add = [&](const QString& text, const char* keys, const std::function<void()>& act) {
        needLesson_ << addCommand(menu, text, keys, {}, act);
    };
    add("Export my &work…", "Ctrl+Alt+W", [this] { lessons_->exportWork(); });
    add("Export a &handout…", "Ctrl+Alt+H", [this] { lessons_->exportHandout(); });
    add("Save the lesson with its &data…", "Ctrl+Alt+B", [this] { lessons_->exportBundle(); });
    add("L&eave the lesson", "Ctrl+Shift+T", [this] { player_.close(); });
    menu->addSeparator();
    needRun_ << addCommand(menu, "&Save this view as a lesson step…", "Ctrl+Alt+V", {},
                           [this] { lessons_->saveView(*dashboard_); });
    needArms_ << needRun_.back();
    needSteps_ << needRun_.back();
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
            "Asynchronous Gibbs sampling is after Terenin, Simpson and Draper. "
            "MNIST is by Yann LeCun, Corinna Cortes and Christopher Burges, under CC BY-SA 3.0.");
        box->setIconPixmap(windowIcon().pixmap(64));
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    });
}

}  // namespace tempera
