#include "run_output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "engine/kind.h"
#include "kinds/gibbs/transports/staleness.h"
#include "kinds/topics/top_words.h"
#include "mcmc/diagnostics/analysis.h"
#include "mcmc/diagnostics/verdict.h"
#include "record/run_keys.h"
#include "system/words.h"

namespace tempera {
namespace {

// A series that ended before the arm did, as after a change of method, no longer applies.
Values metricsOf(const ArmRecording& arm) {
    Values metrics;
    for (const auto& [name, series] : arm.series) {
        if (series.back().step == arm.step) metrics[name] = series.back().value;
    }
    return metrics;
}

std::optional<Verdict> lastVerdict(const ArmRecording& arm, const std::string& prefix) {
    const auto frame = arm.frameAt(frames::kVerdict.prefixed(prefix), kLatest);
    return frame ? std::optional(Verdict::fromFrame(*frame)) : std::nullopt;
}

void printVerdicts(const ArmRecording& arm) {
    const std::optional<Verdict> verdict = lastVerdict(arm, "");
    const std::optional<Verdict> reference = lastVerdict(arm, kReferencePrefix);
    if (!verdict) return;
    fmt::print("{}{}: {}: {}\n", arm.name, reference ? ", workers on its last model" : "",
               verdict->words(), verdict->reason);
    if (!reference) return;
    fmt::print("{}, block Gibbs on its last model: {}: {}\n", arm.name, reference->words(),
               reference->reason);
}

std::vector<std::vector<std::string>> lastTopWords(const ArmRecording& arm) {
    const auto frame = arm.frameAt(frames::kTopWords, kLatest);
    return frame ? topWordsIn(*frame) : std::vector<std::vector<std::string>>();
}

template <class T, class Pick>
Json column(const Track<T>& track, const Pick& pick) {
    Json values = Json::array();
    for (int index = 0; index < track.size(); ++index) values.push_back(pick(track[index]));
    return values;
}

}  // namespace

Json armAsJson(const ArmRecording& arm, bool timing) {
    const auto step = [](const auto& entry) { return entry.step; };
    Settings settings = arm.settings;
    settings.set(kSteps, arm.lastStep());
    Json json{{"name", arm.name},         {"status", arm.status()},
              {"steps", arm.step},        {"settings", toJson(settings)},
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
    for (const std::string prefix : {"", kReferencePrefix}) {
        const std::optional<Verdict> verdict = lastVerdict(arm, prefix);
        if (!verdict) continue;
        std::string name(verdict->words());
        std::ranges::replace(name, ' ', '-');
        json[prefix + "verdict"] = name;
        json[prefix + "reason"] = verdict->reason;
    }
    if (const auto topics = lastTopWords(arm); !topics.empty()) json["top_words"] = topics;
    if (const auto frame = arm.frameAt(frames::kStaleness, kLatest)) {
        const auto counts = frame->values;
        json["staleness"] = std::vector(counts.begin(), counts.end());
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
    addRow(kindOf(recording).stepNoun + 's', [](const auto& arm) { return withCommas(arm.step); });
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
    if (lastVerdict(recording.arms.front(), "")) fmt::print("\n");
    for (const ArmRecording& arm : recording.arms) printVerdicts(arm);
    for (const ArmRecording& arm : recording.arms) {
        for (int topic = 0; const std::vector<std::string>& words : lastTopWords(arm)) {
            if (++topic == 1) fmt::print("\nTopics of {}\n", arm.name);
            fmt::print("{:>4}  {}\n", topic, fmt::join(words, " "));
        }
    }
}

}  // namespace tempera
