#include <fmt/format.h>

#include <atomic>
#include <csignal>
#include <set>

#include "commands.h"
#include "engine/presets.h"
#include "engine/runner.h"
#include "output.h"
#include "settings/words.h"
#include "source.h"

namespace tempera {
namespace {

std::atomic<bool> interrupted = false;

void onInterrupt(int signal) {
    interrupted = true;
    std::signal(signal, SIG_DFL);  // A second one ends the program at once.
}

// A series that ended before the arm did, as after a change of method, no longer applies.
Values metricsOf(const ArmRecording& arm) {
    Values metrics;
    for (const auto& [name, series] : arm.series) {
        if (series.back().step == arm.step) metrics[name] = series.back().value;
    }
    return metrics;
}

template <class T, class Pick>
Json column(const Track<T>& track, const Pick& pick) {
    Json values = Json::array();
    for (int index = 0; index < track.size(); ++index) values.push_back(pick(track[index]));
    return values;
}

Json armAsJson(const ArmRecording& arm, bool timing) {
    const auto step = [](const auto& entry) { return entry.step; };
    Json json{{"name", arm.name},         {"status", arm.status()},
              {"steps", arm.step},        {"settings", toJson(arm.settings)},
              {"changes", Json::array()}, {"metrics", metricsOf(arm)},
              {"series", Json::object()}};
    for (const Change& change : arm.changes) {
        json["changes"].push_back({{"step", change.step}, {"settings", toJson(change.settings)}});
    }
    for (const auto& [name, series] : arm.series) {
        json["series"][name] = {
            {"step", column(series, step)},
            {"value", column(series, [](const auto& entry) { return entry.value; })}};
    }
    if (arm.data.ceiling) json["ceiling"] = *arm.data.ceiling;
    const auto clock = [&](double Clock::* hand) {
        return column(arm.clock, [&](const auto& entry) { return entry.value.*hand; });
    };
    json["clock"] = {{"step", column(arm.clock, step)},
                     {"epochs", clock(&Clock::epochs)},
                     {"sweeps", clock(&Clock::sweeps)}};
    if (timing) json["clock"]["seconds"] = clock(&Clock::seconds);
    return json;
}

void printSummary(const Recording& recording) {
    std::vector<std::vector<std::string>> rows;
    const auto addRow = [&](const std::string& name, const auto& cell) {
        rows.push_back({name});
        for (const ArmRecording& arm : recording.arms) rows.back().emplace_back(cell(arm));
    };
    addRow("", [](const auto& arm) { return arm.name; });
    addRow("status", [](const auto& arm) { return arm.status(); });
    addRow("updates", [](const auto& arm) { return withCommas(arm.step); });
    addRow("compute seconds",
           [](const auto& arm) { return fmt::format("{:.2f}", arm.clockAt(arm.step).seconds); });
    if (recording.arms.front().data.ceiling) {
        addRow("ceiling", [](const auto& arm) {
            return arm.data.ceiling ? fmt::format("{:.6g}", *arm.data.ceiling) : "-";
        });
    }
    std::set<std::string> names;
    for (const ArmRecording& arm : recording.arms) {
        for (const auto& [name, value] : metricsOf(arm)) names.insert(name);
    }
    for (const std::string& name : names) {
        addRow(name, [&](const auto& arm) {
            const Values metrics = metricsOf(arm);
            const bool defined = metrics.contains(name) && !std::isnan(metrics.at(name));
            return defined ? fmt::format("{:.6g}", metrics.at(name)) : "-";
        });
    }
    printTable(rows);
}

Run played(Run run, const RunArguments& arguments) {
    const Step until = arguments.until.empty() ? kLatest : parseStep("--until", arguments.until);
    std::signal(SIGINT, onInterrupt);
    std::signal(SIGTERM, onInterrupt);
    Runner runner(std::move(run), {.threads = arguments.experiment.threads});
    runner.play(until);
    ProgressBar bar;
    while (true) {
        const Runner::Snapshot now = runner.wait(0.1);
        if (now.failure) std::rethrow_exception(now.failure);
        if (now.resting) return *now.run;
        if (interrupted && now.playing) runner.pause();
        const Recording& recording = now.run->recording;
        bar.show(recording.step(), std::min(until, recording.lastStep()), "update");
    }
}

}  // namespace

int runCommand(const RunArguments& arguments) {
    const SourceArguments& source = arguments.experiment;
    const Run run =
        played(prepareRun(withArguments(loadExperiment(source.source), source)), arguments);
    Json arms = Json::array();
    for (const ArmRecording& arm : run.recording.arms) {
        if (arm.diverged) warn(divergenceMessage(arm));
        if (arguments.json) arms.push_back(armAsJson(arm, arguments.timing));
    }
    if (arguments.json) {
        printJson({{"arms", arms}});
    } else {
        printSummary(run.recording);
    }
    return interrupted ? kInterrupted : kDone;
}

}  // namespace tempera
