#pragma once

#include <QMainWindow>

#include "window/dashboard.h"
#include "window/gallery.h"
#include "window/message_bar.h"
#include "window/pace_slider.h"
#include "window/session.h"
#include "window/sidebar.h"
#include "window/timeline.h"

namespace tempera {

class MainWindow : public QMainWindow {
public:
    explicit MainWindow(int threads);
    ~MainWindow() override;

    Session& session() { return session_; }
    Dashboard& dashboard() const { return *dashboard_; }
    MessageBar& messages() const { return *messages_; }
    const std::vector<GalleryItem>& gallery() const { return gallery_; }

    // A preset by its name, or a file by its path.
    void open(const std::string& source);

protected:
    void changeEvent(QEvent* event) override;

private:
    QAction* addCommand(QMenu* menu, const QString& text, const char* keys, const QString& icon,
                        const std::function<void()>& act);
    void addToToolBar(QAction* action, const QString& text);
    void buildLayout();
    void buildFileMenu();
    void buildRunMenu();
    void buildViewMenu();
    void buildHelpMenu();

    void takeRun();
    void refresh();
    void report(const QString& message, const QString& key);
    const GalleryItem* nextPreset() const;
    void togglePlay();
    void restart(Experiment experiment);
    void restartWithNewSeed();
    void compareMethods();
    void showGallery();
    void saveExperiment();
    void savePanel();
    void save(const std::filesystem::path& path, std::function<std::string()> bytes);

    Session session_;
    Background files_;
    std::vector<GalleryItem> gallery_;
    QToolBar* tools_ = nullptr;
    Sidebar* sidebar_ = nullptr;
    Dashboard* dashboard_ = nullptr;
    MessageBar* messages_ = nullptr;
    Timeline* timeline_ = nullptr;
    PaceSlider* pace_ = nullptr;
    QAction* play_ = nullptr;
    QList<QAction*> needRun_;
    std::vector<bool> announcedDiverged_;
};

}  // namespace tempera
