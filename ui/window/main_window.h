#pragma once

#include <QMainWindow>

#include "dialogs/gallery.h"
#include "teaching/lesson_actions.h"
#include "teaching/lesson_pane.h"
#include "widgets/message_bar.h"
#include "window/dashboard.h"
#include "window/data_actions.h"
#include "window/last_session.h"
#include "window/model_actions.h"
#include "window/pace_slider.h"
#include "window/sidebar.h"
#include "window/timeline.h"
#include "workspace/document.h"
#include "workspace/file_follower.h"
#include "workspace/session.h"

namespace tempera {

class MainWindow : public QMainWindow {
public:
    explicit MainWindow(int threads);
    ~MainWindow() override;

    Session& session() { return session_; }
    Dashboard& dashboard() const { return *dashboard_; }
    MessageBar& messages() const { return *messages_; }
    const std::vector<GalleryItem>& gallery() const { return gallery_; }

    RunFiles& files() const { return *files_; }
    LessonPlayer& player() { return player_; }
    Presenter& presenter() { return presenter_; }
    Reopener& reopener() const { return *reopener_; }

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QAction* addCommand(QMenu* menu, const QString& text, const char* keys, const QString& icon,
                        const std::function<void()>& act);
    void addToToolBar(QAction* action, const QString& text);
    void buildLayout();
    void buildFileMenu();
    void buildRunMenu();
    void buildViewMenu();
    void buildTeachMenu();
    void buildHelpMenu();

    void takeRun();
    void takeStep();
    void showSidePane();
    void fitToolBar();
    void refresh();
    void report(const QString& message, const QString& key);
    const GalleryItem* nextPreset() const;
    void togglePlay();
    void reset();
    void extend();
    void restartWithNewSeed();
    void compareMethods();
    void replayDelays();
    void showGallery();
    void showSweep();
    void showExport(bool currentPanelOnly, const std::string& format);
    void copyPanel();

    Session session_;
    LessonPlayer player_{session_};
    Presenter presenter_{*this};
    Background background_;
    Background evaluations_;
    std::unique_ptr<RunFiles> files_;
    std::unique_ptr<Follower> follower_;
    std::unique_ptr<DataActions> ownData_;
    std::unique_ptr<LessonActions> lessons_;
    std::unique_ptr<Reopener> reopener_;
    ModelActions* models_ = nullptr;
    std::string exportFormat_ = "pdf";
    bool mayClose_ = false;
    bool startsAtOnce_ = false;  // The next run plays even if this one is paused.
    std::vector<GalleryItem> gallery_;
    QToolBar* tools_ = nullptr;
    Sidebar* sidebar_ = nullptr;
    LessonPane* lessonPane_ = nullptr;
    Dashboard* dashboard_ = nullptr;
    MessageBar* messages_ = nullptr;
    Timeline* timeline_ = nullptr;
    PaceSlider* pace_ = nullptr;
    QAction* play_ = nullptr;
    QAction* replay_ = nullptr;
    QList<QAction*> needLesson_;
    QList<QAction*> needRun_;
    QList<QAction*> needSampler_;  // Of no use on chains from files.
    QList<QAction*> needArms_;     // Of no use in a sweep.
    QList<QAction*> needSteps_;    // Of no use on a run whose length is in seconds.
    std::vector<bool> announcedDiverged_;
};

}  // namespace tempera
