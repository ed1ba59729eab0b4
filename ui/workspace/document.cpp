#include "workspace/document.h"

#include <fmt/core.h>

#include <QMessageBox>
#include <QSettings>

#include "data/guesses/file_names.h"
#include "engine/experiment/experiment_file.h"
#include "engine/run_data.h"
#include "engine/run_file/run_file.h"
#include "kinds/source.h"
#include "panels/common/common.h"
#include "system/atomic_file.h"
#include "teaching/material.h"
#include "widgets/prompts.h"
#include "widgets/theme.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

constexpr const char* kRunFilter = "Runs (*.tempera)";
constexpr int kMostRecent = 8;

double longRunSeconds() {
    return QSettings().value("files/long_run_seconds", 30).toDouble();
}

double autosaveSeconds() {
    return QSettings().value("files/autosave_seconds", 10).toDouble();
}

}  // namespace

RunFiles::RunFiles(Session& session, MessageBar& messages, QWidget* window)
    : session_(&session),
      messages_(&messages),
      window_(window),
      recent_(new QMenu("Open &recent", window)) {
    connect(&session, &Session::replaced, this, &RunFiles::takeRun);
    connect(&session, &Session::failed, this, [this] {
        opening_.clear();
        recovering_.clear();
        savesUnderWay_ = 0;
    });
    connect(recent_, &QMenu::aboutToShow, this, &RunFiles::fillRecentMenu);
    connect(&autosaveTimer_, &QTimer::timeout, this, &RunFiles::autosave);
    autosaveTimer_.start(std::max(50, qRound(1000 * std::min(autosaveSeconds(), 1e5))));
    background_.run([this]() -> Background::Sequel {
        const fs::path file = Recovery::newestAbandoned();
        if (file.empty()) return nullptr;
        return [this, file] { offerRecovery(file); };
    });
}

void RunFiles::open(const std::string& source) {
    openUnlessData(source, {}, [source](const std::stop_token& stop) {
        const Source loaded = loadSource(source);
        const auto* saved = std::get_if<Run>(&loaded);
        return saved ? *saved : prepareRun(std::get<Experiment>(loaded), stop);
    });
}

void RunFiles::openUnlessData(const std::string& source, Settings keys,
                              const Session::Prepare& prepare) {
    session_->load([=, this](const std::stop_token& /*stop*/) mutable -> Background::Sequel {
        if (namesALesson(source)) return [=, this] { emit lessonChosen(source); };
        if (kindOfSource(source) != SourceKind::Data) return [=, this] { open(source, prepare); };
        keys.set("data.source", fs::absolute(source).lexically_normal().string());
        return [this, keys] { emit dataChosen(keys); };
    });
}

void RunFiles::open(const std::string& source, const Session::Prepare& prepare) {
    confirmDropping([this, source, prepare] {
        opening_ = source;
        session_->open(prepare);
    });
}

void RunFiles::openAll(const std::vector<fs::path>& paths) {
    if (paths.size() == 1 || paths.front().extension() == ".tempera") {
        open(paths.front().string());
        for (const fs::path& path : std::span(paths).subspan(1)) session_->compareWith(path);
        return;
    }
    const auto asChains = [paths](const std::stop_token& stop) {
        return prepareRun(showingChains(paths), stop);
    };
    std::multimap<std::string, fs::path> sets;
    for (const fs::path& path : paths) sets.emplace(roleOf(path.filename().string()), path);
    if (sets.count("training") == 1 && sets.count("test") == 1) {
        openUnlessData(sets.find("training")->second,
                       {{"data.test", sets.find("test")->second.string()}}, asChains);
    } else {
        open(paths.front().string(), asChains);
    }
}

void RunFiles::restart(const Experiment& experiment) {
    confirmDropping([this, experiment] {
        opening_.clear();
        session_->restart(experiment);
    });
}

