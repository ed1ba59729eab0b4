#include "run_output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "engine/kind.h"
#include "kinds/gibbs/transports/staleness.h"
#include "kinds/topics/top_words.h"
#include "kinds/topics/topic_kind.h"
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

constexpr std::array kJudgedChains{kOwnPrefix, "", kReferencePrefix};

// Nothing if it is older than the arm's last verdict on any chains, as after a change of method.
std::optional<Verdict> lastVerdict(const ArmRecording& arm, const std::string& prefix,
                                   const Frame<std::uint8_t>& finding = frames::kVerdict) {
    const auto frame = arm.frameAt(finding.prefixed(prefix), kLatest);
    const auto isNewer = [&](const char* others) {
        const auto verdict = arm.frameAt(frames::kVerdict.prefixed(others), kLatest);
        return verdict && verdict->step > frame->step;
    };
    if (!frame || std::ranges::any_of(kJudgedChains, isNewer)) return std::nullopt;
    return Verdict::fromFrame(*frame);
}

std::string hyphenated(const Verdict& verdict) {
    std::string name(verdict.words());
    std::ranges::replace(name, ' ', '-');
    return name;
}

void printVerdicts(const ArmRecording& arm) {
    const bool trains = kindOf(arm.settings).model == Kind::Model::Trained;
    const std::array whose{", its own negative chains",
                           trains ? ", side test of workers on its last model" : "",
                           ", side test of block Gibbs on its last model"};
    for (std::size_t k = 0; k < whose.size(); ++k) {
        if (const std::optional<Verdict> verdict = lastVerdict(arm, kJudgedChains[k])) {
            fmt::print("\n{}{}: {}\n  {}\n", arm.name, whose[k], verdict->words(), verdict->reason);
        }
    }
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
    for (const std::string prefix : kJudgedChains) {
        const std::optional<Verdict> verdict = lastVerdict(arm, prefix);
        if (!verdict) continue;
        json[prefix + "verdict"] = hyphenated(*verdict);
        json[prefix + "reason"] = verdict->reason;
        for (const auto& [name, frame] : {std::pair("diagnostics", &frames::kDiagnosticFinding),
                                          {"exact", &frames::kExactFinding}}) {
            if (const std::optional<Verdict> found = lastVerdict(arm, prefix, *frame)) {
                json[prefix + "findings"][name] = {{"verdict", hyphenated(*found)},
                                                   {"reason", found->reason}};
            }
        }
    }
    if (timing && arm.findSeries(series::kEssPerStep))
        json["metrics"]["ess_per_second"] = essPerSecond(arm, kLatest);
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
    if (names.contains(series::kEssPerStep)) {
        addRow("ESS a second", [](const auto& arm) {
            const double rate = essPerSecond(arm, kLatest);
            return std::isfinite(rate) ? fmt::format("{:.3g}", rate) : "-";
        });
    }
    printTable(rows);
    for (const ArmRecording& arm : recording.arms) printVerdicts(arm);
    for (const ArmRecording& arm : recording.arms) {
        const auto origins = arm.frameAt(frames::kTopicOrigins, kLatest);
        for (int place = 0; const std::vector<std::string>& words : lastTopWords(arm)) {
            if (place == 0) fmt::print("\nTopics of {}\n", arm.name);
            fmt::print("{:>4}  {}\n", numberOfTopic(origins, place++), fmt::join(words, " "));
        }
    }
}

}  // namespace tempera
