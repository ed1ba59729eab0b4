#include "teaching/lesson_editor.h"

#include <QSettings>
#include <QTextBlock>

#include "lessons/library.h"
#include "panels/common/text.h"
#include "system/atomic_file.h"
#include "system/paths.h"
#include "teaching/prose_document.h"
#include "widgets/controls.h"
#include "widgets/prompts.h"

namespace tempera {
namespace {

constexpr const char* kOwnLessons = "lessons/own";

void rememberLesson(const QString& file) {
    constexpr int kMostOwnLessons = 30;
    QStringList files = ownLessonFiles();
    if (files.value(0) == file) return;
    files.removeAll(file);
    files.prepend(file);
    QSettings().setValue(kOwnLessons, files.mid(0, kMostOwnLessons));
}

bool isOwnText(const Lesson& lesson) {
    return asPath(lesson.name).is_absolute() &&
           asPath(lesson.name).parent_path() == lesson.folder.lexically_normal();
}

}  // namespace

QStringList ownLessonFiles() {
    return QSettings().value(kOwnLessons).toStringList();
}

LessonEditor::LessonEditor(Session& session, LessonPlayer& player, QWidget* window)
    : QDockWidget(window),
      session_(&session),
      player_(&player),
      text_(new QPlainTextEdit),
      report_(plainLabel({}, "report", true)) {
    setObjectName("lesson-editor");
    setFeatures(DockWidgetClosable);
    text_->setAccessibleName("The lesson's text");
    text_->setMinimumWidth(300);
    report_->setObjectName("lesson-report");
    report_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setWidget(new QWidget);
    widget()->setLayout(columnOf(
        {{text_, 1}, report_, textButton("Check its claims and tasks", [this] { checkClaims(); })},
        6, {0, 2, 8, 8}));
    hide();
    for (QTimer* timer : {&saving_, &rereading_}) {
        timer->setSingleShot(true);
        timer->setInterval(600);
    }
    connect(text_, &QPlainTextEdit::textChanged, &saving_, qOverload<>(&QTimer::start));
    connect(text_, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        if (text_->hasFocus() && !text_->document()->isModified() && player_->isOpen() &&
            stepAtCursor() != player_->index())
            player_->goTo(stepAtCursor());
    });
    connect(&saving_, &QTimer::timeout, this, &LessonEditor::save);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &rereading_, qOverload<>(&QTimer::start));
    connect(&rereading_, &QTimer::timeout, this, &LessonEditor::reread);
    connect(&player, &LessonPlayer::entered, this, &LessonEditor::follow);
    connect(&player, &LessonPlayer::closed, this, &LessonEditor::follow);
    connect(toggleViewAction(), &QAction::toggled, &player, &LessonPlayer::setEditing);
    for (Jobs* jobs : {&files_, &checking_})
        connect(jobs, &Jobs::failed, this,
                [this](const Failure& failure) { report(failure.message, true); });
}

LessonEditor::~LessonEditor() {
    toggleViewAction()->disconnect();
    save();
}

void LessonEditor::begin() {
    if (player_->isOpen() && isOwnText(player_->lesson())) {
        edit(asPath(player_->lesson().name), {});
        return;
    }
    const bool copies = player_->isOpen() && !player_->lesson().isHomework;
    askPathToAddTo(parentWidget(), "Name a new lesson, or choose one to edit", "Lessons (*.md)",
                   "my-lesson.md",
                   [this, text = copies ? player_->lesson().source : ""](const auto& file) {
                       session_->document.confirmDropping([=, this] { edit(file, text); });
                   });
}

void LessonEditor::edit(const std::filesystem::path& file, const std::string& otherwise) {
    save();
    const auto read = [file, otherwise] {
        if (isAbsent(file)) {
            writeFile(file, otherwise.empty() ? readLessonText(resourceFolder() / "new-lesson.md")
                                              : otherwise);
        }
        return readLessonText(file);
    };
    const auto take = [this, file](const std::string& text) {
        const bool isOpen =
            std::exchange(file_, file.lexically_normal()) == file && player_->isOpen();
        text_->setPlainText(qText(onDisk_ = text));
        setWindowTitle(qText(fileNameOf(file)) + ", saved as you type");
        show();
        text_->setFocus();
        preview(isOpen ? player_->index() : 0);
    };
    files_.enqueue(read, take,
                   [this](const Failure& failure) { session_->messages.alarm(failure.message); });
}

