#include "workspace/document.h"

#include <QSettings>

#include <algorithm>
#include <utility>

#include "engine/outputs.h"
#include "engine/run_file/run_file.h"
#include "panels/common/text.h"
#include "system/paths.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

double longRunSeconds() {
    return QSettings().value("files/long_run_seconds", 30).toDouble();
}

double autosaveSeconds() {
    return QSettings().value("files/autosave_seconds", 10).toDouble();
}

fs::file_time_type timeOf(const fs::path& path) {
    std::error_code absent;
    return last_write_time(path, absent);
}

void refuseIfInputOf(const Recording& recording, const fs::path& path) {
    OutputGate gate;
    gate.protectInputsOf(recording);
    gate.check(path, "");
}

}  // namespace

Document::Document(Playback& playback, Messages& messages)
    : playback_(&playback), messages_(&messages) {
    // A run that fails drops the captures that saves are waiting for.
    connect(&playback, &Playback::failed, this, [this] { file_->savesUnderWay = 0; });
    connect(&writing_, &Jobs::failed, this,
            [this](const Failure& failure) { messages_->alarm(failure.message); });
    connect(&autosaveTimer_, &QTimer::timeout, this, &Document::autosave);
    autosaveTimer_.start(std::max(50, qRound(1000 * std::min(autosaveSeconds(), 1e5))));
}

void Document::reset(const fs::path& source) {
    const bool isSaved = !source.empty() && playback_->run().isResumed();
    const Revision now = revisionOf(playback_->run());
    file_ = std::make_shared<File>(File{isSaved ? absolute(source) : fs::path(), now, now});
    if (isSaved || source.extension() == ".toml") addRecentFile(absolute(source));
    writing_.enqueue([this] { recovery_.replaceWith({}); });
    noteTimeOfFile();
    emit changed();
}

void Document::markRecovered(const fs::path& safetyCopy) {
    file_->saved = {.workSeconds = -longRunSeconds()};
    writing_.enqueue([this, safetyCopy] { recovery_.replaceWith(safetyCopy); });
}

void Document::catchUp(const Run& run) {
    file_->saved = file_->autosaved = revisionOf(run);
    playback_->catchUp(run);
    noteTimeOfFile();
}

void Document::noteTimeOfFile() {
    writing_.enqueue([file = file_, path = file_->path] { file->written = timeOf(path); });
}

Document::Revision Document::revisionOf(const Run& run) const {
    // Watching a paced run is work too, if of a lighter kind.
    Revision revision{0, run.recording.computeSeconds() + playback_->secondsPlayed() / 3,
                      run.asWritten(), run.figure};
    for (const ArmRecording& arm : run.recording.arms) revision.steps += arm.step;
    return revision;
}

bool Document::differsFrom(const Revision& revision) const {
    if (!playback_->hasRun()) return false;
    const Revision now = revisionOf(playback_->run());
    return now.steps != revision.steps || now.experiment != revision.experiment ||
           now.figure != revision.figure;
}

bool Document::isSafeToDrop() const {
    if (file_->savesUnderWay > 0) return false;
    if (!isModified()) return true;
    const Revision now = revisionOf(playback_->run());
    const double unsaved = now.workSeconds - file_->saved.workSeconds;
    // Changes that were made by hand are harder to repeat than computing is.
    const double weight = now.experiment == file_->saved.experiment ? 1 : 3;
    return path().empty() && weight * unsaved < longRunSeconds();
}

void Document::confirmDropping(const std::function<void()>& proceed) {
    if (file_->savesUnderWay > 0) {
        afterSaves_ = [this, proceed] { confirmDropping(proceed); };
    } else if (isSafeToDrop()) {
        proceed();
    } else {
        emit consentNeeded(proceed);
    }
}

void Document::saveTo(const fs::path& path, const std::function<void()>& then) {
    ++file_->savesUnderWay;
    playback_->capture([this, path, then, file = file_](const Run& run) {
        writing_.enqueue(
            [this, path, run, file] {
                refuseIfInputOf(run.recording, path);
                writeRun(run, path);
                file->written = timeOf(path);
                recovery_.replaceWith({});
            },
            [this, path, then, file, saved = revisionOf(run)] {
                file->path = path;
                file->saved = file->autosaved = saved;
                file->savesUnderWay = std::max(0, file->savesUnderWay - 1);
                addRecentFile(path);
                messages_->inform(qText("Saved " + asText(path)));
                emit changed();
                if (then) then();
                if (afterSaves_) std::exchange(afterSaves_, {})();
            },
            [this, file](const Failure& failure) {
                file->savesUnderWay = std::max(0, file->savesUnderWay - 1);
                afterSaves_ = {};
                emit saveFailed(failure.message);
            });
    });
}

void Document::save(const std::function<void()>& then) {
    ++file_->savesUnderWay;
    writing_.enqueue(
        [file = file_, path = path()] { return isFile(path) && timeOf(path) != file->written; },
        [this, then, file = file_](bool hasChanged) {
            file->savesUnderWay = std::max(0, file->savesUnderWay - 1);
            if (file != file_) return;
            if (hasChanged) afterSaves_ = {};
            hasChanged ? emit changedElsewhere(then) : saveTo(file->path, then);
        });
}

void Document::write(const fs::path& path, std::function<void()> work) {
    writing_.enqueue(
        [path, work = std::move(work), recording = playback_->run().recording] {
            refuseIfInputOf(recording, path);
            work();
        },
        [this, path] { messages_->inform(qText("Saved " + asText(path))); });
}

void Document::autosave() {
    if (secondsNow() < autosaveDue_ || writing_.isBusy() || playback_->isCapturing() ||
        !differsFrom(file_->autosaved))
        return;
    playback_->capture([this](const Run& run) {
        file_->autosaved = revisionOf(run);
        writing_.enqueue([this, run] { recovery_.save(run); },
                         [this, started = secondsNow()] { autosaveDue_ = nextSaveAfter(started); },
                         [this](const Failure& failure) {
                             autosaveTimer_.stop();
                             messages_->alarm("No safety copy is being kept: " + failure.message);
                         });
    });
}

QStringList recentFiles() {
    return QSettings().value("files/recent").toStringList();
}

void addRecentFile(const fs::path& path) {
    constexpr int kMostRecent = 8;
    QStringList recent = recentFiles();
    recent.removeAll(qText(asText(path)));
    recent.prepend(qText(asText(path)));
    QSettings().setValue("files/recent", recent.mid(0, kMostRecent));
}

}  // namespace tempera
