#include <fmt/core.h>
#include <sys/resource.h>

#include <QApplication>
#include <QEventLoop>
#include <QStandardPaths>
#include <QTabBar>
#include <QTemporaryDir>
#include <QTest>

#include "formats/atomic_file.h"
#include "window/main_window.h"

// Measures the real window while a preset trains flat out: frames a second on each page, the time
// from the Space key until the window shows a pause, and the peak memory of the whole run.
// With "long-traces" in place of a preset, it measures the frames a second of long imported chains.
namespace tempera {
namespace {

void runEventsFor(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

template <class Condition>
void runEventsUntil(const Condition& condition) {
    while (!condition()) runEventsFor(1);
}

void measureFrames(MainWindow& window) {
    auto* tabs = window.dashboard().findChild<QTabBar*>();
    for (int page = 0; page < tabs->count(); ++page) {
        tabs->setCurrentIndex(page);
        // A frame is a look at the run, after which the panels that have changed are painted.
        int frames = 0;
        const QObject counter;
        QObject::connect(&window.session(), &Session::updated, &counter, [&] { ++frames; });
        const double started = secondsNow();
        runEventsFor(2500);
        fmt::print("  {:<12} {:5.1f} frames a second, {:.0f} updates a second\n",
                   tabs->tabText(page).toStdString(), frames / (secondsNow() - started),
                   window.session().stepsPerSecond());
    }
    tabs->setCurrentIndex(0);
}

void measurePauses(MainWindow& window) {
    std::vector<double> delays;
    for (int press = 0; press < 21; ++press) {
        runEventsFor(150 + 7 * press);
        const double pressed = secondsNow();
        QTest::keyClick(&window, Qt::Key_Space);
        runEventsUntil([&] { return !window.session().isPlaying(); });
        delays.push_back(1000 * (secondsNow() - pressed));
        QTest::keyClick(&window, Qt::Key_Space);
        runEventsUntil([&] { return window.session().isPlaying(); });
    }
    std::ranges::sort(delays);
    fmt::print("  pause        {:.0f} ms in the median, {:.0f} ms at worst\n",
               delays[delays.size() / 2], delays.back());
}

// Four chains of 250,000 draws. Every frame moves the timeline, so the traces are made afresh.
int measureLongTraces(MainWindow& window) {
    constexpr int kDraws = 250'000;
    const QTemporaryDir folder;
    const std::string file = folder.filePath("chains.csv").toStdString();
    std::string table = "chain,x\n";
    QuickRandom random({1});
    double x = 0;
    for (int row = 0; row < 4 * kDraws; ++row) {
        x = 0.9 * x + random.normal();
        table += fmt::format("{},{:.5f}\n", row / kDraws, x);
    }
    writeFile(file, table);
    window.files().open(file);
    runEventsUntil([&] { return !window.session().isLoading() && window.session().isResting(); });
    if (!window.session().hasRun()) return 1;

    fmt::print("traces of a million points, at 1920x1080\n");
    for (const char* layout : {"four panels", "maximised"}) {
        const FigureView& traces = window.dashboard().cards().front()->figureView();
        const int before = traces.timesPainted();
        const double started = secondsNow();
        for (int frame = 1; frame <= 150; ++frame) {
            window.session().moveCursor(kDraws - frame);
            runEventsUntil([&] { return traces.timesPainted() >= before + frame; });
        }
        fmt::print("  {:<12} {:5.1f} frames a second\n", layout, 150 / (secondsNow() - started));
        QTest::keySequence(&window, QKeySequence("Ctrl+M"));
        runEventsFor(200);
    }
    return 0;
}

int measure(const std::string& preset) {
    MainWindow window(Workers::availableCores());
    window.resize(1920, 1080);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window)) return 1;
    if (preset == "long-traces") return measureLongTraces(window);
    const double opened = secondsNow();
    window.files().open(preset);
    runEventsUntil([&] { return !window.session().isLoading(); });
    if (!window.session().hasRun()) return 1;
    window.session().setPace(0);

    fmt::print("{}, flat out at 1920x1080\n", preset);
    measureFrames(window);
    measurePauses(window);
    runEventsUntil([&] {
        runEventsFor(100);
        return window.session().isResting();
    });
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("  whole run    {:.0f} s, {} MB at the peak\n", secondsNow() - opened,
               usage.ru_maxrss * 1024 / 1'000'000);
    return 0;
}

}  // namespace
}  // namespace tempera

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QStandardPaths::setTestModeEnabled(true);
    return tempera::measure(argc > 1 ? argv[1] : "mnist-pcd");
}
