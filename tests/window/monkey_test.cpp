#include <fmt/format.h>

#include <QComboBox>
#include <QMenu>
#include <QMimeData>
#include <QTabBar>

#include "engine/experiment/presets.h"
#include "engine/run_file/run_file.h"
#include "lessons/library.h"
#include "system/paths.h"
#include "window/driver.h"
#include "window/last_session.h"

// Seeded random use of the whole window. $TEMPERA_MONKEY gives the actions and the seed, such as
// "5000 7". What each action meets depends on the engine's timing, so a seed repeats only roughly.
namespace tempera {
namespace {

class Monkey {
public:
    Monkey(Driver& driver, const Scratch& scratch, Random& random)
        : driver_(&driver), scratch_(&scratch), random_(&random) {}

    // From a timer, as menus run event loops of their own.
    void play(int actions) {
        QEventLoop loop;
        std::function<void()> next = [&] {
            if (actions-- <= 0 && !QApplication::activePopupWidget()) return loop.quit();
            QTimer::singleShot(random_->chance(0.1) ? 60 : 1, &loop, next);
            act();
        };
        QTimer::singleShot(0, &loop, next);
        loop.exec();
    }

private:
    template <class List>
    auto anyOf(const List& list) {
        return *std::next(std::begin(list), random_->below(static_cast<int>(std::size(list))));
    }

    void act() {
        if (QWidget* popup = QApplication::activePopupWidget()) return usePopup(*popup);
        QWidget* modal = QApplication::activeModalWidget();
        if (auto* files = qobject_cast<QFileDialog*>(modal)) return answer(*files);
        if (modal) {
            return random_->chance(0.15) ? QTest::keyClick(modal, Qt::Key_Escape) : touch(*modal);
        }
        const double choice = random_->uniform();
        if (choice < 0.03) return openSomething();
        if (choice < 0.1) return undoOrRedo();
        if (choice < 0.4) return command();
        touch(driver_->window);
    }

    void usePopup(QWidget& popup) {
        // Its button was disabled meanwhile. It takes no keys, and any click would close it.
        if (!popup.isEnabled()) return popup.hide();
        QWidget* list = popup.findChild<QAbstractItemView*>();
        QWidget* target = list ? list : &popup;
        for (int moves = random_->below(6); moves >= 0; --moves)
            QTest::keyClick(target, Qt::Key_Down);
        QTest::keyClick(target, random_->chance(0.8) ? Qt::Key_Return : Qt::Key_Escape);
    }

    // Nothing is ever written outside the scratch folder.
    void answer(QFileDialog& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        if (random_->chance(0.2) || !name->property("answered").isNull()) return dialog.reject();
        name->setProperty("answered", true);
        const bool saves = dialog.acceptMode() == QFileDialog::AcceptSave;
        const std::string fresh =
            fmt::format("out{}.{}", random_->below(1000), dialog.defaultSuffix().toStdString());
        Driver::type(name, asQString(asText(saves ? scratch_->path(fresh) : anyFile())));
    }

    std::filesystem::path anyFile() {
        return anyOf(std::vector<std::filesystem::path>(
            std::filesystem::directory_iterator(scratch_->path()), {}));
    }

    void openSomething() {
        FileActions& files = driver_->window.files();
        const double choice = random_->uniform();
        if (choice < 0.4) return files.open(anyOf(presets()).name);
        if (choice < 0.55) return files.open(anyOf(lessonNames()));
        files.openAll({anyFile()});
    }

    void undoOrRedo() {
        auto* action = driver_->window.findChild<QAction*>(random_->chance(0.65) ? "Undo" : "Redo");
        for (int times = random_->below(4); times >= 0 && action->isEnabled(); --times) {
            note(action->text());
            action->trigger();
        }
    }

    void command() {
        QList<QAction*> commands = driver_->window.findChildren<QAction*>();
        commands.removeIf([](const QAction* action) {
            const bool isCommand = !action->shortcut().isEmpty() || !action->objectName().isEmpty();
            return !action->isEnabled() || !isCommand || action->text().remove('&') == "Quit";
        });
        QAction* chosen = anyOf(commands);
        note(chosen->text());
        chosen->trigger();
    }

