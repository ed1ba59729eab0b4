#pragma once

#include <QDockWidget>
#include <QFileSystemWatcher>
#include <QLabel>
#include <QPlainTextEdit>

#include "teaching/lesson_player.h"

namespace tempera {

// A lesson's text beside the lesson itself, which is its preview. Each pause in typing saves the
// file. Shown or not, it opens the lesson again when another program changes that file.
class LessonEditor : public QDockWidget {
public:
    LessonEditor(Session& session, LessonPlayer& player, QWidget* window);
    ~LessonEditor() override;

    // The open lesson if it is a text file. Otherwise it asks for one, and fills a new one with the
    // open lesson or an example.
    void begin();

private:
    void edit(const std::filesystem::path& file, const std::string& otherwise);
    void follow();
    void save();
    void reread();
    void preview(std::size_t step);
    void checkClaims();
    void report(const QString& words, bool isFault);
    std::size_t stepAtCursor() const;

    Session* session_;
    LessonPlayer* player_;
    QPlainTextEdit* text_;
    QLabel* report_;
    std::filesystem::path file_;
    std::string onDisk_;
    QTimer saving_;
    QTimer rereading_;
    QFileSystemWatcher watcher_;
    Jobs files_;
    Jobs checking_;
};

// The files of lessons that have been opened here, the newest first.
QStringList ownLessonFiles();

}  // namespace tempera
