#pragma once

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QSettings>
#include <QWindow>

#include "support/helpers.h"
#include "system/paths.h"
#include "window/main_window.h"

namespace tempera {

void turnWheel(QWidget* widget, QPointF where);

// Works the real window with clicks and keys.
class Driver {
public:
    Driver() : window(2) {
        window.showNormal();
        window.resize(1280, 720);
        activate();
    }

    // Gives the test its own settings and safety copies, and none to begin with.
    static void forgetEverything() {
        static const QTemporaryDir kHome;
        qputenv("XDG_CONFIG_HOME", kHome.path().toUtf8());
        qputenv("XDG_DATA_HOME", kHome.path().toUtf8());
        QApplication::setOrganizationName("Tempera");
        QSettings().clear();
        std::filesystem::remove_all(Recovery::folder());
        std::filesystem::remove_all(historyFolder());
    }

    static bool until(const std::function<bool()>& condition) {
        return QTest::qWaitFor(condition, 60'000);
    }

    void activate() {
        // With no window manager, nothing gives the focus back after a menu or dialog.
        const auto hasFocus = [this] {
            window.windowHandle()->requestActivate();
            return QApplication::focusWindow() == window.windowHandle() &&
                   QApplication::activeWindow() == &window;
        };
        if (!until(hasFocus)) qFatal("the window did not become active");
    }

    bool start(const Experiment& experiment) {
        window.session().openUnasked(Opening::of(experiment));
        return loaded();
    }
    bool loaded() {
        return until([&] { return !window.session().loading.isBusy(); }) &&
               window.session().playback.hasRun();
    }
    bool rests() {
        return until([&] {
            return !window.session().loading.isBusy() && window.session().playback.isResting();
        });
    }
    const Recording& recording() { return window.session().run().recording; }

    // The visible widget with this object name or accessible name, in the foremost dialog if any.
    template <class Widget = QWidget>
    Widget* find(const QString& name) {
        Widget* found = nullptr;
        const auto look = [&] {
            const QWidget* top = QApplication::activeModalWidget();
            for (Widget* widget : (top ? top : &window)->findChildren<Widget*>()) {
                if (widget->isVisible() &&
                    (widget->objectName() == name || widget->accessibleName() == name))
                    found = widget;
            }
            return found != nullptr;
        };
        QApplication::processEvents();
        if (!QTest::qWaitFor(look, 20'000)) qFatal("nothing visible is named %s", qPrintable(name));
        return found;
    }

    template <class Dialog>
    static Dialog* dialog() {
        const auto foremost = [] {
            return qobject_cast<Dialog*>(QApplication::activeModalWidget());
        };
        if (!until([&] { return foremost() != nullptr; })) qFatal("no such dialog is open");
        return foremost();
    }

    void click(const QString& name) {
        QTest::mouseClick(find<QAbstractButton>(name), Qt::LeftButton);
    }
    void press(const char* keys) {
        activate();
        QTest::keySequence(&window, QKeySequence(keys));
    }

    void type(const QString& name, const QString& text) { type(find<QLineEdit>(name), text); }
    static void type(QLineEdit* line, const QString& text) {
        QTest::keyClick(line, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(line, text);
        QTest::keyClick(line, Qt::Key_Return);
    }

    void pick(const QString& name, const QString& item) {
        auto* combo = find<QComboBox>(name);
        QTest::mouseClick(combo, Qt::LeftButton);
        QTest::keyClick(combo->view(), Qt::Key_Home);
        for (int row = 0; row < combo->findText(item); ++row)
            QTest::keyClick(combo->view(), Qt::Key_Down);
        QTest::keyClick(combo->view(), Qt::Key_Return);
    }

    // By keys: from Qt 6.7, a menu ignores a click that no movement of the mouse has led up to.
    static void choose(QMenu* menu, const QAction* action) {
        for (auto left = menu->actions().size(); left > 0 && menu->activeAction() != action; --left)
            QTest::keyClick(menu, Qt::Key_Down);
        QTest::keyClick(menu, Qt::Key_Return);
    }

    void chooseArm(int row) {
        auto* list = find<QListWidget>("Arms");
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualItemRect(list->item(row + 1)).center());
    }

    void drop(const std::vector<std::filesystem::path>& paths) {
        QList<QUrl> urls;
        for (const auto& path : paths) urls << QUrl::fromLocalFile(asQString(asText(path)));
        QMimeData files;
        files.setUrls(urls);
        QDragEnterEvent enter({9, 9}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QDropEvent release({9, 9}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QApplication::sendEvent(&window, &enter);
        QApplication::sendEvent(&window, &release);
    }

    void answerFileDialog(const std::filesystem::path& path) {
        type("fileNameEdit", QString::fromStdString(asText(path)));
    }

    // What the window's message bar says.
    QString message() {
        const QWidget* bar = window.centralWidget()->findChild<QWidget*>("messages");
        return bar->isHidden() ? QString() : bar->findChild<QLabel*>()->text();
    }

    QStringList panels() const {
        QStringList names;
        for (const PanelCard* card : window.dashboard().cards()) names << card->objectName();
        return names;
    }

    // All the text that labels show.
    QString visibleText() {
        QStringList texts;
        for (const QLabel* label : window.findChildren<QLabel*>()) {
            if (label->isVisible()) texts << label->text();
        }
        return texts.join('\n');
    }

    FigureView& figure(const QString& panel) {
        FigureView& view = find<PanelCard>(panel)->figureView();
        view.repaint();
        return view;
    }

    MainWindow window;
};

}  // namespace tempera