void RunFiles::askToOpen() {
    askOpenPaths(window_, "Open a run, experiment, model, data set, chains or lesson",
                 "All that Tempera reads (*.tempera *.toml *.md *.lesson *.npz *.npy *.mat "
                 "*.amat *.data *.h5 *.hdf5 *.nc *.csv *.tsv *.txt "
                 "*.tra *.tes *-ubyte *.gz);;All files (*)",
                 [this](const std::vector<fs::path>& paths) { openAll(paths); });
}

void RunFiles::askToOpenFolder() {
    askFolder(window_, "Open a folder of images, data or chains",
              [this](const fs::path& folder) { open(folder.string()); });
}

void RunFiles::askToCompare() {
    askOpenPath(window_, "Compare with a saved run", kRunFilter,
                [this](const fs::path& path) { session_->compareWith(path); });
}

void RunFiles::askForData() {
    askOpenPath(window_, "Choose the data, or a file in its folder", {},
                [this](const fs::path& place) {
                    background_.run(
                        [this, place, run = session_->run()]() mutable -> Background::Sequel {
                            relocateData(run, place);
                            return [this, run] {
                                session_->edit([run](Run& live) { adoptDataPlaces(live, run); });
                                session_->setPlaying(true);
                            };
                        },
                        [this](const Failure& failure) {
                            emit session_->failed(failure.message, failure.key);
                        });
                });
}

RunFiles::Mark RunFiles::markOf(const Run& run) const {
    // Watching a paced run is work too, if of a lighter kind.
    Mark mark{0, run.recording.computeSeconds() + session_->secondsPlayed() / 3, run.asWritten(),
              run.figure};
    for (const ArmRecording& arm : run.recording.arms) mark.steps += arm.step;
    return mark;
}

bool RunFiles::differsFrom(const Mark& mark) const {
    if (!session_->hasRun()) return false;
    const Mark now = markOf(session_->run());
    return now.steps != mark.steps || now.experiment != mark.experiment ||
           now.figure != mark.figure;
}

bool RunFiles::isModified() const {
    return differsFrom(saved_);
}

bool RunFiles::isSafeToDrop() const {
    if (savesUnderWay_ > 0) return false;
    if (!isModified()) return true;
    const Mark now = markOf(session_->run());
    // Changes that were made by hand are harder to repeat than computing is.
    const double weight = now.experiment == saved_.experiment ? 1 : 3;
    return path_.empty() && weight * (now.work - saved_.work) < longRunSeconds();
}

void RunFiles::takeRun() {
    const bool recovered = !recovering_.empty() && opening_ == recovering_;
    const bool fromFile = session_->run().isResumed() && !recovered && !opening_.empty();
    ++runsTaken_;
    savesUnderWay_ = 0;
    path_ = fromFile ? fs::absolute(opening_) : fs::path();
    saved_ = autosaved_ = markOf(session_->run());
    if (fromFile || opening_.extension() == ".toml") remember(fs::absolute(opening_));
    // A recovered run stays unsaved, and its file becomes this window's own safety copy.
    if (recovered) saved_ = {.work = -longRunSeconds()};
    background_.run([this, adopted = recovered ? recovering_ : fs::path()] {
        recovery_.replaceWith(adopted);
        return nullptr;
    });
    opening_.clear();
    recovering_.clear();
    emit changed();
}

void RunFiles::catchUp(const Run& run) {
    saved_ = autosaved_ = markOf(run);
    session_->catchUp(run);
}

void RunFiles::confirmDropping(const std::function<void()>& proceed) {
    if (savesUnderWay_ > 0) {
        afterSaves_ = [this, proceed] { confirmDropping(proceed); };
        return;
    }
    if (isSafeToDrop()) {
        proceed();
        return;
    }
    auto* question =
        new QMessageBox(QMessageBox::NoIcon, "Tempera", "Save this run first?",
                        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_);
    question->setInformativeText(
        qText(fmt::format("It has reached {}. What is not saved will be lost.",
                          stepInWords(session_->run().recording.arms.front().settings,
                                      session_->run().recording.step()))));
    question->button(QMessageBox::Discard)->setText("Discard");
    question->setDefaultButton(QMessageBox::Save);
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(
        question, &QDialog::finished, this,
        [this, proceed](int answer) {
            if (answer == QMessageBox::Save) save(proceed);
            if (answer == QMessageBox::Discard) proceed();
        },
        Qt::QueuedConnection);
    question->open();
}

