#pragma once

#include <QWidget>

#include <memory>
#include <optional>

#include "data/patterns.h"
#include "workspace/session.h"

namespace tempera {

// Whether the data in the form is a file or a drawing of the user's.
bool hasOwnData(const Session& session);

// Takes the user's own data through its dialog and into a run.
class DataActions : public QObject {
public:
    DataActions(Session& session, QWidget* window);

    void importFile(const Settings& keys);
    void editData();      // That of the form.
    void drawPatterns();  // Throws InputError.

private:
    void restartWith(const Settings& settings);

    Session* session_;
    QWidget* window_;
    std::shared_ptr<const DataSet> read_;  // Kept from the dialog to the run, to be read only once.
    std::optional<Drawing> lastDrawing_;
};

}  // namespace tempera
