#include "engine/experiment/presets.h"
#include "panels/common/text.h"
#include "widgets/theme.h"
#include "window/driver.h"

// Every page of every preset, in a small and a large window. With TEMPERA_PICTURES=FOLDER it also
// saves them there, light and dark.
namespace tempera {
namespace {

QStringList faultsOf(const PanelCard& card) {
    QStringList faults;
    const FigureView& view = card.figureView();
    if (view.figure().blocks.empty()) faults << "is empty: " + view.figure().note;
    // On the screen, type is cut rather than set under nine pixels.
    for (const QString& text : view.cutTexts()) faults << "cuts " + text;
    for (const QLabel* label : card.findChildren<QLabel*>()) {
        if (label->isVisible() && label->heightForWidth(label->width()) > label->height())
            faults << "cuts its title " + label->text();
    }
    if (firstSettingIn(view.figure().note)) faults << "quotes a key: " + view.figure().note;
    for (QString& fault : faults) fault.prepend(card.objectName() + ' ');
    return faults;
}

void savePictures(MainWindow& window, const QString& name) {
    const QString folder = qEnvironmentVariable("TEMPERA_PICTURES");
    if (folder.isEmpty()) return;
    window.grab().save(
        QString("%1/%2-%3.png").arg(folder, screenStyle().isDark ? "dark" : "light", name));
}

}  // namespace

class PagesTest : public QObject {
    Q_OBJECT

private slots:
    void init() { Driver::forgetEverything(); }

    void everyPageIsWholeAndReadable_data() {
        QTest::addColumn<QString>("name");
        for (const Preset& preset : presets()) {
            QVERIFY2(!preset.shelf.empty() && preset.seconds > 0, preset.name.c_str());
            QTest::newRow(preset.name.c_str()) << qText(preset.name);
        }
    }

    void everyPageIsWholeAndReadable() {
        QFETCH(const QString, name);
        Driver driver;
        // The lower layers of a stack are trained to their end before it opens.
        if (Experiment stack = loadExperiment(name.toStdString());
            stack.arms.back().overrides.has("model.below")) {
            stack.set("steps", 600);
            QVERIFY(driver.start(stack));
        } else {
            driver.window.session().openUnasked(Opening::ofSource(name.toStdString()));
            QVERIFY(driver.loaded());
        }
        QVERIFY(Driver::until([&] { return driver.recording().arms[0].step > 0; }));
        QTest::qWait(600);
        driver.window.session().playback.setPlaying(false);
        QVERIFY(driver.rests());
        QStringList faults;
        if (firstSettingIn(driver.visibleText())) faults << "a key in " + driver.visibleText();
        for (const QSize size : {QSize(1024, 768), QSize(1920, 1080)}) {
            driver.window.resize(size);
            if (qEnvironmentVariableIsSet("TEMPERA_PICTURES")) applyTheme(size.width() > 1024);
            const auto pages = std::ssize(driver.window.session().workspace().layout.pages);
            for (int page = 1; page <= pages; ++page) {
                driver.press(qPrintable(QString("Ctrl+%1").arg(page)));
                QVERIFY(!driver.panels().isEmpty());
                for (const QString& panel : driver.panels()) driver.figure(panel);
                for (const PanelCard* card : driver.window.dashboard().cards()) {
                    for (const QString& fault : faultsOf(*card))
                        faults << QString("at %1, %2").arg(size.width()).arg(fault);
                }
                savePictures(driver.window, QString("%1-%2").arg(name).arg(page));
            }
        }
        faults.removeDuplicates();
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }
};

}  // namespace tempera

QTEST_MAIN(tempera::PagesTest)
#include "pages_test.moc"
