#pragma once

#include "data/patterns.h"
#include "window/sidebar.h"
#include "workspace/document.h"

namespace tempera {

// Takes the user's own data, from a file or drawn, through its dialog and into a run.
class DataActions : public QObject {
public:
    DataActions(Session& session, RunFiles& files, Sidebar& sidebar, MessageBar& messages,
                QWidget* window);

    void importFile(const Settings& keys);
    // The dialog for the data in the sidebar, whether that is a file or drawn.
    void editData();
    void drawPatterns();

private:
    Settings shownSettings() const;
    void start(const Experiment& experiment);
    void restartWith(const Settings& settings);

    RunFiles* files_;
    Sidebar* sidebar_;
    MessageBar* messages_;
    QWidget* window_;
    std::shared_ptr<const DataSet> read_;  // Kept from the dialog to the run, to be read only once.
    std::optional<Drawing> lastDrawing_;
    Background background_;
};

}  // namespace tempera
