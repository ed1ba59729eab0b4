#include <fmt/format.h>
#include <sys/resource.h>

#include <QApplication>
#include <QEventLoop>
#include <QStandardPaths>
#include <QTabBar>
#include <QTemporaryDir>
#include <QTest>

#include "system/atomic_file.h"
#include "system/process.h"
#include "window/main_window.h"

// Measures the real window on a preset: the time to its first picture; frames and updates a second
// on each page while it trains flat out; the time from the Space key until it shows a pause; its
// processor time at rest; frames a second of scrubbing and zooming; and the peak memory.
// With a number of minutes after the preset, it measures how speed and memory hold for that long.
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

double processorSeconds(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

struct Load {
    double frames = 0;
    double updates = 0;
    double guiShare = 0;  // Of one core.
};

Load loadOver(MainWindow& window, int milliseconds) {
    runEventsFor(300);
    // A frame is a look at the run, after which the panels that have changed are painted.
    int frames = 0;
    const QObject counter;
    QObject::connect(&window.session().playback, &Playback::updated, &counter, [&] { ++frames; });
    const auto progress = [&] {
        const int seen = frames;
        while (window.session().playback.isPlaying() && frames == seen)
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        return std::array{secondsNow(), 1.0 * frames,
                          static_cast<double>(window.session().run().recording.step()),
                          processorSeconds(CLOCK_THREAD_CPUTIME_ID)};
    };
    const auto before = progress();
    runEventsFor(milliseconds);
    const auto after = progress();
    const auto rate = [&](int figure) {
        return (after[figure] - before[figure]) / (after[0] - before[0]);
    };
    return {rate(1), rate(2), rate(3)};
}

void measureFrames(MainWindow& window) {
    auto* tabs = window.dashboard().findChild<QTabBar*>();
    for (int page = 0; page < tabs->count(); ++page) {
        tabs->setCurrentIndex(page);
        const Load load = loadOver(window, 2000);
        fmt::print(
            "  {:<12} {:5.1f} frames a second on {:4.1f}% of a core, {:.0f} updates a second\n",
            tabs->tabText(page).toStdString(), load.frames, 100 * load.guiShare, load.updates);
    }
    tabs->setCurrentIndex(0);
    std::vector<double> kept;
    Load unseen;
    for (int turn = 0; turn < 5; ++turn) {
        window.showMinimized();
        unseen = loadOver(window, 500);
        window.showNormal();
        kept.push_back(loadOver(window, 1500).updates / unseen.updates);
    }
    window.activateWindow();
    std::ranges::sort(kept);
    fmt::print(
        "  minimised    {:.2f}% of a core; showing the first page keeps {:.0f}% of that speed\n",
        100 * unseen.guiShare, 100 * kept[2]);
}

long peakMegabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss * 1024 / 1'000'000;
}

