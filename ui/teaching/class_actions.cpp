#include "teaching/class_actions.h"

#include <QRegularExpression>

#include "panels/common/text.h"
#include "system/atomic_file.h"
#include "system/paths.h"
#include "teaching/mark_sheets.h"
#include "teaching/prose_document.h"
#include "widgets/prompts.h"

namespace tempera {

ClassActions::ClassActions(Session& session, LessonPlayer& player, QWidget* window)
    : session_(&session), player_(&player), window_(window) {
    connect(&marking_, &Jobs::failed, &session, &Session::failed);
}

void ClassActions::handIn() {
    const std::string gaps = gapsIn(player_->work(), player_->lesson());
    askText(window_, "Hand in",
            qText(gaps.empty() ? "Everything is answered." : gaps) + "\n\nYour name:",
            qText(player_->work().student), [this](const QString& name) {
                if (!player_->isOpen()) return;
                name.isEmpty() ? session_->messages.alarm("A hand-in needs your name.")
                               : saveHandIn(name);
            });
}

void ClassActions::saveHandIn(const QString& name) {
    static const QRegularExpression kNoLetters(R"([^\p{L}\p{N}]+)");
    player_->sign(name.toStdString());
    QString stem = name + ' ' + plainWords(player_->lesson().title);
    stem = stem.replace(kNoLetters, " ").simplified().left(80).replace(' ', '-');
    askSavePath(window_, "Hand in", "Hand-ins (*.handin)", stem + ".handin",
                [this, text = handInOf(player_->work(), player_->lesson())](const auto& path) {
                    session_->document.write(path, [=] { writeFile(path, text); });
                });
}

void ClassActions::mark() {
    askFolder(window_, "The folder of hand-ins", [this](const std::filesystem::path& folder) {
        askSavePath(window_, "Save the marks, and the answers as a PDF of the same name",
                    "Marks (*.csv)", "marks.csv",
                    [this, folder](const auto& output) { writeMarks(folder, output); });
    });
}

void ClassActions::writeMarks(const std::filesystem::path& folder,
                              const std::filesystem::path& output) {
    const auto lesson = player_->isOpen() ? std::optional(player_->lesson()) : std::nullopt;
    marking_.enqueue(
        [=](const std::stop_token& stop) {
            const Marking marking = readHandIns(folder, lesson, viewSchemaOf, output);
            writeFile(output, marksAsCsv(marking).toStdString());
            // No dialog has asked whether this one may be replaced.
            std::filesystem::path answers = std::filesystem::path(output).replace_extension(".pdf");
            for (int copy = 2; !isAbsent(answers) && copy < 100; ++copy)
                answers.replace_filename(
                    asPath(fmt::format("{}-{}.pdf", asText(output.stem()), copy)));
            writeFile(answers, marksAsPdf(marking, stop).toStdString());
            std::string words = fmt::format("Marked {}, in {} and {}.",
                                            counted(std::ssize(marking.handIns), "hand-in"),
                                            fileNameOf(output), fileNameOf(answers));
            if (const auto count = std::ssize(marking.skipped); count > 0)
                words += fmt::format(" {} could not be marked, such as {}.", counted(count, "file"),
                                     marking.skipped[0].first);
            if (!marking.skipped.empty() || !marking.warnings.empty())
                words += " The PDF starts with what to check.";
            return qText(words);
        },
        [this](const QString& words) { session_->messages.notify(words); });
}

}  // namespace tempera
