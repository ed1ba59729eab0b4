#pragma once

#include <QComboBox>
#include <QGridLayout>
#include <QMenu>
#include <QTabBar>

#include <map>

#include "window/panel_card.h"
#include "workspace/layout.h"

namespace tempera {

// Named pages of at most four panels. Only the page in view has widgets, and only those are drawn.
class Dashboard : public QWidget {
    Q_OBJECT

public:
    explicit Dashboard(Session& session);
    ~Dashboard() override;

    QMenu* pagesMenu() const { return pagesMenu_; }
    // Its actions apply to the current card: the one last clicked or tabbed to.
    QMenu* panelMenu() const { return panelMenu_; }
    PanelCard* currentCard() const { return cards_.value(current_); }
    const QList<PanelCard*>& cards() const { return cards_; }
    const std::map<std::string, Settings>& views() const { return views_; }

    Layout arrangement() const { return {pages_, views_, tabs_->currentIndex()}; }
    bool isRearranged() const { return rearranged_; }
    // Without the panels that do not suit the run. Throws InputError if none does.
    // Pages that are the user's own stay when another run of this kind is opened.
    void arrange(Layout layout, bool usersOwn = true);
    void turnPage(int pages) { tabs_->setCurrentIndex(tabs_->currentIndex() + pages); }

    // One page with no tabs, which new runs leave alone until it is let go.
    void hold(Layout layout);
    void letGo();

private:
    void buildPanelMenu();
    void install(Layout layout);
    void fillPanelMenu();
    void fillAddMenu();
    void takeRun(bool anotherExperiment);
    void addFigurePage(bool withViews);
    void refresh();
    void refreshArms();
    void rebuildTabs(int page);
    void rebuildCards();
    void makeCurrent(int card);

    void addPanel(const std::string& name);
    void closeCurrent();
    void shiftCurrent(int places);
    void moveCurrentToPage(int page);
    void toggleMaximised();
    Page& page() { return pages_[tabs_->currentIndex()]; }

    Session* session_;
    QWidget* header_;
    QTabBar* tabs_;
    QComboBox* arms_;
    QGridLayout* grid_;
    QLabel* placeholder_;
    QMenu* pagesMenu_;
    QMenu* panelMenu_;
    QMenu* addMenu_;
    QMenu* moveMenu_;
    QList<QAction*> optionActions_;

    std::vector<Page> pages_;
    std::string madeFor_;  // The kind, sweep and figure that the pages suit.
    bool rearranged_ = false;
    bool held_ = false;
    std::map<std::string, Settings> views_;
    QList<PanelCard*> cards_;
    int current_ = 0;
    std::optional<int> maximised_;
};

}  // namespace tempera
