
#include "engine/run_file/run_file.h"

#include <fmt/format.h>

#include "data/class_modes.h"
#include "data/encoding.h"
#include "engine/experiment/experiment_file.h"
#include "engine/grid/grid.h"
#include "engine/run_file/track_file.h"
#include "engine/runner/pacer.h"
#include "formats/arrays/idx.h"
#include "formats/tables/number_table.h"
#include "record/run_keys.h"
#include "settings/toml_settings.h"
#include "system/clock.h"
#include "system/memory.h"
#include "system/paths.h"
#include "system/words.h"

namespace tempera {
namespace {

constexpr const char* kManifest = "run.toml";
constexpr std::int64_t kMostCount = 1'000'000'000;
constexpr std::size_t kMostVariableNames = 1000;
constexpr std::size_t kLargestText = 16'000'000;
constexpr std::size_t kLargestNames = 500'000'000;

std::string folderOf(std::size_t arm) {
    return fmt::format("arm{}/", arm);
}

std::string quotedList(const std::vector<std::string>& names) {
    std::string list;
    for (const std::string& name : names) list += toToml(Value(name)) + ", ";
    return list;
}

bool isWaiting(const ArmRecording& arm) {
    return arm.cell && arm.clock.empty() && arm.checkpoints.empty();
}

std::string manifestOf(const ArmRecording& arm, const Spacings& spacings) {
    const DataSummary& data = arm.data;
    std::string text = fmt::format(
        "\n[[arm]]\nname = {}\nstep = {}\ndiverged = {}\ndata.name = {}\ndata.checksum = {}\n"
        "data.rows = {}\ndata.columns = {}\ndata.training_examples = {}\ndata.modes = [{}]\n"
        "data.mode_rule = {}\n",
        toToml(Value(arm.name)), arm.step, arm.diverged, toToml(Value(data.name)), data.checksum,
        data.shape.rows, data.shape.columns, data.trainingExamples, quotedList(data.modeNames),
        toToml(Value(data.modeRule)));
    text += fmt::format("data.variables = [{}]\ndata.dimensions = {}\ndata.notes = {}\n",
                        quotedList(data.variables), data.dimensions, toToml(Value(data.notes)));
    if (!data.warnings.empty())
        text += fmt::format("data.warnings = [{}]\n", quotedList(data.warnings));
    if (data.words > 0) text += fmt::format("data.words = {}\n", data.words);
    if (data.below.layers > 0) {
        text += fmt::format("data.below = {{ layers = {}, rows = {}, columns = {} }}\n",
                            data.below.layers, data.below.shape.rows, data.below.shape.columns);
    }
    if (arm.timedEnd > 0) text += fmt::format("timed_end = {}\n", arm.timedEnd);
    if (isWaiting(arm)) text += "waiting = true\n";
    if (data.ceiling) text += fmt::format("data.ceiling = {}\n", *data.ceiling);
    for (const auto& [track, spacing] : spacings)
        text += fmt::format("spacing.\"{}\" = {}\n", track, spacing);
    return text;
}

template <class T>
T required(const toml::table& table, std::string_view key) {
    const std::optional<T> value = table.at_path(key).value<T>();
    if (!value) refuse("it is damaged: {} lacks a valid {}", kManifest, key);
    return *value;
}

std::int64_t requiredWithin(const toml::table& table, std::string_view key, std::int64_t least,
                            std::int64_t most) {
    const auto value = required<std::int64_t>(table, key);
    if (value < least || value > most)
        refuse("it is damaged: {} has {} = {}", kManifest, key, value);
    return value;
}

std::vector<std::string> namesIn(const toml::table& arm, const char* key, std::size_t most) {
    std::vector<std::string> names;
    if (const toml::array* list = arm.at_path(key).as_array()) {
        if (list->size() > most) refuse("it is damaged: {} has too many {}", kManifest, key);
        for (const toml::node& name : *list) names.push_back(name.value_or(std::string()));
    }
    return names;
}

DataSummary dataIn(const toml::table& arm) {
    const auto count = [&](const char* key, std::int64_t most) {
        return static_cast<int>(requiredWithin(arm, key, 1, most));
    };
    DataSummary data{.name = required<std::string>(arm, "data.name"),
                     .trainingExamples = count("data.training_examples", kMostCount),
                     .checksum = required<std::uint32_t>(arm, "data.checksum"),
                     .ceiling = arm.at_path("data.ceiling").value<double>(),
                     .modeRule = required<std::string>(arm, "data.mode_rule")};
    data.shape.rows = count("data.rows", IdxReader::kMostValuesPerItem);
    data.shape.columns = count("data.columns", IdxReader::kMostValuesPerItem / data.shape.rows);
    data.modeNames = namesIn(arm, "data.modes", kMostClasses);
    data.variables = namesIn(arm, "data.variables", kMostVariableNames);
    data.notes = arm.at_path("data.notes").value_or(std::string());
    data.warnings = namesIn(arm, "data.warnings", kMostCount);
    if (arm.at_path("data.dimensions"))
        data.dimensions = static_cast<int>(requiredWithin(arm, "data.dimensions", 0, kMostCount));
    if (arm.at_path("data.words")) data.words = count("data.words", kMostCount);
    if (arm.at_path("data.below")) {
        const int rows = count("data.below.rows", IdxReader::kMostValuesPerItem);
        data.below = {count("data.below.layers", kMostCount),
                      {rows, count("data.below.columns", IdxReader::kMostValuesPerItem / rows)}};
    }
    return data;
}

// They are apart from the manifest, which a large sweep would otherwise swell past its limit.
void writeNames(ZipWriter& zip, std::size_t arm, const DataSummary& data) {
    if (data.featureNames.empty() && data.labelNames.empty() && data.encoding.empty()) return;
    zip.addText(folderOf(arm) + "names.toml",
                fmt::format("features = [{}]\nlabels = [{}]\nencoding = [{}]\n",
                            quotedList(data.featureNames.all()), quotedList(data.labelNames.all()),
                            quotedList(data.encoding.all())));
}

void readNames(const ZipReader& zip, std::size_t arm, Recording& recording) {
    const std::string member = folderOf(arm) + "names.toml";
    if (!zip.has(member)) return;
    const std::string text = zip.text(member, kLargestNames);
    const toml::table lists = within(member, [&] { return parseToml(text); });
    const auto read = [&](const char* key, Names DataSummary::* field) {
        const Names names = namesIn(lists, key, NumberTable::kMostRows);
        // The cells of a sweep share one list.
        const Names& shared = recording.arms.front().data.*field;
        recording.arms[arm].data.*field = names == shared ? shared : names;
    };
    read("features", &DataSummary::featureNames);
    read("labels", &DataSummary::labelNames);
    read("encoding", &DataSummary::encoding);
    DataSummary& data = recording.arms[arm].data;
    const DataSummary& first = recording.arms.front().data;
    UnitLayout& units = data.below.layers > 0 ? data.below.units : data.units;
    if (arm > 0 && data.encoding == first.encoding && data.bottomShape() == first.bottomShape()) {
        units = first.bottomUnits();
    } else if (!data.encoding.empty()) {
        const Encoding encoding = parseEncoding(data.encoding[0]);
        if (encoding.shape != data.bottomShape())
            refuse("it is damaged: {} does not fit the data", member);
        units = encoding.layout();
    }
    if (!data.featureNames.empty() && std::ssize(data.featureNames) != data.shape.pixels())
        refuse("it is damaged: {} does not name every feature", member);
}

Spacings spacingsIn(const toml::table& arm) {
    Spacings spacings;
    if (const toml::table* table = arm["spacing"].as_table()) {
        for (const auto& [track, spacing] : *table)
            spacings[std::string(track.str())] = spacing.value_or(Step{1});
    }
    return spacings;
}

ArmRecording armIn(const ZipReader& zip, const toml::table& manifest, const Arm& arm,
                   std::size_t index) {
    ArmRecording recorded{.name = arm.name,
                          .changes = arm.changes,
                          .data = dataIn(manifest),
                          .step = requiredWithin(manifest, "step", 0, kMostSteps),
                          .diverged = required<bool>(manifest, "diverged")};
    if (manifest.contains("timed_end"))
        recorded.timedEnd = requiredWithin(manifest, "timed_end", 1, kMostSteps);
    const std::string member = folderOf(index) + "settings.toml";
    const std::string text = zip.text(member, kLargestText);
    Settings stored =
        within(member, [&] { return settingsIn(parseToml(text), experimentSchema()); });
    // A setting that is newer than the file takes its default, unless it says otherwise.
    for (const Setting& key : experimentSchema().all()) {
        if (key.inOlderRuns && !stored.has(key.key)) stored.set(key.key, *key.inOlderRuns);
    }
    recorded.settings = resolved(Experiment{stored}.baseSettings(), recorded.data);
    return recorded;
}

// Refuses a file that unpacks to more than such a run could have recorded, before reading it.
void checkSize(const ZipReader& zip, const Recording& recording) {
    constexpr double kSlack = 64e6;
    double plausible = kSlack + 2e6 * recording.arms.front().settings[kMemoryBudget];
    for (const ArmRecording& arm : recording.arms) {
        const auto memoryBytes = kindOf(arm.settings).memoryBytes;
        plausible += 4 * std::max(memoryBytes(arm.settings, arm.data),
                                  memoryBytes(arm.settingsAfter(kLatest), arm.data));
    }
    const double limit = std::min(plausible, usableMemoryBytes() / 2);
    if (zip.unpackedBytes() > limit) {
        refuse("it is too large: it unpacks to {}, and {} allows {}", inBytes(zip.unpackedBytes()),
               limit == plausible ? "a run with its settings" : "this machine's memory",
               inBytes(limit));
    }
}

Run runIn(const ZipReader& zip) {
    if (!zip.has(kManifest))
        refuse("it is a zip file but not a Tempera run: it has no {}", kManifest);
    const auto parsed = [&](const char* member, const auto& parse) {
        const std::string text = zip.text(member, kLargestText);
        return within(member, [&] { return parse(text); });
    };
    const toml::table manifest = parsed(kManifest, parseToml);
    if (const auto format = requiredWithin(manifest, "format", 1, kLatest); format > kRunFormat) {
        refuse(
            "it has format version {}, from a newer Tempera; this one reads up to version {}. "
            "Upgrade to open it",
            format, kRunFormat);
    }
    Run run = emptyRun(
        parsed("experiment.toml", [](const std::string& text) { return parseExperiment(text); }));
    run.build = required<std::string>(manifest, "build");
    if (zip.has("figure.toml")) run.figure = zip.text("figure.toml", kLargestText);

    const auto arms = tablesIn(manifest, "arm");
    if (arms.size() != run.experiment.arms.size())
        refuse("it is damaged: its lists of arms differ");
    for (std::size_t index = 0; index < arms.size(); ++index) {
        run.recording.arms.push_back(armIn(zip, *arms[index], run.experiment.arms[index], index));
        if (run.recording.arms.back().settings[kKind] != run.experiment.baseSettings()[kKind])
            refuse("it is damaged: its arms are of another kind than its experiment");
    }
    run.relabel(run.asWritten());
    checkSize(zip, run.recording);
    for (std::size_t index = 0; index < arms.size(); ++index) {
        readNames(zip, index, run.recording);
        const ArmRecording& arm = run.recording.arms[index];
        if (arm.cell && arm.step == 0 && (*arms[index])["waiting"].value_or(false)) continue;
        readTracks(zip, folderOf(index), spacingsIn(*arms[index]), run.recording.arms[index]);
        checkRecording(arm);
    }
    return run;
}

}  // namespace

void writeRun(const Run& run, const std::filesystem::path& path) {
    ZipWriter zip(path);
    std::string manifest =
        fmt::format("format = {}\nbuild = {}\n", kRunFormat, toToml(Value(run.build)));
    for (const ArmRecording& arm : run.recording.arms) manifest += manifestOf(arm, spacingsOf(arm));
    zip.addText(kManifest, std::move(manifest));
    zip.addText("experiment.toml", toToml(run.asWritten()));
    if (!run.figure.empty()) zip.addText("figure.toml", run.figure);
    for (std::size_t index = 0; index < run.recording.arms.size(); ++index) {
        const ArmRecording& arm = run.recording.arms[index];
        zip.addText(folderOf(index) + "settings.toml", toToml(arm.settings, experimentSchema()));
        writeNames(zip, index, arm.data);
        if (!isWaiting(arm)) writeTracks(zip, folderOf(index), arm);
    }
    zip.commit();
}

bool isRunFile(const std::filesystem::path& path) {
    return startsLikeZip(path) &&
           within(asText(path), [&] { return ZipReader(path).has(kManifest); });
}

Run readRun(const std::filesystem::path& path) {
    if (!startsLikeZip(path)) {
        std::error_code ignored;
        refuse("{} is not a Tempera run: it is {}", asText(path),
               std::filesystem::is_empty(path, ignored) ? "empty" : "not a zip file");
    }
    return within(asText(path), [&] { return runIn(ZipReader(path)); });
}

double nextSaveAfter(double started) {
    constexpr double kRestPerSecond = 30;
    const double now = secondsNow();
    return now + kRestPerSecond * (now - started);
}

}  // namespace tempera
