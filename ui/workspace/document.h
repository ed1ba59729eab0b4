#pragma once

#include <QMenu>

#include "widgets/message_bar.h"
#include "workspace/recovery.h"
#include "workspace/session.h"

namespace tempera {

// Opens and saves the session's run, and sees to it that a long one is never dropped unasked.
class RunFiles : public QObject {
    Q_OBJECT

public:
    RunFiles(Session& session, MessageBar& messages, QWidget* window);

    // A preset by its name, or a file by its path. Data and lessons are not opened here, but
    // handed on by a signal.
    void open(const std::string& source);
    // Whatever `prepare` makes. If that is a saved run, `source` is its file.
    void open(const std::string& source, const Session::Prepare& prepare);
    // Saved runs are drawn beside the first. Other files are a training and a test set, or chains
    // that belong together.
    void openAll(const std::vector<std::filesystem::path>& paths);
    void restart(const Experiment& experiment);
    void askToOpen();
    void askToOpenFolder();
    void askToCompare();
    void askForData();

    void save(const std::function<void()>& then = {});
    void saveAs(const std::function<void()>& then = {});
    void saveExperiment();
    // Does `work` off the GUI thread, and tells how it went.
    void write(const std::filesystem::path& path, std::function<void()> work);

    // Calls `proceed` at once if little would be lost, and otherwise if and when the user agrees.
    void confirmDropping(const std::function<void()>& proceed);
    bool isSafeToDrop() const;

    // Takes a later state of the run, which another process has written to its file.
    void catchUp(const Run& run);

    // Empty while the run has no file.
    const std::filesystem::path& path() const { return path_; }
    bool isModified() const;
    QMenu* recentMenu() const { return recent_; }
    static void remember(const std::filesystem::path& path);

signals:
    void changed();
    void lessonChosen(const std::string& source);
    void dataChosen(const tempera::Settings& keys);

private:
    // How far the run had come, and what it was set to, when it was last written.
    struct Mark {
        Step steps = 0;
        double work = 0;
        Experiment experiment;
        std::string figure;
    };

    void openUnlessData(const std::string& source, Settings keys, const Session::Prepare& prepare);
    Mark markOf(const Run& run) const;
    bool differsFrom(const Mark& mark) const;
    void takeRun();
    void saveTo(const std::filesystem::path& path, const std::function<void()>& then);
    void autosave();
    void offerRecovery(const std::filesystem::path& file);
    void fillRecentMenu();

    Session* session_;
    MessageBar* messages_;
    QWidget* window_;
    QMenu* recent_;
    std::filesystem::path path_;
    std::filesystem::path opening_;
    std::filesystem::path recovering_;
    Mark saved_;
    Mark autosaved_;
    double autosaveDue_ = 0;
    int runsTaken_ = 0;
    int savesUnderWay_ = 0;
    std::function<void()> afterSaves_;
    QTimer autosaveTimer_;
    Recovery recovery_;
    Background background_;
};

}  // namespace tempera
