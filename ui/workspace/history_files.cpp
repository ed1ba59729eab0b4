#include "workspace/history_files.h"

#include <QDir>
#include <QStandardPaths>

#include "engine/experiment/experiment_file.h"
#include "engine/experiment/setting_differences.h"
#include "engine/run_file/run_file.h"
#include "figure/scale.h"
#include "panels/common/text.h"
#include "panels/grid/grid_view.h"
#include "record/run_keys.h"
#include "settings/toml_settings.h"
#include "system/atomic_file.h"
#include "system/files.h"
#include "system/paths.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

// What the list shows lies beside each run, so that no run need be opened for it.
fs::path cardOf(fs::path file) {
    return file.replace_extension(".toml");
}

std::optional<KeptRun> keptRunAt(const fs::path& file) try {
    const toml::table card = parseToml(readFile(cardOf(file), 2'000'000));
    const auto text = [&](const char* key) { return card[key].value_or(std::string()); };
    const Experiment experiment = parseExperiment(text("experiment"));
    return KeptRun{file,
                   QDateTime::fromString(qText(text("date")), Qt::ISODate),
                   experiment.baseSettings()[kTitle],
                   text("data"),
                   text("score"),
                   text("changes"),
                   experiment};
} catch (const InputError&) {
    return std::nullopt;
}

std::string scoreOf(const Recording& recording) {
    constexpr std::size_t kMostScores = 4;
    const GridResults results = gridResults(recording);
    if (results.groups.size() > kMostScores) return results.conclusion();
    const std::string metric =
        results.chosenOn.size() == 1 ? results.chosenOn[0] : gridMetrics(recording).front();
    QStringList scores;
    for (const GridGroup& group : results.groups) {
        const double mean = spreadOf(recording, group.cells, metric).mean;
        const QString name = results.groups.size() > 1 ? qText(results.label(group)) + ' ' : "";
        scores << name + (std::isnan(mean) ? qText(group.status()) : numberText(mean));
    }
    return (metricTitle({&recording}, metric) + ": " + scores.join(", ")).toStdString();
}

double bytesOfFile(const fs::path& file) {
    return static_cast<double>(QFileInfo(file).size());
}

}  // namespace

// Commands have no application object, whose name would give this folder.
fs::path keptFolder() {
    const QString home = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    return asPath(home.toStdString()) / "Tempera" / "Tempera";
}

fs::path historyFolder() {
    return keptFolder() / "history";
}

std::vector<KeptRun> readHistory() {
    std::vector<KeptRun> runs;
    for (const QFileInfo& entry :
         QDir(historyFolder())
             .entryInfoList({"*.tempera"}, QDir::Files, QDir::Name | QDir::Reversed)) {
        if (std::optional<KeptRun> kept = keptRunAt(entry.filesystemAbsoluteFilePath()))
            runs.push_back(*std::move(kept));
    }
    return runs;
}

fs::path addToHistory(const Run& run, double budgetBytes, const fs::path& earlier) {
    // Not even compression would make it fit.
    if (run.recording.bytes() > 4 * budgetBytes) return {};
    const std::string score = scoreOf(run.recording);
    const std::optional<KeptRun> before = earlier.empty() ? std::nullopt : keptRunAt(earlier);
    const QDateTime now = QDateTime::currentDateTimeUtc();
    const QDateTime ended = before && before->score == score ? before->date : now;
    fs::path file =
        historyFolder() / asPath(now.toString("yyyyMMdd-HHmmss-zzz").toStdString() + ".tempera");
    std::vector<KeptRun> others = readHistory();
    makeFolder(historyFolder());
    writeRun(run, file);
    double used = bytesOfFile(file);
    if (used > budgetBytes) {
        removeFromHistory(file);
        return {};
    }
    const std::string& data = run.recording.arms[0].data.name;
    std::optional<std::string> changes;
    for (const KeptRun& other : others) {
        const bool isRepeated =
            other.file == earlier || (other.experiment == run.asWritten() && other.score == score);
        if (!isRepeated && !changes && other.data == data)
            changes = changesInWords(other.experiment, run.asWritten());
        if (!isRepeated) used += bytesOfFile(other.file);
        if (isRepeated || used > budgetBytes) removeFromHistory(other.file);
    }
    const auto quoted = [](const std::string& text) { return toToml(Value(text)); };
    writeFile(
        cardOf(file),
        fmt::format("date = {}\ndata = {}\nscore = {}\nchanges = {}\nexperiment = {}\n",
                    quoted(ended.toString(Qt::ISODate).toStdString()), quoted(data), quoted(score),
                    quoted(changes.value_or("")), quoted(toToml(run.asWritten()))));
    return file;
}

void removeFromHistory(const fs::path& file) {
    std::error_code ignored;
    for (const fs::path& each : {cardOf(file), file}) fs::remove(each, ignored);
}

}  // namespace tempera
