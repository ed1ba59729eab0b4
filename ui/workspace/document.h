#pragma once

#include <QStringList>
#include <QTimer>

#include <filesystem>
#include <functional>
#include <memory>

#include "jobs/jobs.h"
#include "workspace/messages.h"
#include "workspace/playback.h"
#include "workspace/recovery.h"

namespace tempera {

// The run as a file: where it is kept, whether it has changed since, and its safety copy. It sees
// to it that a long run is never dropped unasked.
class Document : public QObject {
    Q_OBJECT

public:
    Document(Playback& playback, Messages& messages);
    ~Document() override { writing_.done().wait(); }

    // Once the playback has another run. If that is a saved one, `source` is its file.
    void reset(const std::filesystem::path& source);
    // The run stays unsaved, and the copy that it came from becomes this window's own.
    void markRecovered(const std::filesystem::path& safetyCopy);
    // Takes a later state of the run, which another process has written to its file.
    void catchUp(const Run& run);

    const std::filesystem::path& path() const { return file_->path; }  // Empty if it has none.
    bool isModified() const { return differsFrom(file_->saved); }
    bool isSafeToDrop() const;
    // Calls `proceed` at once if little would be lost, and otherwise if and when the user agrees.
    void confirmDropping(const std::function<void()>& proceed);

    void saveTo(const std::filesystem::path& path, const std::function<void()>& then = {});
    // To its own file. If another program has written that since, it only tells so.
    void save(const std::function<void()>& then = {});
    // For any other file: does `work` off the GUI thread, and tells how it went.
    void write(const std::filesystem::path& path, std::function<void()> work);

signals:
    void changed();
    void consentNeeded(const std::function<void()>& proceed);
    void changedElsewhere(const std::function<void()>& then);
    void saveFailed(const QString& message);

private:
    // How far the run has come, and what it is set to.
    struct Revision {
        Step steps = 0;
        double workSeconds = 0;
        Experiment experiment;
        std::string figure;
    };
    struct File {
        std::filesystem::path path;
        Revision saved;
        Revision autosaved;
        int savesUnderWay = 0;
        // When the file that was last read or saved was written. Only the writing jobs use it.
        std::filesystem::file_time_type written;
    };

    Revision revisionOf(const Run& run) const;
    bool differsFrom(const Revision& revision) const;
    void noteTimeOfFile();
    void autosave();

    Playback* playback_;
    Messages* messages_;
    std::shared_ptr<File> file_ = std::make_shared<File>();  // A save may outlast its run.
    std::function<void()> afterSaves_;
    double autosaveDue_ = 0;
    QTimer autosaveTimer_;
    Recovery recovery_;
    Jobs writing_;
};

QStringList recentFiles();
void addRecentFile(const std::filesystem::path& path);

}  // namespace tempera
