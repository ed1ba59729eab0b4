#include <fmt/format.h>

#include <QApplication>
#include <QTemporaryDir>
#include <QTimer>

#include "engine/experiment/presets.h"
#include "engine/runner/runner.h"
#include "export/export_job.h"
#include "system/clock.h"
#include "teaching/handout.h"

// The longest that each kind of export keeps the GUI thread from its events.
namespace tempera {
namespace {

// `start` is given what to call at the end.
void timeStalls(const std::string& name,
                const std::function<void(const std::function<void()>&)>& start) {
    const double began = secondsNow();
    double last = began;
    double longest = 0;
    QEventLoop loop;
    QTimer ticks;
    QObject::connect(&ticks, &QTimer::timeout, [&] {
        const double now = secondsNow();
        longest = std::max(longest, now - std::exchange(last, now));
    });
    ticks.start(1);
    start([&] { loop.quit(); });
    loop.exec();
    fmt::print("{}: {:.1f} s, of which at most {:.0f} ms at a time on the GUI thread\n", name,
               last - began, 1000 * longest);
}

void timeExports() {
    const QTemporaryDir folder;
    const Recording recording = runToEnd(prepareRun(loadExperiment("four-modes")), 2).recording;
    for (const auto& [format, choice] :
         {std::pair("pdf", "dpi=300"), {"png", "dpi=1200"}, {"mp4", "frames=30"}}) {
        FigureSpec spec = FigureSpec().showing(defaultPages(recording).front().panels);
        spec.set(choice);
        const ExportJob::Order order{spec, recording, format,
                                     folder.filePath(format).toStdString()};
        std::unique_ptr<ExportJob> job;
        timeStalls(fmt::format("{}, {}", format, choice), [&](const std::function<void()>& end) {
            job = ExportJob::start(order);
            QObject::connect(job.get(), &ExportJob::finished, end);
            QObject::connect(job.get(), &ExportJob::failed,
                             [](const QString& message) { qFatal("%s", qPrintable(message)); });
        });
    }
    Handout handout{loadMaterial("stuck")};
    playFor(handout, {{}, 2, {}});
    Jobs jobs;
    timeStalls("handout", [&](const std::function<void()>& end) {
        jobs.enqueue([&](const std::stop_token& stop) { toPdf(handout, stop); }, end);
    });
}

}  // namespace
}  // namespace tempera

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    tempera::timeExports();
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