void LessonEditor::follow() {
    const std::string name = player_->isOpen() ? player_->lesson().name : "";
    if (asPath(name).is_absolute()) rememberLesson(qText(name));
    if (name != asText(file_)) {
        save();
        hide();
        if (!watcher_.files().isEmpty()) watcher_.removePaths(watcher_.files());
        file_ = player_->isOpen() && isOwnText(player_->lesson()) ? asPath(name) : "";
        if (file_.empty()) return;
        text_->setPlainText(qText(onDisk_ = player_->lesson().source));
    }
    if (file_.empty()) return;
    // A file that is replaced, as most editors do it, has to be watched anew.
    if (watcher_.files().isEmpty()) watcher_.addPath(qText(name));
    if (player_->lesson().source != onDisk_) return;
    const QString warning = formulaWarning(onDisk_);
    report(warning.isEmpty() ? "It reads without a fault." : warning, !warning.isEmpty());
}

void LessonEditor::save() {
    if (!text_->document()->isModified() || file_.empty()) return;
    text_->document()->setModified(false);
    onDisk_ = text_->toPlainText().toStdString();
    if (!onDisk_.ends_with('\n')) onDisk_ += '\n';
    files_.enqueue([file = file_, text = onDisk_] { writeFile(file, text); },
                   [this] {
                       if (isVisible()) preview(stepAtCursor());
                   });
}

void LessonEditor::reread() {
    if (file_.empty()) return;
    files_.enqueue([file = file_] { return readLessonText(file); },
                   [this, file = file_, before = onDisk_](const std::string& text) {
                       if (file != file_) return;
                       if (watcher_.files().isEmpty()) watcher_.addPath(qText(asText(file)));
                       if (text == before || before != onDisk_ || text_->document()->isModified())
                           return;
                       text_->setPlainText(qText(onDisk_ = text));
                       preview(player_->index());
                   });
}

void LessonEditor::preview(std::size_t step) {
    player_->open(asText(file_), step, [this](const Failure& failure) {
        QString message = failure.message;
        isVisible() ? report(message.remove(qText(asText(file_) + ": ")), true)
                    : session_->messages.alarm(message);
    });
}

void LessonEditor::checkClaims() {
    save();
    report("Playing the lesson…", false);
    checking_.replace(
        [file = asText(file_), saved = files_.done(),
         threads = session_->playback.threads()](const std::stop_token& stop) {
            saved.wait();
            const Lesson lesson = loadMaterial(file)->lesson;
            const PlayedSteps played = playThrough(lesson, {{}, threads, stop});
            std::vector<Claim> all;
            for (std::size_t index = 0; index < played.size(); ++index)
                std::ranges::copy(claimsOf(lesson.steps[index], *played[index]),
                                  std::back_inserter(all));
            return all;
        },
        [this](const std::vector<Claim>& claims) {
            QStringList faults;
            for (const auto& [line, words, holds] : claims) {
                if (!holds) faults << qText(fmt::format("Line {} is false: {}", line, words));
            }
            report(faults.isEmpty() ? "All holds: " + qCounted(std::ssize(claims), "claim") + '.'
                                    : faults.mid(0, 5).join('\n'),
                   !faults.isEmpty());
        });
}

void LessonEditor::report(const QString& words, bool isFault) {
    report_->setText(asSentence(words));
    setStyleProperty(report_, "fault", isFault);
}

std::size_t LessonEditor::stepAtCursor() const {
    std::size_t headings = 0;
    for (QTextBlock line = text_->textCursor().block(); line.isValid(); line = line.previous())
        headings += line.text().startsWith("## ") ? 1 : 0;
    return std::max<std::size_t>(headings, 1) - 1;
}

}  // namespace tempera
