#include "window/export_actions.h"

#include <algorithm>

#include "dialogs/export_dialog.h"
#include "engine/experiment/experiment_file.h"
#include "export/formats.h"
#include "export/layout_keys.h"
#include "system/input_error.h"
#include "widgets/clipboard.h"
#include "widgets/theme.h"

namespace tempera {

FigureSpec ExportActions::keptChoices() const try {
    const FigureSpec kept = savedFigureOf(session_->run().figure, *session_->scene().recording);
    // On the page of the experiment's own figure, its size and style are wanted too.
    const FigureSpec own = figureOf(session_->run().experiment);
    const bool showsOwn = std::ranges::equal(own.panels, session_->workspace().layout.shownPanels(),
                                             {}, &PanelChoice::name);
    return kept.panels.empty() && !own.panels.empty() && showsOwn ? own : kept;
} catch (const InputError& error) {
    session_->messages.alarm(QString("The saved export choices are not used: ") + error.what());
    return {};
}

void ExportActions::showDialog(bool currentPanelOnly, const std::string& format) {
    const Layout& layout = session_->workspace().layout;
    FigureSpec spec = keptChoices();
    std::map<std::string, Settings> views = layout.views;
    for (const PanelChoice& panel : spec.panels) {
        // What is on the screen wins; titles and labels, which only the dialog sets, are kept.
        views[panel.name] = panel.view;
        views[panel.name].merge(layout.viewOf(panel.name));
    }
    if (currentPanelOnly) spec = spec.showing({layout.currentPanel()});
    if (spec.panels.empty()) spec = spec.showing(layout.shownPanels());
    for (PanelChoice& panel : spec.panels) panel.view = views[panel.name];

    // A moment, and an arm of another run, are not choices that last.
    const auto withoutMoment = [](Settings page) {
        page.erase(kLayoutAt);
        page.erase(kLayoutArm);
        return page;
    };
    const Scene scene = session_->scene();
    spec.layout = withoutMoment(spec.layout);
    if (scene.cursor != kLatest) spec.layout.set(kLayoutAt, scene.cursor);
    if (scene.arm > 0) spec.layout.set(kLayoutArm, scene.arms()[scene.arm].name);
    if (!session_->document.path().empty()) {
        spec.runs = session_->sceneModel.comparedFiles();
        spec.runs.insert(spec.runs.begin(), session_->document.path());
    }
    auto* dialog = new ExportDialog(*scene.recording, spec, views, format, window_);
    dialog->setNamesInFile(
        armNamesIn(session_->sceneModel.asInFigureFile(session_->document.path())));
    QObject::connect(dialog, &QDialog::finished, window_, [=, this] {
        format_ = dialog->format();
        const FigureSpec lasting = dialog->lastingSpec();
        if (lasting == spec && !dialog->hasExported()) return;
        const FigureSpec kept{{}, withoutMoment(lasting.layout), lasting.panels, lasting.arms};
        session_->playback.edit([text = toToml(kept)](Run& run) { run.figure = text; });
    });
    dialog->open();
}

void ExportActions::copy(const PanelCard& card) {
    Sheet sheet{
        .figures = {card.figureView().figure()}, .size = card.size(), .style = screenStyle()};
    sheet.style.forExport = true;
    copyToClipboard(sheet, "png", 2 * Sheet::kUnitsPerInch, copying_, session_->messages);
}

}  // namespace tempera