    void touch(QWidget& top) {
        QList<QWidget*> widgets = top.findChildren<QWidget*>();
        widgets.removeIf([](const QWidget* widget) {
            const bool answers = widget->focusPolicy() != Qt::NoFocus ||
                                 qobject_cast<const QAbstractButton*>(widget);
            return !answers || !widget->isVisible() || !widget->isEnabled() ||
                   widget->rect().isEmpty();
        });
        if (widgets.isEmpty()) return;
        QWidget* widget = anyOf(widgets);
        note(widget->metaObject()->className() +
             (' ' + widget->objectName() + ' ' + widget->accessibleName()));
        if (auto* line = qobject_cast<QLineEdit*>(widget)) {
            return Driver::type(
                line, anyOf(std::array{"", "0", "1", "2", "3", "7", "40", "0.5", "0.01", "-1",
                                       "1e30", "nan", "[1, 2]", "<b>x"}));
        }
        if (auto* area = qobject_cast<QAbstractScrollArea*>(widget)) widget = area->viewport();
        point(widget);
    }

    void point(const QPointer<QWidget>& widget) {
        const auto anywhere = [&] {
            return QPoint(random_->below(std::max(1, widget->width())),
                          random_->below(std::max(1, widget->height())));
        };
        const QPoint at = anywhere();
        const double choice = qobject_cast<QAbstractButton*>(widget) ? 1 : random_->uniform();
        if (choice < 0.25) {
            QWheelEvent turn(at, widget->mapToGlobal(at), {},
                             {0, anyOf(std::array{-600, -120, 120, 600})}, {}, {},
                             Qt::NoScrollPhase, false);
            QApplication::sendEvent(widget, &turn);
            return;
        }
        const QPoint to = choice < 0.5 ? anywhere() : at;
        QTest::mousePress(widget, Qt::LeftButton, {}, at);
        if (widget) QTest::mouseMove(widget, to);
        if (widget) QTest::mouseRelease(widget, Qt::LeftButton, {}, to);
    }

    static void note(const QString& action) {
        if (qEnvironmentVariableIsSet("TEMPERA_MONKEY"))
            fmt::print(stderr, "{}\n", action.toStdString());
    }

    Driver* driver_;
    const Scratch* scratch_;
    Random* random_;
};

}  // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private slots:
    void randomUseLeavesAWindowThatWorks() {
        constexpr int kActionsBeforeQuitting = 250;
        const QStringList wanted = qEnvironmentVariable("TEMPERA_MONKEY", "500 1").split(' ');
        Random random({wanted.value(1).toULongLong()});
        const Scratch scratch;
        QVERIFY(QDir::setCurrent(asQString(asText(scratch.path()))));
        scratch.write("votes.csv",
                      "id,party,tax,roads\n7,left,yes,no\n9,right,no,no\n4,left,yes,yes\n");
        scratch.write("pets.csv",
                      "weight,coat,purrs\n4.5,tabby,yes\n31,black,no\n3.9,ginger,yes\n");
        scratch.write("gaps.csv", "weight,coat,purrs\n,tabby,\n");
        scratch.write("family.fasta", ">a\nACGTAC\n>b\nTCGAAG\n>c\nGGCTTA\n");
        scratch.write("ragged.csv", "1,0,1\n1,0\n0,0,1\n");
        scratch.write("chains.csv",
                      "chain,x\n1,0.5\n1,0.1\n1,0.7\n1,0.2\n2,0.3\n2,0.9\n2,0.4\n2,0.6\n");
        const Run reference = finished(smallExperiment());
        writeRun(reference, scratch.path("small.tempera"));
        Driver::forgetEverything();

        for (int left = wanted[0].toInt(); left > 0; left -= kActionsBeforeQuitting) {
            Driver driver;
            restoreLastSession(driver.window);
            Monkey(driver, scratch, random).play(std::min(left, kActionsBeforeQuitting));
            // Every other time it quits in the middle of whatever is going on.
            if (random.chance(0.5) && left > kActionsBeforeQuitting) continue;
            QVERIFY(driver.start(smallExperiment()) && driver.rests());
            QCOMPARE(firstDifference(driver.recording(), reference.recording), "");
        }
        QVERIFY(QDir::setCurrent(QDir::rootPath()));
    }
};

}  // namespace tempera

QTEST_MAIN(tempera::MonkeyTest)
#include "monkey_test.moc"
