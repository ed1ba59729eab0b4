#include <future>

#include "arguments.h"
#include "commands.h"
#include "engine/grid/remote_cells.h"
#include "engine/run_file/run_file.h"
#include "engine/runner/runner.h"
#include "grid_output.h"
#include "kinds/rbm/findings.h"
#include "numeric/thread_pool.h"
#include "play.h"
#include "run_output.h"
#include "system/atomic_file.h"
#include "system/clock.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/process.h"
#include "system/reading_watch.h"
#include "system/words.h"

namespace tempera {
namespace {

// Saves the run as it goes. A failure is only a warning, as a later save may yet succeed.
class Checkpointer {
public:
    // With no interval chosen, a large run is saved less often. A rank may die at any time,
    // and so under MPI the first save comes at once.
    Checkpointer(std::string path, double seconds)
        : path_(std::move(path)),
          chosen_(seconds > 0),
          seconds_(chosen_ ? seconds : 10),
          due_(secondsNow() + (Ranks::joined() ? 0 : seconds_)) {}

    double pollSeconds() const { return std::min(0.1, seconds_); }

    void tend(Runner& runner) {
        if (path_.empty()) return;
        if (!capture_.valid() && secondsNow() >= due_) capture_ = runner.capture();
        if (!capture_.valid() ||
            capture_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return;
        const double started = secondsNow();
        try {
            writeRun(capture_.get(), asPath(path_));
        } catch (const std::runtime_error& error) {
            if (!std::exchange(warned_, true))
                warn(std::string(error.what()) + "; the run goes on");
        }
        due_ = std::max(secondsNow() + seconds_, chosen_ ? 0 : nextSaveAfter(started));
    }

private:
    std::string path_;
    bool chosen_;
    double seconds_;
    double due_;
    std::future<Run> capture_;
    bool warned_ = false;
};

// Nothing, if it is interrupted while it reads its data.
std::optional<Run> loadedRun(const SourceArguments& arguments) try {
    ProgressBar bar;
    const ReadingWatch watch([&](const ReadingProgress& progress) {
        bar.show(progress.done, progress.total, progress.unit);
        if (wasInterrupted()) throw Cancelled();
    });
    return runFrom(arguments);
} catch (const Cancelled&) {
    return std::nullopt;
}

void tellAboutStart(const Run& start, const RunArguments& arguments) {
    if (start.isResumed() && !start.recording.hasEnded() && arguments.out.empty()) {
        warn("the continued run is not kept; add --out to save it");
    }
    if (!arguments.metric.empty() && !start.grid) warn("--metric has no effect without a sweep");
    if (const auto notesOn = kindOf(start.recording).notesOnStart; notesOn && !start.isResumed()) {
        std::ranges::for_each(notesOn(start), note);
    }
    std::ranges::for_each(warningsOnInput(start.recording), warn);
    const auto usesRanks = [](const ArmRecording& arm) {
        return transportOf(arm.settings) == Transport::Mpi;
    };
    const bool spreadsCells = start.grid && !hasRealWorkers(start.recording);
    if (Ranks::joined() && Ranks::joined()->size() > 1 && !spreadsCells &&
        std::ranges::none_of(start.recording.arms, usesRanks))
        warn(
            "only rank 0 has work; the others serve a sweep, or workers with "
            "sampler.transport=mpi");
}

}  // namespace

Run played(Run run, const RunArguments& arguments) {
    const Step until = arguments.until.empty() ? kLatest : parseStep("--until", arguments.until);
    Runner runner(std::move(run), {.threads = arguments.experiment.threads});
    runner.play(until);
    Checkpointer checkpointer(arguments.out, arguments.saveEvery);
    ProgressBar bar;
    while (true) {
        const Runner::Snapshot now = runner.wait(checkpointer.pollSeconds());
        if (now.failure) std::rethrow_exception(now.failure);
        if (now.resting) return *now.run;
        if (wasInterrupted() && (now.playing || now.refined)) runner.pause();
        checkpointer.tend(runner);
        const Recording& recording = now.run->recording;
        if (now.refined && recording.hasEnded()) {
            bar.showShare(*now.refined, "refining the last estimate");
        } else if (recording.isGrid()) {
            const auto isDone = [&](const ArmRecording& arm) {
                return arm.hasEnded() || arm.step >= until;
            };
            bar.show(std::ranges::count_if(recording.arms, isDone), std::ssize(recording.arms),
                     "cell");
        } else {
            bar.show(recording.step(), std::min(until, recording.lastStep()),
                     kindOf(recording).stepNoun.c_str());
        }
    }
}

int runCommand(const RunArguments& arguments) {
    const std::unique_ptr<Ranks> ranks = Ranks::joinIfLaunched();
    catchInterrupts();
    if (ranks && ranks->rank() > 0) {
        serveFirstRank(*ranks);
        return kDone;
    }
    std::optional<Run> loaded = loadedRun(arguments.experiment);
    if (!loaded) return kInterrupted;
    Run start = *std::move(loaded);
    tellAboutStart(start, arguments);
    // Better to learn now than after an hour that the place cannot be written.
    if (!arguments.out.empty()) {
        OutputGate gate = gateFor(arguments.force);
        gate.protectInputsOf(start.recording);
        if (!start.isResumed()) gate.protect(asPath(arguments.experiment.source));
        gate.check(asPath(arguments.out), "tempera");
        std::ignore = AtomicFile(asPath(arguments.out));
    }
    const Run run = played(std::move(start), arguments);

    std::exception_ptr unsaved;
    try {
        if (!arguments.out.empty()) writeRun(run, asPath(arguments.out));
    } catch (const std::runtime_error&) {
        unsaved = std::current_exception();
    }
    Json arms = Json::array();
    for (const ArmRecording& arm : run.recording.arms) {
        if (arm.diverged && !run.grid) warn(divergenceMessage(arm));
        if (!run.grid) std::ranges::for_each(warningsAbout(arm), warn);
        if (arguments.json) arms.push_back(armAsJson(arm, arguments.timing));
    }
    if (run.grid) warnAboutCells(run.recording);
    if (arguments.json) {
        Json json{{"arms", std::move(arms)}};
        if (const auto warnings = warningsOnInput(run.recording); !warnings.empty())
            json["warnings"] = warnings;
        if (run.grid) json["sweep"] = gridAsJson(run);
        printJson(json);
    } else if (run.grid) {
        printGrid(run.recording, arguments.metric);
        printConclusion(run);
    } else {
        printSummary(run.recording);
        if (run.recording.arms.size() > 1) printConclusion(run);
    }
    if (unsaved) std::rethrow_exception(unsaved);
    return wasInterrupted() ? kInterrupted : kDone;
}

}  // namespace tempera
