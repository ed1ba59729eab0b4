#include "teaching/lesson_actions.h"

#include "lessons/bundle.h"
#include "lessons/library.h"
#include "panels/common/text.h"
#include "panels/panel.h"
#include "system/atomic_file.h"
#include "system/paths.h"
#include "teaching/glossary_dialog.h"
#include "teaching/lesson_chooser.h"
#include "teaching/lesson_editor.h"
#include "teaching/lesson_page.h"
#include "teaching/prose_document.h"
#include "widgets/controls.h"
#include "widgets/prompts.h"

namespace tempera {

LessonActions::LessonActions(Session& session, LessonPlayer& player, QWidget* window)
    : session_(&session), player_(&player), window_(window) {
    connect(&reading_, &Jobs::failed, &session, &Session::failed);
    connect(&playing_, &Jobs::failed, &session, &Session::failed);
    connect(&player, &LessonPlayer::finished, this, &LessonActions::offerWhatFollows);
    connect(&player, &LessonPlayer::entered, this, [this] {
        if (std::exchange(hasFinished_, false)) session_->messages.dismiss();
        const QString warning = formulaWarning(player_->lesson().source);
        if (player_->index() == 0 && !warning.isEmpty()) session_->messages.notify(warning);
    });
}

void LessonActions::open(const std::string& source) {
    session_->document.confirmDropping([this, source] { player_->open(source); });
}

void LessonActions::withLessons(const std::function<void(const std::vector<Lesson>&)>& take) {
    const auto read = [own = ownLessonFiles()] {
        std::vector<Lesson> lessons;
        for (const std::string& name : lessonNames())
            lessons.push_back(loadLesson(name, viewSchemaOf, {}));
        for (const std::string& name : playlistNames())
            lessons.push_back(loadLesson(name, viewSchemaOf, {}));
        for (const QString& file : own) {
            const std::filesystem::path path = asPath(file.toStdString());
            if (isAbsent(path)) continue;
            // Unpacking a bundle is slow, and a fault is told when the lesson is opened.
            Lesson& lesson = lessons.emplace_back(Lesson{asText(path), fileNameOf(path)});
            try {
                if (path.extension() != ".lesson")
                    lesson = loadLesson(lesson.name, viewSchemaOf, {});
            } catch (const InputError&) {
                lesson.summary = "It has a fault.";
            }
        }
        return lessons;
    };
    reading_.enqueue(read, take);
}

void LessonActions::choose() {
    withLessons([this](const std::vector<Lesson>& lessons) {
        auto* chooser = new LessonChooser(lessons, window_);
        connect(chooser, &LessonChooser::chosen, this,
                [this](const QString& name) { open(name.toStdString()); });
        connect(chooser, &LessonChooser::fileWanted, this, [this] {
            askOpenPath(window_, "Open a lesson", "Lessons (*.md *.lesson);;All files (*)",
                        [this](const std::filesystem::path& path) { open(asText(path)); });
        });
        chooser->open();
    });
}

void LessonActions::offerWhatFollows() {
    withLessons([this](const std::vector<Lesson>& lessons) {
        if (!player_->isOpen()) return;
        const Lesson& lesson = player_->lesson();
        const auto own = std::ranges::find(lessons, lesson.name, &Lesson::name);
        const auto isPlain = [](const Lesson& each) {
            return !each.isHomework && each.playlist.empty() && !asPath(each.name).is_absolute();
        };
        const bool goesOn = isPlain(lesson) && lessons.end() - own > 1 && isPlain(own[1]);
        if (std::exchange(hasFinished_, true) && goesOn) {
            player_->open(own[1].name);
            return;
        }
        const auto handIn = [this] {
            if (player_->isOpen()) classActions_.handIn();
        };
        std::vector<Remedy> remedies{{"Lessons…", [this] { choose(); }}};
        if (goesOn) {
            remedies = {{asMenuText("Next: " + plainWords(own[1].title)),
                         [this, name = own[1].name] { player_->open(name); }}};
        }
        if (!lesson.isClass) remedies.insert(remedies.begin(), {"Hand in…", handIn});
        session_->messages.notify(
            lesson.isHomework ? "That was the last question." : "That is the end of the lesson.",
            remedies);
    });
}

void LessonActions::showGlossary() {
    reading_.enqueue(readGlossary, [this](const std::vector<Term>& terms) {
        const auto material = std::make_shared<const LessonMaterial>(LessonMaterial{{}, {}, terms});
        (new GlossaryDialog(material, window_))->open();
    });
}

void LessonActions::saveView() {
    const Scene scene = session_->scene();
    LessonStep step{.title = "Step", .experiment = session_->run().asWritten()};
    const Step shown = std::min(scene.cursor, session_->run().recording.step());
    step.untilStep = shown > 0 ? shown : session_->run().recording.lastStep();
    step.pace = session_->playback.pace();
    step.arm = std::min<std::size_t>(scene.arm, step.experiment->arms.size() - 1);
    const Layout& layout = session_->workspace().layout;
    for (const std::string& name : layout.shownPanels())
        step.panels.push_back({name, layout.viewOf(name)});
    askPathToAddTo(window_, "Add this view to a lesson, or start one", "Lessons (*.md)",
                   lastStepFile_, [this, step](const std::filesystem::path& path) {
                       lastStepFile_ = qText(asText(path));
                       session_->document.write(path,
                                                [=] { appendStep(path, step, viewSchemaOf); });
                   });
}

QString LessonActions::suggestedName(const char* ending) const {
    return qText(asText(asPath(player_->lesson().name).stem()) + ending);
}

void LessonActions::exportWork() {
    askText(window_, "Export my work",
            "Your name, as it should stand on the first page:", qText(player_->work().student),
            [this](const QString& name) {
                if (!player_->isOpen()) return;
                player_->sign(name.toStdString());
                askSavePath(
                    window_, "Export my work", "PDF (*.pdf)", suggestedName("-work.pdf"),
                    [this, handout = Handout{player_->material(), {}, false, player_->work()}](
                        const auto& path) { writePdf(handout, path); });
            });
}

void LessonActions::exportHandout() {
    askSavePathOfKind(
        window_, "Export a handout", kindsOf("*.pdf"), suggestedName(".pdf"),
        [this, material = player_->material()](const std::filesystem::path& path, int kind) {
            writePdf({material, {}, kind == 1, {}}, path);
        });
}

// An assignment's solutions are for whoever has it as a text of their own, or asks by a command.
QStringList LessonActions::kindsOf(const QString& pattern) const {
    const Lesson& lesson = player_->lesson();
    QStringList kinds{"Without solutions (" + pattern + ')'};
    if (!lesson.isHomework || lesson.name.ends_with(".md"))
        kinds << "With solutions (" + pattern + ')';
    return kinds;
}

void LessonActions::exportBundle() {
    const bool homework = player_->lesson().isHomework;
    QStringList kinds = kindsOf("*.lesson");
    if (!homework) std::ranges::reverse(kinds);
    askSavePathOfKind(
        window_, "Save the lesson with its data", kinds, suggestedName(".lesson"),
        [=, this, material = player_->material()](const std::filesystem::path& path, int kind) {
            session_->document.write(
                path, [=] { writeBundle(material->lesson, (kind == 1) == homework, path); });
        });
}

void LessonActions::exportWebPage() {
    askSavePath(
        window_, "Export as a web page", "Web pages (*.html)", suggestedName(".html"),
        [this, material = player_->material()](const std::filesystem::path& path) {
            session_->messages.notify(
                "Recording the lesson for the page. This can take some minutes.",
                {{"Cancel", [this] { playing_.cancel(); }}});
            playing_.enqueue(
                [material, threads = session_->playback.threads()](const std::stop_token& stop) {
                    return lessonAsWebPage(material, {!material->lesson.isHomework},
                                           {{}, threads, stop})
                        .toStdString();
                },
                [this, path](const std::string& page) {
                    session_->document.write(path, [path, page] { writeFile(path, page); });
                });
        });
}

void LessonActions::writePdf(Handout handout, const std::filesystem::path& path) {
    session_->messages.notify("Playing the lesson's runs for the figures…");
    playing_.enqueue(
        [handout = std::move(handout),
         threads = session_->playback.threads()](const std::stop_token& stop) mutable {
            playFor(handout, {{}, threads, stop});
            return toPdf(handout, stop).toStdString();
        },
        [this, path](const std::string& pdf) {
            session_->document.write(path, [path, pdf] { writeFile(path, pdf); });
        });
}

}  // namespace tempera
