#include "window/file_actions.h"

#include <fmt/format.h>

#include <QMessageBox>

#include <map>
#include <optional>

#include "data/data_files.h"
#include "data/guesses/file_names.h"
#include "data/sources.h"
#include "engine/experiment/experiment_file.h"
#include "engine/run_data.h"
#include "kinds/imported/imported_kind.h"
#include "kinds/source.h"
#include "panels/common/text.h"
#include "system/atomic_file.h"
#include "system/paths.h"
#include "teaching/material.h"
#include "widgets/controls.h"
#include "widgets/prompts.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

constexpr const char* kRunFilter = "Runs (*.tempera)";

}  // namespace

FileActions::FileActions(Session& session, DataActions& data, LessonActions& lessons,
                         QWidget* window)
    : session_(&session),
      data_(&data),
      lessons_(&lessons),
      window_(window),
      recent_(new QMenu("Open &recent", window)) {
    connect(recent_, &QMenu::aboutToShow, this, &FileActions::fillRecentMenu);
    connect(&session.document, &Document::consentNeeded, this, &FileActions::askToSaveFirst);
    connect(&session.document, &Document::saveFailed, this, [this](const QString& message) {
        session_->messages.alarm(message, {{"Save as…", [this] { saveAs(); }}});
    });
    recovering_.enqueue(Recovery::newestAbandoned, [this](const fs::path& copy) {
        if (!copy.empty()) offerRecovery(copy);
    });
}

void FileActions::open(const std::string& source, const Paths& compared) {
    openByContent(Opening::ofSource(source), {}, compared);
}

void FileActions::open(Opening opening, const Paths& compared) {
    opening.then = [this, compared] {
        for (const fs::path& path : compared) session_->compareWith(path);
    };
    session_->open(opening);
}

void FileActions::openByContent(const Opening& asRun, const Settings& dataKeys,
                                const Paths& compared) {
    const std::string source = asText(asRun.source);
    const auto classify = [source] {
        return namesALesson(source) ? std::nullopt : std::optional(kindOfSource(source));
    };
    session_->loading.replace(classify, [=, this](std::optional<SourceKind> kind) {
        if (!kind) {
            lessons_->open(source);
        } else if (kind == SourceKind::Data) {
            Settings keys = dataKeys;
            keys.set(kDataSource, asText(fs::absolute(asPath(source)).lexically_normal()));
            data_->importFile(keys);
        } else {
            open(asRun, compared);
        }
    });
}

void FileActions::openAll(const Paths& paths) {
    if (paths.size() == 1 || paths.front().extension() == ".tempera") {
        open(asText(paths.front()), {paths.begin() + 1, paths.end()});
        return;
    }
    Opening asChains{
        [paths](const std::stop_token& stop) { return prepareRun(showingChains(paths), stop); },
        paths.front()};
    std::multimap<std::string, fs::path> sets;
    for (const fs::path& path : paths) sets.emplace(roleOf(fileNameOf(path)), path);
    if (sets.count("training") == 1 && sets.count("test") == 1) {
        asChains.source = sets.find("training")->second;
        openByContent(asChains, {{kDataTest, asText(sets.find("test")->second)}}, {});
    } else {
        session_->open(asChains);
    }
}

void FileActions::askToOpen() {
    askOpenPaths(window_, "Open a run, experiment, model, data set, chains or lesson",
                 "All that Tempera reads (*.tempera *.toml *.md *.lesson *.npz *.npy *.mat "
                 "*.amat *.data *.h5 *.hdf5 *.nc *.csv *.tsv *.txt "
                 "*.tra *.tes *-ubyte *.gz);;All files (*)",
                 [this](const Paths& paths) { openAll(paths); });
}

void FileActions::askToOpenFolder() {
    askFolder(window_, "Open a folder of images, data or chains",
              [this](const fs::path& folder) { open(asText(folder)); });
}

void FileActions::askToCompare() {
    askOpenPath(window_, "Compare with a saved run", kRunFilter,
                [this](const fs::path& path) { session_->compareWith(path); });
}

void FileActions::askForData() {
    const auto goOn = [this](const Run& found) {
        session_->playback.edit([found](Run& run) { adoptDataPlaces(run, found); });
        session_->playback.setPlaying(true);
    };
    askOpenPath(window_, "Choose the data, or a file in its folder", {},
                [this, goOn](const fs::path& place) {
                    session_->loading.replace(
                        [place, run = session_->run()]() mutable {
                            relocateData(run, place);
                            return run;
                        },
                        goOn);
                });
}

void FileActions::save(const std::function<void()>& then) {
    Document& document = session_->document;
    document.path().empty() ? saveAs(then) : document.saveTo(document.path(), then);
}

void FileActions::saveAs(const std::function<void()>& then) {
    const fs::path& last = session_->document.path();
    askSavePath(window_, "Save the run", kRunFilter,
                last.empty() ? "run.tempera" : qText(asText(last)),
                [this, then](const fs::path& path) { session_->document.saveTo(path, then); });
}

void FileActions::saveExperiment() {
    askSavePath(window_, "Save the experiment", "Experiments (*.toml)", "experiment.toml",
                [this](const fs::path& path) {
                    const std::string text = toToml(session_->run().asWritten());
                    session_->document.write(path, [=] { writeFile(path, text); });
                });
}

void FileActions::askToSaveFirst(const std::function<void()>& proceed) {
    const Recording& recording = session_->run().recording;
    auto* question =
        new QMessageBox(QMessageBox::NoIcon, "Tempera", "Save this run first?",
                        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_);
    question->setInformativeText(
        qText(fmt::format("It has reached {}. What is not saved will be lost.",
                          stepInWords(recording.arms.front().settings, recording.step()))));
    question->button(QMessageBox::Discard)->setText("Discard");
    question->setDefaultButton(QMessageBox::Save);
    question->setAttribute(Qt::WA_DeleteOnClose);
    const auto take = [this, proceed](int answer) {
        if (answer == QMessageBox::Save) save(proceed);
        if (answer == QMessageBox::Discard) proceed();
    };
    connect(question, &QDialog::finished, this, take, Qt::QueuedConnection);
    question->open();
}

void FileActions::offerRecovery(const fs::path& copy) {
    const Opening recovered{.prepare = Opening::ofSource(copy).prepare,
                            .then = [=, this] { session_->document.markRecovered(copy); }};
    session_->messages.notify(
        "Tempera did not close normally last time. The run that it had open was kept.",
        {{"Recover it", [=, this] { session_->open(recovered); }},
         {"Delete it", [=, this] { recovering_.enqueue([=] { Recovery::remove(copy); }); }}});
}

void FileActions::fillRecentMenu() {
    recent_->clear();
    for (const QString& path : recentFiles())
        recent_->addAction(asMenuText(path), this, [this, path] { open(path.toStdString()); });
    if (recent_->isEmpty()) recent_->addAction("No files yet")->setEnabled(false);
}

}  // namespace tempera