// Each line is the mean over the pages, which are shown in turn.
void measureEndurance(MainWindow& window, int minutes) {
    constexpr int kLines = 12;
    auto* tabs = window.dashboard().findChild<QTabBar*>();
    const int pages = tabs->count();
    for (int line = 1; line <= kLines; ++line) {
        Load mean;
        for (int page = 0; page < pages; ++page) {
            tabs->setCurrentIndex(page);
            const Load load = loadOver(window, minutes * 60'000 / kLines / pages);
            mean.frames += load.frames / pages;
            mean.updates += load.updates / pages;
            mean.guiShare += load.guiShare / pages;
        }
        fmt::print(
            "  minute {:4.1f}  {:4.1f} frames a second on {:4.1f}% of a core, {:.0f} updates a "
            "second, {} MB at the peak\n",
            1.0 * minutes * line / kLines, mean.frames, 100 * mean.guiShare, mean.updates,
            peakMegabytes());
        static_cast<void>(std::fflush(stdout));
    }
}

template <class Move>
double framesPerSecond(const Move& move) {
    constexpr int kFrames = 40;
    const double started = secondsNow();
    for (int frame = 0; frame < kFrames; ++frame) {
        move(frame);
        QCoreApplication::processEvents();
        QGuiApplication::sync();
    }
    return kFrames / (secondsNow() - started);
}

// Each move of the timeline goes to another recorded point.
void measureAnswers(MainWindow& window) {
    auto* tabs = window.dashboard().findChild<QTabBar*>();
    const Step last = window.session().run().recording.step();
    for (int page = 0; page < tabs->count(); ++page) {
        tabs->setCurrentIndex(page);
        runEventsFor(100);
        const double scrubbed = framesPerSecond([&](int frame) {
            window.session().sceneModel.moveCursor(last - (frame + 1) * last / 50);
        });
        double zoomed = HUGE_VAL;
        for (PanelCard* card : window.dashboard().cards()) {
            FigureView& view = card->figureView();
            if (view.placement().plots.empty()) continue;
            const QPointF centre = view.placement().plots.front().area.center();
            zoomed = std::min(zoomed, framesPerSecond([&](int frame) {
                                  QWheelEvent turn(centre, view.mapToGlobal(centre), {},
                                                   {0, frame % 8 < 4 ? 60 : -60}, {}, {},
                                                   Qt::NoScrollPhase, false);
                                  QCoreApplication::sendEvent(&view, &turn);
                              }));
            card->resetZoom();
        }
        fmt::print(
            "  {:<12} {:4.0f} frames a second of scrubbing, {:4.0f} of zooming its slowest plot\n",
            tabs->tabText(page).toStdString(), scrubbed, zoomed);
    }
    runEventsFor(500);
    const double before = processorSeconds(CLOCK_PROCESS_CPUTIME_ID);
    runEventsFor(2000);
    fmt::print("  at rest      {:.2f}% of a core\n",
               50 * (processorSeconds(CLOCK_PROCESS_CPUTIME_ID) - before));
}

void measurePauses(MainWindow& window) {
    std::vector<double> delays;
    for (int press = 0; press < 21; ++press) {
        runEventsFor(150 + 7 * press);
        const double pressed = secondsNow();
        QTest::keyClick(&window, Qt::Key_Space);
        runEventsUntil([&] { return !window.session().playback.isPlaying(); });
        delays.push_back(1000 * (secondsNow() - pressed));
        QTest::keyClick(&window, Qt::Key_Space);
        runEventsUntil([&] { return window.session().playback.isPlaying(); });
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
    runEventsUntil([&] {
        return !window.session().loading.isBusy() && window.session().playback.isResting();
    });
    if (!window.session().playback.hasRun()) return 1;

    fmt::print("traces of a million points, at 1920x1080\n");
    for (const char* layout : {"four panels", "maximised"}) {
        const FigureView& traces = window.dashboard().cards().front()->figureView();
        const int before = traces.timesPainted();
        const double started = secondsNow();
        for (int frame = 1; frame <= 150; ++frame) {
            window.session().sceneModel.moveCursor(kDraws - frame);
            runEventsUntil([&] { return traces.timesPainted() >= before + frame; });
        }
        fmt::print("  {:<12} {:5.1f} frames a second\n", layout, 150 / (secondsNow() - started));
        QTest::keySequence(&window, QKeySequence("Ctrl+M"));
        runEventsFor(200);
    }
    return 0;
}

int measure(const std::string& preset, int minutes, double launched) {
    MainWindow window(availableCores());
    window.resize(1920, 1080);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window)) return 1;
    if (preset == "long-traces") return measureLongTraces(window);
    window.files().open(preset);
    runEventsUntil([&] { return !window.session().loading.isBusy(); });
    if (!window.session().playback.hasRun()) return 1;
    runEventsUntil(
        [&] { return !window.dashboard().cards().front()->figureView().figure().blocks.empty(); });
    fmt::print("{} at 1920x1080\n  first picture after {:.2f} s\n", preset,
               secondsNow() - launched);
    window.session().playback.setPace(0);
    const Step longer = minutes > 0 ? 1000 : 100;
    window.session().editor.edit({}, [&](Workspace& workspace) {
        workspace.set(experimentSchema().at("steps"),
                      longer * window.session().run().recording.lastStep());
    });
    if (minutes > 0) {
        measureEndurance(window, minutes);
        return 0;
    }
    measureFrames(window);
    measurePauses(window);
    window.session().playback.setPlaying(false);
    runEventsUntil([&] { return window.session().playback.isResting(); });
    measureAnswers(window);
    fmt::print("  memory       {} MB at the peak\n", peakMegabytes());
    return 0;
}

}  // namespace
}  // namespace tempera

int main(int argc, char** argv) {
    const double launched = tempera::secondsNow();
    const QApplication application(argc, argv);
    QStandardPaths::setTestModeEnabled(true);
    return tempera::measure(argc > 1 ? argv[1] : "mnist-pcd", argc > 2 ? std::stoi(argv[2]) : 0,
                            launched);
}
