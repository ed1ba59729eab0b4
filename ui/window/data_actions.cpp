#include "window/data_actions.h"

#include "data/sources.h"
#include "dialogs/import_dialog.h"
#include "dialogs/pattern_dialog.h"
#include "kinds/rbm/proposal.h"
#include "system/paths.h"

namespace tempera {

bool hasOwnData(const Session& session) {
    const Settings settings = session.workspace().chosenSettings();
    return isOwnFile(settings) || isDrawn(settings);
}

DataActions::DataActions(Session& session, QWidget* window) : session_(&session), window_(window) {
    connect(&session, &Session::replaced, this, [this] { read_.reset(); });
}

void DataActions::importFile(const Settings& keys) {
    auto* dialog = new ImportDialog(keys, ImportDialog::Training::Proposed, window_);
    connect(dialog, &QDialog::accepted, this, [this, dialog, keys] {
        addRecentFile(asPath(keys[kDataSource]));
        read_ = dialog->proposal().data;
        session_->open(Opening::of(dialog->proposal().experiment));
    });
    dialog->open();
}

void DataActions::editData() {
    const Settings settings = session_->workspace().chosenSettings();
    if (isDrawn(settings)) {
        drawPatterns();
        return;
    }
    auto* dialog = new ImportDialog(settings, ImportDialog::Training::Kept, window_);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        read_ = dialog->proposal().data;
        restartWith(dialog->proposal().experiment.baseSettings());
    });
    dialog->open();
}

void DataActions::drawPatterns() {
    const Settings settings = session_->workspace().chosenSettings();
    const bool isInUse = isDrawn(settings);
    // A drawing that was put away is not lost.
    auto* dialog =
        new PatternDialog(isInUse || !lastDrawing_ ? drawingIn(settings) : *lastDrawing_, window_);
    connect(dialog, &QDialog::finished, this, [=, this](int answer) {
        lastDrawing_ = dialog->drawing();
        if (answer != QDialog::Accepted) return;
        const Settings keys = keysOf(*lastDrawing_);
        isInUse ? restartWith(experimentSchema().overlaid(settings, keys))
                : session_->open(Opening::of(learningPatterns(keys)));
    });
    dialog->open();
}

// The keys under [data] that differ from those shown are changed for all arms.
void DataActions::restartWith(const Settings& settings) {
    const Settings before = session_->workspace().chosenSettings();
    Experiment experiment = session_->workspace().experiment;
    for (const Setting& setting : dataSettings()) {
        const std::optional<Value> value = valueIn(settings, setting.key);
        if (value != valueIn(before, setting.key))
            setOrErase(experiment, std::nullopt, setting, value);
    }
    session_->restart("Change the data", experiment);
}

}  // namespace tempera
