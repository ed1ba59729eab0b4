#pragma once

#include <QMenu>

#include <filesystem>
#include <functional>
#include <vector>

#include "teaching/lesson_actions.h"
#include "window/data_actions.h"
#include "workspace/session.h"

namespace tempera {

// Opening and saving, with the questions that they need.
class FileActions : public QObject {
public:
    using Paths = std::vector<std::filesystem::path>;

    FileActions(Session& session, DataActions& data, LessonActions& lessons, QWidget* window);

    // A preset or a lesson by its name, or any file by its path.
    void open(const std::string& source, const Paths& compared = {});
    void open(Opening opening, const Paths& compared);
    // Saved runs are drawn beside the first. Other files are a training and a test set, or chains
    // that belong together.
    void openAll(const Paths& paths);
    void askToOpen();
    void askToOpenAs();
    void askToOpenFolder();
    void askToCompare();
    void askForData();

    void save(const std::function<void()>& then = {});
    void saveAs(const std::function<void()>& then = {});
    void saveExperiment();

    QMenu* recentMenu() const { return recent_; }

private:
    // What is to be opened, once it is known what it is.
    struct Request {
        Paths paths;  // Several are chains, unless `dataKeys` pair them.
        Settings dataKeys;
        Paths compared;
    };

    void openByContent(const Request& request);
    void openAs(const Request& request, SourceKind kind, const std::string& why = {});
    void askWhatItIs(const Request& request, const std::vector<SourceKind>& kinds,
                     const std::string& doubt);
    void askToReplace(const std::function<void()>& then);
    void askToSaveFirst(const std::function<void()>& proceed);
    void offerRecovery(const std::filesystem::path& copy);
    void fillRecentMenu();

    Session* session_;
    DataActions* data_;
    LessonActions* lessons_;
    QWidget* window_;
    QMenu* recent_;
    Jobs recovering_;
};

}  // namespace tempera
