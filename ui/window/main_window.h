#pragma once

#include <QMainWindow>

#include <vector>

#include "dialogs/gallery.h"
#include "teaching/lesson_actions.h"
#include "teaching/lesson_editor.h"
#include "teaching/lesson_pane.h"
#include "window/annotations.h"
#include "window/commands.h"
#include "window/dashboard.h"
#include "window/data_actions.h"
#include "window/export_actions.h"
#include "window/file_actions.h"
#include "window/pace_slider.h"
#include "window/presenter.h"
#include "window/sidebar.h"
#include "window/timeline.h"
#include "window/tool_bar.h"
#include "workspace/file_follower.h"
#include "workspace/session.h"

namespace tempera {

class MainWindow : public QMainWindow {
public:
    explicit MainWindow(int threads);
    ~MainWindow() override;

    Session& session() { return session_; }
    FileActions& files() { return files_; }
    LessonPlayer& player() { return player_; }
    Presenter& presenter() { return presenter_; }
    Dashboard& dashboard() const { return *dashboard_; }
    const std::vector<GalleryItem>& gallery() const { return gallery_; }

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // In menus.cpp.
    void buildMenus();
    void buildFileMenu(QMenu* menu);
    void buildEditMenu(QMenu* menu);
    void buildRunMenu(QMenu* menu);
    void buildViewMenu(QMenu* menu);
    void buildPanelMenu(QMenu* menu);
    void buildTeachMenu(QMenu* menu);
    void buildHelpMenu(QMenu* menu);

    void buildCentre();
    void refresh();
    void showSidePane();
    void showFailure(const Failure& failure);
    std::vector<Remedy> remediesFor(const QString& message);
    void showGallery();
    void suggestNextPreset();
    void togglePresenting();
    void turnPage(int direction);

    Session session_;
    FileFollower follower_{session_};
    LessonPlayer player_{session_};
    Presenter presenter_{*this};
    Commands commands_{session_.messages};
    DataActions data_{session_, this};
    LessonActions lessons_{session_, player_, this};
    FileActions files_{session_, data_, lessons_, this};
    ExportActions exports_{session_, this};
    Jobs reading_;
    std::vector<GalleryItem> gallery_;
    bool mayClose_ = false;

    Dashboard* dashboard_ = nullptr;
    LessonPane* lessonPane_ = nullptr;
    LessonEditor* lessonEditor_ = nullptr;
    Annotations* annotations_ = nullptr;
    Timeline* timeline_ = nullptr;
    PaceSlider* pace_ = nullptr;
    Sidebar* sidebar_ = nullptr;
    ToolBar* tools_ = nullptr;
};

}  // namespace tempera
