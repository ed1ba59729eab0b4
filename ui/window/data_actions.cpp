#include "window/data_actions.h"

#include "data/sources.h"
#include "dialogs/import_dialog.h"
#include "dialogs/pattern_dialog.h"
#include "kinds/rbm/proposal.h"
#include "system/input_error.h"

namespace tempera {
namespace {

std::optional<Value> valueIn(const Settings& settings, const std::string& key) {
    return settings.has(key) ? std::optional(settings.at(key)) : std::nullopt;
}

}  // namespace

DataActions::DataActions(Session& session, RunFiles& files, Sidebar& sidebar, MessageBar& messages,
                         QWidget* window)
    : files_(&files), sidebar_(&sidebar), messages_(&messages), window_(window) {
    connect(&files, &RunFiles::dataChosen, this, &DataActions::importFile);
    connect(&sidebar, &Sidebar::dataWanted, this, &DataActions::editData);
    connect(&session, &Session::replaced, this, [this] { read_.reset(); });
}

void DataActions::importFile(const Settings& keys) {
    auto* dialog = new ImportDialog(keys, ImportDialog::Training::Proposed, background_, window_);
    connect(dialog, &QDialog::accepted, this, [this, dialog, keys] {
        RunFiles::remember(keys.text("data.source"));
        read_ = dialog->proposal().data;
        start(dialog->proposal().experiment);
    });
    dialog->open();
}

void DataActions::editData() {
    const Settings settings = shownSettings();
    if (isDrawn(settings)) {
        drawPatterns();
    } else if (isOwnFile(settings)) {
        auto* dialog =
            new ImportDialog(settings, ImportDialog::Training::Kept, background_, window_);
        connect(dialog, &QDialog::accepted, this, [this, dialog] {
            read_ = dialog->proposal().data;
            restartWith(dialog->proposal().experiment.baseSettings());
        });
        dialog->open();
    } else {
        messages_->inform("This run has no data file of yours.");
        messages_->offer("Open one…", [this] { files_->askToOpen(); });
    }
}

void DataActions::drawPatterns() try {
    const Settings settings = shownSettings();
    const bool isInUse = isDrawn(settings);
    // A drawing that was put away is not lost.
    auto* dialog =
        new PatternDialog(isInUse || !lastDrawing_ ? drawingIn(settings) : *lastDrawing_, window_);
    connect(dialog, &QDialog::finished, this, [=, this](int answer) {
        lastDrawing_ = dialog->drawing();
        if (answer != QDialog::Accepted) return;
        const Settings keys = keysOf(*lastDrawing_);
        isInUse ? restartWith(experimentSchema().overlaid(settings, keys))
                : start(learningPatterns(keys));
    });
    dialog->open();
} catch (const InputError& error) {
    messages_->alarm(error.what());
}

Settings DataActions::shownSettings() const {
    const Experiment& shown = sidebar_->experiment();
    return shown.settingsOf(shown.arms[sidebar_->chosenArm()]);
}

void DataActions::start(const Experiment& experiment) {
    files_->open(
        {}, [experiment](const std::stop_token& stop) { return prepareRun(experiment, stop); });
}

// The keys under [data] that differ from those shown are changed for all arms.
void DataActions::restartWith(const Settings& settings) {
    const Settings before = shownSettings();
    Experiment experiment = sidebar_->experiment();
    for (const Setting& setting : dataSettings()) {
        const std::optional<Value> value = valueIn(settings, setting.key);
        if (value != valueIn(before, setting.key))
            setOrErase(experiment, std::nullopt, setting, value);
    }
    files_->restart(experiment);
}

}  // namespace tempera
