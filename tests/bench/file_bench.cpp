#include <fmt/core.h>
#include <sys/resource.h>

#include <QTemporaryDir>

#include "engine/presets.h"
#include "engine/run_file.h"
#include "engine/runner.h"
#include "formats/atomic_file.h"

// Times the saving and opening of a 10-epoch MNIST run beside a plain write of as many bytes, and
// then shows what recording ten times as many points costs in memory.
namespace tempera {
namespace {

template <class Work>
double secondsFor(const Work& work) {
    const double started = secondsNow();
    work();
    return secondsNow() - started;
}

void measure() {
    const QTemporaryDir folder;
    const std::string path = folder.filePath("run.tempera").toStdString();
    Experiment experiment = loadExperiment("mnist-pcd");
    experiment.set("epochs", 10);
    experiment.base.erase("record.every");
    Run run = runToEnd(prepareRun(experiment), Workers::availableCores());
    const double saving = secondsFor([&] { writeRun(run, path); });
    const double opening = secondsFor([&] { readRun(path); });
    const auto size = std::filesystem::file_size(path);
    const double plain = secondsFor([&] { writeFile(path, std::string(size, 'x')); });
    fmt::print(
        "mnist-pcd for 10 epochs, {} MB on disk\n  saves in {:.2f} s, {:.1f} times a plain write; "
        "opens in {:.2f} s\n",
        size / 1'000'000, saving, saving / plain, opening);

    const double before = run.recording.bytes();
    run.change(0, {{"steps", 10 * run.recording.step()}});
    run = runToEnd(std::move(run), Workers::availableCores());
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print(
        "  its recording holds {:.0f} MB, and after 100 epochs {:.0f} MB; the process peaks at {} "
        "MB\n",
        before / 1e6, run.recording.bytes() / 1e6, usage.ru_maxrss * 1024 / 1'000'000);
}

}  // namespace
}  // namespace tempera

int main() {  // NOLINT(bugprone-exception-escape): a benchmark may end that way.
    tempera::measure();
}
