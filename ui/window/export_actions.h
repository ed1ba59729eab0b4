#pragma once

#include <QWidget>

#include <string>

#include "window/panel_card.h"
#include "workspace/session.h"

namespace tempera {

// Takes what is on the screen to the export dialog, and keeps the choices made there with the run.
class ExportActions {
public:
    ExportActions(Session& session, QWidget* window) : session_(&session), window_(window) {}

    void exportPage() { showDialog(false, format_); }
    void exportPanel(const std::string& format = {}) {
        showDialog(true, format.empty() ? format_ : format);
    }
    void copy(const PanelCard& card);

private:
    FigureSpec keptChoices() const;
    void showDialog(bool currentPanelOnly, const std::string& format);

    Session* session_;
    QWidget* window_;
    std::string format_ = "pdf";  // The last that was chosen.
    Jobs copying_;
};

}  // namespace tempera
