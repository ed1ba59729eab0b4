#include "window/file_actions.h"

#include <fmt/format.h>

#include <QMessageBox>

#include <QPushButton>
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

// Tempera's own files need no telling.
const std::vector kOthersKinds{SourceKind::Data, SourceKind::Chains, SourceKind::Corpus,
                               SourceKind::Model, SourceKind::Precision};

QMessageBox* newQuestion(QWidget* window, const QString& text, const QString& more) {
    auto* question =
        new QMessageBox(QMessageBox::NoIcon, "Tempera", text, QMessageBox::Cancel, window);
    question->setTextFormat(Qt::PlainText);
    question->setInformativeText(more);
    question->setAttribute(Qt::WA_DeleteOnClose);
    return question;
}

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
    connect(&session.document, &Document::changedElsewhere, this, &FileActions::askToReplace);
    connect(&session.document, &Document::saveFailed, this, [this](const QString& message) {
        session_->messages.alarm(message, {{"Save as…", [this] { saveAs(); }}});
    });
    recovering_.enqueue(Recovery::newestAbandoned, [this](const fs::path& copy) {
        // Not in front of a class; the offer stands at the next start.
        if (!copy.empty() && !window_->isFullScreen()) offerRecovery(copy);
    });
}

void FileActions::open(const std::string& source, const Paths& compared) {
    openByContent({{asPath(source)}, {}, compared});
}

void FileActions::open(Opening opening, const Paths& compared) {
    opening.then = [this, compared, then = opening.then] {
        if (then) then();
        for (const fs::path& path : compared) session_->compareWith(path);
    };
    session_->open(opening);
}

void FileActions::openByContent(const Request& request) {
    const std::string source = asText(request.paths.front());
    const auto classify = [source] {
        return namesALesson(source) ? std::nullopt : std::optional(identify(source));
    };
    session_->loading.replace(classify, [=, this](const std::optional<Identity>& identity) {
        if (!identity) {
            lessons_->open(source);
        } else if (identity->rival) {
            askWhatItIs(request, {identity->kind, *identity->rival},
                        fmt::format("It seems to be {}, because {}.",
                                    namesOf(identity->kind).inWords, identity->why));
        } else {
            openAs(request, identity->kind, identity->why);
        }
    });
}

void FileActions::openAs(const Request& request, SourceKind kind, const std::string& why) {
    const fs::path& path = request.paths.front();
    if (kind == SourceKind::Data) {
        Settings keys = request.dataKeys;
        keys.set(kDataSource, asText(fs::absolute(path).lexically_normal()));
        data_->importFile(keys);
        return;
    }
    Opening opening = Opening::ofSource(asText(path), kind);
    if (kind == SourceKind::Chains)
        opening.prepare = Opening::of(showingChains(request.paths)).prepare;
    opening.then = [=, this] {
        if (why.empty()) return;
        session_->messages.notify(
            qText(fmt::format("{} is read as {}, because {}.", fileNameOf(path),
                              namesOf(kind).inWords, why)),
            {{"Open as…", [=, this] { askWhatItIs(request, kOthersKinds, {}); }}});
    };
    open(opening, request.compared);
}

void FileActions::askWhatItIs(const Request& request, const std::vector<SourceKind>& kinds,
                              const std::string& doubt) {
    auto* question = newQuestion(
        window_, qText("What is " + fileNameOf(request.paths.front()) + '?'), qText(doubt));
    for (const SourceKind kind : kinds) {
        QPushButton* button =
            question->addButton(asSentence(namesOf(kind).name), QMessageBox::AcceptRole);
        if (!question->defaultButton()) question->setDefaultButton(button);
        connect(button, &QPushButton::clicked, question, [=, this] {
            QMetaObject::invokeMethod(
                this, [=, this] { openAs(request, kind); }, Qt::QueuedConnection);
        });
    }
    question->open();
}

void FileActions::openAll(const Paths& paths) {
    if (paths.size() == 1 || paths.front().extension() == ".tempera") {
        open(asText(paths.front()), {paths.begin() + 1, paths.end()});
        return;
    }
    std::multimap<std::string, fs::path> sets;
    for (const fs::path& path : paths) sets.emplace(roleOf(fileNameOf(path)), path);
    if (sets.count("training") == 1 && sets.count("test") == 1) {
        const fs::path& test = sets.find("test")->second;
        Request request{paths, {{kDataTest, asText(test)}}, {}};
        std::iter_swap(request.paths.begin(),
                       std::ranges::find(request.paths, sets.find("training")->second));
        openByContent(request);
    } else {
        openAs({paths}, SourceKind::Chains);
    }
}

void FileActions::askToOpen() {
    askOpenPaths(window_, "Open a run, experiment, model, data set, chains or lesson",
                 "All that Tempera reads (*.tempera *.toml *.md *.lesson *.npz *.npy *.mat "
                 "*.amat *.data *.h5 *.hdf5 *.nc *.csv *.tsv *.txt "
                 "*.tra *.tes *-ubyte *.gz);;All files (*)",
                 [this](const Paths& paths) { openAll(paths); });
}

void FileActions::askToOpenAs() {
    askOpenPath(window_, "Open a file, and say what it is", {},
                [this](const fs::path& path) { askWhatItIs({{path}}, kOthersKinds, {}); });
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
    document.path().empty() ? saveAs(then) : document.save(then);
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
    auto* question = newQuestion(
        window_, "Save this run first?",
        qText(fmt::format("It has reached {}. What is not saved will be lost.",
                          stepInWords(recording.arms.front().settings, recording.step()))));
    question->addButton(QMessageBox::Save);
    question->addButton(QMessageBox::Discard)->setText("Discard");
    question->setDefaultButton(QMessageBox::Save);
    const auto take = [this, proceed](int answer) {
        if (answer == QMessageBox::Save) save(proceed);
        if (answer == QMessageBox::Discard) proceed();
    };
    connect(question, &QDialog::finished, this, take, Qt::QueuedConnection);
    question->open();
}

void FileActions::askToReplace(const std::function<void()>& then) {
    const fs::path path = session_->document.path();
    auto* question =
        newQuestion(window_, qText(fileNameOf(path) + " has changed since this window read it."),
                    "Another window or program has saved it. What that saved would be lost.");
    question->addButton(QMessageBox::Save)->setText("Save as…");
    question->addButton(QMessageBox::Discard)->setText("Replace it");
    question->setDefaultButton(QMessageBox::Save);
    const auto take = [=, this](int answer) {
        if (answer == QMessageBox::Save) saveAs(then);
        if (answer == QMessageBox::Discard) session_->document.saveTo(path, then);
    };
    connect(question, &QDialog::finished, this, take, Qt::QueuedConnection);
    question->open();
}

void FileActions::offerRecovery(const fs::path& copy) {
    const Opening recovered{.prepare = Opening::ofSource(asText(copy)).prepare,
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
