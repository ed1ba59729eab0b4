#include <fmt/format.h>
#include <sys/resource.h>

#include <QTemporaryDir>

#include "engine/experiment/presets.h"
#include "engine/run_file/run_file.h"
#include "engine/runner/runner.h"
#include "lessons/work.h"
#include "system/atomic_file.h"
#include "system/clock.h"
#include "system/process.h"

// Shows what a run of ten times the usual length costs in memory, and times the saving and opening
// of a 10-epoch MNIST run beside a plain write of as many bytes.
namespace tempera {
namespace {

template <class Work>
double secondsFor(const Work& work) {
    const double started = secondsNow();
    work();
    return secondsNow() - started;
}

// With the recording interval of a 10-epoch run, as if that had been extended.
Run digitsFor(int epochs) {
    Experiment experiment = loadExperiment("mnist-pcd");
    experiment.set("epochs", epochs);
    experiment.set("record.every", 30);
    return runToEnd(prepareRun(experiment), availableCores());
}

void measureMemory() {
    const double held = digitsFor(100).recording.bytes();
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print(
        "mnist-pcd for 100 epochs\n  the recording holds {:.0f} MB; the process peaks at {} MB\n",
        held / 1e6, usage.ru_maxrss * 1024 / 1'000'000);
}

void measureFiles() {
    const QTemporaryDir folder;
    const std::string path = folder.filePath("run.tempera").toStdString();
    const Run run = digitsFor(10);
    const double saving = secondsFor([&] { writeRun(run, path); });
    const double opening = secondsFor([&] { readRun(path); });
    const auto size = std::filesystem::file_size(path);
    const double plain = secondsFor([&] { writeFile(path, std::string(size, 'x')); });
    fmt::print(
        "mnist-pcd for 10 epochs, {} MB on disk\n  saves in {:.2f} s, {:.1f} times a plain write; "
        "opens in {:.2f} s\n",
        size / 1'000'000, saving, saving / plain, opening);
}

}  // namespace
}  // namespace tempera

int main() {  // NOLINT(bugprone-exception-escape): a benchmark may end that way.
    tempera::measureMemory();
    tempera::measureFiles();
}
