#pragma once

#include <QDialog>
#include <QListWidget>
#include <QProgressBar>
#include <QScrollArea>
#include <QTabWidget>

#include "dialogs/sheet_preview.h"
#include "export/export_job.h"
#include "widgets/setting_row.h"
#include "workspace/messages.h"

namespace tempera {

// Chooses panels, sets them on a page and writes it, from a snapshot of the recording.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    // `spec.runs` is empty if the run has no file. `views` are those of the panels not yet chosen.
    ExportDialog(Recording recording, FigureSpec spec, std::map<std::string, Settings> views,
                 std::string format, QWidget* parent);

    const FigureSpec& spec() const { return spec_; }
    // What a figure file calls each arm, in their order.
    void setNamesInFile(std::vector<std::string> names) { namesInFile_ = std::move(names); }
    // What is worth keeping: of a video, only what is particular to one.
    FigureSpec lastingSpec() const;
    bool hasExported() const { return hasExported_; }
    const std::string& format() const { return format_; }

private:
    QWidget* buildPanelList();
    QWidget* buildPageForm();
    QWidget* buildArmsForm();
    QLayout* buildButtons();
    void showPanelForm();
    void takeChosenPanels();
    void refresh();
    bool appliesToFormat(const Setting& setting) const;
    double dpi() const;

    void exportFigure();
    void exportAll();
    void copy();
    void saveFigureFile();
    void start(ExportJob::Order order);
    void endJob();

    Recording recording_;
    FigureSpec spec_;
    FigureSpec stillSpec_;  // As it was when the format was last no video.
    std::vector<std::string> namesInFile_;
    bool hasExported_ = false;
    std::map<std::string, Settings> views_;
    std::string format_;
    Setting armSetting_;
    std::map<std::string, Schema> viewSchemas_;

    QListWidget* list_;
    QTabWidget* tabs_;
    QScrollArea* panelForm_;
    std::vector<SettingRow*> pageRows_;
    SheetPreview* preview_;
    QLabel* size_;
    QLabel* caption_;
    Messages messages_;
    QProgressBar* progress_;
    QPushButton* cancel_ = nullptr;
    QList<QPushButton*> needSheet_;
    std::unique_ptr<ExportJob> job_;
    Jobs writing_;
};

}  // namespace tempera