void RunFiles::save(const std::function<void()>& then) {
    if (path_.empty()) {
        saveAs(then);
    } else {
        saveTo(path_, then);
    }
}

void RunFiles::saveAs(const std::function<void()>& then) {
    askSavePath(window_, "Save the run", kRunFilter,
                path_.empty() ? "run.tempera" : qText(path_.string()),
                [this, then](const fs::path& path) { saveTo(path, then); });
}

void RunFiles::saveTo(const fs::path& path, const std::function<void()>& then) {
    ++savesUnderWay_;
    session_->capture([this, path, then](const Run& run) {
        background_.run(
            [this, path, then, run, mark = markOf(run),
             which = runsTaken_]() -> Background::Sequel {
                writeRun(run, path);
                recovery_.replaceWith({});
                return [this, path, then, mark, which] {
                    if (which != runsTaken_) return;
                    path_ = path;
                    saved_ = autosaved_ = mark;
                    savesUnderWay_ = std::max(0, savesUnderWay_ - 1);
                    remember(path);
                    messages_->inform(qText("Saved " + path.string()));
                    emit changed();
                    if (then) then();
                    if (afterSaves_) std::exchange(afterSaves_, {})();
                };
            },
            [this](const Failure& failure) {
                savesUnderWay_ = std::max(0, savesUnderWay_ - 1);
                afterSaves_ = {};
                messages_->alarm(failure.message);
                messages_->offer("Save as…", [this] { saveAs(); });
            });
    });
}

void RunFiles::saveExperiment() {
    askSavePath(window_, "Save the experiment", "Experiments (*.toml)", "experiment.toml",
                [this](const fs::path& path) {
                    write(path, [path, experiment = session_->run().asWritten()] {
                        writeFile(path, toToml(experiment));
                    });
                });
}

void RunFiles::write(const fs::path& path, std::function<void()> work) {
    background_.run(
        [this, path, work = std::move(work)]() -> Background::Sequel {
            work();
            return [this, path] { messages_->inform(qText("Saved " + path.string())); };
        },
        [this](const Failure& failure) { messages_->alarm(failure.message); });
}

void RunFiles::autosave() {
    if (secondsNow() < autosaveDue_) return;
    if (!differsFrom(autosaved_) || !background_.isIdle() || session_->isCapturing()) return;
    session_->capture([this](const Run& run) {
        autosaved_ = markOf(run);
        background_.run(
            [this, run]() -> Background::Sequel {
                const double started = secondsNow();
                recovery_.save(run);
                return [this, due = nextSaveAfter(started)] { autosaveDue_ = due; };
            },
            [this](const Failure& failure) {
                autosaveTimer_.stop();
                messages_->alarm("No safety copy is being kept: " + failure.message);
            });
    });
}

void RunFiles::offerRecovery(const fs::path& file) {
    messages_->notify(
        "Tempera did not close normally last time. The run that it had open was kept.");
    messages_->offer("Recover it", [this, file] {
        recovering_ = file;
        open(file.string());
    });
    messages_->offer("Delete it", [this, file] {
        background_.run([file] {
            Recovery::remove(file);
            return nullptr;
        });
    });
}

void RunFiles::remember(const fs::path& path) {
    QStringList recent = QSettings().value("files/recent").toStringList();
    recent.removeAll(qText(path.string()));
    recent.prepend(qText(path.string()));
    QSettings().setValue("files/recent", recent.mid(0, kMostRecent));
}

void RunFiles::fillRecentMenu() {
    recent_->clear();
    for (const QString& path : QSettings().value("files/recent").toStringList()) {
        recent_->addAction(asMenuText(path), this, [this, path] { open(path.toStdString()); });
    }
    if (recent_->isEmpty()) recent_->addAction("No files yet")->setEnabled(false);
}

}  // namespace tempera
